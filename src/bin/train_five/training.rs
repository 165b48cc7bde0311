//! Fits the network to the latest games in a folder, starting from the weights that are there.

use crate::error::Fallible;
use crate::example::Encoder;
use crate::folder::Folder;
use crate::games::{Sample, TrainingGame};
use crate::model::{Loss, Model};
use fastrand::Rng;

const BATCH: usize = 512;
/// One game pair in so many is kept out of a fit, to measure it.
const HELD_OUT: u32 = 50;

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
        model: Model::import(&folder.weights()?),
        encoder: Encoder::default(),
        rng: Rng::new(),
    };
    println!(
        "{} positions; held out: {}",
        training_set.len(),
        trainer.describe_errors(&held_out)
    );
    let batches = training_set.len() / BATCH;
    for pass in 0..passes {
        trainer.rng.shuffle(&mut training_set);
        let mut loss = Loss::default();
        for (index, batch) in training_set.chunks_exact(BATCH).enumerate() {
            trainer.evaluate(batch, &mut loss, true);
            let progress = (pass * batches + index) as f32 / (passes * batches) as f32;
            trainer.model.step(rate * (1.0 - progress));
        }
        println!(
            "pass {}: {loss}; held out: {}",
            pass + 1,
            trainer.describe_errors(&held_out)
        );
    }
    folder.save_weights(&trainer.model.export())
}
