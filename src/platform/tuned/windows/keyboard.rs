//! Key messages, and what is printed on the keys.

use crate::input::{Input, Key};
use crate::platform::events::Events;
use crate::platform::window::scan_codes;
use winapi::shared::minwindef::LPARAM;
use winapi::um::winuser::*;

pub fn key(details: LPARAM, down: bool, events: &mut Events) {
    // Keys that the first PC lacked have the ninth bit of their scan code set.
    let key = match (details >> 16) as u32 & 0x1FF {
        0x11C => Key::PadEnter,
        0x11D => Key::RightCtrl,
        0x135 => Key::PadSlash,
        0x138 => Key::RightAlt,
        0x147 => Key::Home,
        0x148 => Key::Up,
        0x149 => Key::PageUp,
        0x14B => Key::Left,
        0x14D => Key::Right,
        0x14F => Key::End,
        0x150 => Key::Down,
        0x151 => Key::PageDown,
        0x152 => Key::Insert,
        0x153 => Key::Delete,
        code => match scan_codes::key(code) {
            Some(key) => key,
            None => return,
        },
    };
    if key == Key::RightAlt {
        // AltGr comes with a made-up Ctrl, which would turn its letters into shortcuts.
        events.key(Key::Ctrl, false);
    }
    // A key that went down elsewhere, such as the Esc that closed a dialog, must not repeat into the game.
    let was_down = details & (1 << 30) != 0;
    if events.is_held(key) || !was_down {
        events.key(key, down);
    }
}

/// With both Shifts held, Windows sends no message for the first that is let go. So while they are, it is asked.
pub fn are_both_shifts_held(events: &Events) -> bool {
    events.is_held(Key::Shift) && events.is_held(Key::RightShift)
}

pub fn check_shifts(events: &mut Events) {
    for (key, virtual_key) in [(Key::Shift, VK_LSHIFT), (Key::RightShift, VK_RSHIFT)] {
        // SAFETY: takes no pointers.
        if events.is_held(key) && unsafe { GetAsyncKeyState(virtual_key) } >= 0 {
            events.key(key, false);
        }
    }
}

pub fn read_labels(events: &mut Events) {
    const DEAD_KEY: u32 = 1 << 31;
    let label_of = |scan_code: u32| {
        // SAFETY: neither call takes a pointer.
        unsafe {
            // The virtual key of a digit or a Latin letter is its character, even where it is typed with Shift.
            let virtual_key = MapVirtualKeyW(scan_code, MAPVK_VSC_TO_VK);
            let plain = char::from_u32(virtual_key).filter(|it| it.is_ascii_digit() || it.is_ascii_uppercase());
            let sign = char::from_u32(MapVirtualKeyW(virtual_key, MAPVK_VK_TO_CHAR) & !DEAD_KEY);
            plain.or(sign).filter(|label| !label.is_control())
        }
    };
    let labels = (0..=u32::from(u8::MAX))
        .filter_map(|code| Some((scan_codes::key(code).filter(|key| key.has_label())?, label_of(code)?)));
    events.queue.push(Input::KeyLabels(labels.collect()));
}
