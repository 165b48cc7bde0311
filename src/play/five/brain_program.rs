//! A running Gomocup brain, kept in step with a game by as few commands as
//! real brains agree on: `START`, `INFO`, `BEGIN`, `BOARD`, `TURN` and `END`,
//! and `RESTART` and `SWAP2BOARD` for those that take them.

use super::Fault;
use super::time_limits::{GRACE_MILLIS, Limits};
use crate::five::board::Cell;
use crate::five::game::Game;
use crate::five::gomocup::{self, Reply};
use crate::five::match_game::{Action, MatchGame, Phase};
use crate::os::job::Stop;
use crate::os::process::{Launch, LineKind, Process, Timeout};
use crate::os::transcript::Transcript;
use crate::text::Text;
use crate::tr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

/// For loading tables, which some brains do at `START` and some at their first move.
const SETUP_MILLIS: u32 = 5000;
const END_MILLIS: u32 = 500;
/// Room for a long `MESSAGE` in the log.
pub const LINE_LIMIT: usize = 4096;
/// Some brains drop a command that comes in the instant after their move.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(20);
/// The protocol's `time_left` for a game without a clock.
const UNLIMITED: u32 = i32::MAX as u32;

/// A brain through all its processes.
pub struct BrainPlayer {
    program: PathBuf,
    running: Option<Box<BrainProgram>>,
    /// The protocol's `SWAP2BOARD` lines are `x,y`, but Rapfi refuses them unless they name an owner as in `BOARD`.
    needs_owners: bool,
}

/// A brain's turn.
pub struct Answer {
    pub actions: Vec<Action>,
    pub millis: u32,
    /// How much of that it may have spent on setting itself up.
    pub setup_millis: u32,
}

impl BrainPlayer {
    pub fn new(program: PathBuf) -> BrainPlayer {
        BrainPlayer {
            program,
            running: None,
            needs_owners: false,
        }
    }

    pub fn choose(
        &mut self,
        game: &MatchGame,
        limits: &Limits,
        transcript: &Transcript,
        stop: &Stop,
    ) -> Result<Answer, Fault> {
        // A brain at fault is not put back, so it is started anew.
        let mut brain = BrainProgram::ready(self.running.take(), &self.program, game.game(), transcript, stop)?;
        let answer = brain.choose(game, limits, self.needs_owners, stop);
        let is_choice = matches!(game.phase(), Phase::FirstChoice | Phase::FinalChoice);
        if answer.is_ok() {
            self.running = Some(brain);
        } else if is_choice && brain.said_error && !self.needs_owners {
            drop(brain);
            self.needs_owners = true;
            return self.choose(game, limits, transcript, stop);
        }
        answer
    }
}

struct BrainProgram {
    process: Process,
    size: u8,
    /// The stones that the brain knows of, after its last answer; empty in a new game.
    known: Vec<Cell>,
    /// Whether that answer was to `SWAP2BOARD`, after which play goes on with `BOARD`.
    was_opening: bool,
    said_error: bool,
    moved_at: Option<Instant>,
}

fn classify(line: &str) -> LineKind {
    if gomocup::message(line).is_some() {
        LineKind::Remark
    } else if Reply::parse(line).is_some() {
        LineKind::Reply
    } else {
        LineKind::Other
    }
}

impl BrainProgram {
    /// A brain that is ready to move in `game`: the `running` one if it can be, else a new one.
    fn ready(
        running: Option<Box<Self>>,
        program: &Path,
        game: &Game,
        transcript: &Transcript,
        stop: &Stop,
    ) -> Result<Box<Self>, Fault> {
        let size = game.board().size();
        if let Some(mut brain) = running
            && brain.size == size
        {
            if brain.can_go_on(game) {
                return Ok(brain);
            }
            let restarted = brain.restart(stop);
            if restarted {
                return Ok(brain);
            }
        }
        let launch = Launch {
            program,
            scratch: None,
            line_limit: LINE_LIMIT,
            classify,
            transcript,
        };
        let prepare = |command: &mut Command| {
            command.current_dir(program.parent().unwrap_or(program));
        };
        let mut brain = Box::new(BrainProgram {
            process: Process::start(&launch, &prepare).map_err(Fault::Unusable)?,
            size,
            known: Vec::new(),
            was_opening: false,
            said_error: false,
            moved_at: None,
        });
        brain.send(format!("START {size}\n"));
        match brain.reply(SETUP_MILLIS, stop, &|reply| {
            matches!(reply, Reply::Ok | Reply::Error(_))
        })? {
            Reply::Error(cause) => Err(Fault::Unusable(tr!("refuses the {}x{} board: {}"; size, size, cause))),
            _ => Ok(brain),
        }
    }

    /// Whether `game` is the one that the brain knows, with only the opponent's turn added.
    fn can_go_on(&self, game: &Game) -> bool {
        let Some((earlier, added)) = game.moves().split_at_checked(self.known.len()) else {
            return false;
        };
        let is_same_game = !earlier.is_empty() && earlier.iter().map(|step| &step.cell).eq(&self.known);
        is_same_game && (self.was_opening || added.len() == 1)
    }

    fn restart(&mut self, stop: &Stop) -> bool {
        self.known.clear();
        self.was_opening = false;
        self.send("RESTART\n".into());
        self.reply(GRACE_MILLIS, stop, &|_| true) == Ok(Reply::Ok)
    }

    /// Waits for the first reply that is `wanted`.
    fn reply(&mut self, millis: u32, stop: &Stop, wanted: &dyn Fn(&Reply) -> bool) -> Result<Reply, Text> {
        self.process
            .reply(Timeout { millis, stop }, |line| Reply::parse(line).filter(wanted))
    }

    fn send(&mut self, commands: String) {
        if let Some(moved_at) = self.moved_at {
            thread::sleep(PAUSE_AFTER_MOVE.saturating_sub(moved_at.elapsed()));
        }
        self.process.send(commands);
    }

    fn choose(&mut self, game: &MatchGame, limits: &Limits, needs_owners: bool, stop: &Stop) -> Result<Answer, Fault> {
        self.send(self.request(game, limits, needs_owners));
        let is_opening = game.phase() != Phase::Play;
        let setup_millis = if self.moved_at.is_some() { 0 } else { SETUP_MILLIS };
        let allowed = limits.allowed_millis(game) + limits.grace_millis.max(setup_millis);
        // `UNKNOWN` may be the answer to an `INFO`, so it counts only if no better one follows.
        let said_unknown = std::cell::Cell::new(false);
        let is_answer = |reply: &Reply| {
            said_unknown.set(said_unknown.get() || *reply == Reply::Unknown);
            !matches!(reply, Reply::Ok | Reply::Unknown)
        };
        let mut reply = self.reply(allowed, stop, &is_answer);
        let mut millis = self.process.millis_waited();
        if let Ok(Reply::Suggest(x, y)) = reply {
            self.send(format!("PLAY {x},{y}\n"));
            reply = self.reply(allowed.saturating_sub(millis), stop, &is_answer);
            millis += self.process.millis_waited();
        }
        self.moved_at = Some(Instant::now());
        self.said_error = matches!(reply, Ok(Reply::Error(_)));
        let actions = match reply.and_then(|reply| reply.actions(game.game(), game.phase())) {
            Ok(actions) => actions,
            Err(_) if is_opening && said_unknown.get() => return Err(Fault::Unusable(tr!("does not know SWAP2BOARD"))),
            Err(cause) => return Err(Fault::Forfeit(cause)),
        };
        self.known = game.game().moves().iter().map(|step| step.cell).collect();
        self.known.extend(actions.iter().filter_map(|action| action.cell()));
        self.was_opening = is_opening;
        Ok(Answer {
            actions,
            millis,
            setup_millis,
        })
    }

    fn request(&self, game: &MatchGame, limits: &Limits, needs_owners: bool) -> String {
        let mut text = String::new();
        if self.known.is_empty() {
            let Limits {
                move_millis, memory, ..
            } = limits;
            let match_millis = game.clock().map_or(0, |clock| clock.millis);
            let rule = game.game().board().rule() as u8;
            text += &format!("INFO timeout_turn {move_millis}\nINFO timeout_match {match_millis}\n");
            text += &format!("INFO max_memory {memory}\nINFO rule {rule}\n");
        }
        let left = game.millis_left(game.to_act(), 0).unwrap_or(UNLIMITED);
        text += &format!("INFO time_left {left}\n");
        let is_opening = game.phase() != Phase::Play;
        match game.game().moves() {
            [] if !is_opening => text + "BEGIN\n",
            moves @ [.., last] if !is_opening && !self.was_opening && moves.len() == self.known.len() + 1 => {
                text + &format!("TURN {},{}\n", last.cell.x, last.cell.y)
            }
            moves => {
                text += if is_opening { "SWAP2BOARD\n" } else { "BOARD\n" };
                // In move order, for the brains that ignore the third field.
                for (index, step) in moves.iter().enumerate() {
                    let is_own = (moves.len() - index).is_multiple_of(2);
                    let owner = match (is_opening && !needs_owners, is_own) {
                        (true, _) => "",
                        (false, true) => ",1",
                        (false, false) => ",2",
                    };
                    text += &format!("{},{}{owner}\n", step.cell.x, step.cell.y);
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
