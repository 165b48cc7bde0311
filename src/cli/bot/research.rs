//! `kostky bot --research`: games under the rules of the published results.

use super::tally::Tally;
use crate::blocks::bot::research::Research;
use crate::blocks::piece::Tetromino;
use crate::blocks::rules::{HEIGHTS, WIDTHS};
use crate::blocks::{Piece, Position};
use crate::cli::args::{Args, Failure};
use crate::cli::destination;
use crate::cli::output::Progress;
use crate::os::files::FileError;
use std::fs::File;
use std::io::{self, BufWriter, Write};

/// Far beyond any game in a 10x10 well; in a tall one, the player would outlast its user.
const DEFAULT_PIECES: u64 = 20_000_000;
const MOST_PIECES: u64 = 1_000_000_000_000;
const PIECES_PER_UPDATE: u64 = 4096;

pub fn run(mut args: Args, size: &str, games: u64) -> Result<(), Failure> {
    let seed = args.number("seed", 0..=u64::MAX)?.unwrap_or_else(|| fastrand::u64(..));
    let most_pieces = args.number("max-pieces", 1..=MOST_PIECES)?.unwrap_or(DEFAULT_PIECES);
    let trace_path = args.path("trace")?;
    args.finish()?;
    let (width, height) = parse_size(size).ok_or_else(|| {
        Failure::Usage(format!(
            "--research takes a size from {}x{} to {}x{}, not '{size}'",
            WIDTHS.start(),
            HEIGHTS.start(),
            WIDTHS.end(),
            HEIGHTS.end()
        ))
    })?;

    if let Some(path) = &trace_path {
        destination::check_trace(path)?;
    }

    let play = || -> io::Result<Tally> {
        let mut trace = match &trace_path {
            Some(path) => Some(BufWriter::new(File::create(path)?)),
            None => None,
        };
        let mut tally = Tally::start();
        let mut progress = Progress::default();
        for number in 0..games {
            let mut game = Research::new(width, height, seed.wrapping_add(number));
            let mut pieces = 0;
            while pieces < most_pieces
                && let Some((piece, at)) = game.play_piece()
            {
                if pieces % PIECES_PER_UPDATE == 0 {
                    progress.show(number, games);
                }
                pieces += 1;
                if let Some(trace) = &mut trace {
                    write_piece(trace, piece, at)?;
                }
            }
            tally.add(pieces, game.lines, game.attack, pieces < most_pieces);
            if let Some(trace) = &mut trace {
                writeln!(trace, "end")?;
                trace.flush()?;
            }
        }
        Ok(tally)
    };
    let tally = play().map_err(|error| FileError::io(&trace_path.unwrap_or_default(), error))?;
    tally.report();
    Ok(())
}

fn parse_size(size: &str) -> Option<(usize, usize)> {
    let (width, height) = size.split_once(['x', 'X'])?;
    let (width, height) = (width.parse().ok()?, height.parse().ok()?);
    (WIDTHS.contains(&width) && HEIGHTS.contains(&height)).then_some((width, height))
}

fn write_piece(trace: &mut dyn Write, piece: &Piece, at: Position) -> io::Result<()> {
    write!(trace, "{}", piece.tetromino.map_or('?', Tetromino::letter))?;
    for (x, y) in piece.cells(at) {
        write!(trace, " {x},{y}")?;
    }
    writeln!(trace)
}
