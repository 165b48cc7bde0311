//! minifb's window and its connection to the X server, with the calls that the other files share.

use super::screen::{DEPTH_WITH_OPACITY, Screen};
use crate::gfx::Rect;
use crate::platform::library::Library;
use crate::platform::window::opening;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use std::env;
use std::ffi::{CStr, c_int, c_ulong, c_void};
use std::mem::zeroed;
use std::os::fd::RawFd;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use x11_dl::xlib::{self, Atom, Display, XEvent, Xlib};

static LOST: AtomicBool = AtomicBool::new(false);

pub struct Connection {
    pub x: Box<Xlib>,
    /// Open for as long as `owner` lives; every call into Xlib relies on that.
    pub display: *mut Display,
    pub window: xlib::Window,
    pub root: xlib::Window,
    owner: Option<Box<minifb::Window>>,
}

/// A value that is stored on a window.
#[derive(Default)]
pub struct Property {
    pub kind: Atom,
    /// Its items if they have 8 bits.
    pub bytes: Vec<u8>,
    /// Its items if they have 32 bits.
    pub numbers: Vec<c_ulong>,
}

impl Connection {
    /// Has minifb open a window of one pixel. Also tells which monitor has the pointer.
    pub fn open(title: &str) -> Result<(Connection, Rect), String> {
        let x = Box::new(Xlib::open().map_err(|_| match cfg!(target_feature = "crt-static") {
            true => "a statically linked build cannot load libX11; use one that is linked with glibc",
            false => "libX11 is not installed",
        })?);
        // SAFETY: minifb calls this too, but it must come before any other call.
        unsafe { (x.XInitThreads)() };
        let screen = Screen::measure(&x).ok_or("no X11 display answers (is DISPLAY set?)")?;
        // minifb would crash on finding this out.
        let depth = screen.window_depth.ok_or_else(|| {
            let depth = screen.depth;
            format!("the X server has {depth}-bit colour and no Composite extension; start it with depth 24")
        })?;
        let monitor = screen.monitor_at(screen.pointer);
        let owner = Box::new(open_owner(title, depth == DEPTH_WITH_OPACITY)?);
        let Ok(RawDisplayHandle::Xlib(handle)) = owner.display_handle().map(|handle| handle.as_raw()) else {
            return Err("it is not an X11 window".into());
        };
        let display = handle.display.map_or(null_mut(), |display| display.as_ptr().cast());
        let connection = Connection {
            display,
            window: owner.get_window_handle() as xlib::Window,
            // SAFETY: the display is open.
            root: unsafe { (x.XDefaultRootWindow)(display) },
            owner: Some(owner),
            x,
        };
        Ok((connection, monitor))
    }

    /// Xlib's own handlers end the program, before the game is saved, if the window or the server goes.
    pub fn survive_errors(&self) {
        type OnExit = extern "C" fn(*mut Display, *mut c_void);
        extern "C" fn ignore(_: *mut Display, _: *mut xlib::XErrorEvent) -> c_int {
            0
        }
        extern "C" fn note_loss(_: *mut Display) -> c_int {
            LOST.store(true, Ordering::Relaxed);
            0
        }
        extern "C" fn go_on(_: *mut Display, _: *mut c_void) {}
        LOST.store(false, Ordering::Relaxed);
        // SAFETY: the handlers and the function have the types that `Xlib.h` declares.
        unsafe {
            (self.x.XSetErrorHandler)(Some(ignore));
            // Only libX11 1.7 and later has this. With an older one, `sleep` notices the loss before Xlib can.
            if let Some(library) = Library::open(c"libX11.so.6")
                && let Some(set_exit_handler) = library
                    .function::<unsafe extern "C" fn(*mut Display, OnExit, *mut c_void)>(c"XSetIOErrorExitHandler")
            {
                set_exit_handler(self.display, go_on, null_mut());
                (self.x.XSetIOErrorHandler)(Some(note_loss));
            }
        }
    }

    /// Once this is so, Xlib must be left alone.
    pub fn is_lost(&self) -> bool {
        LOST.load(Ordering::Relaxed)
    }

    /// Sleeps until the server or one of `others` has something to read, at most for `limit`.
    /// Says whether the server has.
    pub fn sleep(&self, limit: Option<Duration>, others: &[RawFd]) -> bool {
        const ALREADY_READ: c_int = 0;
        // SAFETY: the display is open, and `poll` is given the list's true length.
        unsafe {
            // Events that Xlib has already read would not wake `poll`.
            if (self.x.XEventsQueued)(self.display, ALREADY_READ) > 0 {
                return true;
            }
            let server = (self.x.XConnectionNumber)(self.display);
            let watch = |&fd: &RawFd| libc::pollfd {
                fd,
                events: libc::POLLIN,
                revents: 0,
            };
            let mut files: Vec<libc::pollfd> = [server].iter().chain(others).map(watch).collect();
            let millis = limit.map_or(-1, |limit| (limit.as_micros() as u64).div_ceil(1000) as c_int);
            libc::poll(files.as_mut_ptr(), files.len() as libc::nfds_t, millis);
            if files[0].revents & (libc::POLLHUP | libc::POLLERR) != 0 {
                LOST.store(true, Ordering::Relaxed);
            }
            files[0].revents != 0
        }
    }

    /// Never blocks.
    pub fn next_event(&self) -> Option<XEvent> {
        // SAFETY: `XNextEvent` fills the event in, and does not block while one is pending.
        unsafe {
            (!self.is_lost() && (self.x.XPending)(self.display) > 0).then(|| {
                let mut event = zeroed();
                (self.x.XNextEvent)(self.display, &mut event);
                event
            })
        }
    }

    pub fn send(&self, to: xlib::Window, mask: std::ffi::c_long, mut event: XEvent) {
        // SAFETY: the event is plain C data.
        unsafe { (self.x.XSendEvent)(self.display, to, xlib::False, mask, &mut event) };
        self.flush();
    }

    pub fn flush(&self) {
        // SAFETY: the display is open.
        unsafe { (self.x.XFlush)(self.display) };
    }

    pub fn atom(&self, name: &CStr) -> Atom {
        // SAFETY: the name ends in a zero.
        unsafe { (self.x.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    pub fn attributes(&self) -> xlib::XWindowAttributes {
        // SAFETY: the structure is plain C data.
        unsafe {
            let mut attributes = zeroed();
            (self.x.XGetWindowAttributes)(self.display, self.window, &mut attributes);
            attributes
        }
    }

    pub fn set_bytes(&self, window: xlib::Window, name: Atom, kind: Atom, bytes: &[u8]) {
        let (data, count) = (bytes.as_ptr(), bytes.len() as c_int);
        // SAFETY: `data` holds `count` bytes.
        unsafe { (self.x.XChangeProperty)(self.display, window, name, kind, 8, xlib::PropModeReplace, data, count) };
    }

    pub fn set_numbers(&self, window: xlib::Window, name: Atom, kind: Atom, numbers: &[c_ulong]) {
        let (data, count) = (numbers.as_ptr().cast(), numbers.len() as c_int);
        // SAFETY: `data` holds `count` items; for 32 bits Xlib wants each in a `c_ulong`.
        unsafe { (self.x.XChangeProperty)(self.display, window, name, kind, 32, xlib::PropModeReplace, data, count) };
    }

    /// Reads at most `limit` bytes' worth of a property. One that does not exist is empty.
    pub fn property(&self, window: xlib::Window, name: Atom, limit: usize) -> Property {
        let mut property = Property::default();
        let (mut bits, mut count, mut data) = (0, 0, null_mut());
        // SAFETY: Xlib returns `count` items of the stated size, which we must free.
        unsafe {
            (self.x.XGetWindowProperty)(
                self.display,
                window,
                name,
                0,
                limit.div_ceil(4) as _,
                xlib::False,
                xlib::AnyPropertyType as Atom,
                &mut property.kind,
                &mut bits,
                &mut count,
                &mut 0,
                &mut data,
            );
            if !data.is_null() {
                match bits {
                    8 => property.bytes = std::slice::from_raw_parts(data, count as usize).to_vec(),
                    32 => property.numbers = std::slice::from_raw_parts(data.cast(), count as usize).to_vec(),
                    _ => {}
                }
                (self.x.XFree)(data.cast());
            }
        }
        property
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.is_lost() {
            // minifb would take its leave of a server that is gone.
            std::mem::forget(self.owner.take());
        }
    }
}

/// What Xlib is to find in the environment while minifb opens the window.
const XLIB_SETTINGS: [(&str, &str); 3] = [
    // minifb gives up if the input method named here is not running, and it needs none.
    ("XMODIFIERS", "@im=none"),
    // Nor does it need the table of dead keys, which is slow to read.
    ("XCOMPOSEFILE", "/dev/null"),
    // In KiB. A frame of play then goes out in one write, and wakes the server once.
    ("XLIBBUFFERSIZE", "64"),
];

fn open_owner(title: &str, has_opacity: bool) -> Result<minifb::Window, String> {
    let before = XLIB_SETTINGS.map(|(name, _)| (name, env::var_os(name)));
    // SAFETY: there is no other thread to see the environment change.
    unsafe {
        for (name, value) in XLIB_SETTINGS {
            env::set_var(name, value);
        }
        // At this size the window is not shown yet, and minifb's framebuffer, which we never use, takes no memory.
        let owner = opening::open(title, 1, 1, has_opacity);
        for (name, value) in before {
            match value {
                Some(value) => env::set_var(name, value),
                None => env::remove_var(name),
            }
        }
        owner
    }
}
