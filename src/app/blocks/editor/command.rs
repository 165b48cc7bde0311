//! The editor's commands, with their labels and keys.

use crate::app::listed_enum::listed_enum;
use crate::app::modifiers::Modifiers;
use crate::app::ui::hotkey::Hotkey;
use crate::input::{Input, Key};
use crate::text::Text;
use crate::tr;

listed_enum! {
    /// In the order of the buttons.
    pub enum EditorCommand {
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
}

impl EditorCommand {
    pub fn label(self) -> Text {
        match self {
            Self::Try => tr!("Try It"),
            Self::Use => tr!("Use in Games"),
            Self::Undo => tr!("Undo"),
            Self::Redo => tr!("Redo"),
            Self::New => tr!("New"),
            Self::Open => tr!("Open"),
            Self::Save => tr!("Save"),
            Self::SaveAs => tr!("Save As"),
            Self::Leave => tr!("Return"),
            Self::Clear => tr!("Clear"),
            Self::Add => tr!("Add Piece"),
            Self::Duplicate => tr!("Duplicate"),
            Self::Remove => tr!("Remove Piece"),
            Self::MoveEarlier => tr!("Move Left"),
            Self::MoveLater => tr!("Move Right"),
        }
    }

    pub fn hotkey(self) -> Hotkey {
        match self {
            Self::Try => Hotkey::Plain(Key::T),
            Self::Use => Hotkey::Plain(Key::U),
            Self::Undo => Hotkey::Ctrl('Z'),
            Self::Redo => Hotkey::Ctrl('Y'),
            Self::New => Hotkey::Ctrl('N'),
            Self::Open => Hotkey::Ctrl('O'),
            Self::Save => Hotkey::Ctrl('S'),
            Self::SaveAs => Hotkey::Plain(Key::F12),
            Self::Leave => Hotkey::Plain(Key::Backspace),
            Self::Clear => Hotkey::Plain(Key::C),
            Self::Add => Hotkey::Plain(Key::A),
            Self::Duplicate => Hotkey::Plain(Key::D),
            Self::Remove => Hotkey::Plain(Key::Delete),
            Self::MoveEarlier => Hotkey::Plain(Key::J),
            Self::MoveLater => Hotkey::Plain(Key::K),
        }
    }

    pub fn of_input(input: &Input, Modifiers { ctrl, shift }: Modifiers) -> Option<EditorCommand> {
        let hotkey = match *input {
            Input::Shortcut('Z') if shift => return Some(Self::Redo),
            Input::Shortcut('S') if shift => return Some(Self::SaveAs),
            Input::Shortcut(letter) => Hotkey::Ctrl(letter),
            Input::KeyDown(Key::Insert) if !ctrl => return Some(Self::Add),
            Input::KeyDown(key) if !ctrl => Hotkey::Plain(key),
            // Only the keys that move a piece along the strip repeat while held.
            Input::KeyRepeat(key @ (Key::J | Key::K)) if !ctrl => Hotkey::Plain(key),
            _ => return None,
        };
        Self::ALL.into_iter().find(|command| command.hotkey() == hotkey)
    }
}
