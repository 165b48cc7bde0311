//! Gets one legal move in time out of any computer player, or says why not.

use super::brain_program::BrainProgram;
use super::timed_engine::{Thinker, millis_since};
use super::{Fault, pole_program};
use crate::five::game::{Game, Move};
use crate::os::files;
use crate::os::job::Stop;
use crate::play::player::Player;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// A program forfeits when it is this much over its time, which is enough for a busy system's delays.
pub const GRACE_MILLIS: u32 = 1000;
pub const MAX_MOVE_MILLIS: u32 = 3_600_000;
/// Tells a `pole.dat` program its time, for which its protocol has no place.
pub const MOVE_MILLIS_VARIABLE: &str = "KOSTKY_MOVE_MS";

/// A computer player with what it keeps from move to move.
pub struct Contestant(Kind);

enum Kind {
    Cpu(u8, Box<Thinker>),
    /// With the milliseconds by which it may overrun its time.
    Pole(PathBuf, u32),
    Brain(PathBuf, Option<BrainProgram>),
}

impl Contestant {
    /// Starts nothing yet. `None` for a human.
    pub fn new(player: &Player, pole_grace_millis: u32) -> Option<Contestant> {
        Some(Contestant(match player {
            Player::Human => return None,
            &Player::Cpu(level) => Kind::Cpu(level, Box::default()),
            Player::Program(path) => {
                // Programs run in other folders than ours.
                let path = files::absolute(path);
                if is_brain(&path) {
                    Kind::Brain(path, None)
                } else {
                    Kind::Pole(path, pole_grace_millis)
                }
            }
        }))
    }

    /// Blocks until the side to move in the unfinished `game` has chosen. After a `stop` the result means nothing.
    pub fn choose(&mut self, game: &Game, millis: u32, stop: &Stop) -> Result<Move, Fault> {
        let mut start = Instant::now();
        let cell = match &mut self.0 {
            Kind::Cpu(level, thinker) => {
                let analysis = thinker.think(game.board(), game.to_move(), *level, millis, stop);
                let cell = analysis.and_then(|analysis| analysis.line.first().copied());
                let cell = cell.unwrap_or(game.board().centre());
                game.legal(cell.x.into(), cell.y.into())?
            }
            Kind::Pole(program, grace) => pole_program::choose(program, game, millis, *grace, stop)?,
            Kind::Brain(program, running) => {
                // A brain at fault is not put back, so its next game starts it anew.
                let mut brain = BrainProgram::ready(running.take(), program, game, stop)?;
                brain.breathe();
                start = Instant::now();
                let cell = brain.choose(game, millis, stop)?;
                *running = Some(brain);
                cell
            }
        };
        Ok(Move {
            cell,
            millis: millis_since(start),
        })
    }
}

pub fn is_brain(program: &Path) -> bool {
    program
        .file_name()
        .is_some_and(|name| name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-"))
}
