//! Gamepads, as keys. Each system's file tells which buttons of a pad are down; `state` makes the key events.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(windows, path = "xinput.rs")]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "none.rs")]
mod devices;
#[cfg(any(target_os = "linux", windows))]
mod state;

pub use devices::Gamepads;
