//! Which place each key code has, and what is printed on the key there. Both come from the XKB extension.

use super::connection::Connection;
use crate::input::Key;
use crate::platform::window::scan_codes;
use std::ffi::{c_int, c_uint};
use std::mem::zeroed;
use x11_dl::keysym::XK_dead_grave;
use x11_dl::xlib::{self, KeySym};

const CORE_KEYBOARD: c_uint = 0x100;
const KEY_NAMES: c_uint = 1 << 9;
/// Most servers add this to the kernel's scan codes.
const KEY_CODE_OFFSET: u8 = 8;

/// Asks for an event whenever the player switches between layouts.
pub fn watch(link: &Connection) {
    let (kind, group) = (xlib::XkbStateNotify as c_uint, xlib::XkbGroupStateMask);
    // SAFETY: the display is open.
    unsafe { (link.x.XkbSelectEventDetails)(link.display, CORE_KEYBOARD, kind, group, group) };
}

/// The key of each of the 256 key codes. Servers number the keys differently, but name them alike.
pub fn places(link: &Connection) -> Vec<Option<Key>> {
    let mut places: Vec<Option<Key>> = (0..=u8::MAX)
        .map(|code| scan_codes::key(code.saturating_sub(KEY_CODE_OFFSET).into()))
        .collect();
    // SAFETY: each pointer is checked, and the names are indexed by key code up to the highest.
    unsafe {
        let keyboard = (link.x.XkbGetMap)(link.display, 0, CORE_KEYBOARD);
        if keyboard.is_null() {
            return places;
        }
        (link.x.XkbGetNames)(link.display, KEY_NAMES, keyboard);
        if let Some(names) = (*keyboard).names.as_ref().filter(|names| !names.keys.is_null()) {
            for code in (*keyboard).min_key_code..=(*keyboard).max_key_code {
                let name = (*names.keys.add(code.into())).name.map(|letter| letter as u8);
                if name[0] != 0 {
                    places[usize::from(code)] = key_named(name);
                }
            }
        }
        (link.x.XkbFreeKeyboard)(keyboard, 0, xlib::True);
    }
    places
}

/// XKB names most keys by their row and their number in it: `AD01` is the place of Q.
fn key_named(name: [u8; 4]) -> Option<Key> {
    use Key::*;
    const KEYPAD: [Key; 10] = [Pad0, Pad1, Pad2, Pad3, Pad4, Pad5, Pad6, Pad7, Pad8, Pad9];
    #[rustfmt::skip]
    const OTHERS: [(&[u8; 4], Key); 16] = [
        (b"TLDE", Grave), (b"BKSL", Backslash), (b"AC12", Backslash), (b"SPCE", Space), (b"TAB\0", Tab),
        (b"LFSH", Shift), (b"RTSH", RightShift), (b"LCTL", Ctrl), (b"LALT", Alt), (b"CAPS", CapsLock),
        (b"FK11", F11), (b"FK12", F12),
        (b"KPDL", PadDot), (b"KPMU", PadStar), (b"KPSU", PadMinus), (b"KPAD", PadPlus),
    ];
    if let Some(&(_, key)) = OTHERS.iter().find(|(known, _)| **known == name) {
        return Some(key);
    }
    let digit = |at: usize| char::from(name[at]).to_digit(10);
    // The scan code of each row's first key, and the row's length.
    let (first, length) = match &name[..2] {
        b"AE" => (2, 12),
        b"AD" => (16, 12),
        b"AC" => (30, 11),
        b"AB" => (44, 10),
        b"FK" => (59, 10),
        b"KP" => return Some(KEYPAD[digit(2)? as usize]),
        _ => return None,
    };
    let index = (digit(2)? * 10 + digit(3)?).checked_sub(1)?;
    scan_codes::key(first + index).filter(|_| index < length)
}

pub fn labels(link: &Connection, places: &[Option<Key>]) -> Vec<(Key, char)> {
    // SAFETY: the state is plain C data.
    let group = unsafe {
        let mut state: xlib::XkbStateRec = zeroed();
        (link.x.XkbGetState)(link.display, CORE_KEYBOARD, &mut state);
        c_int::from(state.group)
    };
    let label_of = |code: u8| {
        // SAFETY: the display is open.
        let symbol = |level| unsafe { (link.x.XkbKeycodeToKeysym)(link.display, code, group, level) };
        // French and Czech keyboards type digits with Shift, but people still call those keys by them.
        let digit = character(link, symbol(1)).filter(char::is_ascii_digit);
        digit.or_else(|| character(link, symbol(0)))
    };
    (0..=u8::MAX)
        .zip(places)
        .filter_map(|(code, key)| Some((key.filter(|key| key.has_label())?, label_of(code)?)))
        .collect()
}

/// What a symbol looks like on a key, where letters are capitals.
fn character(link: &Connection, symbol: KeySym) -> Option<char> {
    /// In the order of their symbols.
    const DEAD_KEYS: &str = "`´^~¯˘˙¨°˝ˇ";
    if let Some(accent) = DEAD_KEYS
        .chars()
        .nth(symbol.wrapping_sub(XK_dead_grave.into()) as usize)
    {
        return Some(accent);
    }
    let (mut capital, mut bytes) = (0, [0u8; 8]);
    // SAFETY: each pointer is to a live value, and Xlib writes no more than the stated room.
    let length = unsafe {
        (link.x.XConvertCase)(symbol, &mut 0, &mut capital);
        if let Ok(latin) = u8::try_from(capital) {
            return Some(char::from(latin)).filter(|latin| !latin.is_control());
        }
        let (text, room) = (bytes.as_mut_ptr().cast(), bytes.len() as c_int);
        (link.x.XkbTranslateKeySym)(link.display, &mut capital, 0, text, room, &mut 0)
    };
    let text = str::from_utf8(bytes.get(..length as usize)?).ok()?;
    text.chars().next().filter(|letter| !letter.is_control())
}
