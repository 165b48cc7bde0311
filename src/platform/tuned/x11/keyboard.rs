//! X11 key events: which key it was, and which letter it typed.

use super::connection::Connection;
use super::layout;
use crate::input::{Input, Key};
use crate::platform::events::Events;
use std::ffi::{c_char, c_void};
use std::ptr::null_mut;
use x11_dl::keysym::*;
use x11_dl::xlib::{self, XEvent, XKeyEvent, Xlib};

const LAST_LATIN_SYMBOL: xlib::KeySym = 0xFF;

/// A bit for each of the 256 key codes, as X11 reports them.
type KeyCodes = [u8; 32];

#[derive(Default)]
pub struct Keyboard {
    /// Xlib's input context, which joins dead keys and letters. Making one
    /// reads a large table, so that waits for the first key that needs it.
    composer: Option<xlib::XIC>,
    /// Keys that went down in this window.
    ours: KeyCodes,
    /// Keys that went down elsewhere: the Esc that closed a dialog must not repeat into the game.
    foreign: KeyCodes,
    /// The key of each key code.
    places: Vec<Option<Key>>,
    labels: Vec<(Key, char)>,
}

impl Keyboard {
    /// Call it first, and whenever the layout may have changed.
    pub fn read_layout(&mut self, link: &Connection, events: &mut Events) {
        self.places = layout::places(link);
        let labels = layout::labels(link, &self.places);
        if labels != self.labels {
            self.labels = labels.clone();
            events.queue.push(Input::KeyLabels(labels));
        }
    }

    /// Takes note of the keys that are down as the focus or the pointer comes in.
    pub fn found_down(&mut self, keys: &[c_char; 32]) {
        // Xlib leaves the first byte unset; no key has so low a code.
        for (at, &down) in keys.iter().enumerate().skip(1) {
            self.foreign[at] = down as u8 & !self.ours[at];
        }
    }

    pub fn focus_lost(&mut self) {
        self.ours = KeyCodes::default();
    }

    pub fn handle(&mut self, x: &Xlib, mut event: XKeyEvent, events: &mut Events) {
        let down = event.type_ == xlib::KeyPress;
        let code = event.keycode as u8;
        let (byte, bit) = (usize::from(code / 8), 1 << (code % 8));
        if !down {
            self.ours[byte] &= !bit;
            self.foreign[byte] &= !bit;
        } else if self.foreign[byte] & bit == 0 {
            self.ours[byte] |= bit;
        } else {
            return;
        }
        // SAFETY: the event came from an open display.
        let symbol = unsafe { (x.XLookupKeysym)(&mut event, 0) };
        let key = key_by_symbol(symbol as u32).or(self.places[usize::from(code)]);
        if let Some(key) = key {
            events.key(key, down);
        }
        if down {
            self.type_letters(x, event, key, events);
        }
    }

    fn type_letters(&mut self, x: &Xlib, mut event: XKeyEvent, key: Option<Key>, events: &mut Events) {
        let (mut bytes, mut symbol) = ([0u8; 32], 0);
        let (text, room) = (bytes.as_mut_ptr().cast(), bytes.len() as i32);
        // SAFETY: the event came from an open display, and Xlib writes at most `room` bytes.
        let length = unsafe {
            let plain_length = (x.XLookupString)(&mut event, text, room, &mut symbol, null_mut());
            if self.composer.is_none() && needs_composer(symbol as u32) {
                self.composer = open_composer(x, &event);
            }
            match self.composer {
                None => plain_length,
                // A finished letter comes back as a new event, of key code 0.
                Some(_) if (x.XFilterEvent)(&mut XEvent { key: event }, 0) != 0 => 0,
                Some(composer) => (x.Xutf8LookupString)(composer, &mut event, text, room, &mut symbol, &mut 0),
            }
        };
        let typed = bytes
            .get(..length as usize)
            .and_then(|typed| str::from_utf8(typed).ok());
        let (typed, has_ctrl) = (typed.unwrap_or_default(), event.state & xlib::ControlMask != 0);
        match key {
            // In a Cyrillic layout Ctrl+S types no control character, as no key has a Latin S.
            Some(key) if has_ctrl && symbol > LAST_LATIN_SYMBOL => events.shortcut_by_place(key),
            _ => {
                for letter in typed.chars().filter(|letter| !has_ctrl || letter.is_control()) {
                    events.letter(letter);
                }
            }
        }
    }
}

/// A letter of an older character set, a dead key, a Unicode letter, or the Compose key.
fn needs_composer(symbol: u32) -> bool {
    matches!(symbol, 0xA0..0xFD00 | 0xFE50..0xFEA0 | 0x100_0000..0x111_0000) || symbol == XK_Multi_key
}

fn open_composer(x: &Xlib, event: &XKeyEvent) -> Option<xlib::XIC> {
    // SAFETY: the event's display and window are open; the arguments are pairs of a name and a value, then null.
    unsafe {
        (x.XSetLocaleModifiers)(c"@im=none".as_ptr());
        let method = (x.XOpenIM)(event.display, null_mut(), null_mut(), null_mut());
        if method.is_null() {
            return None;
        }
        let (style, window) = (xlib::XNInputStyle_0.as_ptr(), xlib::XNClientWindow_0.as_ptr());
        let plain = (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as std::ffi::c_long;
        let composer = (x.XCreateIC)(method, style, plain, window, event.window, null_mut::<c_void>());
        (!composer.is_null()).then(|| {
            (x.XSetICFocus)(composer);
            composer
        })
    }
}

/// Keys that type nothing go by their meaning: their codes differ between servers, and people swap them.
fn key_by_symbol(symbol: u32) -> Option<Key> {
    #[rustfmt::skip]
    const KEYS: [(u32, Key); 21] = [
        (XK_Left, Key::Left), (XK_Right, Key::Right), (XK_Up, Key::Up), (XK_Down, Key::Down),
        (XK_Home, Key::Home), (XK_End, Key::End), (XK_Page_Up, Key::PageUp), (XK_Page_Down, Key::PageDown),
        (XK_Insert, Key::Insert), (XK_Delete, Key::Delete), (XK_BackSpace, Key::Backspace),
        (XK_Escape, Key::Esc), (XK_Caps_Lock, Key::CapsLock), (XK_Return, Key::Enter),
        (XK_Control_L, Key::Ctrl), (XK_Control_R, Key::RightCtrl),
        (XK_Alt_L, Key::Alt), (XK_Alt_R, Key::RightAlt), (XK_ISO_Level3_Shift, Key::RightAlt),
        (XK_KP_Enter, Key::PadEnter), (XK_KP_Divide, Key::PadSlash),
    ];
    KEYS.iter().find(|&&(known, _)| known == symbol).map(|&(_, key)| key)
}
