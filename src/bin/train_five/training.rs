//! Fits the network to the latest games in a folder, starting from the weights that are there.

use crate::error::Fallible;
use crate::example::Encoder;
use crate::folder::Folder;
use crate::games::{Sample, TrainingGame};
use crate::model::{Loss, Model};
use crate::parameters::{self, PARAMETERS, THRESHOLDS};
use fastrand::Rng;

const BATCH: usize = 1024;
/// One game pair in so many is kept out of a fit, to measure it.
const HELD_OUT: u32 = 50;
/// A fit ends by adapting the layers to the rounding of all the rest: on one sample in so many, at this rate.
const ADAPTING_SHARE: usize = 4;
const ADAPTING_RATE: f32 = 0.0005;

struct Trainer {
    games: Vec<TrainingGame>,
    model: Model,
    encoder: Encoder,
    rng: Rng,
}

impl Trainer {
    fn evaluate(&mut self, samples: &[Sample], loss: &mut Loss, learn: bool) {
        for &sample in samples {
            let game = &self.games[sample.game as usize];
            let example = self.encoder.encode(game, sample, &mut self.rng);
            self.model.evaluate(example, loss, learn);
        }
    }

    /// One pass, in which the first `learning` parameters change and the rate goes from the first of `rates` to the second.
    fn learn(&mut self, samples: &mut [Sample], rates: [f32; 2], learning: usize) -> Loss {
        self.rng.shuffle(samples);
        let mut loss = Loss::default();
        for (index, batch) in samples.chunks_exact(BATCH).enumerate() {
            self.evaluate(batch, &mut loss, true);
            let progress = (index * BATCH) as f32 / samples.len() as f32;
            self.model.step(rates[0] + progress * (rates[1] - rates[0]), learning);
        }
        loss
    }

    fn describe_errors(&mut self, samples: &[Sample]) -> String {
        let mut loss = Loss::default();
        self.evaluate(samples, &mut loss, false);
        loss.to_string()
    }
}

/// The learning rate falls from `rate` to zero.
pub fn fit(folder: &Folder, latest_games: usize, passes: usize, rate: f32) -> Fallible {
    let games = folder.games()?;
    let recent = games.iter().enumerate().skip(games.len().saturating_sub(latest_games));
    let samples = recent.flat_map(|(index, game)| game.samples(index));
    let (held_out, mut training_set): (Vec<Sample>, Vec<Sample>) =
        samples.partition(|sample| sample.game / 2 % HELD_OUT == 0);
    let mut trainer = Trainer {
        games,
        model: Model::new(parameters::import(&folder.weights()?)),
        encoder: Encoder::default(),
        rng: Rng::new(),
    };
    println!(
        "{} positions; held out: {}",
        training_set.len(),
        trainer.describe_errors(&held_out)
    );
    for pass in 1..=passes {
        let rates = [pass - 1, pass].map(|done| rate * (1.0 - done as f32 / passes as f32));
        let loss = trainer.learn(&mut training_set, rates, PARAMETERS);
        println!("pass {pass}: {loss}; held out: {}", trainer.describe_errors(&held_out));
    }
    trainer.model = Model::new(parameters::import(&parameters::export(&trainer.model.parameters)));
    trainer.rng.shuffle(&mut training_set);
    training_set.truncate(training_set.len() / ADAPTING_SHARE);
    trainer.learn(&mut training_set, [ADAPTING_RATE, 0.0], THRESHOLDS);
    println!("rounded; held out: {}", trainer.describe_errors(&held_out));
    folder.save_weights(&parameters::export(&trainer.model.parameters))
}
