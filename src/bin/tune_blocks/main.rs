//! Tunes one set of the block player's weights on its own games, starting from the present set,
//! and prints the result for `src/blocks/bot/weights.rs`. Or it trains the network, in a file.
//!
//! Every seed here has its top bit set, so the small seeds of benchmarks are never tuned on.

mod duels;
mod evolve;
mod fit;
mod learn;
mod model;
mod print;

use fastrand::Rng;
use kostky::blocks::bot::feature::Weights;
use kostky::blocks::bot::{Driver, Level, weights};
use kostky::blocks::piece::{piece_set, tetrominoes};
use kostky::blocks::{Bitmap, GameInput, Pieces, RecordedGame, RuleSet, Setup};
use std::process::ExitCode;

const TUNING_SEEDS: u64 = 1 << 63;
/// What a lost game costs, in rows of garbage.
const LOSS: f64 = 25.0;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some((command, rest)) = arguments.split_first()
        && command == "network"
    {
        return match learn::run(rest) {
            Ok(()) => ExitCode::SUCCESS,
            Err(cause) => {
                eprintln!("{cause}\nusage: tune-blocks network FILE ROUNDS BEAM DEPTH RATE");
                ExitCode::from(2)
            }
        };
    }
    let rounds = arguments
        .get(1)
        .and_then(|rounds| rounds.parse().ok())
        .filter(|&rounds| rounds > 0);
    let rng = &mut Rng::with_seed(TUNING_SEEDS | u64::from(rounds.unwrap_or(0)));
    let schedule = |generations| evolve::Schedule {
        generations,
        spread: 0.25,
    };
    let tuned = match (arguments.first().map(String::as_str), rounds) {
        (Some("survive"), Some(rounds)) => fit::fit(
            &weights::SURVIVE,
            &fit::Task {
                width: 10,
                height: 10,
                pieces: |_| tetrominoes(),
            },
            rounds,
            rng,
        ),
        (Some("improvise"), Some(rounds)) => fit::fit(
            &weights::IMPROVISE,
            &fit::Task {
                width: 12,
                height: 20,
                pieces: random_pieces,
            },
            rounds,
            rng,
        ),
        (Some("stack"), Some(rounds)) => evolve::evolve(&weights::STACK, &schedule(rounds), rng, &stacking),
        _ => {
            eprintln!(
                "usage: tune-blocks survive|improvise|stack ROUNDS\n       tune-blocks network FILE ROUNDS BEAM DEPTH RATE"
            );
            return ExitCode::from(2);
        }
    };
    println!("{}", print::source_text(&tuned));
    ExitCode::SUCCESS
}

/// Eight shapes of one to six cells, each grown a cell at a time, now and then across a gap.
fn random_pieces(rng: &mut Rng) -> Pieces {
    let shape = |_| {
        let mut bitmap = Bitmap::empty(5, 5);
        let cells = rng.u32(1..=6).max(rng.u32(1..=5));
        let (mut x, mut y) = (2usize, 2usize);
        while bitmap.rows.iter().map(|row| row.count_ones()).sum::<u32>() < cells {
            bitmap.rows[y] |= u16::from(rng.u32(..8) > 0) << x;
            let axis = if rng.bool() { &mut x } else { &mut y };
            *axis = if rng.bool() {
                axis.saturating_sub(1)
            } else {
                (*axis + 1).min(4)
            };
        }
        bitmap
    };
    piece_set((0..8).map(shape).collect())
}

fn stacking(weights: &Weights, seed: u64) -> f64 {
    let level = Level {
        beam: 4,
        weights: Some(*weights),
        ..Level::STRONGEST
    };
    let game = |set| Setup::standard(set, seed | TUNING_SEEDS);
    (attack_per_piece(game(RuleSet::Classic), level, 600, 0) + attack_per_piece(game(RuleSet::Classic), level, 400, 40))
        / 2.0
}

/// Plays `pieces` pieces, starting again after a loss. If `calm` is not 0, garbage comes about once in that many.
fn attack_per_piece(mut setup: Setup, level: Level, pieces: u32, calm: u32) -> f64 {
    let mut rng = Rng::with_seed(setup.seed);
    let mut left = pieces;
    let mut attack = 0.0;
    while left > 0 {
        setup.seed = rng.u64(TUNING_SEEDS..);
        let mut board = RecordedGame::new(setup.clone().into());
        let mut driver = Driver::new(level, 0);
        while left > 0 && !board.game().is_over() {
            if calm > 0 && rng.u32(..calm) == 0 {
                board.apply(GameInput::Garbage(rng.u8(1..=4)));
            }
            driver.play_piece(&mut board, &|| false);
            left -= 1;
        }
        let penalty = if board.game().is_over() { LOSS } else { 0.0 };
        attack += board.game().attack() as f64 - penalty;
    }
    attack / f64::from(pieces)
}
