//! The players in a lobby, and the machines that they sit at.

/// A number that the host gives to each machine in the lobby.
pub type Machine = u8;
pub const HOST: Machine = 0;

/// A player, who gets a board when a match starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    name: String,
    pub is_human: bool,
    pub machine: Machine,
    pub wins: u8,
}

impl Seat {
    /// In letters.
    pub const NAME_LIMIT: usize = 16;

    /// Keeps to Latin text, so that no name can steer a terminal or start a new line in a replay.
    pub fn new(name: &str, is_human: bool) -> Seat {
        let shown = |letter| {
            if matches!(letter, ' '..='~' | '\u{c0}'..='\u{24f}') {
                letter
            } else {
                '?'
            }
        };
        let name: String = name.trim().chars().take(Seat::NAME_LIMIT).map(shown).collect();
        Seat {
            name: name.trim().into(),
            is_human,
            machine: HOST,
            wins: 0,
        }
    }

    /// It may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }
}
