//! Gets one legal move in time out of any computer player, or says why not.

use super::brain_program::BrainProgram;
use super::timed_engine::{TimedEngine, millis_since};
use super::{Fault, pole_program};
use crate::five::game::{Game, Move};
use crate::os::files;
use crate::os::job::Stop;
use crate::play::player::Player;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// A computer player with what it keeps from move to move.
pub struct ComputerPlayer(Kind);

enum Kind {
    Cpu {
        level: u8,
        engine: Box<TimedEngine>,
    },
    Pole {
        program: PathBuf,
        grace_millis: u32,
    },
    Brain {
        program: PathBuf,
        running: Option<BrainProgram>,
    },
}

impl ComputerPlayer {
    /// Starts nothing yet. `None` for a human.
    pub fn new(player: &Player, pole_grace_millis: u32) -> Option<ComputerPlayer> {
        let kind = match player {
            Player::Human => return None,
            &Player::Cpu(level) => Kind::Cpu {
                level,
                engine: Box::default(),
            },
            Player::Program(path) => {
                // Programs run in other folders than ours.
                let program = files::absolute(path);
                if is_brain(&program) {
                    Kind::Brain { program, running: None }
                } else {
                    Kind::Pole {
                        program,
                        grace_millis: pole_grace_millis,
                    }
                }
            }
        };
        Some(ComputerPlayer(kind))
    }

    /// Blocks until the side to move in the unfinished `game` has chosen. After a `stop` the result means nothing.
    pub fn choose(&mut self, game: &Game, millis: u32, stop: &Stop) -> Result<Move, Fault> {
        let mut start = Instant::now();
        let cell = match &mut self.0 {
            Kind::Cpu { level, engine } => {
                let analysis = engine.think(game.board(), game.to_move(), *level, millis, stop);
                let cell = analysis.and_then(|analysis| analysis.line.first().copied());
                let cell = cell.unwrap_or(game.board().centre());
                game.legal(cell.x.into(), cell.y.into())?
            }
            Kind::Pole { program, grace_millis } => pole_program::choose(program, game, millis, *grace_millis, stop)?,
            Kind::Brain { program, running } => {
                // A brain at fault is not put back, so its next game starts it anew.
                let mut brain = BrainProgram::ready(running.take(), program, game, stop)?;
                // Starting the brain and pausing for it are not part of its time.
                brain.pause_after_move();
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
