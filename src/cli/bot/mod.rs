//! The commands of the block game's computer player: `bot`, `perft`, `tbp` and `match --game blocks`.

mod block_match;
mod research;
mod tally;
pub mod tbp;

pub use block_match::play_match;

use super::args::{Args, Failure};
use super::check::report_replay;
use super::destination;
use super::output::{Progress, report};
use super::setup::SetupOptions;
use crate::blocks::bot::{self, Driver, Level, Speed};
use crate::blocks::piece::{Tetromino, tetrominoes};
use crate::blocks::{Ending, RecordedGame, Replay};
use crate::play::player::STRONGEST;
use crate::play::timed_bot::fit_beam;
use std::time::{Duration, Instant};
use tally::Tally;
use tbp::MOST_THINK_MILLIS;

const MOST_GAMES: u64 = 1_000_000;
/// The player seldom loses, so a game needs an end.
const DEFAULT_PIECES: u64 = 1000;
/// Keeps a game's ticks within a `u32`, and its replay within the size that can be read.
const MOST_PIECES: u64 = 1_000_000;
/// Each piece multiplies the work by about twenty.
const LONGEST_QUEUE: usize = 8;

pub fn run(mut args: Args) -> Result<(), Failure> {
    let games = args.number("games", 1..=MOST_GAMES)?.unwrap_or(1);
    if let Some(size) = args.text("research")? {
        return research::run(args, &size, games);
    }
    let options = SetupOptions::take(&mut args)?;
    let most_pieces = args.number("max-pieces", 1..=MOST_PIECES)?.unwrap_or(DEFAULT_PIECES);
    let think_time = args
        .number("think-ms", 1..=MOST_THINK_MILLIS)?
        .map(Duration::from_millis);
    let mut level = Level::new(
        args.number("cpu", 1..=STRONGEST.into())?
            .map_or(STRONGEST, |level| level as u8),
    );
    if let Some(text) = args.text("speed")? {
        let usage = || {
            Failure::Usage(format!(
                "--speed takes {} to {} pieces a second, not '{text}'",
                Speed::SLOWEST,
                Speed::FASTEST
            ))
        };
        level = level.at_speed(Speed::parse(&text).ok_or_else(usage)?);
    }
    let record = args.path("record")?;
    args.finish()?;
    if record.is_some() && games > 1 {
        return Err(Failure::Usage(
            "--record keeps one game, so it cannot go with more --games".into(),
        ));
    }
    let setup = options.load()?;
    if let Some(path) = &record {
        destination::check_replay(path)?;
    }

    let mut tally = Tally::start();
    let mut progress = Progress::default();
    let mut last = None;
    for number in 0..games {
        let seed = setup.seed.wrapping_add(number);
        let mut board = RecordedGame::new(setup.with_seed(seed).into());
        let mut driver = Driver::new(level, number);
        while !board.game().is_over() && u64::from(board.game().pieces_locked()) < most_pieces {
            progress.show(
                number * most_pieces + u64::from(board.game().pieces_locked()),
                games * most_pieces,
            );
            match think_time {
                Some(time) => play_piece_within(time, &mut driver, &mut board),
                None => driver.play_piece(&mut board, &|| false),
            }
        }
        let game = board.game();
        tally.add(
            game.pieces_locked().into(),
            game.lines().into(),
            game.attack(),
            game.ending() == Some(Ending::ToppedOut),
        );
        last = Some(board);
    }
    progress.wipe();
    tally.report();
    if games == 1
        && let Some(board) = last
    {
        let replay = Replay::solo(board);
        report_replay(&replay);
        if let Some(path) = record {
            destination::save_replay(&path, &replay)?;
        }
    }
    Ok(())
}

/// Cuts the search off in time, and steers the beam's width so that most searches just finish.
fn play_piece_within(time: Duration, driver: &mut Driver, board: &mut RecordedGame) {
    let started = Instant::now();
    driver.play_piece(board, &|| started.elapsed() >= time);
    driver.level.beam = fit_beam(driver.level.beam, started.elapsed(), time);
}

pub fn perft(mut args: Args) -> Result<(), Failure> {
    let letters = args.word().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    args.finish()?;
    let pieces = tetrominoes();
    let piece = |letter| {
        Tetromino::ALL
            .iter()
            .position(|known| known.letter() == letter)
            .map(|place| &pieces[place])
    };
    let queue = letters.chars().map(piece).collect::<Option<Vec<_>>>();
    let Some(queue) = queue.filter(|queue| (1..=LONGEST_QUEUE).contains(&queue.len())) else {
        return Err(Failure::Usage(format!(
            "perft takes a queue of 1 to {LONGEST_QUEUE} of the letters IOTSZJL, not '{letters}'"
        )));
    };
    let mut progress = Progress::default();
    let nodes = bot::perft(&queue, &mut |done, total| progress.show(done, total));
    progress.wipe();
    report("nodes", &nodes);
    Ok(())
}
