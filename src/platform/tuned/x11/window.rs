//! The window on X11. minifb opens it; from then on this file reads minifb's
//! connection itself, because `update` drops exposures and quick clicks and
//! cannot sleep, and `update_with_buffer` always sends the whole window.

use super::keyboard::Keyboard;
use crate::gfx::{Canvas, Color, Rect};
use crate::input::{Button, Input};
use crate::platform::events::Events;
use crate::platform::scaling::Scaling;
use crate::platform::window::damage::Damage;
use crate::platform::window::{icon, opening};
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use std::ffi::{CStr, c_int, c_long, c_ulong};
use std::mem::zeroed;
use std::time::Duration;
use x11_dl::xlib::{self, Display, XEvent, Xlib};

/// Pixels enlarged and sent at a time: a whole window's worth is never in memory.
const STRIP: usize = 32 * 1024;

pub struct Window {
    x: Box<Xlib>,
    /// Open for as long as `_owner` lives; every call into Xlib below relies on that.
    display: *mut Display,
    id: xlib::Window,
    _owner: Box<minifb::Window>,
    keyboard: Keyboard,
    /// A window that is not on the screen keeps no pixels, so none are sent.
    mapped: bool,
    strip: Vec<Color>,
    damage: Damage,
    /// Parts of the window that have lost their picture.
    uncovered: Vec<Rect>,
}

impl Window {
    pub fn open(title: &str, events: &mut Events) -> Result<Window, String> {
        let x = Box::new(Xlib::open().map_err(|_| "libX11 is not installed")?);
        let owner = Box::new(open_owner(&x, title)?);
        let Ok(RawDisplayHandle::Xlib(handle)) = owner.display_handle().map(|handle| handle.as_raw()) else {
            return Err("it is not an X11 window".into());
        };
        let display = handle
            .display
            .map_or(std::ptr::null_mut(), |display| display.as_ptr().cast());
        let id = owner.get_window_handle() as xlib::Window;
        let mut window = Window {
            x,
            display,
            id,
            _owner: owner,
            keyboard: Keyboard::default(),
            mapped: false,
            strip: Vec::new(),
            damage: Damage::default(),
            uncovered: Vec::new(),
        };
        window.describe(title);
        window.listen(events);
        Ok(window)
    }

    /// Tells the window manager the program's name and icon.
    fn describe(&self, title: &str) {
        let class = format!("{}\0{title}\0", title.to_ascii_lowercase());
        let mut icon_data = vec![icon::SIDE as c_ulong; 2];
        icon_data.extend(icon::pixels().into_iter().map(c_ulong::from));
        let set = |property, kind, bits, data: *const u8, count: usize| {
            // SAFETY: `data` holds `count` items; for 32 bits Xlib wants each in a `c_ulong`.
            unsafe { (self.x.XChangeProperty)(self.display, self.id, property, kind, bits, 0, data, count as c_int) }
        };
        set(xlib::XA_WM_CLASS, xlib::XA_STRING, 8, class.as_ptr(), class.len());
        set(
            self.atom(c"_NET_WM_ICON"),
            xlib::XA_CARDINAL,
            32,
            icon_data.as_ptr().cast(),
            icon_data.len(),
        );
    }

    fn listen(&mut self, events: &mut Events) {
        use xlib::*;
        let keys = KeyPressMask | KeyReleaseMask | KeymapStateMask | FocusChangeMask;
        let pointer = ButtonPressMask | ButtonReleaseMask | PointerMotionMask;
        // SAFETY: the structures are plain C data, and the mask names the fields that count.
        let now = unsafe {
            let event_mask = keys | pointer | ExposureMask | StructureNotifyMask;
            // With this gravity the picture stays during a resize instead of flashing black.
            let mut wishes = XSetWindowAttributes {
                event_mask,
                bit_gravity: NorthWestGravity,
                ..zeroed()
            };
            (self.x.XChangeWindowAttributes)(self.display, self.id, CWEventMask | CWBitGravity, &mut wishes);
            let mut now: XWindowAttributes = zeroed();
            (self.x.XGetWindowAttributes)(self.display, self.id, &mut now);
            now
        };
        self.mapped = now.map_state == IsViewable;
        events.resized(now.width, now.height);
    }

    fn atom(&self, name: &CStr) -> xlib::Atom {
        // SAFETY: the name ends in a zero.
        unsafe { (self.x.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    /// Sleeps until the server has something to say, at most for `limit`, and passes all of it on.
    /// What another window has uncovered is repainted from `canvas`; the program need not know.
    pub fn wait(&mut self, limit: Option<Duration>, events: &mut Events, canvas: &Canvas) {
        self.read_events(limit, events);
        let uncovered = std::mem::take(&mut self.uncovered);
        if self.damage.is_shown_at(events.scaling) {
            self.send(canvas, events.scaling, &uncovered);
        }
    }

    fn read_events(&mut self, limit: Option<Duration>, events: &mut Events) {
        // SAFETY: `XNextEvent` fills the event in, and does not block while one is pending.
        unsafe {
            // Events that Xlib has already read would not wake `poll`.
            if (self.x.XEventsQueued)(self.display, 0) == 0 {
                let fd = (self.x.XConnectionNumber)(self.display);
                let millis = limit.map_or(-1, |limit| (limit.as_micros() as u64).div_ceil(1000) as c_int);
                if libc::poll(
                    &mut libc::pollfd {
                        fd,
                        events: libc::POLLIN,
                        revents: 0,
                    },
                    1,
                    millis,
                ) == 0
                {
                    return;
                }
            }
            while (self.x.XPending)(self.display) > 0 {
                let mut event = zeroed();
                (self.x.XNextEvent)(self.display, &mut event);
                self.handle(event, events);
            }
        }
    }

    fn handle(&mut self, mut event: XEvent, events: &mut Events) {
        // SAFETY: the event's type says which field of the union is filled in.
        unsafe {
            match event.type_ {
                xlib::KeyPress | xlib::KeyRelease => self.keyboard.handle(&self.x, event.key, events),
                xlib::KeymapNotify => self.keyboard.found_down(&event.keymap.key_vector),
                xlib::MappingNotify => {
                    (self.x.XRefreshKeyboardMapping)(&mut event.mapping);
                }
                // The other kinds come to a window that merely lies under the pointer.
                xlib::FocusOut if event.focus_change.detail < xlib::NotifyPointer => {
                    self.keyboard.focus_lost();
                    events.focus_lost();
                }
                xlib::MotionNotify => events.pointer_moved((event.motion.x, event.motion.y)),
                xlib::ButtonPress | xlib::ButtonRelease => {
                    let (down, at) = (event.type_ == xlib::ButtonPress, (event.button.x, event.button.y));
                    match event.button.button {
                        xlib::Button1 => events.button(Button::Left, down, at),
                        xlib::Button3 => events.button(Button::Right, down, at),
                        xlib::Button4 if down => events.queue.push(Input::Wheel(-1)),
                        xlib::Button5 if down => events.queue.push(Input::Wheel(1)),
                        _ => {}
                    }
                }
                xlib::Expose => {
                    let xlib::XExposeEvent {
                        x, y, width, height, ..
                    } = event.expose;
                    self.mapped = true;
                    self.uncovered.push(Rect::new(x, y, width, height));
                }
                xlib::UnmapNotify => self.mapped = false,
                xlib::ConfigureNotify => events.resized(event.configure.width, event.configure.height),
                xlib::ClientMessage if self.asks_to_close(&event.client_message) => events.queue.push(Input::Close),
                xlib::DestroyNotify => events.queue.push(Input::Close),
                _ => {}
            }
        }
    }

    fn asks_to_close(&self, message: &xlib::XClientMessageEvent) -> bool {
        message.data.get_long(0) == self.atom(c"WM_DELETE_WINDOW") as c_long
    }

    pub fn present(&mut self, canvas: &Canvas, scaling: Scaling) {
        let changes = self.damage.take_changes(canvas, scaling);
        self.send(canvas, scaling, &changes);
    }

    /// Enlarges these parts of the window from the canvas and sends them, a strip at a time.
    fn send(&mut self, canvas: &Canvas, scaling: Scaling, parts: &[Rect]) {
        if !self.mapped || parts.is_empty() {
            return;
        }
        for part in parts {
            let part = part.intersect(scaling.window);
            let width = part.w.max(1) as usize;
            let rows = (STRIP / width).max(1);
            self.strip.resize(STRIP.max(width), 0);
            for y in (part.y..part.bottom()).step_by(rows) {
                let place = part.intersect(Rect {
                    y,
                    h: rows as i32,
                    ..part
                });
                scaling.enlarge(canvas, place, &mut self.strip, width);
                self.put_strip(place);
            }
        }
        // SAFETY: the display is open.
        unsafe { (self.x.XFlush)(self.display) };
    }

    fn put_strip(&mut self, Rect { x, y, w, h }: Rect) {
        // SAFETY: the image describes the `w * h` pixels that the strip holds, and Xlib is done with them on return.
        unsafe {
            let screen = (self.x.XDefaultScreen)(self.display);
            let order = if cfg!(target_endian = "little") {
                xlib::LSBFirst
            } else {
                xlib::MSBFirst
            };
            let mut image = xlib::XImage {
                width: w,
                height: h,
                format: xlib::ZPixmap,
                data: self.strip.as_mut_ptr().cast(),
                byte_order: order,
                bitmap_unit: 32,
                bitmap_bit_order: order,
                bitmap_pad: 32,
                depth: (self.x.XDefaultDepth)(self.display, screen),
                bits_per_pixel: 32,
                ..zeroed()
            };
            (self.x.XInitImage)(&mut image);
            let pen = (self.x.XDefaultGC)(self.display, screen);
            (self.x.XPutImage)(self.display, self.id, pen, &mut image, 0, 0, x, y, w as u32, h as u32);
        }
    }

    /// Asks the window manager, as the Extended Window Manager Hints prescribe.
    pub fn set_fullscreen(&mut self, on: bool) {
        let mut data = xlib::ClientMessageData::new();
        data.set_long(0, on.into());
        data.set_long(1, self.atom(c"_NET_WM_STATE_FULLSCREEN") as c_long);
        let (type_, window, message_type) = (xlib::ClientMessage, self.id, self.atom(c"_NET_WM_STATE"));
        // SAFETY: the event is plain C data.
        unsafe {
            let mut event = XEvent::from(xlib::XClientMessageEvent {
                type_,
                window,
                message_type,
                format: 32,
                data,
                ..zeroed()
            });
            let manager = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
            (self.x.XSendEvent)(
                self.display,
                (self.x.XDefaultRootWindow)(self.display),
                xlib::False,
                manager,
                &mut event,
            );
            (self.x.XFlush)(self.display);
        }
    }
}

/// Measures the screen and has minifb open a window on it.
fn open_owner(x: &Xlib, title: &str) -> Result<minifb::Window, String> {
    /// Xlib's own handler ends the program, before the game is saved, if its window is destroyed from outside.
    unsafe extern "C" fn ignore(_: *mut Display, _: *mut xlib::XErrorEvent) -> c_int {
        0
    }
    // SAFETY: there is no other thread to see the environment or the locale change,
    // and the display is used only between its opening and its closing.
    unsafe {
        // minifb calls this too, but it must come before any other call.
        (x.XInitThreads)();
        let display = (x.XOpenDisplay)(std::ptr::null());
        if display.is_null() {
            return Err("no X11 display answers (is DISPLAY set?)".into());
        }
        (x.XSetErrorHandler)(Some(ignore));
        let screen = (x.XDefaultScreen)(display);
        // minifb gives up if the input method named here is not running, and it needs none.
        let input_method = std::env::var_os("XMODIFIERS").unwrap_or_default();
        std::env::set_var("XMODIFIERS", "@im=none");
        let owner = opening::open_centred(
            title,
            (x.XDisplayWidth)(display, screen),
            (x.XDisplayHeight)(display, screen),
        );
        std::env::set_var("XMODIFIERS", input_method);
        (x.XCloseDisplay)(display);
        // Dead keys make Czech letters only in a Unicode locale. Set earlier, it would slow minifb's start.
        libc::setlocale(libc::LC_CTYPE, c"C.UTF-8".as_ptr());
        owner
    }
}
