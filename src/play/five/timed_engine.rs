//! The built-in engine on a clock.

use crate::five::board::{Board, Side};
use crate::five::engine::{Analysis, Engine};
use crate::os::job::Stop;
use std::time::{Duration, Instant};

/// The search stops early by this share of its time, within these bounds, since
/// whoever holds the clock counts the system's delays too.
const MARGIN_DIVISOR: u32 = 16;
const LEAST_MARGIN_MILLIS: u32 = 4;
const MOST_MARGIN_MILLIS: u32 = 254;

/// Allocates nothing until it is first asked to think.
pub struct TimedEngine {
    memory: usize,
    engine: Option<Engine>,
}

impl Default for TimedEngine {
    fn default() -> TimedEngine {
        TimedEngine {
            memory: TimedEngine::USUAL_MEMORY,
            engine: None,
        }
    }
}

impl TimedEngine {
    pub const USUAL_MEMORY: usize = 32 << 20;

    /// Sets how many bytes the engine may allocate.
    pub fn limit_memory(&mut self, memory: usize) {
        if memory != self.memory {
            *self = TimedEngine { memory, engine: None };
        }
    }

    /// Answers within `millis`, the engine's setup included; `None` on a full board.
    pub fn think(&mut self, board: &Board, side: Side, level: u8, millis: u32, stop: &Stop) -> Option<Analysis> {
        let margin = (LEAST_MARGIN_MILLIS + millis / MARGIN_DIVISOR).min(MOST_MARGIN_MILLIS);
        let deadline = Instant::now() + Duration::from_millis(millis.saturating_sub(margin).into());
        let engine = self
            .engine
            .get_or_insert_with(|| Engine::new(self.memory, fastrand::u64(..)));
        engine.search(board, side, level, &mut |_| {
            stop.is_requested() || Instant::now() >= deadline
        })
    }
}

pub fn millis_since(start: Instant) -> u32 {
    start.elapsed().as_millis().try_into().unwrap_or(u32::MAX)
}
