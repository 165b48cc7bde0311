//! A running program that is not trusted: nothing it does or fails to do can
//! block us, fill our memory or leave a process behind.

use super::timed_engine::millis_since;
use super::{Fault, lock};
use crate::five::gomocup::{LineSplitter, Reply};
use crate::os::files::FileError;
use crate::os::job::{Job, Stop};
use crate::os::process_group::ProcessGroup;
use crate::text::Text;
use crate::tr;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// More output than this between two commands is a flood.
const FLOOD_BYTES: usize = 16 << 20;
const KEPT_REPLIES: usize = 16;
const POLL: Duration = Duration::from_millis(1);
/// How long a program's last words may take to arrive after it has ended.
const LAST_WORDS: Duration = Duration::from_millis(200);

/// The little that is kept of a program's output since the last command.
#[derive(Default)]
struct Heard {
    bytes: usize,
    replies: Vec<Reply>,
    last_line: String,
}

pub struct Process {
    child: Child,
    _group: ProcessGroup,
    /// A write blocks if the program does not read, so each is a job that hands the pipe on.
    writer: Job<Option<ChildStdin>>,
    _reader: Job<()>,
    heard: Arc<Mutex<Heard>>,
}

/// How long to wait for a program.
pub struct Patience<'a> {
    pub millis: u32,
    pub stop: &'a Stop,
}

impl Process {
    /// Runs `program`, without a shell, once `prepare` has set its folder and arguments.
    pub fn start(program: &Path, scratch: Option<&Path>, prepare: &dyn Fn(&mut Command)) -> Result<Process, Fault> {
        let unusable = |error: io::Error| {
            let cause = match error.kind() {
                // The system's words would blame the file itself.
                ErrorKind::NotFound if program.is_file() => {
                    tr!("check its #! line and line ends")
                }
                _ => FileError::io(program, error).cause,
            };
            Fault::Unusable(tr!("cannot start: {}"; cause))
        };
        let mut command = Command::new(program);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        prepare(&mut command);
        let (mut child, _group) = ProcessGroup::spawn(command, scratch).map_err(unusable)?;
        let heard = Arc::<Mutex<Heard>>::default();
        let (input, output, theirs) = (child.stdin.take(), child.stdout.take(), heard.clone());
        let _reader = Job::spawn(move |stop| output.into_iter().for_each(|output| drain(output, &theirs, stop)));
        Ok(Process {
            child,
            _group,
            writer: Job::spawn(|_| input),
            _reader,
            heard,
        })
    }

    /// Sends commands. What the program said before cannot be an answer to them, and is forgotten.
    pub fn send(&mut self, commands: String) {
        *lock(&self.heard) = Heard::default();
        let mut earlier = std::mem::replace(&mut self.writer, Job::spawn(|_| None));
        self.writer = Job::spawn(move |_| {
            let mut input = earlier.wait()??;
            // The system's own line ends: on Unix, a program would take the CR for a part of the command.
            let commands = if cfg!(windows) {
                commands.replace('\n', "\r\n")
            } else {
                commands
            };
            input.write_all(commands.as_bytes()).ok().map(|()| input)
        });
    }

    /// The next reply that is `wanted`.
    pub fn reply(&mut self, patience: Patience, wanted: fn(&Reply) -> bool) -> Result<Reply, Text> {
        let (start, mut ended) = (Instant::now(), None);
        loop {
            if let Some(reply) = lock(&self.heard).replies.drain(..).find(wanted) {
                return Ok(reply);
            }
            match self.child.try_wait() {
                Ok(Some(status)) if ended.get_or_insert_with(Instant::now).elapsed() > LAST_WORDS => {
                    return Err(untimely_end(status));
                }
                Ok(Some(_)) => thread::sleep(POLL),
                _ => self.wait_a_little(start, &patience)?,
            }
        }
    }

    /// Waits for the program to end without a crash.
    pub fn finish(&mut self, patience: Patience) -> Result<ExitStatus, Text> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                // Windows reports a crash as a negative code.
                Ok(Some(status)) if status.code().is_some_and(|code| code >= 0) => return Ok(status),
                Ok(Some(status)) => return Err(untimely_end(status)),
                _ => self.wait_a_little(start, &patience)?,
            }
        }
    }

    fn wait_a_little(&self, start: Instant, patience: &Patience) -> Result<(), Text> {
        thread::sleep(POLL);
        let heard = lock(&self.heard);
        if heard.bytes > FLOOD_BYTES {
            Err(tr!("flooded its output"))
        } else if millis_since(start) <= patience.millis && !patience.stop.is_requested() {
            Ok(())
        } else if heard.last_line.is_empty() {
            Err(tr!("ran out of time"))
        } else {
            Err(tr!("ran out of time after saying '{}'"; heard.last_line
            ))
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn drain(mut output: ChildStdout, heard: &Mutex<Heard>, stop: &Stop) {
    let (mut lines, mut buffer) = (LineSplitter::default(), [0; 8192]);
    while let Ok(count @ 1..) = output.read(&mut buffer)
        && !stop.is_requested()
    {
        let mut heard = lock(heard);
        heard.bytes += count;
        if heard.bytes > FLOOD_BYTES {
            // Left unread, a flood blocks its source instead of keeping a core busy.
            drop(heard);
            thread::sleep(LAST_WORDS);
            continue;
        }
        for line in buffer[..count].iter().filter_map(|&byte| lines.push(byte)) {
            if heard.replies.len() < KEPT_REPLIES {
                heard.replies.extend(Reply::parse(&line));
            }
            heard.last_line = line.chars().take(40).collect();
        }
    }
}

pub fn untimely_end(status: ExitStatus) -> Text {
    match status.code() {
        Some(0) => tr!("quit without answering"),
        Some(code) => tr!("crashed with exit code {}"; code),
        None => tr!("crashed"),
    }
}
