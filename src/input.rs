//! What the platform tells the app, and what the app asks of the platform.

use crate::sound::Sound;
use crate::text::Text;
use std::path::PathBuf;
use std::time::Duration;

/// The most bytes of text that are copied or pasted.
pub const MAX_CLIPBOARD: usize = 250_000;
/// How long the clipboard's owner has to answer.
pub const PASTE_PATIENCE: Duration = Duration::from_secs(2);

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
    /// The `PointerDown` that follows is the second half of a double click.
    DoubleClick,
    /// Notches of the wheel; positive is down the page.
    Wheel(i32),
    /// Every held key has had its `KeyUp` before this.
    FocusLost,
    /// How many window pixels make the side of a logical one. It comes before the `Resize` that it causes.
    Zoom(i32),
    /// The canvas's new width and height, in logical pixels.
    Resize(i32, i32),
    /// The answer to [`Request::Dialog`].
    Dialog(DialogAnswer),
    /// The answer to [`Request::Paste`]; empty if there is no text, or its owner is silent.
    /// A longer text is cut to about [`MAX_CLIPBOARD`] bytes, so a reader's own limit must be lower.
    Paste(String),
    /// What is printed on the keys of letters, digits and signs in the player's layout, which may be in
    /// any alphabet. It comes at the start and with each new layout; the plain window does not send it.
    KeyLabels(Vec<(Key, char)>),
    /// The window is closing, the display is gone, or the system wants the program to end.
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
    /// A width and height in window pixels. The window stays on its monitor, and so may get less.
    WindowSize(i32, i32),
    /// Puts text on the clipboard, unless it is longer than [`MAX_CLIPBOARD`].
    Copy(String),
    /// Asks for the clipboard's text.
    Paste,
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
    /// The dialog gave no name that can be used, so the path must be typed. The text says both.
    Failed(Text),
}

macro_rules! keys {
    ($($key:ident)+) => {
        /// A key by its place, named as on a US keyboard whatever the layout, or a button of a gamepad.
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
    Joy1Left Joy1Right Joy1Up Joy1Down Joy1A Joy1B Joy1X Joy1Y Joy1L Joy1R
    Joy1L2 Joy1R2 Joy1Select Joy1Start Joy1L3 Joy1R3 Joy1Home Joy1C Joy1Z Joy1Extra
    Joy2Left Joy2Right Joy2Up Joy2Down Joy2A Joy2B Joy2X Joy2Y Joy2L Joy2R
    Joy2L2 Joy2R2 Joy2Select Joy2Start Joy2L3 Joy2R3 Joy2Home Joy2C Joy2Z Joy2Extra
    Joy3Left Joy3Right Joy3Up Joy3Down Joy3A Joy3B Joy3X Joy3Y Joy3L Joy3R
    Joy3L2 Joy3R2 Joy3Select Joy3Start Joy3L3 Joy3R3 Joy3Home Joy3C Joy3Z Joy3Extra
    Joy4Left Joy4Right Joy4Up Joy4Down Joy4A Joy4B Joy4X Joy4Y Joy4L Joy4R
    Joy4L2 Joy4R2 Joy4Select Joy4Start Joy4L3 Joy4R3 Joy4Home Joy4C Joy4Z Joy4Extra
}

pub const GAMEPADS: usize = 4;

/// In the order of each gamepad's keys, from [`Key::Joy1Left`] on. The left stick gives the directions too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum GamepadButton { Left, Right, Up, Down, A, B, X, Y, L, R, L2, R2, Select, Start, L3, R3, Home, C, Z, Extra }

impl GamepadButton {
    pub const ALL: [GamepadButton; 20] = {
        use GamepadButton::*;
        [
            Left, Right, Up, Down, A, B, X, Y, L, R, L2, R2, Select, Start, L3, R3, Home, C, Z, Extra,
        ]
    };

    pub fn is_direction(self) -> bool {
        self as u8 <= GamepadButton::Down as u8
    }
}

impl Key {
    /// Gamepads count from 0 here, and from 1 in the keys' names.
    pub fn of_gamepad(pad: usize, button: GamepadButton) -> Key {
        Key::ALL[Key::Joy1Left as usize + pad * GamepadButton::ALL.len() + button as usize]
    }

    pub fn gamepad_button(self) -> Option<GamepadButton> {
        let index = (self as usize).checked_sub(Key::Joy1Left as usize)?;
        Some(GamepadButton::ALL[index % GamepadButton::ALL.len()])
    }

    /// The name that is stored in the settings.
    pub fn name(self) -> &'static str {
        Key::NAMES
            .split(' ')
            .nth(self as usize)
            .unwrap_or_default()
            .trim_start_matches("Digit")
    }

    /// Whether it types a letter, a digit or a sign, and so looks different in each layout.
    pub fn has_label(self) -> bool {
        self as u8 <= Key::Digit9 as u8 || (Key::Minus as u8..=Key::Slash as u8).contains(&(self as u8))
    }

    pub fn named(name: &str) -> Option<Key> {
        Key::ALL
            .iter()
            .copied()
            .find(|key| key.name().eq_ignore_ascii_case(name))
    }
}
