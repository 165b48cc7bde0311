//! The folder that holds a training run: `games.txt`, `weights.bin` and `tuning.txt`.

use crate::error::Fallible;
use crate::games::TrainingGame;
use crate::parameters;
use crate::player::set_parameter;
use kostky::five::engine::tuning::Tuning;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

const GAMES: &str = "games.txt";
const WEIGHTS: &str = "weights.bin";
const TUNING: &str = "tuning.txt";

pub struct Folder(PathBuf);

impl Folder {
    /// A new folder starts with random weights and the game's search numbers.
    pub fn open(path: &str) -> Fallible<Folder> {
        fs::create_dir_all(path)?;
        let folder = Folder(path.into());
        if !folder.0.join(WEIGHTS).exists() {
            folder.save_weights(&parameters::export(&parameters::random()))?;
        }
        if !folder.0.join(TUNING).exists() {
            folder.save_tuning(Tuning::BEST)?;
        }
        Ok(folder)
    }

    pub fn games(&self) -> Fallible<Vec<TrainingGame>> {
        let text = fs::read_to_string(self.0.join(GAMES))?;
        // A player may be in the middle of adding the last line.
        let whole_lines = text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
        whole_lines.map(TrainingGame::parse).collect()
    }

    pub fn add_games(&self, games: &[TrainingGame]) -> Fallible {
        let lines: String = games.iter().map(|game| format!("{game}\n")).collect();
        let mut file = File::options().create(true).append(true).open(self.0.join(GAMES))?;
        Ok(file.write_all(lines.as_bytes())?)
    }

    pub fn weights(&self) -> Fallible<Vec<u8>> {
        Ok(fs::read(self.0.join(WEIGHTS))?)
    }

    pub fn save_weights(&self, weights: &[u8]) -> Fallible {
        Ok(fs::write(self.0.join(WEIGHTS), weights)?)
    }

    pub fn tuning(&self) -> Fallible<Tuning> {
        let mut tuning = Tuning::BEST;
        for setting in fs::read_to_string(self.0.join(TUNING))?.lines() {
            set_parameter(&mut tuning, setting)?;
        }
        Ok(tuning)
    }

    pub fn save_tuning(&self, mut tuning: Tuning) -> Fallible {
        let mut settings = String::new();
        for parameter in tuning.parameters() {
            settings += &format!("{}={}\n", parameter.name, parameter.value);
        }
        Ok(fs::write(self.0.join(TUNING), settings)?)
    }
}
