//! Real windows on a private X server. `docs/platforms.md` lists what these need.
//!
//! Run with `cargo test -- window:: --ignored --test-threads=1`.

#[cfg(not(feature = "plain-window"))]
mod clipboard;
mod ending;
mod examples;
mod five;
mod game;
mod network;
#[cfg(not(feature = "plain-window"))]
mod platform;
