//! A computer player at the controls of a board, thinking in the background.

use crate::blocks::{Action, Game};

pub struct Pilot;

impl Pilot {
    /// `level` is 1 to 5; the seed varies its mistakes.
    pub fn new(_level: u8, _seed: u64) -> Pilot {
        Pilot
    }

    /// Before each tick, ask until the answer is `None`, applying each action. It never blocks.
    pub fn next_action(&mut self, _game: &Game) -> Option<Action> {
        None
    }
}
