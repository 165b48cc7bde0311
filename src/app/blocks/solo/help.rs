//! The helps in a game alone. Any of them keeps it out of the high scores.

use crate::app::blocks::hint::{self, ShownHint};
use crate::app::blocks::play_keys::is_command;
use crate::app::settings::keys::Command;
use crate::app::state::AppState;
use crate::blocks::Game;
use crate::blocks::library::campaign;
use crate::game_loop::{Pace, TICKS_PER_SECOND};
use crate::input::{Input, Key};
use crate::text::Text;
use crate::tr;

/// After this much play, a score is worth a question before help or a restart ends it.
pub const LONG_GAME_TICKS: u32 = 60 * TICKS_PER_SECOND;
/// How many times slower F4 makes the game.
const SLOW_MOTION: u32 = 8;

#[derive(Clone, Copy)]
pub enum Help {
    Hint,
    SlowMotion,
    Step,
}

impl Help {
    pub fn asked_by(input: &Input, state: &AppState) -> Option<Help> {
        match input {
            Input::KeyDown(Key::F4) => Some(Help::SlowMotion),
            Input::KeyDown(Key::F5) | Input::KeyRepeat(Key::F5) => Some(Help::Step),
            _ => is_command(input, Command::Hint, state).then_some(Help::Hint),
        }
    }
}

#[derive(Default)]
pub struct Helps {
    pub are_used: bool,
    pub is_slow: bool,
    pub hint: ShownHint,
}

impl Helps {
    /// What to ask before the first help in a scored game, if that would void a result that matters.
    pub fn question(&self, game: &Game) -> Option<Text> {
        if self.are_used {
            None
        } else if campaign::map_of(game.setup()).is_some() {
            Some(tr!(
                "With help, your time on this map does not count. Clearing it still opens the next map."
            ))
        } else {
            (game.ticks() >= LONG_GAME_TICKS).then_some(tr!("With help, this game does not enter the high scores."))
        }
    }

    /// The pace of a game that runs.
    pub fn pace(&self) -> Pace {
        if self.is_slow {
            Pace::Slowed(SLOW_MOTION)
        } else {
            Pace::Normal
        }
    }

    pub fn note(&self) -> Text {
        if self.hint.needs_hold() {
            hint::HOLD_FIRST
        } else if self.is_slow {
            tr!("Slow motion")
        } else if self.are_used {
            tr!("Not scored")
        } else {
            Text::default()
        }
    }
}
