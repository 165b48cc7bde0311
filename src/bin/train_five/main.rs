//! Trains the five-in-a-row network on the engine's own games. See docs/five-engine.md.

mod algebra;
mod example;
mod games;
mod model;
mod play;
mod school;

use fastrand::Rng;
use kostky::five::engine::search_state::SearchState;
use kostky::five::engine::tuning::Tuning;
use kostky::five::engine::vector::Processor;
use play::Player;
use school::School;
use std::error::Error;
use std::path::Path;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage:
  train-five learn FOLDER ROUNDS NODES        play and learn in turns, and tune the search
  train-five fit FOLDER GAMES PASSES RATE     learn from the last GAMES games, at a rate that falls to zero
  train-five duel PAIRS PLAYER PLAYER         compare; a player is WEIGHTS,NODES[,KNOB=VALUE]...";

fn player(weights: &[u8], nodes: u64) -> Player {
    Player {
        mind: SearchState::new(weights, (nodes as usize * 64).min(4 << 20), Processor::fastest()),
        nodes,
    }
}

fn set_knob(tuning: &mut Tuning, setting: &str) -> Outcome {
    let (name, value) = setting.split_once('=').ok_or("a setting is KNOB=VALUE")?;
    *tuning
        .knobs()
        .into_iter()
        .find(|knob| knob.0 == name)
        .ok_or(format!("no knob '{name}'"))?
        .1 = value.parse()?;
    Ok(())
}

fn parse_player(description: &str) -> Outcome<Player> {
    let [weights, nodes, settings @ ..] = &description.split(',').collect::<Vec<_>>()[..] else {
        return Err(USAGE.into());
    };
    let mut player = player(&std::fs::read(weights)?, nodes.parse()?);
    settings
        .iter()
        .try_for_each(|setting| set_knob(&mut player.mind.tuning, setting))?;
    Ok(player)
}

fn duel(pairs: u32, mut players: [Player; 2]) {
    let mut rng = Rng::new();
    let shares: Vec<f64> = (0..pairs)
        .map(|_| 0.5 + f64::from(play::pair(&mut players, 0.0, &mut rng).1) / 4.0)
        .collect();
    let mean = shares.iter().sum::<f64>() / f64::from(pairs);
    let margin = 1.96 * shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>().sqrt() / f64::from(pairs);
    let elo = |share: f64| 400.0 * (share / (1.0 - share)).log10();
    println!(
        "{:.1}%, Elo {:+.0} ({:+.0} to {:+.0})",
        100.0 * mean,
        elo(mean),
        elo(mean - margin),
        elo(mean + margin)
    );
}

fn run() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["learn", folder, rounds, nodes] => School::open(Path::new(folder))?.learn(rounds.parse()?, nodes.parse()?),
        ["fit", folder, games, passes, rate] => {
            School::open(Path::new(folder))?.fit(games.parse()?, passes.parse()?, rate.parse()?)
        }
        ["duel", pairs, first, second] => {
            duel(pairs.parse()?, [parse_player(first)?, parse_player(second)?]);
            Ok(())
        }
        _ => Err(USAGE.into()),
    }
}

fn main() {
    if let Err(error) = run() {
        eprintln!("train-five: {error}");
        std::process::exit(1);
    }
}
