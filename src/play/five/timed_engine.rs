//! The built-in engine on a clock.

use crate::five::board::{Board, Side};
use crate::five::engine::{Analysis, Engine};
use crate::five::even_openings::engine_turn;
use crate::five::game::Game;
use crate::five::match_game::{Action, Phase};
use crate::os::job::Stop;
use crate::os::stopwatch::Stopwatch;
use std::time::Instant;

/// The search stops early by this share of its time, within these bounds, since
/// whoever holds the clock counts the system's delays too.
const MARGIN_DIVISOR: u32 = 16;
const LEAST_MARGIN_MILLIS: u32 = 4;
const MOST_MARGIN_MILLIS: u32 = 254;

/// Allocates nothing until it is first asked to think.
pub struct TimedEngine {
    memory: usize,
    engine: Option<Engine>,
    stopwatch: Stopwatch,
}

impl Default for TimedEngine {
    fn default() -> TimedEngine {
        TimedEngine {
            memory: TimedEngine::USUAL_MEMORY,
            engine: None,
            stopwatch: Stopwatch::start(),
        }
    }
}

impl TimedEngine {
    pub const USUAL_MEMORY: usize = 32 << 20;

    /// Sets how many bytes the engine may allocate.
    pub fn limit_memory(&mut self, memory: usize) {
        if memory != self.memory {
            self.memory = memory;
            self.engine = None;
        }
    }

    /// Answers within `millis`, the engine's setup included; `None` on a full board.
    pub fn think(&mut self, board: &Board, side: Side, level: u8, millis: u32, stop: &Stop) -> Option<Analysis> {
        let (engine, mut time_used) = self.begin(millis, stop);
        engine.search(board, side, level, &mut |_| time_used() >= 100)
    }

    /// A whole turn within `millis`, in any phase of swap2, with the search behind it if there was one.
    pub fn take_turn(
        &mut self,
        game: &Game,
        phase: Phase,
        level: u8,
        millis: u32,
        stop: &Stop,
    ) -> (Vec<Action>, Option<Analysis>) {
        let (engine, mut time_used) = self.begin(millis, stop);
        engine_turn(engine, game, phase, level, &mut fastrand::Rng::new(), &mut time_used)
    }

    /// How long the answer just given took, without any time in which we were suspended.
    pub fn last_millis(&mut self) -> u32 {
        self.stopwatch.millis()
    }

    /// The engine, and a function that says how much of its time has gone, in percent.
    fn begin<'a>(&'a mut self, millis: u32, stop: &'a Stop) -> (&'a mut Engine, impl FnMut() -> u32) {
        let margin = (LEAST_MARGIN_MILLIS + millis / MARGIN_DIVISOR).min(MOST_MARGIN_MILLIS);
        let budget = millis.saturating_sub(margin);
        let start = Instant::now();
        self.stopwatch = Stopwatch::start();
        let stopwatch = &mut self.stopwatch;
        let time_used = move || {
            stopwatch.millis();
            match (100 * u64::from(millis_since(start))).checked_div(budget.into()) {
                Some(percent) if !stop.is_requested() => percent.min(100) as u32,
                _ => 100,
            }
        };
        let memory = self.memory;
        let engine = self
            .engine
            .get_or_insert_with(|| Engine::new(memory, fastrand::u64(..)));
        (engine, time_used)
    }
}

pub fn millis_since(start: Instant) -> u32 {
    start.elapsed().as_millis().try_into().unwrap_or(u32::MAX)
}
