//! The window on Linux and the BSDs. libX11 is opened at run time, so it is not needed to build.

mod clipboard;
mod connection;
mod keyboard;
mod layout;
mod manager;
mod picture;
mod screen;
mod window;

pub use window::Window;
