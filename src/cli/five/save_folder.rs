//! The folder of numbered games that `--save` names. Any number of matches may add to it at once.

use crate::five::psq::{self, Record};
use crate::os::files::FileError;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

pub struct SaveFolder {
    folder: PathBuf,
    earlier_games: u64,
}

impl SaveFolder {
    pub fn open(folder: PathBuf) -> Result<SaveFolder, FileError> {
        fs::create_dir_all(&folder).map_err(|error| FileError::io(&folder, error))?;
        let mut save_folder = SaveFolder {
            folder,
            earlier_games: 0,
        };
        while save_folder.path(1).exists() {
            save_folder.earlier_games += 1;
        }
        Ok(save_folder)
    }

    fn path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("game-{:04}.psq", self.earlier_games + number))
    }

    /// Takes the first free name from the game's own number on. Only one match can create a file, so none is replaced.
    pub fn add(&self, mut number: u64, record: &Record) -> Result<(), FileError> {
        loop {
            let path = self.path(number);
            let written = match File::create_new(&path) {
                Ok(mut file) => file.write_all(psq::write(record).as_bytes()).inspect_err(|_| {
                    // A part of a game would open as a shorter game.
                    let _ = fs::remove_file(&path);
                }),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    number += 1;
                    continue;
                }
                Err(error) => Err(error),
            };
            return written.map_err(|error| FileError::io(&path, error));
        }
    }
}
