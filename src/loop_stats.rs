//! Times the game loop's steps. The loop would work the same without it.

use std::time::{Duration, Instant};

/// What the loop did in a second. The times are totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LoopStats {
    pub ticks: u32,
    pub frames: u32,
    pub input_time: Duration,
    pub tick_time: Duration,
    pub draw_time: Duration,
    pub present_time: Duration,
}

/// Is told the end of each step, and charges that step with the time since the one before.
pub(crate) struct StepTimer {
    stats: LoopStats,
    second_began: Instant,
    step_began: Instant,
}

impl StepTimer {
    pub fn start() -> StepTimer {
        let now = Instant::now();
        StepTimer {
            stats: LoopStats::default(),
            second_began: now,
            step_began: now,
        }
    }

    /// The sleep is over. Gives the figures whenever a second's are complete.
    pub fn wake(&mut self) -> Option<LoopStats> {
        self.step_began = Instant::now();
        if self.step_began - self.second_began < Duration::from_secs(1) {
            return None;
        }
        self.second_began = self.step_began;
        Some(std::mem::take(&mut self.stats))
    }

    pub fn handled_input(&mut self) {
        self.stats.input_time += lap(&mut self.step_began);
    }

    pub fn ticked(&mut self) {
        self.stats.tick_time += lap(&mut self.step_began);
        self.stats.ticks += 1;
    }

    pub fn drew(&mut self) {
        self.stats.draw_time += lap(&mut self.step_began);
    }

    pub fn presented(&mut self) {
        self.stats.present_time += lap(&mut self.step_began);
        self.stats.frames += 1;
    }
}

/// The time since `began`, which moves on to now.
fn lap(began: &mut Instant) -> Duration {
    let now = Instant::now();
    let elapsed = now - *began;
    *began = now;
    elapsed
}
