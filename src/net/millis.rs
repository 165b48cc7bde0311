//! The time, as the network code is told it.

/// Milliseconds since any fixed moment.
pub type Millis = u64;
