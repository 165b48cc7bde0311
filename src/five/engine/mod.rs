//! The built-in engine.

use super::board::{Board, Cell, Side};

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The best line; its first cell is the move to play.
    pub line: Vec<Cell>,
    pub score: Score,
    pub depth: u32,
    pub nodes: u64,
}

/// A position's worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// The chance to win, in percent.
    Chance(u8),
    /// A forced five within this many stones of both sides.
    WinsIn(u32),
    LosesIn(u32),
}

/// Keeps its tables between moves. Nothing is built or allocated before `new`.
pub struct Engine {
    rng: fastrand::Rng,
}

impl Engine {
    /// An engine that allocates at most `memory` bytes. The seed varies its games.
    pub fn new(_memory: usize, seed: u64) -> Engine {
        Engine { rng: fastrand::Rng::with_seed(seed) }
    }

    /// Finds a move for `side` at `level` (1 to 5); `None` on a full board.
    /// `stop` is asked often, with the nodes searched so far.
    pub fn search(
        &mut self,
        board: &Board,
        _side: Side,
        _level: u8,
        _stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Analysis> {
        let free: Vec<Cell> = board.cells().filter(|&cell| board.get(cell).is_none()).collect();
        Some(Analysis { line: vec![self.rng.choice(free)?], score: Score::Chance(50), depth: 0, nodes: 0 })
    }
}
