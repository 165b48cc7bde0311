//! Times somebody else, leaving out the time in which we were not running ourselves.

use std::time::{Duration, Instant};

/// A longer gap between two readings means that we were suspended, or starved by a busy system.
const LONGEST_GAP: Duration = Duration::from_millis(20);

/// It must be read every few milliseconds.
pub struct Stopwatch {
    read_at: Instant,
    counted: Duration,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch {
            read_at: Instant::now(),
            counted: Duration::ZERO,
        }
    }

    pub fn millis(&mut self) -> u32 {
        let now = Instant::now();
        self.counted += (now - self.read_at).min(LONGEST_GAP);
        self.read_at = now;
        self.counted.as_millis().try_into().unwrap_or(u32::MAX)
    }
}
