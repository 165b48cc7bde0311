//! Real windows on a private X server. `.ci/run` lists the packages that these need.
//!
//! Run with `cargo test -- window:: --ignored --test-threads=1`.

#[cfg(not(feature = "plain-window"))]
mod clipboard;
#[cfg(not(feature = "plain-window"))]
mod desktops;
#[cfg(unix)]
mod dialogs;
mod ending;
mod examples;
mod five;
mod game;
#[cfg(all(target_os = "linux", not(feature = "plain-window")))]
mod gamepads;
mod network;
#[cfg(not(feature = "plain-window"))]
mod platform;
#[cfg(not(feature = "plain-window"))]
mod pulse_audio;
