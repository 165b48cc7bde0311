//! The window on X11. minifb opens it; from then on this file reads minifb's connection
//! itself, because `update` drops exposures and quick clicks and cannot sleep.

use super::clipboard::Clipboard;
use super::connection::Connection;
use super::keyboard::Keyboard;
use super::picture::Picture;
use super::{layout, manager};
use crate::gfx::{Canvas, Rect};
use crate::input::{Button, Input};
use crate::platform::events::{Events, sooner};
use crate::platform::scaling::Scaling;
use crate::platform::window::damage::Damage;
use std::os::fd::RawFd;
use std::time::{Duration, Instant};
use x11_dl::xlib::{self, XEvent};

/// A volume key takes the keyboard away for a moment. Whatever keeps it this long, as a screen lock does, has the focus.
const LONGEST_GRAB: Duration = Duration::from_secs(2);

pub struct Window {
    link: Connection,
    keyboard: Keyboard,
    clipboard: Clipboard,
    picture: Picture,
    damage: Damage,
    /// A window that is not on the screen keeps no pixels, so none are sent.
    mapped: bool,
    /// Parts of the window that have lost their picture.
    uncovered: Vec<Rect>,
    /// When the focus counts as lost, while another program has grabbed the keyboard.
    grab_deadline: Option<Instant>,
}

impl Window {
    pub fn open(title: &str, events: &mut Events) -> Result<Window, String> {
        let (link, monitor) = Connection::open(title)?;
        link.survive_errors();
        listen(&link);
        let place = manager::introduce(&link, title, monitor);
        // SAFETY: there is no other thread to see the locale change.
        // Dead keys make Czech letters only in a Unicode locale. Set earlier, it would slow minifb's start.
        unsafe { libc::setlocale(libc::LC_CTYPE, c"C.UTF-8".as_ptr()) };
        let now = link.attributes();
        events.resized(place.w, place.h);
        let mut keyboard = Keyboard::default();
        keyboard.read_layout(&link, events);
        Ok(Window {
            keyboard,
            clipboard: Clipboard::default(),
            picture: Picture::new(&link, now.depth),
            damage: Damage::default(),
            mapped: now.map_state == xlib::IsViewable,
            uncovered: Vec::new(),
            grab_deadline: None,
            link,
        })
    }

    /// Sleeps until the server or one of `others` has something to say, at most for `limit`, and passes on
    /// the server's events. What another window has uncovered is repainted from `canvas`; the program need not know.
    pub fn wait(&mut self, limit: Option<Duration>, others: &[RawFd], events: &mut Events, canvas: &Canvas) {
        let limit = sooner(sooner(limit, self.clipboard.deadline()), self.grab_deadline);
        if !self.link.is_lost() && self.link.sleep(limit, others) {
            while let Some(event) = self.link.next_event() {
                self.handle(event, events);
            }
        }
        if self.link.is_lost() {
            return events.end();
        }
        self.clipboard.give_up_if_late(events);
        if self
            .grab_deadline
            .take_if(|deadline| *deadline <= Instant::now())
            .is_some()
        {
            events.focus_lost();
        }
        let uncovered = std::mem::take(&mut self.uncovered);
        if self.damage.is_shown_at(events.scaling) {
            self.send(canvas, events.scaling, &uncovered);
        }
    }

    fn handle(&mut self, mut event: XEvent, events: &mut Events) {
        let link = &self.link;
        // SAFETY: the event's type says which field of the union is filled in.
        unsafe {
            match event.type_ {
                xlib::KeyPress | xlib::KeyRelease => self.keyboard.handle(&link.x, event.key, events),
                xlib::KeymapNotify => self.keyboard.found_down(&event.keymap.key_vector),
                xlib::MappingNotify => {
                    (link.x.XRefreshKeyboardMapping)(&mut event.mapping);
                    self.keyboard.read_layout(link, events);
                }
                // XKB is the only extension that was asked for events.
                xlib::LASTEvent.. => self.keyboard.read_layout(link, events),
                // The other kinds come to a window that merely lies under the pointer.
                xlib::FocusIn | xlib::FocusOut if event.focus_change.detail < xlib::NotifyPointer => {
                    self.focus_changed(&event.focus_change, events);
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
                xlib::SelectionRequest => self.clipboard.serve(link, &event.selection_request),
                xlib::SelectionNotify => self.clipboard.answered(link, event.selection.property, events),
                xlib::PropertyNotify if event.property.state == xlib::PropertyNewValue => {
                    self.clipboard.property_set(link, event.property.atom, events);
                }
                xlib::ClientMessage if manager::asks_to_close(link, &event.client_message) => {
                    events.queue.push(Input::Close);
                }
                xlib::DestroyNotify => events.end(),
                _ => {}
            }
        }
    }

    fn focus_changed(&mut self, change: &xlib::XFocusChangeEvent, events: &mut Events) {
        self.grab_deadline = None;
        if change.type_ == xlib::FocusIn {
            events.has_focus = true;
            return;
        }
        self.keyboard.focus_lost();
        if change.mode == xlib::NotifyGrab {
            events.release_keys();
            self.grab_deadline = Some(Instant::now() + LONGEST_GRAB);
        } else {
            events.focus_lost();
        }
    }

    pub fn present(&mut self, canvas: &Canvas, scaling: Scaling) {
        let changes = self.damage.take_changes(canvas, scaling);
        self.send(canvas, scaling, &changes);
    }

    fn send(&mut self, canvas: &Canvas, scaling: Scaling, parts: &[Rect]) {
        if self.mapped && !parts.is_empty() {
            self.picture.send(&self.link, canvas, scaling, parts);
        }
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        manager::set_fullscreen(&self.link, on);
    }

    pub fn resize(&mut self, width: i32, height: i32) {
        manager::resize(&self.link, width, height);
    }

    pub fn copy(&mut self, text: String) {
        self.clipboard.copy(&self.link, text);
    }

    pub fn paste(&mut self, _events: &mut Events) {
        self.clipboard.paste(&self.link);
    }
}

fn listen(link: &Connection) {
    use xlib::*;
    let keys = KeyPressMask | KeyReleaseMask | KeymapStateMask | FocusChangeMask;
    let pointer = ButtonPressMask | ButtonReleaseMask | PointerMotionMask;
    // SAFETY: the structure is plain C data, and the mask names the fields that count.
    unsafe {
        let mut wishes = XSetWindowAttributes {
            event_mask: keys | pointer | ExposureMask | StructureNotifyMask | PropertyChangeMask,
            // With this gravity the picture stays during a resize instead of flashing black.
            bit_gravity: NorthWestGravity,
            ..std::mem::zeroed()
        };
        (link.x.XChangeWindowAttributes)(link.display, link.window, CWEventMask | CWBitGravity, &mut wishes);
    }
    layout::watch(link);
}
