//! Makes lines of another program's output, whose lines may end in CR, LF or both.

use crate::text::{self, is_space};

const USUAL_LIMIT: usize = 256;

pub struct LineSplitter {
    bytes: Vec<u8>,
    limit: usize,
}

impl Default for LineSplitter {
    fn default() -> LineSplitter {
        LineSplitter::new(USUAL_LIMIT)
    }
}

impl LineSplitter {
    /// Lines are cut at `limit` bytes, so that an endless one cannot fill the memory.
    pub fn new(limit: usize) -> LineSplitter {
        LineSplitter {
            bytes: Vec::new(),
            limit,
        }
    }

    /// The line that `byte` completes, unless it is blank. Control characters become spaces.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        if byte != b'\r' && byte != b'\n' {
            if self.bytes.len() < self.limit {
                self.bytes.push(byte);
            }
            return None;
        }
        let bytes = std::mem::take(&mut self.bytes);
        let line = text::decode(&bytes).replace(char::is_control, " ");
        let line = line.trim_matches(is_space);
        if line.is_empty() { None } else { Some(line.to_owned()) }
    }
}
