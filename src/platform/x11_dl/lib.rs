//! The crate through which minifb reaches libX11, cut down to what this game calls. `[patch]` in the
//! game's `Cargo.toml` puts it in place of the published one, whose 800 look-ups take 100 KB.
//!
//! It behaves differently in two ways: it loads no cursors, and it does not show a window of one pixel.
//! Cargo patches only the crate that it is asked to build, so the game has to work with either.

mod functions;

pub use x11::{keysym, xinerama};

#[derive(Debug)]
pub struct NotInstalled;

pub mod xlib {
    use crate::NotInstalled;
    pub use crate::functions::Xlib;
    use std::ffi::c_int;
    use std::sync::LazyLock;
    pub use x11::xlib::*;

    static LOADED: LazyLock<Option<Xlib>> = LazyLock::new(Xlib::load);

    impl Xlib {
        pub fn open() -> Result<Xlib, NotInstalled> {
            let mut x = LOADED.clone().ok_or(NotInstalled)?;
            x.XMapRaised = map_if_sized;
            Ok(x)
        }
    }

    /// minifb shows its window as it makes it, so a window manager would apply its rules before the window
    /// has a class. The tuned window therefore starts as one pixel, and shows itself once it is described.
    unsafe extern "C" fn map_if_sized(display: *mut Display, window: Window) -> c_int {
        let Some(x) = &*LOADED else { return 0 };
        let (mut w, mut h) = (0, 0);
        // SAFETY: the caller's display is open, and each pointer is to a live value.
        unsafe {
            (x.XGetGeometry)(display, window, &mut 0, &mut 0, &mut 0, &mut w, &mut h, &mut 0, &mut 0);
            if (w, h) == (1, 1) {
                0
            } else {
                (x.XMapRaised)(display, window)
            }
        }
    }
}

/// minifb loads eight cursors, which costs three libraries and a search of the theme. The game never sets one.
pub mod xcursor {
    use crate::NotInstalled;
    use std::ffi::c_char;
    use x11::xlib::{Cursor, Display};

    #[allow(non_snake_case)]
    pub struct Xcursor {
        pub XcursorLibraryLoadCursor: unsafe fn(*mut Display, *const c_char) -> Cursor,
    }

    impl Xcursor {
        pub fn open() -> Result<Xcursor, NotInstalled> {
            const DESKTOPS_CURSOR: Cursor = 0;
            Ok(Xcursor {
                XcursorLibraryLoadCursor: |_, _| DESKTOPS_CURSOR,
            })
        }
    }
}
