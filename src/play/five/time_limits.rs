//! How long a computer player may take over a move, and how much memory a brain is told to use.

pub use crate::net::MAX_CLOCK_MILLIS;

use crate::five::gomocup::TIME_SHARES;
use crate::five::match_game::MatchGame;

pub const MAX_MOVE_MILLIS: u32 = 3_600_000;
/// In the window, a program forfeits when it is this much over its time. No match allows more unless told to.
pub const GRACE_MILLIS: u32 = 1000;
/// Enough for the delays of a system that is not overloaded.
const LEAST_GRACE_MILLIS: u32 = 150;
pub const USUAL_MEMORY: u64 = 64 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub move_millis: u32,
    /// By how much a brain may overrun its time.
    pub grace_millis: u32,
    pub pole_grace_millis: u32,
    /// In bytes.
    pub memory: u64,
}

impl Limits {
    /// The most that the player to act may take now, without any grace.
    pub fn allowed_millis(&self, game: &MatchGame) -> u32 {
        let left = game.millis_left(game.to_act(), 0);
        self.move_millis.min(left.unwrap_or(u32::MAX))
    }

    /// What to spend now, for a player that does not manage its own clock.
    pub fn planned_millis(&self, game: &MatchGame) -> u32 {
        let (Some(clock), Some(left)) = (game.clock(), game.millis_left(game.to_act(), 0)) else {
            return self.move_millis;
        };
        let share = (left / TIME_SHARES).saturating_add(clock.increment_millis);
        self.move_millis.min(share).min(left / 2)
    }
}

/// The grace in a match, in proportion to the time for a move.
pub fn grace_for(move_millis: u32) -> u32 {
    (LEAST_GRACE_MILLIS + move_millis / 2).min(GRACE_MILLIS)
}
