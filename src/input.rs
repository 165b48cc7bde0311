//! What the platform tells the app, and what the app asks of the platform.

use crate::sound::Sound;
use crate::text::Text;
use std::path::PathBuf;

/// A place in logical pixels, from the top left.
pub type Point = (i32, i32);

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    KeyDown(Key),
    /// The system's auto-repeat, for menus and typing. Games do their own.
    KeyRepeat(Key),
    KeyUp(Key),
    /// A typed letter in the player's layout; it follows its key's event.
    Char(char),
    /// In place of that while Ctrl is held: the letter, as a capital.
    Shortcut(char),
    PointerMove(Point),
    PointerDown(Button, Point),
    PointerUp(Button, Point),
    /// Notches of the wheel; positive is down the page.
    Wheel(i32),
    /// Every held key has had its `KeyUp` before this.
    FocusLost,
    /// The canvas's new width and height, in logical pixels.
    Resize(i32, i32),
    /// The answer to [`Request::Dialog`].
    Dialog(DialogAnswer),
    /// The window is closing.
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Dialog(Dialog),
    Fullscreen(bool),
    /// A sound at a volume from 1 to 10.
    Play(Sound, u8),
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dialog {
    /// Always a literal: tinyfiledialogs hands it to a shell.
    pub title: &'static str,
    pub saving: bool,
    /// Where to start. The platform drops one that a shell could misread.
    pub start: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DialogAnswer {
    Chosen(PathBuf),
    Cancelled,
    /// The system has no dialog program, so the path must be typed.
    Unavailable,
    /// The dialog could not pass the chosen name on, for this reason.
    Failed(Text),
}

macro_rules! keys {
    ($($key:ident)+) => {
        /// A key by its place, named as on a US keyboard whatever the layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($key),+ }

        impl Key {
            pub const ALL: &[Key] = &[$(Key::$key),+];
            const NAMES: &str = concat!($(stringify!($key), " "),+);
        }
    };
}

keys! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Left Right Up Down Space Enter Esc Backspace Tab Insert Delete Home End PageUp PageDown
    Shift RightShift Ctrl RightCtrl Alt RightAlt CapsLock
    Minus Equal LBracket RBracket Backslash Semicolon Quote Grave Comma Period Slash
    Pad0 Pad1 Pad2 Pad3 Pad4 Pad5 Pad6 Pad7 Pad8 Pad9 PadDot PadSlash PadStar PadMinus PadPlus PadEnter
}

impl Key {
    /// The name shown on screen and stored in the settings.
    pub fn name(self) -> &'static str {
        Key::NAMES
            .split(' ')
            .nth(self as usize)
            .unwrap_or_default()
            .trim_start_matches("Digit")
    }

    pub fn named(name: &str) -> Option<Key> {
        Key::ALL
            .iter()
            .copied()
            .find(|key| key.name().eq_ignore_ascii_case(name))
    }
}
