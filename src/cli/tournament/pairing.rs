//! One game of a match: who plays it, and how it went.

/// One game of the schedule.
#[derive(Clone, Copy)]
pub struct Pairing {
    /// From 1.
    pub number: u64,
    /// How many games these two have before this one.
    pub round: u64,
    /// Places in the list of players, the lower first.
    pub players: [usize; 2],
}

impl Pairing {
    /// Which of the two starts: 0 or 1.
    pub fn starter(&self) -> usize {
        (self.round % 2) as usize
    }

    /// Two games in a row share an opening, one from each side.
    pub fn opening(&self) -> u64 {
        self.round / 2
    }
}

/// Its arrays, and `winner`, go by the pairing's two players.
#[derive(Default)]
pub struct GameResult {
    pub winner: Option<usize>,
    /// What follows "player 1 wins" or "draw" in the game's line.
    pub details: String,
    /// From the stderr of a program that forfeited.
    pub error_lines: Vec<String>,
    /// The same for two games of one pair only if they are the same game.
    pub fingerprint: u64,
    pub longest_millis: [u32; 2],
    pub peak_memory: [Option<u64>; 2],
}
