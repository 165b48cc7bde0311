//! Five in a row against the clock and against other programs.
//!
//! The window and `kostky match` both ask the [`referee`] for moves. It alone
//! knows the three kinds of computer player, and trusts none that is a program.

pub mod analysis;
mod brain_program;
pub mod pole_program;
pub mod referee;
pub mod series;
pub mod time_limits;
pub mod timed_engine;

use crate::text::Text;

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
