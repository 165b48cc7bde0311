//! Tunes one set of the block player's weights on its own games, starting from the present set,
//! and prints the result for `src/blocks/bot/weights.rs`. Or it trains a network, in a file.
//!
//! Every seed here has its top bit set, so the small seeds of benchmarks are never tuned on.

mod any_set;
mod duels;
mod evolve;
mod fit;
mod learn;
mod model;
mod print;

use fastrand::Rng;
use kostky::blocks::bot::feature::Weights;
use kostky::blocks::bot::{Driver, Level, weights};
use kostky::blocks::{GameInput, RecordedGame, RuleSet, Setup};
use std::error::Error;
use std::process::ExitCode;

const TUNING_SEEDS: u64 = 1 << 63;
/// What a lost game costs, in rows of garbage.
const LOSS: f64 = 25.0;
const USAGE: &str = "usage: tune-blocks survive|stack ROUNDS
       tune-blocks network FILE ROUNDS BEAM DEPTH RATE
       tune-blocks any-set FILE ROUNDS RATE";

/// Trains a network in a file, given the arguments after the command.
type Trainer = fn(&[String]) -> Result<(), Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some((command, rest)) = arguments.split_first()
        && let Some(train) = trainer(command)
    {
        return match train(rest) {
            Ok(()) => ExitCode::SUCCESS,
            Err(cause) => {
                eprintln!("{cause}\n{USAGE}");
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
        (Some("survive"), Some(rounds)) => fit::fit(&weights::SURVIVE, rounds, rng),
        (Some("stack"), Some(rounds)) => evolve::evolve(&weights::STACK, &schedule(rounds), rng, &stacking),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    println!("{}", print::source_text(&tuned));
    ExitCode::SUCCESS
}

fn trainer(command: &str) -> Option<Trainer> {
    match command {
        "network" => Some(learn::run),
        "any-set" => Some(any_set::run),
        _ => None,
    }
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
