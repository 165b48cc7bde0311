//! The commands of five in a row.

mod check;
mod engine_match;
pub mod options;
mod player;
mod save_folder;

pub use check::{check_moves, check_psq};
pub use engine_match::play_match;
pub use player::{brain, pole};
