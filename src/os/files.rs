//! Reading and writing whole files, with errors that a player can act on.

use crate::text::{ParseError, Text, numbered_lines};
use crate::{join, tr};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

pub const MIB: u64 = 1 << 20;
/// The size limit of every file that people write by hand.
pub const TEXT_LIMIT: u64 = 4 * MIB;

#[derive(Clone, Debug, PartialEq)]
pub struct FileError {
    pub path: PathBuf,
    pub cause: Text,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    pub offending_line: String,
}

impl FileError {
    pub fn new(path: &Path, cause: Text) -> FileError {
        FileError {
            path: path.into(),
            cause,
            place: None,
        }
    }

    pub fn io(path: &Path, error: io::Error) -> FileError {
        let cause = match error.kind() {
            ErrorKind::NotFound => {
                tr!("no such file or folder")
            }
            ErrorKind::PermissionDenied => tr!("permission denied"),
            ErrorKind::StorageFull => tr!("the disk is full"),
            ErrorKind::ReadOnlyFilesystem => {
                tr!("the disk is read-only")
            }
            _ => Text::plain(error),
        };
        FileError::new(path, cause)
    }

    /// `file:line:column: cause`, or `file: cause`.
    pub fn text(&self) -> Text {
        match &self.place {
            Some(place) => join!("{}:{}:{}: {}"; self.path.display(), place.line, place.column, self.cause),
            None => join!("{}: {}"; self.path.display(), self.cause),
        }
    }
}

/// A path that still leads to its file from another working folder.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// Reads a plain file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let failed = |error| FileError::io(path, error);
    // Asked before opening, because opening a pipe would block.
    let about = fs::metadata(path).map_err(failed)?;
    let mut bytes = Vec::new();
    if about.is_file() && about.len() <= limit {
        bytes.reserve_exact(about.len() as usize);
        File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(failed)?;
    }
    let cause = if about.is_dir() {
        tr!("this is a folder, not a file")
    } else if !about.is_file() {
        tr!("this is a device or a pipe, not a file")
    } else if about.len().max(bytes.len() as u64) > limit {
        tr!("the file is over the limit of {} MiB"; limit.div_ceil(MIB))
    } else {
        return Ok(bytes);
    };
    Err(FileError::new(path, cause))
}

/// Reads a text file and parses it.
pub fn load<T>(path: &Path, limit: u64, parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T, FileError> {
    let text = read_text(path, limit)?;
    parse(&text).map_err(|error| locate(path, &text, error))
}

pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    Ok(String::from_utf8_lossy(&read(path, limit)?).into_owned())
}

/// Adds the file and the offending line to an error in its text.
pub fn locate(path: &Path, text: &str, ParseError { line, column, cause }: ParseError) -> FileError {
    let offending_line = numbered_lines(text)
        .nth(line.saturating_sub(1))
        .unwrap_or_default()
        .1
        .into();
    FileError {
        path: path.into(),
        cause,
        place: Some(Place {
            line,
            column,
            offending_line,
        }),
    }
}

/// Replaces a file so that a kill at any moment leaves the old one or the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    static WRITES: AtomicU32 = AtomicU32::new(0);
    // A rename would go straight through a device or a read-only file.
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => _ = read(path, 0)?,
        Ok(old) if old.permissions().readonly() => Err(FileError::io(path, ErrorKind::PermissionDenied.into()))?,
        _ => {}
    }
    // Through a link, it is the target that the player means to change.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let name = format!(
        ".kostky-{}-{}.tmp",
        std::process::id(),
        WRITES.fetch_add(1, Ordering::Relaxed)
    );
    let temporary = target.with_file_name(name);
    let write = || {
        let mut file = File::create(&temporary)?;
        file.write_all(bytes)?;
        if let Ok(old) = fs::metadata(&target) {
            file.set_permissions(old.permissions())?;
        }
        file.sync_all()?;
        fs::rename(&temporary, &target)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&temporary);
        FileError::io(path, error)
    })
}
