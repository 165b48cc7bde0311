//! The computer player.

use super::{Game, Position};

/// The strongest level's advice for the piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Hold first; `piece` is then the one that comes out.
    pub hold: bool,
    pub piece: usize,
    pub at: Position,
}

pub fn hint(_game: &Game, _stop: &dyn Fn() -> bool) -> Option<Hint> {
    None
}
