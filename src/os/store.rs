//! The folder that keeps the player's settings, scores and games.
//!
//! Writes are atomic and happen in order on a background thread, because a
//! sync can take longer than a frame. A file that cannot be read is renamed,
//! never overwritten.

use super::files::{self, FileError};
use super::job::Job;
use crate::text::{ParseError, Text};
use crate::tr;
use etcetera::BaseStrategy;
use std::fs::{self, File};
use std::path::PathBuf;

/// Turns a stored file's text into its value.
pub type Parse<T> = fn(&str) -> Result<T, ParseError>;

type Task = Box<dyn FnOnce(&mut Folder) + Send>;

/// Names are relative, with `/` between folders.
pub struct Store {
    folder: Folder,
    queue: Vec<Task>,
    writing: Option<Job<Vec<Trouble>>>,
    write_failure_reported: bool,
}

/// `$KOSTKY_HOME`, else a `kostky-data` folder beside the executable, else the system's usual place.
pub fn default_home() -> PathBuf {
    let chosen = std::env::var_os("KOSTKY_HOME")
        .filter(|home| !home.is_empty())
        .map(PathBuf::from);
    let portable = std::env::current_exe()
        .unwrap_or_default()
        .with_file_name("kostky-data");
    let usual = || {
        Some(
            etcetera::base_strategy::choose_native_strategy()
                .ok()?
                .data_dir()
                .join("kostky"),
        )
    };
    chosen
        .or_else(|| if portable.is_dir() { None } else { usual() })
        .unwrap_or(portable)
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
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        for path in names
            .iter()
            .filter(|name| name.ends_with(".tmp"))
            .map(|name| self.path(folder).join(name))
        {
            // Left by a kill; a fresh one may be another copy's write in progress.
            let age = path
                .metadata()
                .and_then(|about| about.modified())
                .ok()
                .and_then(|time| time.elapsed().ok());
            if age.is_some_and(|age| age.as_secs() > 3600) {
                let _ = fs::remove_file(path);
            }
        }
        names.retain(|name| name.ends_with(".txt"));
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
        while let Some(trouble) = self.folder.troubles.pop() {
            match trouble {
                Trouble::SetAside(notice) => return Some(notice),
                Trouble::Unwritable(_) if self.write_failure_reported => {}
                Trouble::Unwritable(error) => {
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
            self.folder.troubles.extend(job.wait().unwrap_or_default());
            self.advance();
        }
    }

    fn advance(&mut self) {
        if let Some(troubles) = self.writing.as_mut().and_then(Job::poll) {
            self.folder.troubles.extend(troubles);
            self.writing = None;
        }
        if self.writing.is_none() && !self.queue.is_empty() {
            let (tasks, mut folder) = (std::mem::take(&mut self.queue), Folder::new(self.folder.home.clone()));
            self.writing = Some(Job::spawn(move |_| {
                tasks.into_iter().for_each(|task| task(&mut folder));
                folder.troubles
            }));
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}

enum Trouble {
    SetAside(Text),
    Unwritable(FileError),
}

/// The store's folder, for work that blocks.
pub struct Folder {
    home: PathBuf,
    troubles: Vec<Trouble>,
}

impl Folder {
    fn new(home: PathBuf) -> Folder {
        Folder {
            home,
            troubles: Vec::new(),
        }
    }

    pub fn load<T>(&mut self, name: &str, parse: Parse<T>) -> Option<T> {
        let path = Some(self.home.join(name)).filter(|path| path.exists())?;
        files::load(&path, crate::blocks::replay::SIZE_LIMIT, parse)
            .map_err(|error| self.set_aside(error))
            .ok()
    }

    pub fn save(&mut self, name: &str, text: &str) {
        self.write(name, text);
    }

    fn write(&mut self, name: &str, text: &str) -> bool {
        let path = self.home.join(name);
        let made = fs::create_dir_all(path.parent().unwrap_or(&self.home)).map_err(|error| FileError::io(&path, error));
        let written = made.and_then(|()| files::write_atomically(&path, text.as_bytes()));
        written
            .map_err(|error| self.troubles.push(Trouble::Unwritable(error)))
            .is_ok()
    }

    /// Saves under a new name in place of an old one. At any moment exactly one of the two exists.
    pub fn supersede(&mut self, old: Option<&str>, new: &str, text: &str) {
        if self.write(old.unwrap_or(new), text) {
            old.inspect(|old| self.rename(old, new));
        }
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        let to = self.home.join(new);
        let _ =
            fs::create_dir_all(to.parent().unwrap_or(&self.home)).and_then(|()| fs::rename(self.home.join(old), to));
    }

    pub fn remove(&mut self, name: &str) {
        let _ = fs::remove_file(self.home.join(name));
    }

    /// Keeps other running copies out until the answer is dropped, for a load followed by a save.
    fn lock(&self) -> Option<File> {
        fs::create_dir_all(&self.home).ok()?;
        File::create(self.home.join(".lock"))
            .ok()
            .filter(|file| file.lock().is_ok())
    }

    fn set_aside(&mut self, error: FileError) {
        let mut names = (1u32..).map(|number| error.path.with_extension(format!("set-aside-{number}")));
        let aside = names.find(|path| !path.exists()).unwrap_or_default();
        let kept = if fs::rename(&error.path, &aside).is_ok() {
            &aside
        } else {
            &error.path
        };
        self.troubles.push(Trouble::SetAside(
            tr!("A stored file could not be read ({}). It is kept as {}";
                error.cause, kept.display()
            ),
        ));
    }
}
