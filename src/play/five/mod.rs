//! Five in a row against the clock and against other programs.
//!
//! The window and `kostky match` both ask the [`referee`] for moves. It alone
//! knows the three kinds of computer player, and trusts none that is a program.

pub mod analysis;
mod brain_program;
pub mod pole_program;
pub mod referee;
pub mod series;
pub mod series_options;
pub mod time_limits;
pub mod timed_engine;

use crate::five::match_game::{MatchGame, Step};
use crate::text::Text;

/// All that a computer player does before it is the opponent's turn: a stone, or more in swap2's opening.
pub struct Turn {
    pub steps: Vec<Step>,
    /// How long it really took. The steps have what its clock is charged.
    pub millis: u32,
    /// Whether it would now accept a draw. A program cannot be asked.
    pub would_draw: bool,
}

impl Turn {
    pub fn play(&self, game: &mut MatchGame) -> Result<(), Fault> {
        for &step in &self.steps {
            game.apply(step)?;
        }
        Ok(())
    }
}

/// Why a player gave no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It cheated, crashed, hung or flooded its output, and loses the game.
    Forfeit(Text),
    /// It cannot start or refuses the board, so there is no game to lose.
    Unusable(Text),
}

impl From<Text> for Fault {
    fn from(reason: Text) -> Fault {
        Fault::Forfeit(reason)
    }
}
