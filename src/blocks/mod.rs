//! Falling blocks.
//!
//! A game is a [`Setup`] and a stream of [`GameInput`]s, and it answers with
//! [`Event`]s. Keyboard, computer player, replay and network all go in that one
//! way. Everything is integers, so the same stream gives the same game anywhere.
//!
//! ```
//! use kostky::blocks::{Action, Game, GameInput, RuleSet, Setup};
//! let mut game = Game::new(Setup::standard(RuleSet::Modern, 7).into());
//! game.apply(GameInput::Tick);
//! game.apply(GameInput::Act(Action::HardDrop));
//! assert_eq!(game.pieces_locked(), 1);
//! ```
//!
//! In the well, `x` counts from the left and `y` from the floor.

pub mod bitmap;
pub mod bot;
mod dealer;
mod falling;
pub mod finesse;
pub mod format;
pub mod fumen;
pub mod game;
mod garbage;
pub mod high_scores;
pub mod library;
mod mode;
pub mod piece;
pub mod playback;
pub mod practice;
mod recorded_game;
pub mod replay;
pub mod rules;
pub mod score;
pub mod setup;
pub mod statistics;
pub mod stream;
pub mod terms;
pub mod versus;
pub mod well;

pub use bitmap::Bitmap;
pub use game::{Ending, Event, Game, Lock};
pub use piece::{Piece, Pieces, Position};
pub use recorded_game::RecordedGame;
pub use replay::Replay;
pub use rules::{RuleSet, Rules};
pub use setup::{Mode, Setup};
pub use stream::{Action, GameInput, Stream};
