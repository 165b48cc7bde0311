//! A move by a `pole.dat` program: it is started for that one move, in a
//! private folder, and what it leaves in the file is checked.

use super::Fault;
use super::process::{Patience, Process, untimely_end};
use super::referee::MOVE_MILLIS_VARIABLE;
use crate::five::board::{Cell, Rule, USUAL_SIZE};
use crate::five::game::Game;
use crate::five::pole;
use crate::os::files::{self, FileError, MIB};
use crate::os::job::Stop;
use crate::text::Text;
use crate::{join, tr};
use std::fs::{self, DirBuilder};
use std::path::{Path, PathBuf};
use std::process::Stdio;

pub fn choose(program: &Path, game: &Game, millis: u32, grace_millis: u32, stop: &Stop) -> Result<Cell, Fault> {
    let (board, side) = (game.board(), game.to_move());
    if (board.size(), board.rule()) != (USUAL_SIZE, Rule::FiveOrMore) {
        return Err(Fault::Unusable(tr!(
            "a pole.dat program plays only five or more on 19x19"
        )));
    }
    let folder = Scratch::holding(&pole::write(board)).map_err(|error| Fault::Unusable(error.text()))?;
    let mut process = Process::start(program, Some(&folder.0), &|command| {
        command
            .arg(side.number().to_string())
            .env(MOVE_MILLIS_VARIABLE, millis.to_string());
        command.current_dir(&folder.0).stdin(Stdio::null());
    })?;
    let status = process.finish(Patience {
        millis: millis + grace_millis,
        stop,
    })?;
    // Whatever it left running must not touch the file any more.
    drop(process);
    // Pisq ignores the exit code, and a `void main` leaves any, so it only explains a missing move.
    Ok(read_move(&folder, game).map_err(|cause| if status.success() { cause } else { untimely_end(status) })?)
}

fn read_move(folder: &Scratch, game: &Game) -> Result<Cell, Text> {
    let bytes = files::read(&folder.0.join(pole::FILE_NAME), MIB);
    let after = pole::parse(&bytes.map_err(|error| join!("{}: {}"; pole::FILE_NAME, error.cause))?)?;
    pole::added_stone(game.board(), &after, game.to_move())
}

/// A temporary folder that only its owner may enter.
struct Scratch(PathBuf);

impl Scratch {
    fn holding(pole: &[u8]) -> Result<Scratch, FileError> {
        let path = std::env::temp_dir().join(format!("kostky-{}-{}", std::process::id(), fastrand::u64(..)));
        let failed = |error| FileError::io(&path, error);
        let builder = &mut DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        builder.create(&path).map_err(failed)?;
        let folder = Scratch(path.clone());
        fs::write(path.join(pole::FILE_NAME), pole).map_err(failed)?;
        Ok(folder)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
