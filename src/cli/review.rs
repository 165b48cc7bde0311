//! `kostky review`: a line for each mistake in a recorded game.

use super::args::{Args, Failure};
use super::board_option::BoardOption;
use super::output::{Progress, report};
use crate::blocks::bot::Hint;
use crate::blocks::bot::coach::{BLUNDER, Coach};
use crate::blocks::{Replay, Setup};
use crate::five::game::Game;
use crate::five::{notation, review};
use crate::play::recording::Recording;
use crate::tr;

pub fn run(mut args: Args) -> Result<(), Failure> {
    let file = args.file("review takes a file")?;
    let board = BoardOption::take(&mut args)?;
    args.finish()?;
    match Recording::load(&file)? {
        Recording::Blocks(replay) => review_blocks(&replay, board.index_in(&replay)?),
        Recording::Five(record) => review_five(&record.game),
    }
}

fn review_five(game: &Game) -> Result<(), Failure> {
    let board = game.board();
    if !board.rule().is_played() {
        return Err(tr!("The engine does not know the rules of {}."; board.rule().word()).into());
    }
    let mut verdicts = vec![None; game.moves().len() + 1];
    review::judge(game, &|| false, &mut |verdict| {
        verdicts[verdict.position] = Some(verdict)
    });
    let mut mistakes = 0u32;
    for (verdict, played) in verdicts.iter().flatten().zip(game.moves()) {
        let Some((mistake, better)) = verdict.mistake else {
            continue;
        };
        mistakes += 1;
        report(
            "mistake",
            &format_args!(
                "{} {} by {} ({}% to {}%); played {}; better {}",
                verdict.position + 1,
                mistake.name().to_string().to_ascii_lowercase(),
                game.after(verdict.position).to_move().letter(),
                verdict.before,
                verdict.after,
                notation::cell_name(played.cell, board),
                notation::cell_name(better, board),
            ),
        );
    }
    report("moves", &game.moves().len());
    report("mistakes", &mistakes);
    Ok(())
}

fn review_blocks(replay: &Replay, board: usize) -> Result<(), Failure> {
    let pieces = replay.boards[board].game().pieces_locked();
    let (mut mistakes, mut blunders, mut quality) = (0u32, 0u32, 0u64);
    let mut progress = Progress::default();
    for verdict in Coach::new(replay, board) {
        progress.show(verdict.index as u64, pieces.into());
        quality += u64::from(verdict.quality);
        let Some(advice) = verdict.mistake() else { continue };
        mistakes += 1;
        blunders += u32::from(advice.loss >= BLUNDER);
        progress.wipe();
        report(
            "mistake",
            &format_args!(
                "{} {} (loss {}); played {}; better {}",
                verdict.index + 1,
                advice.reason.text(),
                advice.loss,
                describe(replay.setup(), verdict.played),
                describe(replay.setup(), advice.better),
            ),
        );
    }
    progress.wipe();
    report("pieces", &pieces);
    report("mistakes", &mistakes);
    report("blunders", &blunders);
    report("mean-quality", &(quality / u64::from(pieces.max(1))));
    Ok(())
}

/// Such as `hold, T 3,0 4,0 5,0 4,1`, with the cells from the bottom left as in a `--trace`.
fn describe(setup: &Setup, placement: Hint) -> String {
    let piece = &setup.pieces[placement.piece];
    let mut words = String::from(if placement.hold { "hold, " } else { "" });
    match piece.tetromino {
        Some(tetromino) => words.push(tetromino.letter()),
        None => words += &format!("piece {} at", placement.piece + 1),
    }
    for (x, y) in piece.cells(placement.at) {
        words += &format!(" {x},{y}");
    }
    words
}
