//! The queue of changes to the folder that keeps the player's settings, scores and games.
//!
//! They are made in order on a job, because a sync can take longer than a frame.
//! One that fails stays in the queue, and is tried again until it succeeds.

use super::files::FileError;
use super::folder::{Folder, Parse};
use super::job::{Job, Stop};
use crate::text::Text;
use crate::tr;
use etcetera::BaseStrategy;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

const RETRY_AFTER: Duration = Duration::from_secs(1);

/// It may be run many times, and must then have the effect of one run.
type Steps = Box<dyn Fn(&mut Folder) -> Result<(), FileError> + Send>;

struct Change {
    /// The file that it writes.
    name: String,
    /// The autosave that it belongs to. Only an autosave's newest change has to be made.
    owner: Option<u32>,
    steps: Steps,
    failure: Option<FileError>,
}

pub struct Store {
    home: PathBuf,
    /// Oldest first, so those that have failed lead.
    queue: Vec<Change>,
    /// Gives back the changes that failed, and its notices.
    writing: Option<Job<(Vec<Change>, Vec<Text>)>>,
    /// When the last try ended, if it left something unsaved.
    failed_at: Option<Instant>,
    notices: Vec<Text>,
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
    // Two saves within a millisecond must still sort in their order.
    static LATEST: AtomicU64 = AtomicU64::new(0);
    LATEST.fetch_max(now_millis(), Ordering::Relaxed);
    let millis = LATEST.fetch_add(1, Ordering::Relaxed);
    format!("{millis:013}-{:08x}", fastrand::u32(..))
}

impl Store {
    pub fn new(home: PathBuf) -> Store {
        Store {
            home,
            queue: Vec::new(),
            writing: None,
            failed_at: None,
            notices: Vec::new(),
        }
    }

    pub fn home(&self) -> PathBuf {
        self.home.clone()
    }

    pub fn save(&mut self, name: &'static str, text: String) {
        self.queue(name.into(), None, Box::new(move |folder| folder.write(name, &text)));
    }

    /// Queues a [`Folder::update`].
    pub fn update<T: 'static>(
        &mut self,
        name: &'static str,
        parse: Parse<T>,
        change: impl Fn(Option<T>) -> String + Send + 'static,
    ) {
        let steps = move |folder: &mut Folder| folder.update(name, parse, &change);
        self.queue(name.into(), None, Box::new(steps));
    }

    pub(super) fn queue(&mut self, name: String, owner: Option<u32>, steps: Steps) {
        self.push(Change {
            name,
            owner,
            steps,
            failure: None,
        });
        self.advance();
    }

    fn push(&mut self, change: Change) {
        if change.owner.is_some() {
            self.queue.retain(|older| older.owner != change.owner);
        }
        self.queue.push(change);
    }

    /// While it is not, every change has been tried.
    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// Whether a change has failed, and waits to be tried again.
    pub fn has_unsaved(&self) -> bool {
        self.failed_at.is_some()
    }

    /// Moves the queue on, and gives what the player should be told.
    pub fn poll(&mut self) -> Vec<Text> {
        self.advance();
        std::mem::take(&mut self.notices)
    }

    /// Tries everything once more and waits for it. Gives the files that are still not saved, each with the cause.
    pub fn flush(&mut self) -> Vec<FileError> {
        self.finish_writing();
        self.start_writing();
        self.finish_writing();
        let mut unsaved = Vec::new();
        for change in &self.queue {
            if let Some(failure) = &change.failure {
                let error = FileError::new(&self.home.join(&change.name), failure.cause.clone());
                if !unsaved.contains(&error) {
                    unsaved.push(error);
                }
            }
        }
        unsaved
    }

    fn advance(&mut self) {
        if self.writing.as_ref().is_some_and(Job::is_finished) {
            self.finish_writing();
        }
        let has_untried = self.queue.last().is_some_and(|change| change.failure.is_none());
        let is_retry_due = self.failed_at.is_some_and(|time| time.elapsed() >= RETRY_AFTER);
        if self.writing.is_none() && (has_untried || is_retry_due) {
            self.start_writing();
        }
    }

    fn start_writing(&mut self) {
        if self.queue.is_empty() {
            return;
        }
        let changes = std::mem::take(&mut self.queue);
        let mut folder = Folder::new(self.home(), Stop::default());
        self.writing = Some(Job::spawn(move |_| {
            (make_changes(changes, &mut folder), std::mem::take(&mut folder.notices))
        }));
    }

    fn finish_writing(&mut self) {
        let Some((failed, notices)) = self.writing.take().and_then(|mut job| job.wait()) else {
            return;
        };
        let failure = failed.first().and_then(|change| change.failure.as_ref());
        match (failure, self.failed_at) {
            (Some(error), None) => self
                .notices
                .push(tr!("Not saved yet, but you can play on: {}"; error.text())),
            (None, Some(_)) => self.notices.push(tr!("Everything is saved now.")),
            _ => {}
        }
        // A retry would repeat the notices of its first try.
        if failure.is_none() || self.failed_at.is_none() {
            self.notices.extend(notices);
        }
        self.failed_at = failure.map(|_| Instant::now());
        for newer in std::mem::replace(&mut self.queue, failed) {
            self.push(newer);
        }
    }
}

/// Gives back those that failed.
fn make_changes(changes: Vec<Change>, folder: &mut Folder) -> Vec<Change> {
    let mut failed: Vec<Change> = Vec::new();
    for mut change in changes {
        // A change must not overtake an earlier one to the same file, which would then undo it.
        change.failure = match failed.iter().find(|earlier| earlier.name == change.name) {
            Some(earlier) => earlier.failure.clone(),
            None => (change.steps)(folder).err(),
        };
        if change.failure.is_some() {
            failed.push(change);
        }
    }
    failed
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}
