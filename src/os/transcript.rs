//! What is kept of an external program's doings, so that its author can see why it failed.

use super::files::FileError;
use super::job::lock;
use crate::text::Text;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

const KEPT_ERROR_LINES: usize = 5;
const KEPT_CHARS: usize = 200;
const LOG_TITLE: &str = "kostky log";

/// A file with every line that passes between us and the programs. Its clones share it.
#[derive(Clone)]
pub struct Log(Arc<Mutex<LogFile>>);

struct LogFile {
    path: PathBuf,
    file: File,
    opened_at: Instant,
    failure: Option<io::Error>,
}

impl Log {
    /// Adds to an earlier log, and refuses any other file that has something in it.
    pub fn open(path: &Path) -> Result<Log, FileError> {
        let failed = |error| FileError::io(path, error);
        if fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) {
            let mut title = [0; LOG_TITLE.len()];
            let _ = File::open(path).map_err(failed)?.read_exact(&mut title);
            if title != LOG_TITLE.as_bytes() {
                return Err(FileError::new(path, Text::fixed("the file exists, and is not a log")));
            }
        }
        let mut file = File::options().create(true).append(true).open(path).map_err(failed)?;
        let legend = format!("{LOG_TITLE}: milliseconds, program, then > to it, < from it, or ! from its stderr\n");
        file.write_all(legend.as_bytes()).map_err(failed)?;
        Ok(Log(Arc::new(Mutex::new(LogFile {
            path: path.into(),
            file,
            opened_at: Instant::now(),
            failure: None,
        }))))
    }

    pub fn add(&self, line: &str) {
        let mut log = lock(&self.0);
        let millis = log.opened_at.elapsed().as_millis() as u64;
        let line = format!("{millis} {}\n", line.replace(char::is_control, " "));
        if let Err(error) = log.file.write_all(line.as_bytes()) {
            log.failure = Some(error);
        }
    }

    /// Whether every line since the last call was written.
    pub fn check(&self) -> Result<(), FileError> {
        let mut log = lock(&self.0);
        match log.failure.take() {
            Some(error) => Err(FileError::io(&log.path, error)),
            None => Ok(()),
        }
    }
}

#[derive(Default)]
struct Notes {
    remark: String,
    error_lines: Vec<String>,
    peak_memory: Option<u64>,
}

/// The notes on one player, through all its processes. Its clones share them, and never wait for the program.
#[derive(Clone, Default)]
pub struct Transcript {
    notes: Arc<Mutex<Notes>>,
    /// With the program's name in it.
    log: Option<(Log, String)>,
}

impl Transcript {
    pub fn new(name: String, log: Option<Log>) -> Transcript {
        Transcript {
            notes: Arc::default(),
            log: log.map(|log| (log, name)),
        }
    }

    /// The program's latest line that was meant for people; empty if none.
    pub fn remark(&self) -> String {
        lock(&self.notes).remark.clone()
    }

    /// The last lines that the latest process wrote to stderr.
    pub fn error_lines(&self) -> Vec<String> {
        lock(&self.notes).error_lines.clone()
    }

    /// In bytes. It is known only on Linux.
    pub fn peak_memory(&self) -> Option<u64> {
        lock(&self.notes).peak_memory
    }

    pub fn log(&self, mark: char, line: &str) {
        if let Some((log, name)) = &self.log {
            log.add(&format!("{name} {mark} {line}"));
        }
    }

    pub(super) fn note_start(&self) {
        lock(&self.notes).error_lines.clear();
    }

    pub(super) fn note_remark(&self, line: &str) {
        lock(&self.notes).remark = shortened(line);
    }

    pub(super) fn note_error(&self, line: &str) {
        let lines = &mut lock(&self.notes).error_lines;
        if lines.len() == KEPT_ERROR_LINES {
            lines.remove(0);
        }
        lines.push(shortened(line));
    }

    pub(super) fn note_memory(&self, process: u32) {
        if cfg!(target_os = "linux") {
            let peak = peak_memory(&process.to_string());
            let notes = &mut lock(&self.notes);
            notes.peak_memory = notes.peak_memory.max(peak);
        }
    }
}

fn shortened(line: &str) -> String {
    line.chars().take(KEPT_CHARS).collect()
}

/// The most that a running process has held in memory, plus the same for its children, as a script may wrap it.
fn peak_memory(id: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let (_, after_key) = status.split_once("VmHWM:")?;
    let kibibytes: u64 = after_key.split_ascii_whitespace().next()?.parse().ok()?;
    let children = fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap_or_default();
    let in_children: u64 = children.split_ascii_whitespace().filter_map(peak_memory).sum();
    Some(kibibytes * 1024 + in_children)
}
