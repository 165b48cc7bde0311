//! What has to be known about the screen before a window is opened on it. It is asked over a connection of its own.

use crate::gfx::Rect;
use crate::input::Point;
use crate::platform::library::Library;
use std::ffi::c_int;
use std::mem::zeroed;
use x11_dl::xinerama::XineramaScreenInfo;
use x11_dl::xlib::{self, Display, Xlib};

/// The depth whose pixels are ours, `0xRRGGBB`.
pub const OUR_DEPTH: c_int = 24;
/// The same with an opacity on top. The Composite extension offers it on any screen, and converts it.
pub const DEPTH_WITH_OPACITY: c_int = 32;

pub struct Screen {
    whole: Rect,
    monitors: Vec<Rect>,
    pub pointer: Point,
    pub depth: c_int,
    /// The depth to open a window at; none if the screen cannot show our pixels.
    pub window_depth: Option<c_int>,
}

impl Screen {
    pub fn measure(x: &Xlib) -> Option<Screen> {
        // It has to outlive the connection, whose closing calls into it.
        let xinerama = Library::open(c"libXinerama.so.1");
        // SAFETY: the display is used only between its opening and its closing.
        unsafe {
            let display = (x.XOpenDisplay)(std::ptr::null());
            if display.is_null() {
                return None;
            }
            let number = (x.XDefaultScreen)(display);
            let depth = (x.XDefaultDepth)(display, number);
            let screen = Screen {
                whole: Rect::new(
                    0,
                    0,
                    (x.XDisplayWidth)(display, number),
                    (x.XDisplayHeight)(display, number),
                ),
                monitors: xinerama
                    .as_ref()
                    .and_then(|xinerama| monitors(x, xinerama, display))
                    .unwrap_or_default(),
                pointer: pointer(x, display),
                depth,
                window_depth: if depth == OUR_DEPTH {
                    Some(OUR_DEPTH)
                } else {
                    let found =
                        (x.XMatchVisualInfo)(display, number, DEPTH_WITH_OPACITY, xlib::TrueColor, &mut zeroed());
                    (found != 0).then_some(DEPTH_WITH_OPACITY)
                },
            };
            (x.XCloseDisplay)(display);
            Some(screen)
        }
    }

    pub fn monitor_at(&self, point: Point) -> Rect {
        let found = self.monitors.iter().find(|monitor| monitor.contains(point));
        *found.or(self.monitors.first()).unwrap_or(&self.whole)
    }
}

/// # Safety
/// `display` is open.
unsafe fn monitors(x: &Xlib, xinerama: &Library, display: *mut Display) -> Option<Vec<Rect>> {
    // SAFETY: the function has this type in `Xinerama.h`, and returns `count` items that we must free.
    unsafe {
        let query: unsafe extern "C" fn(*mut Display, *mut c_int) -> *mut XineramaScreenInfo =
            xinerama.function(c"XineramaQueryScreens")?;
        let mut count = 0;
        let list = query(display, &mut count);
        if list.is_null() {
            return None;
        }
        let monitors = std::slice::from_raw_parts(list, count as usize)
            .iter()
            .map(|it| Rect::new(it.x_org.into(), it.y_org.into(), it.width.into(), it.height.into()))
            .collect();
        (x.XFree)(list.cast());
        Some(monitors)
    }
}

/// # Safety
/// `display` is open.
unsafe fn pointer(x: &Xlib, display: *mut Display) -> Point {
    let (mut left, mut top) = (0, 0);
    // SAFETY: each pointer is to a live value.
    unsafe {
        let root = (x.XDefaultRootWindow)(display);
        (x.XQueryPointer)(
            display, root, &mut 0, &mut 0, &mut left, &mut top, &mut 0, &mut 0, &mut 0,
        );
    }
    (left, top)
}
