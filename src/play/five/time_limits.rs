//! How long a computer player may take over a move.

pub const MAX_MOVE_MILLIS: u32 = 3_600_000;
/// A program forfeits when it is this much over its time, which is enough for a busy system's delays.
pub const GRACE_MILLIS: u32 = 1000;
