//! The training loop, and the folder that holds its state: `games.txt`, `model.bin`, `tuning.txt` and `weights.bin`.
//!
//! The same games serve twice. They teach the network, and, as the two players' search numbers are nudged in
//! opposite directions, their results tune the search (simultaneous perturbation).

use crate::example::Reader;
use crate::games::{Game, Lesson};
use crate::model::{Loss, Model};
use crate::{Outcome, play, player};
use fastrand::Rng;
use kostky::five::engine::tuning::Tuning;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

const BATCH: usize = 512;
const PAIRS_PER_ROUND: usize = 150;
/// How often a position is studied, on average, while learning.
const REUSE: usize = 12;
const LEARNING_RATE: f32 = 0.0015;
const STRAYS: f32 = 0.06;
/// How far one won game moves a search number, in its steps.
const TUNING_RATE: f32 = 0.005;
/// One game pair in so many is kept out of a fit, to measure it.
const HELD_OUT: u32 = 50;

pub struct School {
    folder: PathBuf,
    games: Vec<Game>,
    lessons: Vec<Lesson>,
    model: Model,
    knobs: Vec<f32>,
    reader: Reader,
    rng: Rng,
}

/// A file that is not there yet reads as empty.
fn read(path: PathBuf) -> Outcome<Vec<u8>> {
    Ok(if path.exists() { fs::read(path)? } else { Vec::new() })
}

fn describe(loss: Loss) -> String {
    format!(
        "score error {:.5}, move surprise {:.4}",
        loss.score / loss.scores,
        loss.choice / loss.choices
    )
}

impl School {
    pub fn open(folder: &Path) -> Outcome<School> {
        fs::create_dir_all(folder)?;
        let mut rng = Rng::with_seed(1);
        let mut model = Model::new(&mut rng);
        for (parameter, bytes) in model
            .parameters
            .iter_mut()
            .zip(read(folder.join("model.bin"))?.as_chunks().0)
        {
            *parameter = f32::from_le_bytes(*bytes);
        }
        model.sum_parts();
        let (mut tuning, saved) = (Tuning::BEST, String::from_utf8(read(folder.join("tuning.txt"))?)?);
        saved
            .lines()
            .try_for_each(|setting| crate::set_knob(&mut tuning, setting))?;
        let knobs = tuning.knobs().iter().map(|knob| *knob.1 as f32).collect();
        let (games, lessons, reader) = (Vec::new(), Vec::new(), Reader::default());
        let mut school = School {
            folder: folder.into(),
            games,
            lessons,
            model,
            knobs,
            reader,
            rng,
        };
        for line in String::from_utf8(read(folder.join("games.txt"))?)?.lines() {
            school.add(Game::parse(line)?);
        }
        school.rng.seed(school.games.len() as u64);
        Ok(school)
    }

    fn add(&mut self, game: Game) {
        self.lessons.extend(game.lessons(self.games.len()));
        self.games.push(game);
    }

    fn save(&self) -> Outcome {
        let parameters: Vec<u8> = self
            .model
            .parameters
            .iter()
            .flat_map(|parameter| parameter.to_le_bytes())
            .collect();
        fs::write(self.folder.join("model.bin"), parameters)?;
        fs::write(self.folder.join("weights.bin"), self.model.export())?;
        let mut tuning = Tuning::BEST;
        let settings = tuning
            .knobs()
            .into_iter()
            .zip(&self.knobs)
            .map(|(knob, value)| format!("{}={value:.0}\n", knob.0));
        Ok(fs::write(self.folder.join("tuning.txt"), settings.collect::<String>())?)
    }

    fn study(&mut self, lesson: Lesson, loss: &mut Loss, learn: bool) {
        self.model.study(
            self.reader
                .read(&self.games[lesson.game as usize], lesson, &mut self.rng),
            loss,
            learn,
        );
    }

    pub fn learn(&mut self, rounds: u32, nodes: u64) -> Outcome {
        let mut file = File::options()
            .create(true)
            .append(true)
            .open(self.folder.join("games.txt"))?;
        for _ in 0..rounds {
            let (old_games, old_lessons) = (self.games.len(), self.lessons.len());
            self.play_round(nodes);
            file.write_all(
                self.games[old_games..]
                    .iter()
                    .map(|game| format!("{game}\n"))
                    .collect::<String>()
                    .as_bytes(),
            )?;
            // The later games are the better ones.
            let (mut loss, known) = (Loss::default(), self.lessons.len());
            for _ in 0..(known - old_lessons) * REUSE / BATCH {
                for _ in 0..BATCH {
                    let index = self.rng.usize(old_lessons * 3 / 5..known);
                    self.study(self.lessons[index], &mut loss, true);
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
        let mut players = [player(&weights, nodes), player(&weights, nodes)];
        for _ in 0..PAIRS_PER_ROUND {
            let mut tuning = Tuning::BEST;
            let nudges: Vec<f32> = tuning
                .knobs()
                .iter()
                .map(|knob| if self.rng.bool() { knob.2 } else { -knob.2 } as f32)
                .collect();
            for (player, sign) in players.iter_mut().zip([1.0, -1.0]) {
                for (index, knob) in player.mind.tuning.knobs().into_iter().enumerate() {
                    *knob.1 = (self.knobs[index] + sign * nudges[index]).round() as i32;
                }
            }
            let (games, lead) = play::pair(&mut players, STRAYS, &mut self.rng);
            self.knobs
                .iter_mut()
                .zip(nudges)
                .for_each(|(knob, nudge)| *knob += TUNING_RATE * lead as f32 * nudge);
            games.into_iter().for_each(|game| self.add(game));
        }
    }

    pub fn fit(&mut self, games: usize, passes: usize, rate: f32) -> Outcome {
        let first = self.games.len().saturating_sub(games) as u32;
        let recent = self.lessons.iter().filter(|lesson| lesson.game >= first);
        let (exam, mut course): (Vec<Lesson>, Vec<Lesson>) = recent.partition(|lesson| lesson.game / 2 % HELD_OUT == 0);
        let batches = course.len() / BATCH;
        for pass in 0..passes {
            self.rng.shuffle(&mut course);
            let (mut taught, mut examined) = (Loss::default(), Loss::default());
            for (index, batch) in course.chunks_exact(BATCH).enumerate() {
                batch.iter().for_each(|&lesson| self.study(lesson, &mut taught, true));
                self.model
                    .step(rate * (1.0 - (pass * batches + index) as f32 / (passes * batches) as f32));
            }
            exam.iter().for_each(|&lesson| self.study(lesson, &mut examined, false));
            println!(
                "pass {}: {}; held out: {}",
                pass + 1,
                describe(taught),
                describe(examined)
            );
        }
        self.save()
    }
}
