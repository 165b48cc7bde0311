//! The commands of five in a row.

mod engine_match;
mod player;

pub use engine_match::play_match;
pub use player::{brain, pole};

use super::args::Failure;
use super::output::report;
use crate::five::psq;
use crate::os::files::{self, TEXT_LIMIT};
use std::path::Path;

pub fn check_psq(path: &Path) -> Result<(), Failure> {
    let game = files::load(path, TEXT_LIMIT, psq::parse)?.game;
    report("size", &game.board().size());
    report("moves", &game.moves().len());
    let winner = match game.winner() {
        None => "none",
        Some(side) if side == game.starter() => "1",
        Some(_) => "2",
    };
    report("winner", &winner);
    Ok(())
}
