//! A running program that is not trusted: nothing it does or fails to do can
//! block us, fill our memory or leave a process behind. It is sent text and
//! answers in lines; what they mean is up to the caller.

use super::files::FileError;
use super::job::{Job, Stop, lock};
use super::line_splitter::LineSplitter;
use super::process_group::ProcessGroup;
use super::stopwatch::Stopwatch;
use super::transcript::Transcript;
use crate::text::Text;
use crate::tr;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// More output than this between two commands is a flood.
const FLOOD_BYTES: usize = 16 << 20;
const KEPT_REPLIES: usize = 16;
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// How much of a program's last line an error message quotes.
const QUOTED_CHARS: usize = 40;
/// The pause between reads from a program that floods its output.
const FLOOD_PAUSE: Duration = Duration::from_millis(200);
/// How long a program's output may take to arrive after it has ended.
const OUTPUT_DELAY_MILLIS: u32 = 200;
const MEMORY_INTERVAL_MILLIS: u32 = 20;

/// What a line on a program's stdout is to the caller.
#[derive(Clone, Copy, PartialEq)]
pub enum LineKind {
    /// Kept for [`Process::reply`].
    Reply,
    /// Meant for people: the transcript keeps the latest.
    Remark,
    Other,
}

pub struct Launch<'a> {
    pub program: &'a Path,
    /// A folder to remove if we are killed.
    pub scratch: Option<&'a Path>,
    /// Longer lines are cut to this many bytes.
    pub line_limit: usize,
    pub classify: fn(&str) -> LineKind,
    pub transcript: &'a Transcript,
}

/// The little that is kept of a program's output since the last command.
#[derive(Default)]
struct Output {
    bytes: usize,
    error_bytes: usize,
    replies: Vec<String>,
    last_line: String,
}

pub struct Process {
    child: Child,
    group: Option<ProcessGroup>,
    /// A write blocks if the program does not read, so each is a job that hands the pipe on.
    writer: Job<Option<ChildStdin>>,
    /// Of stdout and stderr.
    readers: [Job<()>; 2],
    output: Arc<Mutex<Output>>,
    transcript: Transcript,
    /// Runs during a wait. If we are suspended, the program's answer lies unread, which is not its fault.
    stopwatch: Stopwatch,
    memory_due_millis: u32,
}

/// How long to wait for a program.
pub struct Timeout<'a> {
    pub millis: u32,
    pub stop: &'a Stop,
}

impl Process {
    /// Runs the program, without a shell, once `prepare` has set its folder and arguments.
    pub fn start(launch: &Launch, prepare: &dyn Fn(&mut Command)) -> Result<Process, Text> {
        let program = launch.program;
        let cannot_start = |error: io::Error| {
            let cause = match error.kind() {
                // It is the script's interpreter that is missing, though the system says "no such file".
                ErrorKind::NotFound if program.is_file() => {
                    tr!("check its #! line and line ends")
                }
                _ => FileError::io(program, error).cause,
            };
            tr!("cannot start: {}"; cause)
        };
        let mut command = Command::new(program);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        prepare(&mut command);
        let (mut child, group) = ProcessGroup::spawn(command, launch.scratch).map_err(cannot_start)?;
        launch.transcript.note_start();
        let output = Arc::<Mutex<Output>>::default();
        let reader = || Reader {
            lines: LineSplitter::new(launch.line_limit),
            output: output.clone(),
            transcript: launch.transcript.clone(),
        };
        let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (output_reader, error_reader, classify) = (reader(), reader(), launch.classify);
        let readers = [
            Job::spawn(move |stop| output_reader.read_output(stdout, classify, stop)),
            Job::spawn(move |stop| error_reader.read_errors(stderr, stop)),
        ];
        Ok(Process {
            child,
            group: Some(group),
            writer: Job::spawn(|_| stdin),
            readers,
            output,
            transcript: launch.transcript.clone(),
            stopwatch: Stopwatch::start(),
            memory_due_millis: 0,
        })
    }

    /// A paused program gets no CPU time.
    pub fn set_paused(&self, paused: bool) {
        if let Some(group) = &self.group {
            group.set_paused(&self.child, paused);
        }
    }

    /// Sends commands. What the program said before cannot be an answer to them, and is forgotten.
    pub fn send(&mut self, commands: String) {
        *lock(&self.output) = Output::default();
        for line in commands.lines() {
            self.transcript.log('>', line);
        }
        let mut earlier = std::mem::replace(&mut self.writer, Job::spawn(|_| None));
        self.writer = Job::spawn(move |_| {
            let mut input = earlier.wait()??;
            // The system's own line ends: on Unix, a program would take the CR for a part of the command.
            let commands = if cfg!(windows) {
                commands.replace('\n', "\r\n")
            } else {
                commands
            };
            input.write_all(commands.as_bytes()).ok()?;
            Some(input)
        });
    }

    /// Waits for the first reply that `parse` accepts.
    pub fn reply<T>(&mut self, timeout: Timeout, parse: impl Fn(&str) -> Option<T>) -> Result<T, Text> {
        self.begin_waiting();
        let mut ended_at = None;
        loop {
            let now = self.stopwatch.millis();
            let lines = std::mem::take(&mut lock(&self.output).replies);
            if let Some(reply) = lines.iter().find_map(|line| parse(line)) {
                if ended_at.is_none() {
                    self.transcript.note_memory(self.child.id());
                }
                return Ok(reply);
            }
            if let Ok(Some(status)) = self.child.try_wait() {
                if now - *ended_at.get_or_insert(now) > OUTPUT_DELAY_MILLIS {
                    return Err(describe_exit(status));
                }
                thread::sleep(POLL_INTERVAL);
            } else {
                self.wait_a_little(now, &timeout)?;
            }
        }
    }

    /// Waits for the program to end without a crash.
    pub fn finish(&mut self, timeout: Timeout) -> Result<ExitStatus, Text> {
        self.begin_waiting();
        loop {
            let now = self.stopwatch.millis();
            match self.child.try_wait() {
                // Windows reports a crash as a negative code.
                Ok(Some(status)) if status.code().is_some_and(|code| code >= 0) => return Ok(status),
                Ok(Some(status)) => return Err(describe_exit(status)),
                _ => self.wait_a_little(now, &timeout)?,
            }
        }
    }

    /// How long the wait that has just ended took.
    pub fn millis_waited(&mut self) -> u32 {
        self.stopwatch.millis()
    }

    fn begin_waiting(&mut self) {
        self.stopwatch = Stopwatch::start();
        self.memory_due_millis = 0;
    }

    fn wait_a_little(&mut self, now: u32, timeout: &Timeout) -> Result<(), Text> {
        let output = lock(&self.output);
        if output.bytes > FLOOD_BYTES {
            return Err(tr!("flooded its output"));
        }
        if now > timeout.millis || timeout.stop.is_requested() {
            return Err(match &*output.last_line {
                "" => tr!("ran out of time"),
                line => tr!("ran out of time after saying '{}'"; line),
            });
        }
        drop(output);
        // The figure is gone once a program ends, so it is read as the program runs, most often at first.
        if now >= self.memory_due_millis {
            self.transcript.note_memory(self.child.id());
            self.memory_due_millis = now + now.min(MEMORY_INTERVAL_MILLIS);
        }
        thread::sleep(POLL_INTERVAL);
        Ok(())
    }
}

impl Drop for Process {
    /// Kills the program, and lets its last words reach the transcript.
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        self.group = None;
        self.begin_waiting();
        for reader in &mut self.readers {
            while reader.poll().is_none() && self.stopwatch.millis() < OUTPUT_DELAY_MILLIS {
                thread::sleep(POLL_INTERVAL);
            }
        }
    }
}

struct Reader {
    lines: LineSplitter,
    output: Arc<Mutex<Output>>,
    transcript: Transcript,
}

impl Reader {
    fn read_output(mut self, stdout: Option<ChildStdout>, classify: fn(&str) -> LineKind, stop: &Stop) {
        let Some(mut stdout) = stdout else { return };
        read_to_end(&mut stdout, stop, &mut |bytes| {
            let mut output = lock(&self.output);
            output.bytes += bytes.len();
            if output.bytes > FLOOD_BYTES {
                // Left unread, a flood blocks its source instead of keeping a core busy.
                drop(output);
                return thread::sleep(FLOOD_PAUSE);
            }
            for line in bytes.iter().filter_map(|&byte| self.lines.push(byte)) {
                self.transcript.log('<', &line);
                output.last_line = line.chars().take(QUOTED_CHARS).collect();
                match classify(&line) {
                    LineKind::Reply if output.replies.len() < KEPT_REPLIES => output.replies.push(line),
                    LineKind::Remark => self.transcript.note_remark(&line),
                    _ => {}
                }
            }
        });
    }

    /// A program may write any amount here, but a flood is not kept.
    fn read_errors(mut self, stderr: Option<ChildStderr>, stop: &Stop) {
        let Some(mut stderr) = stderr else { return };
        read_to_end(&mut stderr, stop, &mut |bytes| {
            let mut output = lock(&self.output);
            output.error_bytes = output.error_bytes.saturating_add(bytes.len());
            if output.error_bytes > FLOOD_BYTES {
                return;
            }
            drop(output);
            for line in bytes.iter().filter_map(|&byte| self.lines.push(byte)) {
                self.transcript.log('!', &line);
                self.transcript.note_error(&line);
            }
        });
    }
}

fn read_to_end(pipe: &mut dyn Read, stop: &Stop, take: &mut dyn FnMut(&[u8])) {
    let mut buffer = [0; 8192];
    while let Ok(count @ 1..) = pipe.read(&mut buffer)
        && !stop.is_requested()
    {
        take(&buffer[..count]);
    }
    // Completes a last line that has no end.
    take(b"\n");
}

/// Words for a program that has ended without doing its work.
pub fn describe_exit(status: ExitStatus) -> Text {
    match status.code() {
        Some(0) => tr!("quit without answering"),
        Some(code) => tr!("crashed with exit code {}"; code),
        None => tr!("crashed"),
    }
}
