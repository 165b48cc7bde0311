//! The editor's commands, with their labels and keys.

use crate::app::ui::item::key_name;
use crate::input::{Input, Key};
use crate::text::Text;
use crate::tr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Try,
    Use,
    Undo,
    Redo,
    New,
    Open,
    Save,
    SaveAs,
    Leave,
    Clear,
    Add,
    Duplicate,
    Remove,
    MoveEarlier,
    MoveLater,
}

/// Each with its label and its key, in the order of the buttons.
pub static COMMANDS: [(Command, Text, &str); 15] = [
    (Command::Try, tr!("Try It"), "T"),
    (Command::Use, tr!("Use in Games"), "U"),
    (Command::Undo, tr!("Undo"), "Ctrl+Z"),
    (Command::Redo, tr!("Redo"), "Ctrl+Y"),
    (Command::New, tr!("New"), "Ctrl+N"),
    (Command::Open, tr!("Open"), "Ctrl+O"),
    (Command::Save, tr!("Save"), "Ctrl+S"),
    (Command::SaveAs, tr!("Save As"), "F12"),
    (Command::Leave, tr!("Return"), "Bksp"),
    (Command::Clear, tr!("Clear"), "C"),
    (Command::Add, tr!("Add Piece"), "A"),
    (Command::Duplicate, tr!("Duplicate"), "D"),
    (Command::Remove, tr!("Remove Piece"), "Del"),
    (Command::MoveEarlier, tr!("Move Left"), "J"),
    (Command::MoveLater, tr!("Move Right"), "K"),
];

impl Command {
    pub fn label(self) -> &'static Text {
        &COMMANDS[self as usize].1
    }

    /// Plain keys go by their place, and those with Ctrl by their letter, as in other programs.
    pub fn of_input(input: &Input, ctrl: bool, shift: bool) -> Option<Command> {
        let keys = match *input {
            Input::Shortcut('Z') if shift => return Some(Command::Redo),
            Input::Shortcut('S') if shift => return Some(Command::SaveAs),
            Input::Shortcut(letter) => format!("Ctrl+{letter}"),
            Input::KeyDown(Key::Insert) if !ctrl => return Some(Command::Add),
            Input::KeyDown(key) | Input::KeyRepeat(key @ (Key::J | Key::K)) if !ctrl => key_name(key).into(),
            _ => return None,
        };
        COMMANDS
            .iter()
            .find(|command| command.2 == keys)
            .map(|command| command.0)
    }
}
