//! The clipboard. X11 stores no text: a program claims the selection, and then
//! hands its text to each program that asks, in a property of that one's window.

use super::connection::Connection;
use crate::input::{MAX_CLIPBOARD, PASTE_PATIENCE};
use crate::platform::events::Events;
use std::ffi::CStr;
use std::time::Instant;
use x11_dl::xlib::{self, Atom, XEvent};

/// The selection's name, and that of our window's property in which pasted text arrives.
const CLIPBOARD: &CStr = c"CLIPBOARD";
const UTF8: &CStr = c"UTF8_STRING";

#[derive(Default)]
pub struct Clipboard {
    copied: String,
    paste: Option<Paste>,
}

/// Text that has been asked for.
struct Paste {
    deadline: Instant,
    /// What has come so far, once the owner has said that it sends the text in parts.
    parts: Option<Vec<u8>>,
}

impl Clipboard {
    pub fn copy(&mut self, link: &Connection, text: String) {
        self.copied = text;
        // SAFETY: the display is open.
        unsafe { (link.x.XSetSelectionOwner)(link.display, link.atom(CLIPBOARD), link.window, xlib::CurrentTime) };
        link.flush();
    }

    /// Another program, or this one, wants the copied text or a list of its forms.
    pub fn serve(&self, link: &Connection, request: &xlib::XSelectionRequestEvent) {
        let (targets, utf8) = (link.atom(c"TARGETS"), link.atom(UTF8));
        let mut forms = vec![targets, utf8];
        // STRING is Latin-1, which agrees with UTF-8 only this far.
        forms.extend(self.copied.is_ascii().then_some(xlib::XA_STRING));
        let mut property = request.property;
        if request.target == targets {
            link.set_numbers(request.requestor, property, xlib::XA_ATOM, &forms);
        } else if forms.contains(&request.target) {
            link.set_bytes(request.requestor, property, request.target, self.copied.as_bytes());
        } else {
            property = 0;
        }
        let answer = xlib::XSelectionEvent {
            type_: xlib::SelectionNotify,
            serial: 0,
            send_event: xlib::True,
            display: link.display,
            requestor: request.requestor,
            selection: request.selection,
            target: request.target,
            property,
            time: request.time,
        };
        link.send(request.requestor, xlib::NoEventMask, XEvent::from(answer));
    }

    /// While one paste is under way, it answers for any other.
    pub fn paste(&mut self, link: &Connection) {
        if self.paste.is_some() {
            return;
        }
        self.paste = Some(Paste {
            deadline: Instant::now() + PASTE_PATIENCE,
            parts: None,
        });
        let (clipboard, utf8) = (link.atom(CLIPBOARD), link.atom(UTF8));
        // SAFETY: the display is open.
        unsafe { (link.x.XConvertSelection)(link.display, clipboard, utf8, clipboard, link.window, xlib::CurrentTime) };
        link.flush();
    }

    /// The owner has answered: with the text, with a promise of parts, or with no property for a refusal.
    pub fn answered(&mut self, link: &Connection, property: Atom, events: &mut Events) {
        let Some(paste) = &mut self.paste else { return };
        if property == 0 {
            return self.finish(&[], events);
        }
        let (kind, bytes) = take(link, property);
        if kind == link.atom(c"INCR") {
            paste.parts = Some(Vec::new());
        } else {
            self.finish(&bytes, events);
        }
    }

    /// A property of our window has a new value, which may be the next part. An empty part is the last.
    pub fn property_set(&mut self, link: &Connection, property: Atom, events: &mut Events) {
        let Some(Paste { parts: Some(parts), .. }) = &mut self.paste else {
            return;
        };
        if property != link.atom(CLIPBOARD) {
            return;
        }
        let (_, part) = take(link, property);
        if part.is_empty() {
            let whole = std::mem::take(parts);
            self.finish(&whole, events);
        } else if parts.len() < MAX_CLIPBOARD {
            // Parts past the limit are still taken, as some owners would wait for that for ever.
            parts.extend(part);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.paste.as_ref().map(|paste| paste.deadline)
    }

    pub fn give_up_if_late(&mut self, events: &mut Events) {
        if self.deadline().is_some_and(|deadline| deadline <= Instant::now()) {
            self.finish(&[], events);
        }
    }

    fn finish(&mut self, bytes: &[u8], events: &mut Events) {
        self.paste = None;
        events.pasted(bytes);
    }
}

/// Reads a property of our window and deletes it, which tells the owner to go on.
fn take(link: &Connection, name: Atom) -> (Atom, Vec<u8>) {
    let property = link.property(link.window, name, MAX_CLIPBOARD);
    // SAFETY: the display is open.
    unsafe { (link.x.XDeleteProperty)(link.display, link.window, name) };
    (property.kind, property.bytes)
}
