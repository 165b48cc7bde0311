//! The files that `--record` and `--trace` write. A slip of the hand must cost neither another file nor a long run.

use crate::blocks::Replay;
use crate::five::psq;
use crate::os::files::{self, FileError};
use crate::record::Reader;
use crate::text::{self, Text};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// Enough of a file to tell its kind.
const HEAD_BYTES: u64 = 256;

/// Call it before the run.
pub fn check_replay(path: &Path) -> Result<(), FileError> {
    check(path, "a replay", is_replay)?;
    check_folder(path)
}

/// For a guest, who cannot know before the run which game it will play.
pub fn check_recording(path: &Path) -> Result<(), FileError> {
    check(path, "a replay or a .psq game", |head| {
        is_replay(head) || psq::has_header(head)
    })?;
    check_folder(path)
}

/// Overwrites only a file of the same game. That is checked again, as another file may have taken the name during the run.
pub fn save_recording(path: &Path, text: &str) -> Result<(), FileError> {
    if is_replay(text) {
        check_replay(path)?;
    } else {
        check(path, "a .psq game", psq::has_header)?;
    }
    files::write_atomically(path, text.as_bytes())
}

fn is_replay(head: &str) -> bool {
    Reader::new(head, "replay").is_ok()
}

/// A game is written beside the old one and then renamed, so the folder has to allow that.
fn check_folder(path: &Path) -> Result<(), FileError> {
    match fs::canonicalize(path) {
        Ok(old) => try_creating(&old.with_file_name(format!(".kostky-{}.tmp", std::process::id())))
            .map_err(|error| FileError::io(path, error)),
        Err(_) => Ok(()),
    }
}

pub fn save_replay(path: &Path, replay: &Replay) -> Result<(), FileError> {
    save_recording(path, &replay.to_text())
}

/// Call it before the run. A trace may also go to a pipe or a terminal.
pub fn check_trace(path: &Path) -> Result<(), FileError> {
    if fs::metadata(path).is_ok_and(|old| !old.is_file() && !old.is_dir()) {
        return Ok(());
    }
    check(path, "a trace", |head| {
        // A piece's letter and its four cells, as in `O 0,0 1,0 0,1 1,1`.
        let line = head.lines().next().unwrap_or_default();
        line.replace(|letter: char| letter.is_ascii_digit(), "").get(1..) == Some(" , , , ,")
    })
}

fn check(path: &Path, kind: &str, is_of_kind: fn(&str) -> bool) -> Result<(), FileError> {
    let failed = |error| FileError::io(path, error);
    let Ok(old) = fs::metadata(path) else {
        // A link to a file that is not there yet takes the name, but holds nothing to lose.
        return if path.is_symlink() {
            Ok(())
        } else {
            try_creating(path).map_err(failed)
        };
    };
    files::require_plain_file(path, &old)?;
    let mut head = Vec::new();
    let file = File::open(path).map_err(failed)?;
    file.take(HEAD_BYTES).read_to_end(&mut head).map_err(failed)?;
    if !head.is_empty() && !is_of_kind(&text::decode(&head)) {
        let cause = format_args!("this file is not {kind}, so it is not overwritten: choose another name");
        return Err(FileError::new(path, Text::plain(cause)));
    }
    if old.permissions().readonly() {
        return Err(failed(ErrorKind::PermissionDenied.into()));
    }
    Ok(())
}

fn try_creating(path: &Path) -> io::Result<()> {
    File::create_new(path)?;
    fs::remove_file(path)
}
