//! The folder that keeps the player's settings, scores and games.
//!
//! Writes are atomic and happen in order on a background thread, because a
//! sync can take longer than a frame. A file that cannot be read is renamed,
//! never overwritten.

use super::files::{self, FileError, MIB};
use super::job::Job;
use crate::text::{ParseError, Text};
use crate::tr;
use etcetera::BaseStrategy;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// No stored file is read beyond this size.
const SIZE_LIMIT: u64 = 64 * MIB;
/// A temporary file older than this was left by a kill. A younger one may be another copy's write in progress.
const ABANDONED_AFTER_SECONDS: u64 = 3600;

/// Turns a stored file's text into its value.
pub type Parse<T> = fn(&str) -> Result<T, ParseError>;

type Task = Box<dyn FnOnce(&mut Folder) + Send>;

/// Names are relative, with `/` between folders.
pub struct Store {
    folder: Folder,
    queue: Vec<Task>,
    writing: Option<Job<Vec<Problem>>>,
    write_failure_reported: bool,
}

/// `$KOSTKY_HOME`, else a `kostky-data` folder beside the executable, else the system's usual place.
pub fn default_home() -> PathBuf {
    if let Some(home) = std::env::var_os("KOSTKY_HOME")
        && !home.is_empty()
    {
        return home.into();
    }
    let portable = std::env::current_exe()
        .unwrap_or_default()
        .with_file_name("kostky-data");
    if portable.is_dir() {
        return portable;
    }
    match etcetera::base_strategy::choose_native_strategy() {
        Ok(system) => system.data_dir().join("kostky"),
        Err(_) => portable,
    }
}

pub fn now_millis() -> u64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .map_or(0, |time| time.as_millis() as u64)
}

/// `MILLISECONDS-RANDOM`: the start of a file's name that sorts by age and that no other running copy takes.
pub fn stamp() -> String {
    format!("{:013}-{:08x}", now_millis(), fastrand::u32(..))
}

fn is_abandoned(temporary: &Path) -> bool {
    let Ok(modified) = temporary.metadata().and_then(|metadata| metadata.modified()) else {
        return false;
    };
    modified
        .elapsed()
        .is_ok_and(|age| age.as_secs() > ABANDONED_AFTER_SECONDS)
}

impl Store {
    pub fn new(home: PathBuf) -> Store {
        Store {
            folder: Folder::new(home),
            queue: Vec::new(),
            writing: None,
            write_failure_reported: false,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.home.join(name)
    }

    /// `None` if the file is not there, or had to be set aside.
    pub fn load<T>(&mut self, name: &str, parse: Parse<T>) -> Option<T> {
        self.flush();
        self.folder.load(name, parse)
    }

    /// The files in a folder, in reverse order of their names.
    pub fn list(&mut self, folder: &str) -> Vec<String> {
        self.flush();
        let Ok(entries) = fs::read_dir(self.path(folder)) else {
            return Vec::new();
        };
        let mut names = Vec::new();
        for entry in entries.flatten() {
            let Ok(name) = entry.file_name().into_string() else {
                continue;
            };
            if name.ends_with(".txt") {
                names.push(name);
            } else if name.ends_with(".tmp") && is_abandoned(&entry.path()) {
                let _ = fs::remove_file(entry.path());
            }
        }
        names.sort_unstable();
        names.reverse();
        names
    }

    pub fn save(&mut self, name: &str, text: String) {
        let name = name.to_owned();
        self.later(move |folder| folder.save(&name, &text));
    }

    pub fn remove(&mut self, name: &str) {
        let name = name.to_owned();
        self.later(move |folder| folder.remove(&name));
    }

    /// Rewrites a file from what is on the disk by then, which another running copy may have changed.
    pub fn update<T: 'static>(
        &mut self,
        name: &'static str,
        parse: Parse<T>,
        change: impl FnOnce(Option<T>) -> String + Send + 'static,
    ) {
        self.later(move |folder| {
            let _lock = folder.lock();
            let text = change(folder.load(name, parse));
            folder.save(name, &text);
        });
    }

    /// Queues work on the folder.
    pub fn later(&mut self, task: impl FnOnce(&mut Folder) + Send + 'static) {
        self.queue.push(Box::new(task));
        self.advance();
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Moves the queue on, and gives the next thing that the player should be told.
    pub fn poll(&mut self) -> Option<Text> {
        self.advance();
        while let Some(problem) = self.folder.problems.pop() {
            match problem {
                Problem::SetAside(notice) => return Some(notice),
                Problem::Unwritable(_) if self.write_failure_reported => {}
                Problem::Unwritable(error) => {
                    self.write_failure_reported = true;
                    return Some(tr!("Nothing can be saved, but you can play on: {}";
                        error.text()
                    ));
                }
            }
        }
        None
    }

    /// Waits until everything queued is on the disk.
    pub fn flush(&mut self) {
        while let Some(mut job) = self.writing.take() {
            self.folder.problems.extend(job.wait().unwrap_or_default());
            self.advance();
        }
    }

    fn advance(&mut self) {
        if let Some(problems) = self.writing.as_mut().and_then(Job::poll) {
            self.folder.problems.extend(problems);
            self.writing = None;
        }
        if self.writing.is_none() && !self.queue.is_empty() {
            let tasks = std::mem::take(&mut self.queue);
            let mut folder = Folder::new(self.folder.home.clone());
            self.writing = Some(Job::spawn(move |_| {
                for task in tasks {
                    task(&mut folder);
                }
                folder.problems
            }));
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}

enum Problem {
    SetAside(Text),
    Unwritable(FileError),
}

/// The store's folder, for work that blocks.
pub struct Folder {
    home: PathBuf,
    problems: Vec<Problem>,
}

impl Folder {
    fn new(home: PathBuf) -> Folder {
        Folder {
            home,
            problems: Vec::new(),
        }
    }

    pub fn load<T>(&mut self, name: &str, parse: Parse<T>) -> Option<T> {
        let path = self.home.join(name);
        if !path.exists() {
            return None;
        }
        match files::load(&path, SIZE_LIMIT, parse) {
            Ok(value) => Some(value),
            Err(error) => {
                self.set_aside(error);
                None
            }
        }
    }

    pub fn save(&mut self, name: &str, text: &str) {
        self.write(name, text);
    }

    /// Whether the file was written.
    fn write(&mut self, name: &str, text: &str) -> bool {
        let path = self.home.join(name);
        let written = match self.create_parent(&path) {
            Ok(()) => files::write_atomically(&path, text.as_bytes()),
            Err(error) => Err(FileError::io(&path, error)),
        };
        if let Err(error) = written {
            self.problems.push(Problem::Unwritable(error));
            return false;
        }
        true
    }

    fn create_parent(&self, path: &Path) -> std::io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(&self.home))
    }

    /// Saves under a new name in place of an old one. At any moment exactly one of the two exists.
    pub fn supersede(&mut self, old: Option<&str>, new: &str, text: &str) {
        let written = self.write(old.unwrap_or(new), text);
        if written && let Some(old) = old {
            self.rename(old, new);
        }
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        let to = self.home.join(new);
        if self.create_parent(&to).is_ok() {
            let _ = fs::rename(self.home.join(old), to);
        }
    }

    pub fn remove(&mut self, name: &str) {
        let _ = fs::remove_file(self.home.join(name));
    }

    /// Keeps other running copies out until the returned file is dropped, for a load followed by a save.
    fn lock(&self) -> Option<File> {
        fs::create_dir_all(&self.home).ok()?;
        let file = File::create(self.home.join(".lock")).ok()?;
        file.lock().ok()?;
        Some(file)
    }

    fn set_aside(&mut self, error: FileError) {
        let mut names = (1u32..).map(|number| error.path.with_extension(format!("set-aside-{number}")));
        let aside = names.find(|path| !path.exists()).unwrap_or_default();
        let kept = if fs::rename(&error.path, &aside).is_ok() {
            &aside
        } else {
            &error.path
        };
        self.problems.push(Problem::SetAside(
            tr!("A stored file could not be read ({}). It is kept as {}";
                error.cause, kept.display()
            ),
        ));
    }
}
