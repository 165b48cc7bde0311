//! The store's folder, for work that waits for the disk and so runs on a job.
//!
//! Names are relative, with `/` between folders. What cannot be read is kept under another name, never overwritten.

use super::files::{self, FileError, MIB};
use super::job::Stop;
use crate::text::{ParseError, Text, numbered_lines};
use crate::tr;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// No stored file is read beyond this size.
const SIZE_LIMIT: u64 = 64 * MIB;
/// Each odd line costs one more parse of the whole file, so both their number and the file's size are limited.
const MAX_ODD_LINES: usize = 100;
const REPAIR_SIZE_LIMIT: usize = MIB as usize;
/// A temporary file older than this was left by a kill. A younger one may be another copy's write in progress.
const ABANDONED_AFTER_SECONDS: u64 = 3600;
/// The lock is not waited for without end, since the copy that has it may be suspended.
const LOCK_TRIES: u32 = 2000;
const LOCK_PAUSE: Duration = Duration::from_millis(2);

/// Turns a stored file's text into its value.
pub type Parse<T> = fn(&str) -> Result<T, ParseError>;

pub struct Folder {
    home: PathBuf,
    /// Taken before the first change, and keeps other running copies out until the folder is dropped.
    lock: Option<File>,
    /// One wait for the lock is enough, however many changes there are to make.
    has_waited_in_vain: bool,
    /// Says that nobody waits for the rest of a long read.
    pub stop: Stop,
    /// What the player should be told.
    pub notices: Vec<Text>,
}

impl Folder {
    pub fn new(home: PathBuf, stop: Stop) -> Folder {
        Folder {
            home,
            lock: None,
            has_waited_in_vain: false,
            stop,
            notices: Vec::new(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.join(name)
    }

    /// The files in a folder, in reverse order of their names.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.path(folder)).into_iter().flatten().flatten() {
            let Ok(name) = entry.file_name().into_string() else {
                continue;
            };
            if name.ends_with(".txt") || name.ends_with(".psq") {
                names.push(name);
            } else if name.ends_with(".tmp") && is_abandoned(&entry.path()) {
                let _ = fs::remove_file(entry.path());
            }
        }
        names.sort_unstable();
        names.reverse();
        names
    }

    /// `None` if the file is not there, or if nothing of it can be read.
    pub fn load<T>(&mut self, name: &str, parse: Parse<T>) -> Option<T> {
        let mut value = None;
        let _ = self.read(name, &mut |text| parse(text).map(|parsed| value = Some(parsed)));
        value
    }

    /// Rewrites a file from what is on the disk now, which another running copy may have changed.
    pub fn update<T>(
        &mut self,
        name: &str,
        parse: Parse<T>,
        change: impl FnOnce(Option<T>) -> String,
    ) -> Result<(), FileError> {
        self.lock()?;
        let mut value = None;
        self.read(name, &mut |text| parse(text).map(|parsed| value = Some(parsed)))?;
        self.write(name, &change(value))
    }

    pub fn write(&mut self, name: &str, text: &str) -> Result<(), FileError> {
        files::write_atomically(&self.prepare(name)?, text.as_bytes())
    }

    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), FileError> {
        let to = self.prepare(new)?;
        fs::rename(self.path(old), &to).map_err(|error| FileError::io(&to, error))
    }

    pub fn remove(&mut self, name: &str) -> Result<(), FileError> {
        let path = self.prepare(name)?;
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(FileError::io(&path, error)),
            _ => Ok(()),
        }
    }

    /// The path of a file that is about to change.
    fn prepare(&mut self, name: &str) -> Result<PathBuf, FileError> {
        self.lock()?;
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.home)).map_err(|error| FileError::io(&path, error))?;
        Ok(path)
    }

    fn lock(&mut self) -> Result<(), FileError> {
        if self.lock.is_some() {
            return Ok(());
        }
        let busy = || FileError::new(&self.home, tr!("another running Kostky is using it"));
        if self.has_waited_in_vain {
            return Err(busy());
        }
        let file = fs::create_dir_all(&self.home)
            .and_then(|()| File::create(self.path(".lock")))
            .map_err(|error| FileError::io(&self.home, error))?;
        for _ in 0..LOCK_TRIES {
            // Any other error means a file system that has no locks, which must not stop all saving.
            if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                self.lock = Some(file);
                return Ok(());
            }
            std::thread::sleep(LOCK_PAUSE);
        }
        self.has_waited_in_vain = true;
        Err(busy())
    }

    /// Gives `take` the file's text, without its odd lines if it has any.
    /// An error means that the file has something unread, of which no copy could be kept.
    fn read(&mut self, name: &str, take: Take) -> Result<(), FileError> {
        let path = self.path(name);
        if !path.exists() || files::load(&path, SIZE_LIMIT, &mut *take).is_ok() {
            return Ok(());
        }
        // Another copy may have repaired or moved the file before the lock was ours, so it is read again.
        let locked = self.lock();
        if !path.exists() {
            return Ok(());
        }
        let mut odd_lines = Vec::new();
        let (error, good_lines) = match files::read_text(&path, SIZE_LIMIT) {
            Ok(text) => match take(&text) {
                Ok(()) => return Ok(()),
                Err(error) => (
                    files::locate(&path, &text, error.clone()),
                    drop_odd_lines(&text, error, take, &mut odd_lines),
                ),
            },
            Err(error) => (error, None),
        };
        let aside = unused_aside_name(&path);
        let kept = locked.and_then(|()| keep_original(&path, &aside, good_lines.as_deref()));
        let original = if kept.is_ok() { &aside } else { &path }.display();
        let numbers = odd_lines.join(", ");
        self.notices.push(if good_lines.is_none() {
            tr!("A stored file could not be read ({}). It is kept as {}"; error.cause, original)
        } else if odd_lines.len() == 1 {
            tr!("Line {} of {} was left out: {}. The whole file is kept as {}"; numbers, name, error.cause, original)
        } else {
            tr!("Lines {} of {} were left out. The first: {}. The whole file is kept as {}";
                numbers, name, error.cause, original
            )
        });
        kept
    }
}

/// Parses a text and keeps the value. It is not generic, so that one copy of the repair serves every type.
type Take<'a> = &'a mut dyn FnMut(&str) -> Result<(), ParseError>;

/// Empties the lines that `take` refuses, one by one, until it accepts the rest. Their numbers go to `dropped`.
fn drop_odd_lines(text: &str, mut error: ParseError, take: Take, dropped: &mut Vec<String>) -> Option<String> {
    if text.len() > REPAIR_SIZE_LIMIT {
        return None;
    }
    let mut lines: Vec<&str> = numbered_lines(text).map(|(_, line)| line).collect();
    for _ in 0..MAX_ODD_LINES {
        let odd = (error.line.saturating_sub(1)..lines.len()).find(|&index| !lines[index].is_empty())?;
        lines[odd] = "";
        dropped.push((odd + 1).to_string());
        let rest = lines.join("\n") + "\n";
        match take(&rest) {
            Ok(()) => return Some(rest),
            Err(next) => error = next,
        }
    }
    None
}

/// Moves a file aside, and leaves its good lines in its place.
fn keep_original(path: &Path, aside: &Path, good_lines: Option<&str>) -> Result<(), FileError> {
    let Some(good_lines) = good_lines else {
        return fs::rename(path, aside).map_err(|error| FileError::io(path, error));
    };
    files::write_atomically(aside, &files::read(path, SIZE_LIMIT)?)?;
    files::write_atomically(path, good_lines.as_bytes()).inspect_err(|_| {
        // The original is still in its place, and each new try would add another copy.
        let _ = fs::remove_file(aside);
    })
}

fn unused_aside_name(path: &Path) -> PathBuf {
    let mut names = (1u32..).map(|number| path.with_extension(format!("set-aside-{number}")));
    names.find(|path| !path.exists()).unwrap_or_default()
}

fn is_abandoned(temporary: &Path) -> bool {
    let Ok(modified) = temporary.metadata().and_then(|metadata| metadata.modified()) else {
        return false;
    };
    modified
        .elapsed()
        .is_ok_and(|age| age.as_secs() > ABANDONED_AFTER_SECONDS)
}
