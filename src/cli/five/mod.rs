//! The commands of five in a row.

mod check;
mod engine_match;
mod player;

pub use engine_match::play_match;
pub use player::{brain, pole};

pub use check::{check_moves, check_psq};
