//! The built-in engine on a clock.

use crate::five::board::{Board, Side};
use crate::five::engine::{Analysis, Engine};
use crate::os::job::Stop;
use std::time::{Duration, Instant};

/// Allocates nothing until it is first asked to think.
pub struct Thinker {
    memory: usize,
    engine: Option<Engine>,
}

impl Default for Thinker {
    fn default() -> Thinker {
        Thinker {
            memory: Thinker::USUAL_MEMORY,
            engine: None,
        }
    }
}

impl Thinker {
    pub const USUAL_MEMORY: usize = 32 << 20;

    /// Sets how many bytes the engine may allocate.
    pub fn limit_memory(&mut self, memory: usize) {
        if memory != self.memory {
            *self = Thinker { memory, engine: None };
        }
    }

    /// Answers within `millis`, the engine's setup included; `None` on a full board.
    pub fn think(&mut self, board: &Board, side: Side, level: u8, millis: u32, stop: &Stop) -> Option<Analysis> {
        // Whoever holds the clock also counts the system's delays.
        let margin = (millis / 16).min(250) + 4;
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
