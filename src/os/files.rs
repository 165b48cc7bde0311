//! Reading and writing whole files, with errors that a player can act on.

use crate::text::{self, ParseError, Text, numbered_lines};
use crate::{join, tr};
use std::borrow::Cow;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

pub const MIB: u64 = 1 << 20;
/// The size limit of every file that people write by hand.
pub const TEXT_LIMIT: u64 = 4 * MIB;
/// An error keeps this many letters of its line after the fault, since a line can be a whole file.
const SHOWN_PAST_ERROR: usize = 200;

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
    let metadata = fs::metadata(path).map_err(failed)?;
    require_plain_file(path, &metadata)?;
    let too_large = || FileError::new(path, tr!("the file is over the limit of {} MiB"; limit.div_ceil(MIB)));
    if metadata.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let file = File::open(path).map_err(failed)?;
    // The file may have grown since its size was asked.
    file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

pub fn require_plain_file(path: &Path, metadata: &Metadata) -> Result<(), FileError> {
    if metadata.is_file() {
        Ok(())
    } else if metadata.is_dir() {
        Err(FileError::new(path, tr!("this is a folder, not a file")))
    } else {
        Err(FileError::new(path, tr!("this is a device or a pipe, not a file")))
    }
}

/// Reads a text file and parses it.
pub fn load<T>(path: &Path, limit: u64, parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T, FileError> {
    let text = read_text(path, limit)?;
    parse(&text).map_err(|error| locate(path, &text, error))
}

pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    Ok(to_text(path, &read(path, limit)?)?.into_owned())
}

/// A file's bytes as text, unless they plainly are none.
pub fn to_text<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>, FileError> {
    // Only Kostky writes larger files, always as UTF-8. Replacing stray bytes would triple a binary's size.
    let is_large_binary = bytes.len() as u64 > TEXT_LIMIT && str::from_utf8(bytes).is_err();
    if bytes.contains(&0) || is_large_binary {
        return Err(FileError::new(
            path,
            tr!("this is UTF-16 or not text at all: save the file as UTF-8"),
        ));
    }
    Ok(text::decode(bytes))
}

/// Adds the file and the offending line to an error in its text.
pub fn locate(path: &Path, text: &str, ParseError { line, column, cause }: ParseError) -> FileError {
    let (_, offending_line) = numbered_lines(text).nth(line.saturating_sub(1)).unwrap_or_default();
    FileError {
        path: path.into(),
        cause,
        place: Some(Place {
            line,
            column,
            offending_line: offending_line.chars().take(column + SHOWN_PAST_ERROR).collect(),
        }),
    }
}

/// Replaces a file so that a kill at any moment leaves the old one or the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    static WRITES: AtomicU32 = AtomicU32::new(0);
    // The rename below would replace even a device or a read-only file.
    if let Ok(old) = fs::metadata(path) {
        require_plain_file(path, &old)?;
        if old.permissions().readonly() {
            return Err(FileError::io(path, ErrorKind::PermissionDenied.into()));
        }
    }
    // If the path is a link, the player means to change the file that it leads to.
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
            // FAT, SMB and FUSE folders refuse this, and have no permissions to keep.
            let _ = file.set_permissions(old.permissions());
        }
        file.sync_all()?;
        fs::rename(&temporary, &target)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&temporary);
        FileError::io(path, error)
    })
}
