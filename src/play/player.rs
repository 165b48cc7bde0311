//! Who takes a side or a board.

use crate::text::Text;
use crate::tr;
use std::ffi::OsStr;
use std::path::PathBuf;

/// Both computer players have the levels 1 to this.
pub const STRONGEST: u8 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Human,
    Cpu(u8),
    /// An external program; five in a row only.
    Program(PathBuf),
}

impl Player {
    /// Reads `_`, `cpu`, `cpu:1` to `cpu:5`, or a path. `None` is a level that does not exist.
    pub fn parse(word: &OsStr) -> Option<Player> {
        let text = word.to_string_lossy();
        match (&*text, text.strip_prefix("cpu:")) {
            ("_", _) => Some(Player::Human),
            ("cpu", _) => Some(Player::Cpu(STRONGEST)),
            (_, Some(level)) => level
                .parse()
                .ok()
                .filter(|level| (1..=STRONGEST).contains(level))
                .map(Player::Cpu),
            _ => Some(Player::Program(word.into())),
        }
    }

    pub fn name(&self) -> Text {
        match self {
            Player::Human => tr!("Human"),
            Player::Cpu(level) => tr!("Computer {}"; level),
            Player::Program(path) => Text::plain(path.file_name().unwrap_or(path.as_os_str()).display()),
        }
    }

    /// The word that [`parse`](Player::parse) reads.
    pub fn word(&self) -> String {
        match self {
            Player::Human => "_".into(),
            Player::Cpu(level) => format!("cpu:{level}"),
            Player::Program(path) => path.display().to_string(),
        }
    }
}
