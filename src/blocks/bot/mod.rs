//! The computer player, for any pieces, well and rules.
//!
//! In reading order: `shape` and `field` hold pieces and wells by columns; `moves` finds where a
//! piece can rest, and `route` the keys that get it there; `evaluation` scores a well by its
//! [`feature`]s and their [`weights`]; `search` looks ahead; and the [`Driver`] presses the keys at
//! the pace of its [`Level`]. It is all integers, so a seed gives the same game everywhere.
//!
//! ```
//! use kostky::blocks::bot::{Driver, Level};
//! use kostky::blocks::{RecordedGame, RuleSet, Setup};
//! let mut board = RecordedGame::new(Setup::standard(RuleSet::Classic, 7).into());
//! let mut driver = Driver::new(Level::STRONGEST, 0);
//! for _ in 0..100 {
//!     driver.play_piece(&mut board, &|| false);
//! }
//! assert!(board.game().lines() >= 25);
//! ```

mod driver;
pub mod evaluation;
pub mod feature;
pub mod field;
mod level;
mod moves;
pub mod research;
mod risk;
mod route;
mod search;
pub mod shape;
#[cfg(test)]
mod tests;
mod view;
pub mod weights;

pub use driver::{Driver, Turn};
pub use level::Level;
pub use moves::perft;
pub use search::{Plan, Question};

use super::{Game, Position, RecordedGame, RuleSet, Setup};
use shape::Shape;
use view::View;

/// The strongest level's advice for the piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Hold first; `piece` is then the one that comes out.
    pub hold: bool,
    pub piece: usize,
    pub at: Position,
}

/// `None` if the game is over, or every move ends it.
pub fn hint(game: &Game, stop: &dyn Fn() -> bool) -> Option<Hint> {
    if game.is_over() {
        return None;
    }
    let question = Question {
        view: View::new(game),
        level: Level::STRONGEST,
        wait: 0,
        noise_seed: 0,
    };
    let Plan { hold, target } = question.answer(stop)?;
    let view = &question.view;
    let piece = if hold {
        view.held.unwrap_or(view.previews[0].piece)
    } else {
        view.piece
    };
    Some(Hint {
        hold,
        piece,
        at: Shape::new(&view.pieces[piece], &view.rules).position(target),
    })
}

/// A fixed piece of work to time: the strongest level plays `modern`. The answer is the number of pieces.
pub fn workload() -> u32 {
    let mut board = RecordedGame::new(Setup::standard(RuleSet::Modern, 1).into());
    let mut driver = Driver::new(Level::STRONGEST, 0);
    for _ in 0..50 {
        driver.play_piece(&mut board, &|| false);
    }
    board.game().pieces_locked()
}
