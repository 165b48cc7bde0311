//! Results go to stdout, progress to stderr.

use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write, stderr, stdout};
use std::time::{Duration, Instant};

/// A name can hold a line break, which would forge a result, or an escape code, which a terminal would obey.
fn printable(line: &dyn Display) -> String {
    let mut safe = String::new();
    for letter in line.to_string().chars() {
        // Unicode's own line breaks, and the marks that reverse the direction of text.
        let is_layout = matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || is_layout {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// Prints one line, whatever it holds. Unlike `println!` it does not panic on a closed pipe: with no reader left, the work is over.
pub fn print(line: &dyn Display) {
    match writeln!(stdout(), "{}", printable(line)) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            complain(&format_args!("kostky: cannot write the output: {error}"));
            std::process::exit(1)
        }
    }
}

/// Prints several lines of our own making.
pub fn print_lines(text: &str) {
    for line in text.trim_end().lines() {
        print(&line);
    }
}

/// Prints a `name: value` line.
pub fn report(name: &str, value: &dyn Display) {
    print(&format_args!("{name}: {value}"));
}

/// Prints a line to stderr.
pub fn complain(line: &dyn Display) {
    let _ = writeln!(stderr(), "{}", printable(line));
}

/// A progress bar on a terminal, and nothing elsewhere. It is wiped when dropped.
#[derive(Default)]
pub struct Progress {
    shown_at: Option<Instant>,
}

impl Progress {
    const WIDTH: u64 = 40;
    const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

    pub fn show(&mut self, done: u64, total: u64) {
        if self.shown_at.is_some_and(|at| at.elapsed() < Self::REDRAW_INTERVAL) {
            return;
        }
        self.shown_at = Some(Instant::now());
        if stderr().is_terminal() {
            let filled = (done.min(total).saturating_mul(Self::WIDTH) / total.max(1)) as usize;
            let (bar, rest) = ("#".repeat(filled), ".".repeat(Self::WIDTH as usize - filled));
            let _ = write!(stderr(), "\r[{bar}{rest}] {done}/{total}");
        }
    }

    /// Makes room for a printed line.
    pub fn wipe(&mut self) {
        let was_shown = self.shown_at.take().is_some();
        if was_shown && stderr().is_terminal() {
            let _ = write!(stderr(), "\r{:79}\r", "");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.wipe();
    }
}
