//! When a game ends, the player's hands go on for a moment. Those keys were
//! meant for the game, so they are ignored until they have stopped.

use crate::game_loop::TICKS_PER_SECOND;
use crate::input::{Input, Key};

/// Longer than the gaps between the keys of a player who is about to lose.
const QUIET_TICKS: u32 = TICKS_PER_SECOND * 3 / 4;

#[derive(Default)]
pub struct PlayKeyGuard {
    keys: Vec<Key>,
    /// Until the keys count as stopped.
    ticks_left: u32,
    /// The last input was an ignored key, so a letter that comes now is that key's.
    follows_ignored_key: bool,
}

impl PlayKeyGuard {
    pub fn start(&mut self, keys: Vec<Key>) {
        self.keys = keys;
        self.ticks_left = QUIET_TICKS;
        // The key that ended the game has yet to send its letter.
        self.follows_ignored_key = true;
    }

    pub fn is_active(&self) -> bool {
        self.ticks_left > 0
    }

    /// Whether this tick has ended it.
    pub fn tick(&mut self) -> bool {
        let was_active = self.is_active();
        self.ticks_left = self.ticks_left.saturating_sub(1);
        was_active && !self.is_active()
    }

    /// For when the player has plainly moved on.
    pub fn end(&mut self) {
        self.ticks_left = 0;
    }

    /// Is shown every input, and says whether to ignore it.
    pub fn rejects(&mut self, input: &Input) -> bool {
        let follows_ignored_key = std::mem::take(&mut self.follows_ignored_key);
        match input {
            _ if !self.is_active() => false,
            Input::KeyDown(key) | Input::KeyRepeat(key) if self.keys.contains(key) => {
                self.ticks_left = QUIET_TICKS;
                self.follows_ignored_key = true;
                true
            }
            Input::Char(_) => follows_ignored_key,
            _ => false,
        }
    }
}
