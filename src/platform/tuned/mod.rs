//! The window on X11 and on Windows. minifb opens it, and the rest is added here: sleeping until
//! there is input, clicks too quick for polling, keys by their place, an icon, full screen,
//! and presenting only what has changed.

mod damage;
mod icon;
mod opening;
mod scan_codes;
#[cfg(windows)]
mod windows;
#[cfg(not(windows))]
mod x11;

#[cfg(windows)]
pub use windows::Window;
#[cfg(not(windows))]
pub use x11::Window;
