//! The players in a lobby, and the machines that they sit at.

use crate::blocks::terms::Handicap;

/// A number that the host gives to each machine in the lobby.
pub type Machine = u8;
pub const HOST: Machine = 0;

/// A player, who gets a board when a match starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LobbySeat {
    name: String,
    pub is_human: bool,
    pub machine: Machine,
    pub wins: u8,
    /// A guest asks for its own, and the host can change anybody's.
    pub handicap: Handicap,
}

impl LobbySeat {
    /// In letters.
    pub const NAME_LIMIT: usize = 16;

    pub fn new(name: &str, is_human: bool) -> LobbySeat {
        LobbySeat {
            name: plain_name(name),
            is_human,
            machine: HOST,
            wins: 0,
            handicap: Handicap::default(),
        }
    }

    /// It may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Keeps to short Latin text, so that no name can steer a terminal or start a new line in a replay.
pub(super) fn plain_name(name: &str) -> String {
    let shown = |letter| match letter {
        ' '..='~' | '\u{c0}'..='\u{24f}' => letter,
        _ => '?',
    };
    let name: String = name.trim().chars().take(LobbySeat::NAME_LIMIT).map(shown).collect();
    name.trim().into()
}
