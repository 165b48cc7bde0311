//! The computer player, for any pieces, well and rules.
//!
//! In reading order: `shape` and `field` hold pieces and wells by columns; `moves` finds where a
//! piece can rest, and `route` the keys that get it there; `evaluation` scores a well by its
//! [`feature`]s and their [`weights`], or under `modern` a [`network`] does by its [`inputs`];
//! [`any_set`] does that for pieces other than the tetrominoes; `search` looks ahead, to answer a [`Question`];
//! and the [`Driver`] presses the keys at the pace of its [`Level`]. The [`coach`] and [`tbp`] build on
//! those. It is all integers, so a seed gives the same game everywhere.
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

pub mod any_set;
pub mod coach;
mod driver;
pub mod evaluation;
pub mod feature;
pub mod field;
mod hint;
pub mod inputs;
mod level;
pub mod moves;
pub mod network;
mod question;
pub mod research;
pub mod risk;
mod route;
pub mod search;
pub mod shape;
pub mod tbp;
#[cfg(test)]
mod tests;
mod view;
pub mod weights;

pub use driver::{Driver, Turn, keys_at_once};
pub use hint::{Hint, hint};
pub use level::{Level, Speed};
pub use moves::perft;
pub use question::Question;
pub use search::Plan;
pub use view::View;

use super::{RecordedGame, RuleSet, Setup};

/// A fixed piece of work to time: the strongest level plays `modern`. The answer is the number of pieces.
pub fn workload() -> u32 {
    let mut board = RecordedGame::new(Setup::standard(RuleSet::Modern, 1).into());
    let mut driver = Driver::new(Level::STRONGEST, 0);
    for _ in 0..50 {
        driver.play_piece(&mut board, &|| false);
    }
    board.game().pieces_locked()
}
