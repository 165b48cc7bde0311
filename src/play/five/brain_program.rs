//! A running Gomocup brain, kept in step with a game by as few commands as
//! real brains agree on: `START`, `INFO`, `BEGIN`, `BOARD`, `TURN` and `END`,
//! and `RESTART` for those that take it.

use super::Fault;
use super::time_limits::GRACE_MILLIS;
use crate::five::board::Cell;
use crate::five::game::Game;
use crate::five::gomocup::Reply;
use crate::os::job::Stop;
use crate::os::process::{Process, Timeout};
use crate::text::Text;
use crate::tr;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

/// For loading tables, which some brains do at `START` and some at their first move.
const SETUP_MILLIS: u32 = 5000;
const END_MILLIS: u32 = 500;
const MAX_MEMORY: u32 = 64 << 20;
/// Some brains drop a command that comes in the instant after their move.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(20);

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
        if let Some(mut brain) = running
            && brain.size == size
        {
            if brain.is_one_move_behind(game) {
                return Ok(brain);
            }
            let restarted = brain.restart(stop);
            if restarted {
                return Ok(brain);
            }
        }
        let prepare = |command: &mut Command| {
            command.current_dir(program.parent().unwrap_or(program));
        };
        let is_reply = |line: &str| Reply::parse(line).is_some();
        let process = Process::start(program, None, is_reply, &prepare).map_err(Fault::Unusable)?;
        let mut brain = BrainProgram {
            process,
            size,
            known: Vec::new(),
            moved_at: None,
        };
        brain.send(format!("START {size}\n"));
        match brain.reply(SETUP_MILLIS, stop, |reply| matches!(reply, Reply::Ok | Reply::Error(_)))? {
            Reply::Error(cause) => Err(Fault::Unusable(tr!("refuses the {}x{} board: {}"; size, size, cause))),
            _ => Ok(brain),
        }
    }

    fn is_one_move_behind(&self, game: &Game) -> bool {
        let [earlier @ .., _] = game.moves() else {
            return false;
        };
        !earlier.is_empty() && earlier.iter().map(|step| &step.cell).eq(&self.known)
    }

    fn restart(&mut self, stop: &Stop) -> bool {
        self.known.clear();
        self.send("RESTART\n".into());
        self.reply(GRACE_MILLIS, stop, |_| true) == Ok(Reply::Ok)
    }

    /// Waits for the first reply that is `wanted`.
    fn reply(&mut self, millis: u32, stop: &Stop, wanted: fn(&Reply) -> bool) -> Result<Reply, Text> {
        self.process
            .reply(Timeout { millis, stop }, |line| Reply::parse(line).filter(wanted))
    }

    fn send(&mut self, commands: String) {
        self.pause_after_move();
        self.process.send(commands);
    }

    pub fn pause_after_move(&self) {
        if let Some(moved_at) = self.moved_at {
            thread::sleep(PAUSE_AFTER_MOVE.saturating_sub(moved_at.elapsed()));
        }
    }

    pub fn choose(&mut self, game: &Game, millis: u32, stop: &Stop) -> Result<Cell, Fault> {
        self.send(self.request(game, millis));
        let is_first_move = self.moved_at.is_none();
        let extra_millis = if is_first_move { SETUP_MILLIS } else { GRACE_MILLIS };
        let is_answer = |reply: &Reply| !matches!(reply, Reply::Ok | Reply::Unknown);
        let mut reply = self.reply(millis + extra_millis, stop, is_answer)?;
        if let Reply::Suggest(x, y) = reply {
            self.send(format!("PLAY {x},{y}\n"));
            reply = self.reply(GRACE_MILLIS, stop, is_answer)?;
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
        let _ = self.process.finish(Timeout {
            millis: END_MILLIS,
            stop: &Stop::default(),
        });
    }
}
