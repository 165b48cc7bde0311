//! Trains the five-in-a-row network on the engine's own games. See docs/programming/five-engine.md.

mod algebra;
mod cells;
mod error;
mod example;
mod folder;
mod games;
mod levels;
mod model;
mod optimiser;
mod parameters;
mod play;
mod player;
mod puzzles;
mod self_play;
mod training;

use error::Fallible;
use fastrand::Rng;
use folder::Folder;
use player::{Player, set_parameter};

const USAGE: &str = "usage:
  train-five play FOLDER ROUNDS NODES         play rounds of 500 games, and tune the search
  train-five fit FOLDER GAMES PASSES RATE     learn from the last GAMES games, at a rate that falls to zero
  train-five duel FOLDER PAIRS PLAYER PLAYER  compare, and keep the games; a player is WEIGHTS,NODES[,KNOB=VALUE]...
  train-five levels GAMES NODES [LEVEL]...    play each level against the one below, at up to NODES a move;
                                              other levels than the game's are NODES,NOISE,CARELESS
  train-five puzzles SEED                     print sixty proved puzzles, from new games";

/// In standard errors, to either side of a mean.
const CONFIDENCE_95: f64 = 1.96;

fn parse_player(description: &str) -> Fallible<Player> {
    let [weights, nodes, settings @ ..] = &description.split(',').collect::<Vec<_>>()[..] else {
        return Err(USAGE.into());
    };
    let mut player = Player::new(&std::fs::read(weights)?, nodes.parse()?);
    for setting in settings {
        set_parameter(&mut player.state.tuning, setting)?;
    }
    Ok(player)
}

fn duel(folder: &Folder, pairs: u32, mut players: [Player; 2]) -> Fallible {
    let mut rng = Rng::new();
    // The first player's share of the points in each pair of games.
    let mut shares = Vec::new();
    for _ in 0..pairs {
        let (games, lead) = play::pair(&mut players, 0.0, &mut rng);
        folder.add_games(&games)?;
        shares.push(0.5 + f64::from(lead) / 4.0);
    }
    let mean = shares.iter().sum::<f64>() / f64::from(pairs);
    let squared_deviations: f64 = shares.iter().map(|share| (share - mean).powi(2)).sum();
    let margin = CONFIDENCE_95 * squared_deviations.sqrt() / f64::from(pairs);
    let elo = |share: f64| 400.0 * (share / (1.0 - share)).log10();
    println!(
        "{:.1}%, Elo {:+.0} ({:+.0} to {:+.0})",
        100.0 * mean,
        elo(mean),
        elo(mean - margin),
        elo(mean + margin)
    );
    Ok(())
}

fn run() -> Fallible {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", folder, rounds, nodes] => {
            self_play::play_rounds(&Folder::open(folder)?, rounds.parse()?, nodes.parse()?)
        }
        ["fit", folder, games, passes, rate] => {
            training::fit(&Folder::open(folder)?, games.parse()?, passes.parse()?, rate.parse()?)
        }
        ["duel", folder, pairs, first, second] => duel(
            &Folder::open(folder)?,
            pairs.parse()?,
            [parse_player(first)?, parse_player(second)?],
        ),
        ["levels", games, nodes, ref others @ ..] => levels::compare(games.parse()?, nodes.parse()?, others),
        ["puzzles", seed] => puzzles::print(seed.parse()?),
        _ => Err(USAGE.into()),
    }
}

fn main() {
    if let Err(error) = run() {
        eprintln!("train-five: {error}");
        std::process::exit(1);
    }
}
