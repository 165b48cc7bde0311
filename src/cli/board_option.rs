//! `--board N`, which picks one board of a match's replay.

use super::args::{Args, Failure};
use crate::blocks::Replay;
use crate::blocks::terms::MAX_BOARDS;

pub struct BoardOption {
    /// From 1.
    number: usize,
}

impl BoardOption {
    pub fn take(args: &mut Args) -> Result<BoardOption, Failure> {
        let number = args.number("board", 1..=MAX_BOARDS as u64)?.unwrap_or(1) as usize;
        Ok(BoardOption { number })
    }

    /// Its place among the replay's boards.
    pub fn index_in(&self, replay: &Replay) -> Result<usize, Failure> {
        let boards = replay.boards.len();
        if self.number > boards {
            return Err(Failure::Usage(format!("--board: the replay has only {boards}")));
        }
        Ok(self.number - 1)
    }
}
