//! How keys are written on the screen, whatever the keyboard's layout.

use crate::input::Key;

pub fn key_name(key: Key) -> &'static str {
    match key {
        Key::Left => "←",
        Key::Right => "→",
        Key::Up => "↑",
        Key::Down => "↓",
        Key::Backspace => "Bksp",
        Key::Delete => "Del",
        Key::PageUp => "PgUp",
        Key::PageDown => "PgDn",
        key => gamepad_key_name(key).unwrap_or(key.name()),
    }
}

fn gamepad_key_name(key: Key) -> Option<&'static str> {
    // Makes the one string "J1:← J1:→ … J4:Extra", in the order of the gamepads' keys.
    macro_rules! names {
        ($($pad:literal)+; $buttons:tt) => { concat!($(names!(@pad $pad $buttons)),+) };
        (@pad $pad:literal [$($button:literal)+]) => { concat!($("J", $pad, ":", $button, " "),+) };
    }
    const NAMES: &str = names!(1 2 3 4; [
        "←" "→" "↑" "↓" "A" "B" "X" "Y" "L" "R" "L2" "R2" "Sel" "Start" "L3" "R3" "Home" "C" "Z" "Extra"
    ]);
    NAMES
        .split(' ')
        .nth((key as usize).checked_sub(Key::Joy1Left as usize)?)
}
