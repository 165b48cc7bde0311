//! The block game's computer player on a clock.

use crate::blocks::bot::{Level, Plan, Question, View};
use std::time::{Duration, Instant};

/// Keeps the search within 32 MiB.
const WIDEST_BEAM: usize = 3000;
/// A first guess at the beam for each millisecond, which a desktop machine manages.
const BEAM_PER_MILLI: usize = 32;

/// Steers the beam's width so that searches take about `time`. One that is cut short in its last round loses little.
pub fn fit_beam(beam: usize, took: Duration, time: Duration) -> usize {
    let fitted = if took < time {
        beam + beam / 32 + 1
    } else {
        beam - beam / 16
    };
    fitted.min(WIDEST_BEAM)
}

pub struct TimedBot {
    level: Level,
    /// The strongest level fills its time; the others think no more than they do in the window.
    widest_beam: usize,
    time: Duration,
}

impl TimedBot {
    pub fn new(level: Level, millis: u32) -> TimedBot {
        let is_strongest = level.beam == Level::STRONGEST.beam;
        let widest_beam = if is_strongest { WIDEST_BEAM } else { level.beam };
        let beam = (BEAM_PER_MILLI * millis as usize).clamp(1, widest_beam);
        TimedBot {
            level: Level { beam, ..level },
            widest_beam,
            // The rest is for the work between two looks at the clock, and for the messages.
            time: Duration::from_micros(u64::from(millis) * 960 - 250),
        }
    }

    /// `None` if every move loses. The seed breaks near ties.
    pub fn choose(&mut self, view: View, seed: u64) -> Option<Plan> {
        let started = Instant::now();
        let plan = Question::new(view, self.level, seed).answer(&|| started.elapsed() >= self.time);
        self.level.beam = fit_beam(self.level.beam, started.elapsed(), self.time).min(self.widest_beam);
        plan
    }
}
