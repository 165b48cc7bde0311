//! A key that presses a button or runs a command.

use crate::app::state::AppState;
use crate::input::{Input, Key};

/// A plain key goes by its place, and one with Ctrl by its letter, as in other programs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hotkey {
    Plain(Key),
    Ctrl(char),
}

impl Hotkey {
    pub fn pressed_by(input: &Input) -> Option<Hotkey> {
        match *input {
            Input::KeyDown(key) => Some(Hotkey::Plain(key)),
            Input::Shortcut(letter) => Some(Hotkey::Ctrl(letter)),
            _ => None,
        }
    }

    /// As it is printed on the player's keyboard.
    pub fn name(self, state: &AppState) -> String {
        match self {
            Hotkey::Plain(key) => state.key_name(key).into(),
            Hotkey::Ctrl(letter) => format!("Ctrl+{letter}"),
        }
    }
}
