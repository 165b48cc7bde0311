//! The editor's commands, with their labels and keys.

use crate::app::ui::item::key_name;
use crate::input::Key;
use crate::text::{Language, Text};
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
    (Command::Try, tr!("Try It", "Vyzkoušet", "Vyskúšať"), "T"),
    (Command::Use, tr!("Use in Games", "Použít ve hře", "Použiť v hre"), "U"),
    (Command::Undo, tr!("Undo", "Vrátit", "Vrátiť"), "Ctrl+Z"),
    (Command::Redo, tr!("Redo", "Znovu", "Znova"), "Ctrl+R"),
    (Command::New, tr!("New", "Nový", "Nový"), "Ctrl+N"),
    (Command::Open, tr!("Open", "Otevřít", "Otvoriť"), "Ctrl+O"),
    (Command::Save, tr!("Save", "Uložit", "Uložiť"), "Ctrl+S"),
    (Command::SaveAs, tr!("Save As", "Uložit jako", "Uložiť ako"), "F12"),
    (Command::Leave, tr!("Return", "Zpět", "Späť"), "Bksp"),
    (Command::Clear, tr!("Clear", "Vymazat", "Vymazať"), "C"),
    (Command::Add, tr!("Add Piece", "Přidat dílek", "Pridať dielik"), "A"),
    (Command::Duplicate, tr!("Duplicate", "Duplikovat", "Duplikovať"), "D"),
    (Command::Remove, tr!("Remove Piece", "Odebrat dílek", "Odobrať dielik"), "Del"),
    (Command::MoveEarlier, tr!("Move Left", "Přesunout vlevo", "Presunúť vľavo"), "J"),
    (Command::MoveLater, tr!("Move Right", "Přesunout vpravo", "Presunúť vpravo"), "K"),
];

impl Command {
    pub fn label(self) -> &'static Text {
        &COMMANDS[self as usize].1
    }

    pub fn of_key(key: Key, ctrl: bool, shift: bool, language: Language) -> Option<Command> {
        Some(match (key, ctrl) {
            (Key::Z | Key::Y, true) if shift => Command::Redo,
            // Keys go by their place, and Czech and Slovak keyboards have Z where English ones have Y.
            (Key::Y, true) if language == Language::English => Command::Redo,
            (Key::Z | Key::Y, true) => Command::Undo,
            (Key::S, true) if shift => Command::SaveAs,
            (Key::Insert, false) => Command::Add,
            _ => {
                let name = key_name(key);
                let is_pressed =
                    |keys: &str| if ctrl { keys.strip_prefix("Ctrl+") == Some(name) } else { keys == name };
                COMMANDS.iter().find(|command| is_pressed(command.2))?.0
            }
        })
    }
}
