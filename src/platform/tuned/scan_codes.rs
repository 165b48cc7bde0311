//! Keys by their place. Linux and Windows both number the main block as the first IBM PC did.

use crate::input::Key::{self, *};

#[rustfmt::skip]
const MAIN_BLOCK: [Key; 68] = [
    Esc, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal, Backspace,
    Tab, Q, W, E, R, T, Y, U, I, O, P, LBracket, RBracket, Enter,
    Ctrl, A, S, D, F, G, H, J, K, L, Semicolon, Quote, Grave,
    Shift, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift,
    PadStar, Alt, Space, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10,
];

const KEYPAD: [Key; 13] = [
    Pad7, Pad8, Pad9, PadMinus, Pad4, Pad5, Pad6, PadPlus, Pad1, Pad2, Pad3, Pad0, PadDot,
];

pub fn key(scan_code: u32) -> Option<Key> {
    match scan_code {
        1..=68 => Some(MAIN_BLOCK[scan_code as usize - 1]),
        71..=83 => Some(KEYPAD[scan_code as usize - 71]),
        87 => Some(F11),
        88 => Some(F12),
        _ => None,
    }
}
