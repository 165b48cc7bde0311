//! The coach: it goes through a recorded game and compares each placement with the strongest level's.
//!
//! A [`Coach`] is an iterator with a [`Verdict`] for each piece. A step takes milliseconds, so a
//! screen runs it on a job and shows the verdicts as they come. [`Positions`] gives the game as it
//! stood before any piece, to draw or to play on from.
//!
//! ```
//! use kostky::blocks::bot::coach::{Coach, Positions};
//! use kostky::blocks::{Action, GameInput, RecordedGame, Replay, RuleSet, Setup};
//! let mut board = RecordedGame::new(Setup::standard(RuleSet::Classic, 7).into());
//! for _ in 0..8 {
//!     board.apply(GameInput::Act(Action::HardDrop));
//! }
//! let positions = Positions::new(&board);
//! let first = Coach::new(&Replay::solo(board), 0).find(|verdict| verdict.mistake().is_some()).unwrap();
//! assert_eq!(positions.before(first.index).pieces_locked() as usize, first.index);
//! println!("{}", first.mistake().unwrap().reason.text());
//! ```

mod judge;
mod positions;
mod reason;
mod stack;

pub use judge::{Advice, BLUNDER, MISTAKE, WORST};
pub use positions::Positions;
pub use reason::Reason;
pub use stack::BEST_QUALITY;

use super::hint::Hint;
use super::view::View;
use crate::blocks::{Ending, Replay, Stream};
use positions::Place;
use stack::Stack;

/// What the coach thinks of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The number of pieces before it.
    pub index: usize,
    pub played: Hint,
    /// How good the stack was after it, from 0 to [`BEST_QUALITY`], on one scale for all games.
    pub quality: u8,
    /// `None` if the coach knows no better placement.
    pub advice: Option<Advice>,
}

impl Verdict {
    /// The advice, if the difference is large enough to point out.
    pub fn mistake(&self) -> Option<Advice> {
        self.advice.filter(|advice| advice.loss >= MISTAKE)
    }
}

pub struct Coach {
    stream: Stream,
    place: Place,
    is_versus: bool,
}

impl Coach {
    /// `board` is a place in the replay's boards.
    pub fn new(replay: &Replay, board: usize) -> Coach {
        Coach {
            stream: replay.boards[board].stream().clone(),
            place: Place::start(&replay.boards[board]),
            is_versus: replay.boards.len() > 1,
        }
    }
}

impl Iterator for Coach {
    type Item = Verdict;

    fn next(&mut self) -> Option<Verdict> {
        let before = self.place.game.clone();
        let (played, spin) = self.place.play_piece(&self.stream)?;
        let after = &self.place.game;
        let quality = match after.ending() {
            Some(Ending::ToppedOut) => 0,
            _ => Stack::of(&View::new(after)).quality(),
        };
        Some(Verdict {
            index: before.pieces_locked() as usize,
            played,
            quality,
            advice: judge::advise(&before, played, spin, self.is_versus),
        })
    }
}
