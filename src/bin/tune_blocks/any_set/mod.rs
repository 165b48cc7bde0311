//! Trains the network for any set by temporal differences: a well's risk should be the mean risk one piece later.
//!
//! A choice needs the *differences* between wells. So an example is the best few results of one move, all tried with
//! the same next pieces, and the error that they share counts little.

mod game;
mod model;

use fastrand::Rng;
use game::Game;
use kostky::blocks::bot::any_set::inputs::Inputs;
use kostky::blocks::bot::any_set::network::Network;
use kostky::blocks::bot::field::Field;
use kostky::blocks::bot::risk::HALVING;
use kostky::record::hash;
use kostky::vector::Processor;
use model::Model;
use std::collections::VecDeque;
use std::error::Error;
use std::io::ErrorKind;

/// Games played side by side, each for this many pieces. A round is one piece in each.
const GAMES: usize = 64;
const GAME_LENGTH: u32 = 400;
/// The results of a move that make an example.
const SIBLINGS: usize = 3;
/// The share of moves in which any of those is played.
const CARELESS: f32 = 0.05;
/// How much of the error that the wells of an example share is corrected.
const LEVEL_SHARE: f32 = 0.3;
/// A loss that comes a piece later counts this much.
const DISCOUNT: f32 = 0.96;
/// These games have no preview. To be worth about as much, this share of pieces is the better of two.
const CHOICE: f32 = 0.35;
/// One sudden loss moves the weights no more than a risk this many times too high would.
const LARGEST_SURPRISE: f32 = 8.0;
/// An easy set never loses. It learns to stay low from a small risk that doubles with each row.
const RISK_AT_THE_TOP: f32 = 1.0 / 16.0;
const EXAMPLES_KEPT: usize = 8192;
const BATCHES_PER_ROUND: usize = 2;
/// Steps stay small for this many rounds, until there are enough examples.
const WARM_UP: f32 = 200.0;
const ROUNDS_PER_REPORT: u32 = 2000;

/// Wells, each with its risk one piece later.
type Example = Vec<(Inputs, f32)>;

struct Player {
    game: Game,
    /// The best results of the last move, best first.
    wells: Vec<Field>,
    pieces_left: u32,
}

/// The arguments are a file to improve or to start, the rounds, and the first rate of learning.
pub fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [path, rounds, rate] = arguments else {
        return Err("three arguments are needed".into());
    };
    let (rounds, rate): (u32, f32) = (rounds.parse()?, rate.parse()?);
    let file = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Model::random_file(&mut Rng::with_seed(0)),
        read => read?,
    };
    if file.len() != Model::file_length() {
        return Err(format!("{path} holds no network of this shape").into());
    }
    let rng = &mut Rng::with_seed(hash(file.iter().map(|&byte| byte.into())));
    let mut model = Model::new(&file);
    let mut players: Vec<_> = (0..GAMES).map(|_| Player::new(rng)).collect();
    let mut examples = VecDeque::new();
    let mut losses = 0;
    for round in 1..=rounds {
        let network = Network::new(&model.file(), Processor::fastest());
        for player in &mut players {
            if examples.len() == EXAMPLES_KEPT {
                examples.pop_front();
            }
            examples.push_back(player.play(&network, &mut losses, rng));
        }
        for _ in 0..BATCHES_PER_ROUND {
            for _ in 0..GAMES {
                study(&mut model, &examples[rng.usize(..examples.len())]);
            }
            model.step(rate * (round as f32 / WARM_UP).min(1.0) * (1.0 - (round - 1) as f32 / rounds as f32));
        }
        if round % ROUNDS_PER_REPORT == 0 {
            let pieces = ROUNDS_PER_REPORT * GAMES as u32 / losses.max(1);
            eprintln!("round {round}/{rounds}: a loss in {pieces} pieces");
            losses = 0;
            std::fs::write(path, model.file())?;
        }
    }
    Ok(std::fs::write(path, model.file())?)
}

impl Player {
    fn new(rng: &mut Rng) -> Player {
        let game = Game::random(rng);
        Player {
            wells: vec![game.first_well(rng)],
            game,
            pieces_left: rng.u32(1..2 * GAME_LENGTH),
        }
    }

    /// Tries two pieces in each of its wells, then goes on with the first piece in one of them.
    fn play(&mut self, network: &Network, losses: &mut u32, rng: &mut Rng) -> Example {
        let game = &self.game;
        let pieces = [game.deal(rng), game.deal(rng)];
        let played = if rng.f32() < CARELESS {
            rng.usize(..self.wells.len())
        } else {
            0
        };
        let mut example = Vec::new();
        for (sibling, well) in std::mem::take(&mut self.wells).iter().enumerate() {
            let results = pieces.map(|piece| game.results(network, well, piece));
            let [first, second] = results.each_ref().map(|results| match results.first() {
                Some(&(score, _)) => DISCOUNT * (-score.max(0) as f32 / HALVING as f32).exp2(),
                None => 1.0,
            });
            let later = (1.0 - CHOICE) * (first + second) / 2.0 + CHOICE * first.min(second);
            let now = RISK_AT_THE_TOP * (-game.mean_free_rows(well)).exp2();
            example.push((game.inputs(well), now + later));
            if sibling == played {
                self.wells = results[0].iter().take(SIBLINGS).map(|result| result.1).collect();
            }
        }
        if self.wells.is_empty() {
            *losses += 1;
            self.wells.push(game.first_well(rng));
        }
        self.pieces_left -= 1;
        if self.pieces_left == 0 {
            *self = Player::new(rng);
        }
        example
    }
}

/// The error is the ratio of the two risks, less one. It is zero on average when the network has the mean risk.
fn study(model: &mut Model, example: &Example) {
    let passes: Vec<_> = example.iter().map(|(inputs, _)| model.forward(inputs)).collect();
    let errors: Vec<f32> = (example.iter().zip(&passes))
        .map(|((_, risk), pass)| (risk * pass.score.exp2() - 1.0).min(LARGEST_SURPRISE))
        .collect();
    let shared = errors.iter().sum::<f32>() / errors.len() as f32;
    for (((inputs, _), pass), error) in example.iter().zip(&passes).zip(errors) {
        model.backward(inputs, pass, error - (1.0 - LEVEL_SHARE) * shared);
    }
}
