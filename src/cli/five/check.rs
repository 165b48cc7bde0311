//! `kostky check` for five in a row.

use super::options::take_size;
use crate::cli::args::{Args, Failure};
use crate::cli::output::report;
use crate::five::board::{Rule, TOURNAMENT_SIZE};
use crate::five::game::Game;
use crate::five::{notation, psq};
use crate::os::files::{self, TEXT_LIMIT};
use std::path::Path;

pub fn check_psq(path: &Path) -> Result<(), Failure> {
    report_game(&files::load(path, TEXT_LIMIT, psq::parse)?.game);
    Ok(())
}

pub fn check_moves(moves: &str, mut args: Args) -> Result<(), Failure> {
    let size = take_size(&mut args)?.unwrap_or(TOURNAMENT_SIZE);
    let rule = Rule::ALL[args.choice("rule", &Rule::WORDS)?.unwrap_or(0)];
    args.finish()?;
    report_game(&notation::parse(moves, size, rule)?);
    Ok(())
}

fn report_game(game: &Game) {
    report("size", &game.board().size());
    report("moves", &game.moves().len());
    let winner = match game.winner() {
        Some(side) if side == game.starter() => "1",
        Some(_) => "2",
        None if game.outcome().is_some() => "draw",
        None => "none",
    };
    report("winner", &winner);
    report("rule", &game.board().rule().word());
}
