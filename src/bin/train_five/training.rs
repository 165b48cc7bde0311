//! The training loop, and the folder that holds its state: `games.txt`, `model.bin`, `tuning.txt` and `weights.bin`.
//!
//! The same games serve twice. They teach the network, and, as the two players' search numbers are nudged in
//! opposite directions, their results tune the search (simultaneous perturbation).

use crate::error::Fallible;
use crate::example::Encoder;
use crate::games::{Sample, TrainingGame};
use crate::model::{Loss, Model};
use crate::play;
use crate::player::{Player, set_parameter};
use fastrand::Rng;
use kostky::five::engine::tuning::Tuning;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

const BATCH: usize = 512;
const PAIRS_PER_ROUND: usize = 150;
/// How often a position is trained on, on average, while learning.
const REUSE: usize = 12;
const LEARNING_RATE: f32 = 0.0015;
/// The share of moves that explore instead of being the best.
const EXPLORATION: f32 = 0.06;
/// How far one won game moves a search number, in its steps.
const TUNING_RATE: f32 = 0.005;
/// One game pair in so many is kept out of a fit, to measure it.
const HELD_OUT: u32 = 50;

pub struct Trainer {
    folder: PathBuf,
    games: Vec<TrainingGame>,
    samples: Vec<Sample>,
    model: Model,
    /// The search numbers, unrounded, in the order of `Tuning::parameters`.
    tuning_values: Vec<f32>,
    encoder: Encoder,
    rng: Rng,
}

/// A file that is not there yet reads as empty.
fn read(path: PathBuf) -> Fallible<Vec<u8>> {
    Ok(if path.exists() { fs::read(path)? } else { Vec::new() })
}

fn describe(loss: Loss) -> String {
    format!(
        "score error {:.5}, move surprise {:.4}",
        loss.score / loss.scores,
        loss.choice / loss.choices
    )
}

impl Trainer {
    pub fn open(folder: &Path) -> Fallible<Trainer> {
        fs::create_dir_all(folder)?;
        let mut rng = Rng::with_seed(1);
        let mut model = Model::new(&mut rng);
        let saved_model = read(folder.join("model.bin"))?;
        for (parameter, bytes) in model.parameters.iter_mut().zip(saved_model.as_chunks().0) {
            *parameter = f32::from_le_bytes(*bytes);
        }
        model.sum_parts();
        let mut tuning = Tuning::BEST;
        for setting in String::from_utf8(read(folder.join("tuning.txt"))?)?.lines() {
            set_parameter(&mut tuning, setting)?;
        }
        let tuning_values = tuning
            .parameters()
            .iter()
            .map(|parameter| *parameter.value as f32)
            .collect();
        let mut trainer = Trainer {
            folder: folder.into(),
            games: Vec::new(),
            samples: Vec::new(),
            model,
            tuning_values,
            encoder: Encoder::default(),
            rng,
        };
        for line in String::from_utf8(read(folder.join("games.txt"))?)?.lines() {
            trainer.add(TrainingGame::parse(line)?);
        }
        trainer.rng.seed(trainer.games.len() as u64);
        Ok(trainer)
    }

    fn add(&mut self, game: TrainingGame) {
        self.samples.extend(game.samples(self.games.len()));
        self.games.push(game);
    }

    fn save(&self) -> Fallible {
        let parameters: Vec<u8> = self
            .model
            .parameters
            .iter()
            .flat_map(|parameter| parameter.to_le_bytes())
            .collect();
        fs::write(self.folder.join("model.bin"), parameters)?;
        fs::write(self.folder.join("weights.bin"), self.model.export())?;
        let mut tuning = Tuning::BEST;
        let mut settings = String::new();
        for (parameter, value) in tuning.parameters().iter().zip(&self.tuning_values) {
            settings += &format!("{}={value:.0}\n", parameter.name);
        }
        fs::write(self.folder.join("tuning.txt"), settings)?;
        Ok(())
    }

    fn evaluate(&mut self, sample: Sample, loss: &mut Loss, learn: bool) {
        let game = &self.games[sample.game as usize];
        let example = self.encoder.encode(game, sample, &mut self.rng);
        self.model.evaluate(example, loss, learn);
    }

    pub fn learn(&mut self, rounds: u32, nodes: u64) -> Fallible {
        let mut file = File::options()
            .create(true)
            .append(true)
            .open(self.folder.join("games.txt"))?;
        for _ in 0..rounds {
            let old_games = self.games.len();
            let old_samples = self.samples.len();
            self.play_round(nodes);
            let lines: String = self.games[old_games..].iter().map(|game| format!("{game}\n")).collect();
            file.write_all(lines.as_bytes())?;
            // The later games are the better ones, so the oldest three fifths are left out.
            let oldest = old_samples * 3 / 5;
            let known = self.samples.len();
            let mut loss = Loss::default();
            for _ in 0..(known - old_samples) * REUSE / BATCH {
                for _ in 0..BATCH {
                    let index = self.rng.usize(oldest..known);
                    self.evaluate(self.samples[index], &mut loss, true);
                }
                self.model.step(LEARNING_RATE);
            }
            self.save()?;
            println!("{} games, {known} positions: {}", self.games.len(), describe(loss));
        }
        Ok(())
    }

    fn play_round(&mut self, nodes: u64) {
        let weights = self.model.export();
        let mut players = [Player::new(&weights, nodes), Player::new(&weights, nodes)];
        for _ in 0..PAIRS_PER_ROUND {
            let mut tuning = Tuning::BEST;
            let mut perturbations = Vec::new();
            for parameter in tuning.parameters() {
                let step = parameter.step as f32;
                perturbations.push(if self.rng.bool() { step } else { -step });
            }
            for (player, sign) in players.iter_mut().zip([1.0, -1.0]) {
                for (index, parameter) in player.state.tuning.parameters().into_iter().enumerate() {
                    *parameter.value = (self.tuning_values[index] + sign * perturbations[index]).round() as i32;
                }
            }
            let (games, lead) = play::pair(&mut players, EXPLORATION, &mut self.rng);
            for (value, perturbation) in self.tuning_values.iter_mut().zip(perturbations) {
                *value += TUNING_RATE * lead as f32 * perturbation;
            }
            for game in games {
                self.add(game);
            }
        }
    }

    pub fn fit(&mut self, games: usize, passes: usize, rate: f32) -> Fallible {
        let first = self.games.len().saturating_sub(games) as u32;
        let recent = self.samples.iter().filter(|sample| sample.game >= first);
        let (held_out, mut training_set): (Vec<Sample>, Vec<Sample>) =
            recent.partition(|sample| sample.game / 2 % HELD_OUT == 0);
        let batches = training_set.len() / BATCH;
        for pass in 0..passes {
            self.rng.shuffle(&mut training_set);
            let mut training_loss = Loss::default();
            for (index, batch) in training_set.chunks_exact(BATCH).enumerate() {
                for &sample in batch {
                    self.evaluate(sample, &mut training_loss, true);
                }
                let progress = (pass * batches + index) as f32 / (passes * batches) as f32;
                self.model.step(rate * (1.0 - progress));
            }
            let mut held_out_loss = Loss::default();
            for &sample in &held_out {
                self.evaluate(sample, &mut held_out_loss, false);
            }
            println!(
                "pass {}: {}; held out: {}",
                pass + 1,
                describe(training_loss),
                describe(held_out_loss)
            );
        }
        self.save()
    }
}
