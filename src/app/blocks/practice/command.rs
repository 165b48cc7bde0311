//! What can be done in practice besides playing. Each has a button, and a key that goes with Ctrl,
//! since any plain key may be one that the player plays with.

use crate::app::blocks::fumen_clipboard;
use crate::app::listed_enum::listed_enum;
use crate::text::Text;
use crate::tr;

listed_enum! {
    /// In the order of the buttons.
    pub enum PracticeCommand {
        Undo,
        Redo,
        Retry,
        NewGame,
        Gravity,
        Paint,
        Queue,
        Copy,
        Paste,
    }
}

impl PracticeCommand {
    pub fn label(self) -> Text {
        match self {
            Self::Undo => tr!("Undo"),
            Self::Redo => tr!("Redo"),
            Self::Retry => tr!("Same Again"),
            Self::NewGame => tr!("New Pieces"),
            Self::Gravity => tr!("Gravity: off"),
            Self::Paint => tr!("Paint"),
            Self::Queue => tr!("Queue"),
            Self::Copy => fumen_clipboard::COPY,
            Self::Paste => fumen_clipboard::PASTE,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Undo => 'Z',
            Self::Redo => 'Y',
            Self::Retry => 'R',
            Self::NewGame => 'N',
            Self::Gravity => 'G',
            Self::Paint => 'P',
            Self::Queue => 'E',
            Self::Copy => 'C',
            Self::Paste => 'V',
        }
    }

    /// Whether it does so at once. A queue or a paste comes later, as an answer.
    pub fn changes_position(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Retry | Self::NewGame)
    }
}
