//! The window on Windows.

mod clipboard;
mod keyboard;
mod window;

pub use window::Window;
