//! A running program that is not trusted: nothing it does or fails to do can
//! block us, fill our memory or leave a process behind. It is sent text and
//! answers in lines; what they mean is up to the caller.

use super::files::FileError;
use super::job::{Job, Stop, lock};
use super::line_splitter::LineSplitter;
use super::process_group::ProcessGroup;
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
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// How much of a program's last line an error message quotes.
const QUOTED_CHARS: usize = 40;
/// The pause between reads from a program that floods its output.
const FLOOD_PAUSE: Duration = Duration::from_millis(200);
/// How long a program's output may take to arrive after it has ended.
const OUTPUT_DELAY: Duration = Duration::from_millis(200);

/// The little that is kept of a program's output since the last command.
#[derive(Default)]
struct Output {
    bytes: usize,
    replies: Vec<String>,
    last_line: String,
}

pub struct Process {
    child: Child,
    _group: ProcessGroup,
    /// A write blocks if the program does not read, so each is a job that hands the pipe on.
    writer: Job<Option<ChildStdin>>,
    _reader: Job<()>,
    output: Arc<Mutex<Output>>,
}

/// How long to wait for a program.
pub struct Timeout<'a> {
    pub millis: u32,
    pub stop: &'a Stop,
}

impl Process {
    /// Runs `program`, without a shell, once `prepare` has set its folder and arguments.
    /// Of its output, only the lines that pass `is_reply` are kept. If we are killed, `scratch` is removed.
    pub fn start(
        program: &Path,
        scratch: Option<&Path>,
        is_reply: fn(&str) -> bool,
        prepare: &dyn Fn(&mut Command),
    ) -> Result<Process, Text> {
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
            .stderr(Stdio::null());
        prepare(&mut command);
        let (mut child, group) = ProcessGroup::spawn(command, scratch).map_err(cannot_start)?;
        let output = Arc::<Mutex<Output>>::default();
        let stdin = child.stdin.take();
        let stdout = child.stdout.take();
        let output_for_reader = output.clone();
        let reader = Job::spawn(move |stop| {
            if let Some(stdout) = stdout {
                read_output(stdout, &output_for_reader, is_reply, stop);
            }
        });
        Ok(Process {
            child,
            _group: group,
            writer: Job::spawn(|_| stdin),
            _reader: reader,
            output,
        })
    }

    /// Sends commands. What the program said before cannot be an answer to them, and is forgotten.
    pub fn send(&mut self, commands: String) {
        *lock(&self.output) = Output::default();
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
        let start = Instant::now();
        let mut ended_at = None;
        loop {
            let lines = std::mem::take(&mut lock(&self.output).replies);
            if let Some(reply) = lines.iter().find_map(|line| parse(line)) {
                return Ok(reply);
            }
            if let Ok(Some(status)) = self.child.try_wait() {
                let ended_at = ended_at.get_or_insert_with(Instant::now);
                if ended_at.elapsed() > OUTPUT_DELAY {
                    return Err(describe_exit(status));
                }
                thread::sleep(POLL_INTERVAL);
            } else {
                self.wait_a_little(start, &timeout)?;
            }
        }
    }

    /// Waits for the program to end without a crash.
    pub fn finish(&mut self, timeout: Timeout) -> Result<ExitStatus, Text> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                // Windows reports a crash as a negative code.
                Ok(Some(status)) if status.code().is_some_and(|code| code >= 0) => return Ok(status),
                Ok(Some(status)) => return Err(describe_exit(status)),
                _ => self.wait_a_little(start, &timeout)?,
            }
        }
    }

    fn wait_a_little(&self, start: Instant, timeout: &Timeout) -> Result<(), Text> {
        thread::sleep(POLL_INTERVAL);
        let output = lock(&self.output);
        if output.bytes > FLOOD_BYTES {
            Err(tr!("flooded its output"))
        } else if start.elapsed().as_millis() <= timeout.millis.into() && !timeout.stop.is_requested() {
            Ok(())
        } else if output.last_line.is_empty() {
            Err(tr!("ran out of time"))
        } else {
            Err(tr!("ran out of time after saying '{}'"; output.last_line))
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn read_output(mut stdout: ChildStdout, output: &Mutex<Output>, is_reply: fn(&str) -> bool, stop: &Stop) {
    let mut lines = LineSplitter::default();
    let mut buffer = [0; 8192];
    while let Ok(count @ 1..) = stdout.read(&mut buffer)
        && !stop.is_requested()
    {
        let mut output = lock(output);
        output.bytes += count;
        if output.bytes > FLOOD_BYTES {
            // Left unread, a flood blocks its source instead of keeping a core busy.
            drop(output);
            thread::sleep(FLOOD_PAUSE);
            continue;
        }
        for line in buffer[..count].iter().filter_map(|&byte| lines.push(byte)) {
            output.last_line = line.chars().take(QUOTED_CHARS).collect();
            if output.replies.len() < KEPT_REPLIES && is_reply(&line) {
                output.replies.push(line);
            }
        }
    }
}

/// Words for a program that has ended without doing its work.
pub fn describe_exit(status: ExitStatus) -> Text {
    match status.code() {
        Some(0) => tr!("quit without answering"),
        Some(code) => tr!("crashed with exit code {}"; code),
        None => tr!("crashed"),
    }
}
