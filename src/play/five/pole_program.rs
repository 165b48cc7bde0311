//! A move by a `pole.dat` program: it is started for that one move, in a
//! private folder that has the files beside it too, and what it leaves in `pole.dat` is checked.

use super::time_limits::{GRACE_MILLIS, Limits};
use super::{Fault, brain_program};
use crate::blocks::bot::tbp;
use crate::five::board::{Board, Cell, Rule, USUAL_SIZE};
use crate::five::game::Game;
use crate::five::gomocup::Reply;
use crate::five::match_game::{MatchGame, Phase};
use crate::five::notation;
use crate::five::pole;
use crate::os::files::{self, FileError, MIB};
use crate::os::job::Stop;
use crate::os::process::{Launch, LineKind, Process, Timeout, describe_exit};
use crate::os::transcript::Transcript;
use crate::text::Text;
use crate::{join, tr};
use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Tells a `pole.dat` program its time, for which its protocol has no place.
pub const MOVE_MILLIS_VARIABLE: &str = "KOSTKY_MOVE_MS";

/// The files beside a program are copied for every move, so only up to these sizes: for each, and for all.
const LARGEST_COPY: u64 = MIB;
const ALL_COPIES: u64 = 16 * MIB;

/// The program's move, and the milliseconds that it took.
pub(super) fn choose(
    program: &Path,
    match_game: &MatchGame,
    limits: &Limits,
    transcript: &Transcript,
    stop: &Stop,
) -> Result<(Cell, u32), Fault> {
    let game = match_game.game();
    let (board, side) = (game.board(), game.to_move());
    if board.size() != USUAL_SIZE || board.rule() != Rule::FiveOrMore {
        return Err(Fault::Unusable(tr!(
            "a pole.dat program plays only five or more on 19x19"
        )));
    }
    if match_game.phase() != Phase::Play {
        return Err(Fault::Unusable(tr!("a pole.dat program cannot play swap2")));
    }
    let folder = Scratch::holding(board, program).map_err(|error| Fault::Unusable(error.text()))?;
    let prepare = |command: &mut Command| {
        command
            .arg(side.number().to_string())
            .env(MOVE_MILLIS_VARIABLE, limits.planned_millis(match_game).to_string());
        command.current_dir(&folder.0).stdin(Stdio::null());
    };
    transcript.log(
        '>',
        &format!("player {} after {}", side.number(), notation::write(game)),
    );
    // The move comes in the file, so no line of output is a reply.
    let launch = folder.launch(program, |_| LineKind::Other, transcript);
    let mut process = Process::start(&launch, &prepare).map_err(Fault::Unusable)?;
    let status = process.finish(Timeout {
        millis: limits.allowed_millis(match_game) + limits.pole_grace_millis,
        stop,
    })?;
    let millis = process.millis_waited();
    // Whatever it left running must not touch the file any more.
    drop(process);
    // Pisq ignores the exit code, and a C program with `void main` exits with any, so it only explains a missing move.
    match read_move(&folder, game) {
        Ok(cell) => {
            transcript.log('<', &notation::cell_name(cell, board));
            Ok((cell, millis))
        }
        Err(cause) if status.success() => Err(Fault::Forfeit(cause)),
        Err(_) => Err(Fault::Forfeit(describe_exit(status))),
    }
}

/// What a program may speak that was taken for a `pole.dat` one.
enum Protocol {
    Gomocup,
    Tbp,
}

impl Protocol {
    /// By a brain's answer to `START`, or by a bot's greeting.
    fn of(line: &str) -> Option<Protocol> {
        if Reply::parse(line) == Some(Reply::Ok) {
            Some(Protocol::Gomocup)
        } else {
            matches!(tbp::Reply::parse(line), Some(tbp::Reply::Info)).then_some(Protocol::Tbp)
        }
    }
}

/// Adds the likely cause to the fault of a program that turns out to speak another protocol.
pub(super) fn hint_at_protocol(fault: Fault, program: &Path, stop: &Stop) -> Fault {
    let Some(protocol) = probe(program, stop) else {
        return fault;
    };
    let hinted = |cause: Text| match protocol {
        Protocol::Gomocup => tr!("{}. It answers like a Gomocup brain, whose name must start with pbrain-"; cause),
        Protocol::Tbp => tr!("{}. It speaks TBP, which is for falling blocks: add --game blocks to a match"; cause),
    };
    match fault {
        Fault::Forfeit(cause) => Fault::Forfeit(hinted(cause)),
        Fault::Unusable(cause) => Fault::Unusable(hinted(cause)),
    }
}

fn probe(program: &Path, stop: &Stop) -> Option<Protocol> {
    let folder = Scratch::holding(&Board::new(USUAL_SIZE, Rule::FiveOrMore), program).ok()?;
    // It is started as for a move, since without an argument it might do anything.
    let prepare = |command: &mut Command| {
        command.arg("1").env(MOVE_MILLIS_VARIABLE, "0").current_dir(&folder.0);
    };
    let transcript = Transcript::default();
    let classify = |line: &str| Protocol::of(line).map_or(LineKind::Other, |_| LineKind::Reply);
    let mut process = Process::start(&folder.launch(program, classify, &transcript), &prepare).ok()?;
    process.send(format!("START {USUAL_SIZE}\n"));
    let timeout = Timeout {
        millis: GRACE_MILLIS,
        stop,
    };
    process.reply(timeout, Protocol::of).ok()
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
    fn holding(board: &Board, program: &Path) -> Result<Scratch, FileError> {
        let path = std::env::temp_dir().join(format!("kostky-{}-{}", std::process::id(), fastrand::u64(..)));
        let failed = |error| FileError::io(&path, error);
        let builder = &mut DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        builder.create(&path).map_err(failed)?;
        let folder = Scratch(path.clone());
        fs::write(path.join(pole::FILE_NAME), pole::write(board)).map_err(failed)?;
        folder.add_neighbours(program);
        Ok(folder)
    }

    /// Small files are copies, since a program may use one's name for its scratch work. The rest are links.
    fn add_neighbours(&self, program: &Path) {
        let mut room = ALL_COPIES;
        let neighbours = fs::read_dir(program.parent().unwrap_or(program));
        for neighbour in neighbours.into_iter().flatten().flatten() {
            let (original, inside) = (neighbour.path(), self.0.join(neighbour.file_name()));
            // Our `pole.dat` stays.
            if inside.exists() {
                continue;
            }
            // What cannot be read is left out: the program may well not need it.
            let _ = match fs::metadata(&original) {
                Ok(file) if file.is_file() && file.len() <= LARGEST_COPY.min(room) => {
                    room -= file.len();
                    copy(&original, &inside, file.permissions())
                }
                #[cfg(unix)]
                _ => std::os::unix::fs::symlink(original, inside),
                // Windows lets few users make symbolic links.
                #[cfg(not(unix))]
                _ => fs::hard_link(original, inside),
            };
        }
    }

    fn launch<'a>(
        &'a self,
        program: &'a Path,
        classify: fn(&str) -> LineKind,
        transcript: &'a Transcript,
    ) -> Launch<'a> {
        Launch {
            program,
            scratch: Some(&self.0),
            line_limit: brain_program::LINE_LIMIT,
            classify,
            transcript,
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// `fs::copy` would add kilobytes to the executable, for a speed that small files do not need.
fn copy(from: &Path, to: &Path, permissions: Permissions) -> io::Result<()> {
    fs::write(to, fs::read(from)?)?;
    fs::set_permissions(to, permissions)
}
