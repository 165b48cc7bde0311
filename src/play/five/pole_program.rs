//! A move by a `pole.dat` program: it is started for that one move, in a
//! private folder, and what it leaves in the file is checked.

use super::Fault;
use crate::five::board::{Cell, Rule, USUAL_SIZE};
use crate::five::game::Game;
use crate::five::pole;
use crate::os::files::{self, FileError, MIB};
use crate::os::job::Stop;
use crate::os::process::{Process, Timeout, describe_exit};
use crate::text::Text;
use crate::{join, tr};
use std::fs::{self, DirBuilder};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Tells a `pole.dat` program its time, for which its protocol has no place.
pub const MOVE_MILLIS_VARIABLE: &str = "KOSTKY_MOVE_MS";

pub(super) fn choose(program: &Path, game: &Game, millis: u32, grace_millis: u32, stop: &Stop) -> Result<Cell, Fault> {
    let (board, side) = (game.board(), game.to_move());
    if board.size() != USUAL_SIZE || board.rule() != Rule::FiveOrMore {
        return Err(Fault::Unusable(tr!(
            "a pole.dat program plays only five or more on 19x19"
        )));
    }
    let folder = Scratch::holding(&pole::write(board)).map_err(|error| Fault::Unusable(error.text()))?;
    let prepare = |command: &mut Command| {
        command
            .arg(side.number().to_string())
            .env(MOVE_MILLIS_VARIABLE, millis.to_string());
        command.current_dir(&folder.0).stdin(Stdio::null());
    };
    // The move comes in the file, so no line of output is a reply.
    let mut process = Process::start(program, Some(&folder.0), |_| false, &prepare).map_err(Fault::Unusable)?;
    let status = process.finish(Timeout {
        millis: millis + grace_millis,
        stop,
    })?;
    // Whatever it left running must not touch the file any more.
    drop(process);
    // Pisq ignores the exit code, and a C program with `void main` exits with any, so it only explains a missing move.
    match read_move(&folder, game) {
        Ok(cell) => Ok(cell),
        Err(cause) if status.success() => Err(Fault::Forfeit(cause)),
        Err(_) => Err(Fault::Forfeit(describe_exit(status))),
    }
}

fn read_move(folder: &Scratch, game: &Game) -> Result<Cell, Text> {
    let path = folder.0.join(pole::FILE_NAME);
    let bytes = files::read(&path, MIB).map_err(|error| join!("{}: {}"; pole::FILE_NAME, error.cause))?;
    let after = pole::parse(&bytes)?;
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
