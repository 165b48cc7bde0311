//! The window on Linux and the BSDs. libX11 is opened at run time, so it is not needed to build.

mod keyboard;
mod window;

pub use window::Window;
