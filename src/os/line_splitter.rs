//! Makes lines of another program's output, whose lines may end in CR, LF or both.

use crate::text::is_space;

/// Longer lines are cut, so that an endless one cannot fill the memory.
const LINE_LIMIT: usize = 256;

#[derive(Default)]
pub struct LineSplitter(Vec<u8>);

impl LineSplitter {
    /// The line that `byte` completes, unless it is blank. Control characters become spaces.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        if byte != b'\r' && byte != b'\n' {
            if self.0.len() < LINE_LIMIT {
                self.0.push(byte);
            }
            return None;
        }
        let bytes = std::mem::take(&mut self.0);
        let line = String::from_utf8_lossy(&bytes).replace(char::is_control, " ");
        let line = line.trim_matches(is_space);
        if line.is_empty() { None } else { Some(line.to_owned()) }
    }
}
