//! Fits the network to the latest games in a folder, starting from the weights that are there.

use crate::error::Fallible;
use crate::example::Encoder;
use crate::folder::Folder;
use crate::games::{Sample, TrainingGame};
use crate::model::{Loss, Model};
use crate::parameters;
use fastrand::Rng;

const BATCH: usize = 1024;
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

    /// One pass, in which the rate goes from the first of `rates` to the second.
    fn learn(&mut self, samples: &mut [Sample], rates: [f32; 2]) -> Loss {
        self.rng.shuffle(samples);
        let mut loss = Loss::default();
        for (index, batch) in samples.chunks_exact(BATCH).enumerate() {
            self.evaluate(batch, &mut loss, true);
            let progress = (index * BATCH) as f32 / samples.len() as f32;
            self.model.step(rates[0] + progress * (rates[1] - rates[0]));
        }
        loss
    }

    fn errors(&mut self, samples: &[Sample]) -> Loss {
        let mut loss = Loss::default();
        self.evaluate(samples, &mut loss, false);
        loss
    }
}

/// The learning rate falls from `rate` to zero. Each pass takes the latest games anew, so more can be played meanwhile.
pub fn fit(folder: &Folder, latest_games: usize, passes: usize, rate: f32) -> Fallible {
    let mut trainer = Trainer {
        games: Vec::new(),
        model: Model::new(parameters::import(&folder.weights()?)),
        encoder: Encoder::default(),
        rng: Rng::new(),
    };
    for pass in 1..=passes {
        trainer.games = folder.games()?;
        let recent = trainer.games.iter().enumerate().rev().take(latest_games);
        let samples = recent.flat_map(|(index, game)| game.samples(index));
        let (held_out, mut training_set): (Vec<Sample>, Vec<Sample>) =
            samples.partition(|sample| sample.game / 2 % HELD_OUT == 0);
        let rates = [pass - 1, pass].map(|done| rate * (1.0 - done as f32 / passes as f32));
        let loss = trainer.learn(&mut training_set, rates);
        println!("pass {pass}: {loss}; held out: {}", trainer.errors(&held_out));
    }
    folder.save_weights(&parameters::export(&trainer.model.parameters))
}
