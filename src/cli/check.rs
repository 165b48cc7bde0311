//! `kostky check`: reads a file as the game would, and prints what it found.

use super::args::{Args, Failure, usage};
use super::output::{print_lines, report};
use crate::blocks::{Game, Replay, format, fumen, replay};
use crate::os::files::{self, TEXT_LIMIT};

pub fn run(mut args: Args) -> Result<(), Failure> {
    if let Some(moves) = args.text("moves")? {
        return super::five::check_moves(&moves, args);
    }
    if let Some(code) = args.text("fumen")? {
        args.finish()?;
        print_lines(&format::map_text(&fumen::decode(&code)?[0].map()));
        return Ok(());
    }
    let pieces = args.path("pieces")?;
    let map = args.path("map")?;
    let replay = args.path("replay")?;
    let psq = args.path("psq")?;
    args.finish()?;
    match (pieces, map, replay, psq) {
        (Some(path), None, None, None) => {
            print_lines(&format::pieces_text(&files::load(
                &path,
                TEXT_LIMIT,
                format::parse_pieces,
            )?));
        }
        (None, Some(path), None, None) => {
            print_lines(&format::map_text(&files::load(&path, TEXT_LIMIT, format::parse_map)?));
        }
        (None, None, Some(path), None) => report_replay(&files::load(&path, replay::SIZE_LIMIT, Replay::parse)?),
        (None, None, None, Some(path)) => super::five::check_psq(&path)?,
        _ => {
            return Err(usage(
                "check takes one of --pieces, --map, --replay, --fumen, --psq and --moves",
            ));
        }
    }
    Ok(())
}

/// For a match, the figures are the sums over its boards.
pub fn report_replay(replay: &Replay) {
    let sum = |figure: fn(&Game) -> u64| replay.boards.iter().map(|board| figure(board.game())).sum::<u64>();
    report("pieces", &sum(|game| game.pieces_locked().into()));
    report("lines", &sum(|game| game.lines().into()));
    report("score", &sum(Game::score));
    report("checksum", &replay::hex(replay.checksum()));
}
