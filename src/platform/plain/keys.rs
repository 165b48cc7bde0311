//! minifb's keys as ours. It names them by their place on macOS, and by their letter on X11.

use crate::input::Key;

pub fn key(theirs: minifb::Key) -> Option<Key> {
    macro_rules! translate {
        ($($same:ident)+; $($from:ident $to:ident),+) => {
            match theirs {
                $(minifb::Key::$same => Some(Key::$same),)+
                $(minifb::Key::$from => Some(Key::$to),)+
                _ => None,
            }
        };
    }
    translate! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Left Right Up Down Space Enter Backspace Tab Insert Delete Home End PageUp PageDown
        RightShift RightCtrl RightAlt Minus Equal Backslash Semicolon Comma Period Slash CapsLock;
        Key0 Digit0, Key1 Digit1, Key2 Digit2, Key3 Digit3, Key4 Digit4,
        Key5 Digit5, Key6 Digit6, Key7 Digit7, Key8 Digit8, Key9 Digit9,
        Escape Esc, LeftShift Shift, LeftCtrl Ctrl, LeftAlt Alt,
        LeftBracket LBracket, RightBracket RBracket, Apostrophe Quote, Backquote Grave,
        NumPad0 Pad0, NumPad1 Pad1, NumPad2 Pad2, NumPad3 Pad3, NumPad4 Pad4,
        NumPad5 Pad5, NumPad6 Pad6, NumPad7 Pad7, NumPad8 Pad8, NumPad9 Pad9,
        NumPadDot PadDot, NumPadSlash PadSlash, NumPadAsterisk PadStar,
        NumPadMinus PadMinus, NumPadPlus PadPlus, NumPadEnter PadEnter
    }
}
