//! Trains the network: each round plays some thousands of pieces, then fits the weights to the latest examples.

use crate::duels::{Duel, Effort, Example};
use crate::model::Model;
use fastrand::Rng;
use kostky::blocks::bot::inputs::IN_SIGHT;
use kostky::blocks::bot::network::{Network, ROWS};
use kostky::record::hash;
use kostky::vector::{LANES, Processor};
use std::collections::VecDeque;
use std::error::Error;
use std::io::ErrorKind;

const PIECES_PER_ROUND: u32 = 10_000;
/// The examples of this many rounds are kept, and each is studied this many times on average.
const ROUNDS_KEPT: usize = 60;
const STUDIES: usize = 12;
const BATCH: usize = 512;
/// Steps stay small for this many rounds, until there are enough examples.
const WARM_UP: f32 = 10.0;
const ROUNDS_PER_REPORT: u32 = 25;

/// The arguments are a file to improve or to start, the rounds, the search's beam and depth, and the first rate of learning.
pub fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [path, rounds, beam, depth, rate] = arguments else {
        return Err("five arguments are needed".into());
    };
    let (rounds, rate): (u32, f32) = (rounds.parse()?, rate.parse()?);
    let effort = Effort {
        beam: beam.parse::<usize>()?.clamp(1, 1000),
        depth: depth.parse::<usize>()?.clamp(1, IN_SIGHT),
    };
    let file = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Model::random_file(&mut Rng::with_seed(0)),
        read => read?,
    };
    if file.len() != ROWS * LANES {
        return Err(format!("{path} holds no network of this shape").into());
    }
    let rng = &mut Rng::with_seed(hash(file.iter().map(|&byte| byte.into())));
    let mut model = Model::new(&file);
    let mut duel = Duel::new(rng);
    let mut examples: VecDeque<Example> = VecDeque::new();
    let (mut pieces, mut attack, mut losses, mut squares) = (0, 0, 0, 0.0);
    for round in 1..=rounds {
        let network = Network::new(&model.file(), Processor::fastest());
        let (new, totals) = duel.play(&network, effort, PIECES_PER_ROUND, rng);
        examples.drain(..examples.len().saturating_sub((ROUNDS_KEPT - 1) * new.len()));
        examples.extend(&new);
        let rate = rate * (round as f32 / WARM_UP).min(1.0) * (1.0 - (round - 1) as f32 / rounds as f32);
        for studied in 1..=STUDIES * new.len() {
            let example = examples[rng.usize(..examples.len())];
            let example = if rng.bool() { example } else { example.mirrored() };
            // A search ends with no piece in sight, so that case gets a double share.
            let known = rng.usize(..=IN_SIGHT) % IN_SIGHT;
            squares += f64::from(model.study(&example, known) - example.target).powi(2);
            if studied % BATCH == 0 {
                model.step(rate);
            }
        }
        (pieces, attack, losses) = (pieces + totals.pieces, attack + totals.attack, losses + totals.losses);
        if round % ROUNDS_PER_REPORT == 0 || round == rounds {
            eprintln!(
                "round {round}/{rounds}: {:.3} attack a piece, a loss in {} pieces, error {:.2}",
                f64::from(attack) / f64::from(pieces),
                pieces / losses.max(1),
                (squares / f64::from(pieces) / STUDIES as f64).sqrt()
            );
            (pieces, attack, losses, squares) = (0, 0, 0, 0.0);
            std::fs::write(path, model.file())?;
        }
    }
    Ok(())
}
