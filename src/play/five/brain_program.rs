//! A running Gomocup brain, kept in step with a game by as few commands as
//! real brains agree on: `START`, `INFO`, `BEGIN`, `BOARD`, `TURN` and `END`,
//! and `RESTART` for those that take it.

use super::Fault;
use super::process::{Patience, Process};
use super::referee::GRACE_MILLIS;
use crate::five::board::Cell;
use crate::five::game::Game;
use crate::five::gomocup::Reply;
use crate::os::job::Stop;
use crate::tr;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

/// For loading tables, which some brains do at `START` and some at their first move.
const SETUP_MILLIS: u32 = 5000;
const END_MILLIS: u32 = 500;
const MAX_MEMORY: u32 = 64 << 20;
/// Some brains drop a command that comes in the instant after their move.
const BREATHER: Duration = Duration::from_millis(20);

pub struct BrainProgram {
    process: Process,
    size: u8,
    /// The moves that the brain knows of, its own last; empty in a new game.
    known: Vec<Cell>,
    moved_at: Option<Instant>,
}

impl BrainProgram {
    /// A brain that is ready to move in `game`: the `running` one if it can be, else a new one.
    pub fn ready(running: Option<Self>, program: &Path, game: &Game, stop: &Stop) -> Result<Self, Fault> {
        let size = game.board().size();
        if let Some(mut brain) = running.filter(|brain| brain.size == size)
            && (brain.is_one_move_behind(game) || brain.restart(stop))
        {
            return Ok(brain);
        }
        let process = Process::start(program, None, &|command| {
            command.current_dir(program.parent().unwrap_or(program));
        })?;
        let mut brain = BrainProgram {
            process,
            size,
            known: Vec::new(),
            moved_at: None,
        };
        brain.send(format!("START {size}\n"));
        let patience = Patience {
            millis: SETUP_MILLIS,
            stop,
        };
        match brain
            .process
            .reply(patience, |reply| matches!(reply, Reply::Ok | Reply::Error(_)))?
        {
            Reply::Error(cause) => Err(Fault::Unusable(tr!("refuses the {}x{} board: {}"; size, size, cause))),
            _ => Ok(brain),
        }
    }

    fn is_one_move_behind(&self, game: &Game) -> bool {
        let earlier = game.moves().split_last().map_or(&[][..], |(_, earlier)| earlier);
        !earlier.is_empty() && earlier.iter().map(|step| &step.cell).eq(&self.known)
    }

    fn restart(&mut self, stop: &Stop) -> bool {
        self.known.clear();
        self.send("RESTART\n".into());
        self.process.reply(
            Patience {
                millis: GRACE_MILLIS,
                stop,
            },
            |_| true,
        ) == Ok(Reply::Ok)
    }

    fn send(&mut self, commands: String) {
        self.breathe();
        self.process.send(commands);
    }

    pub fn breathe(&self) {
        thread::sleep(
            self.moved_at
                .map_or(Duration::ZERO, |moved| BREATHER.saturating_sub(moved.elapsed())),
        );
    }

    pub fn choose(&mut self, game: &Game, millis: u32, stop: &Stop) -> Result<Cell, Fault> {
        self.send(self.request(game, millis));
        let millis = millis
            + if self.moved_at.is_none() {
                SETUP_MILLIS
            } else {
                GRACE_MILLIS
            };
        let is_answer = |reply: &Reply| !matches!(reply, Reply::Ok | Reply::Unknown);
        let mut reply = self.process.reply(Patience { millis, stop }, is_answer)?;
        if let Reply::Suggest(x, y) = reply {
            self.send(format!("PLAY {x},{y}\n"));
            reply = self.process.reply(
                Patience {
                    millis: GRACE_MILLIS,
                    stop,
                },
                is_answer,
            )?;
        }
        self.moved_at = Some(Instant::now());
        let cause = match reply {
            Reply::Move(x, y) => {
                let illegal = |cause| tr!("played {},{}: {}"; x, y, cause);
                let cell = game.legal(x, y).map_err(illegal)?;
                self.known = game.moves().iter().map(|step| step.cell).chain([cell]).collect();
                return Ok(cell);
            }
            Reply::Error(cause) => cause,
            _ => "SUGGEST".into(),
        };
        Err(tr!("gave no move: {}"; cause).into())
    }

    fn request(&self, game: &Game, millis: u32) -> String {
        let mut text = String::new();
        if self.known.is_empty() {
            let rule = game.board().rule() as u8;
            text = format!(
                "INFO timeout_turn {millis}\nINFO timeout_match 0\nINFO max_memory {MAX_MEMORY}\nINFO rule {rule}\n"
            );
        }
        // The protocol's word for no limit.
        text += "INFO time_left 2147483647\n";
        match game.moves() {
            [] => text + "BEGIN\n",
            moves @ [.., last] if moves.len() == self.known.len() + 1 => {
                text + &format!("TURN {},{}\n", last.cell.x, last.cell.y)
            }
            moves => {
                text += "BOARD\n";
                // In move order, for the brains that ignore the third field.
                for step in moves {
                    let owner = if game.board().get(step.cell) == Some(game.to_move()) {
                        1
                    } else {
                        2
                    };
                    text += &format!("{},{},{owner}\n", step.cell.x, step.cell.y);
                }
                text + "DONE\n"
            }
        }
    }
}

impl Drop for BrainProgram {
    /// Gives the brain a moment to save its data before it is killed.
    fn drop(&mut self) {
        self.send("END\n".into());
        let _ = self.process.finish(Patience {
            millis: END_MILLIS,
            stop: &Stop::default(),
        });
    }
}
