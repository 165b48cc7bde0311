//! The game loop: wait, take input, run the due ticks, draw if changed, present.
//!
//! A game's time moves in ticks of one fixed length, so the same inputs always
//! make the same game. Input does not wait for a tick: it ends the sleep, and is
//! on the screen before the loop sleeps again. `docs/programming/game-loop.md` is a lesson on this file.

use crate::gfx::Canvas;
use crate::input::{Input, Request};
use crate::loop_stats::{LoopStats, StepTimer};
use crate::platform::Platform;
use crate::text::Text;
use std::time::{Duration, Instant};

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// After a stall, the game catches up by this many ticks and forgets the rest.
pub const CATCH_UP: u32 = 6;

/// A game, as the loop sees it. Only the first three methods have to be written.
pub trait Program {
    /// Something happened: a key, a click, a new size. After [`Input::Close`] the loop ends.
    fn handle(&mut self, input: Input);

    /// One tick of time has passed.
    fn tick(&mut self);

    /// Paints the whole picture.
    fn draw(&self, canvas: &mut Canvas);

    fn pace(&self) -> Pace {
        Pace::Normal
    }

    /// How many of the coming ticks are sure to change nothing that is seen or heard, unless there is input.
    /// The loop sleeps through them and runs them late, as waking costs far more than such a tick.
    fn quiet_ticks(&self) -> u32 {
        0
    }

    /// Whether the picture has changed since this was last asked. If not, it is not drawn again.
    fn take_changed(&mut self) -> bool {
        true
    }

    /// What only the platform can do: play a sound, open a file dialog, quit.
    fn take_requests(&mut self) -> Vec<Request> {
        Vec::new()
    }

    /// The player has asked to close the window. `true` keeps it open, as for a question, and no [`Input::Close`] comes.
    fn objects_to_closing(&mut self) -> bool {
        false
    }

    /// Told once a second where the time went.
    fn set_loop_stats(&mut self, _stats: LoopStats) {}
}

/// Opens a window and runs the program that `create` makes, until it quits or the window is closed.
///
/// Do all set-up in `create`. On Unix a file dialog runs in a second copy of the executable,
/// which is started with no arguments and has to get as far as this call.
pub fn run<P: Program>(title: &str, create: impl FnOnce() -> P) -> Result<(), Text> {
    // The window comes first: opening it is safe only while there is no other thread.
    let mut platform = Platform::open(title)?;
    let mut program = create();
    let mut clock = Accumulator::default();
    let mut timer = StepTimer::start();
    let mut last_wake = Instant::now();
    loop {
        // 1. Sleep until there is input or a tick is due.
        let pace = program.pace();
        clock.postpone(program.quiet_ticks());
        let busy = last_wake.elapsed();
        let timeout = clock.until_tick(pace).map(|left| left.saturating_sub(busy));
        let inputs = platform.wait(timeout);
        let now = Instant::now();
        clock.add(now - last_wake, pace);
        last_wake = now;

        // 2. Hand the input over, after any ticks that were slept through before it came.
        if let Some(stats) = timer.wake() {
            program.set_loop_stats(stats);
        }
        while clock.take_postponed_tick(pace) {
            program.tick();
            timer.ticked();
        }
        for input in inputs {
            let is_closing = input == Input::Close;
            if is_closing && platform.can_stay_open() && program.objects_to_closing() {
                continue;
            }
            program.handle(input);
            if is_closing {
                return Ok(());
            }
        }
        timer.handled_input();

        // 3. Run the ticks that are due: none, one, or several after a stall.
        while clock.take_tick(program.pace()) {
            program.tick();
            timer.ticked();
        }

        // 4. Draw and present, if there is anything new to see.
        if program.take_changed() {
            program.draw(platform.canvas());
            timer.drew();
            platform.present();
            timer.presented();
        }

        // 5. Do what the program cannot do itself.
        for request in program.take_requests() {
            match request {
                Request::Quit => return Ok(()),
                request => platform.carry_out(request),
            }
        }
    }
}

/// How fast a game's clock runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Nothing changes without input, so the loop sleeps until some comes.
    Resting,
    Normal,
    /// Slow motion: a tick lasts this many times longer.
    Slowed(u32),
}

impl Pace {
    fn tick_length(self) -> Option<Duration> {
        match self {
            Pace::Resting => None,
            Pace::Normal => Some(TICK),
            Pace::Slowed(times) => Some(TICK * times.max(1)),
        }
    }
}

/// Real time that has passed and has not been played as ticks yet.
#[derive(Default)]
pub struct Accumulator {
    owed: Duration,
    /// How many ticks may fall due without ending the sleep.
    postponed: u32,
}

impl Accumulator {
    /// Counts time spent at `pace`. A rest, however long, is owed nothing.
    pub fn add(&mut self, elapsed: Duration, pace: Pace) {
        self.owed = match pace.tick_length() {
            Some(tick) => (self.owed + elapsed).min(tick * (CATCH_UP + self.postponed)),
            None => Duration::ZERO,
        };
    }

    /// Whether a tick is due. If so, its length is taken off what is owed.
    pub fn take_tick(&mut self, pace: Pace) -> bool {
        match pace.tick_length() {
            Some(tick) if self.owed >= tick => {
                self.owed -= tick;
                true
            }
            _ => false,
        }
    }

    /// Lets the next sleep go on through this many ticks, or at most a second's.
    pub fn postpone(&mut self, ticks: u32) {
        self.postponed = ticks.min(TICKS_PER_SECOND);
    }

    /// Like [`take_tick`](Accumulator::take_tick), for those ticks alone.
    pub fn take_postponed_tick(&mut self, pace: Pace) -> bool {
        let is_due = self.postponed > 0 && self.take_tick(pace);
        self.postponed -= u32::from(is_due);
        is_due
    }

    /// How long the loop may sleep; `None` is until the next input.
    pub fn until_tick(&self, pace: Pace) -> Option<Duration> {
        let tick = pace.tick_length()?;
        Some((tick * (1 + self.postponed)).saturating_sub(self.owed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::iter::repeat_with;

    #[test]
    fn postponed_ticks_lengthen_the_sleep_and_none_is_lost() {
        // The time slept, and the ticks that then come before the input and after it.
        for (slept, before, after) in [
            (TICK / 2, 0, 0),
            (TICK * 12, 12, 0),
            (TICK * 21, 20, 1),
            (TICK * 99, 20, 6),
        ] {
            let mut clock = Accumulator::default();
            clock.postpone(20);
            assert_eq!(clock.until_tick(Pace::Normal), Some(TICK * 21));
            clock.add(slept, Pace::Normal);
            let postponed = repeat_with(|| clock.take_postponed_tick(Pace::Normal));
            assert_eq!(postponed.take_while(|&is_due| is_due).count(), before);
            let others = repeat_with(|| clock.take_tick(Pace::Normal));
            assert_eq!(others.take_while(|&is_due| is_due).count(), after);
        }
    }
}
