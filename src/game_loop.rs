//! The game loop: wait, take input, run the due ticks, draw if changed, present.
//!
//! The game's time moves in ticks of one fixed length, so the same inputs
//! always make the same game. Input does not wait for a tick: it ends the
//! sleep, and is on the screen before the loop sleeps again.
//! `docs/game-loop.md` walks through this file.

use crate::app::{App, LoopStats, Pace, Start};
use crate::input::Request;
use crate::platform::{self, Platform};
use crate::text::Text;
use std::time::{Duration, Instant};

/// Sixty ticks make a second.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// After a stall, the game catches up by this many ticks and forgets the rest.
pub const CATCH_UP: u32 = 6;

/// Opens the window and plays until the app asks to quit.
pub fn run(start: Start) -> Result<(), Text> {
    let mut platform = Platform::open()?;
    let mut app = App::launch(start, &platform::locale());
    let mut clock = Accumulator::default();
    let mut woke = Instant::now();
    let (mut stats, mut stats_began) = (LoopStats::default(), woke);
    loop {
        // 1. Sleep until there is input or a tick is due.
        let pace = app.pace();
        let inputs = platform.wait(clock.until_tick(pace).map(|left| left.saturating_sub(woke.elapsed())));
        let now = Instant::now();
        clock.add(now - woke, pace);
        woke = now;
        let mut phase_began = now;

        // 2. Hand the input over.
        for input in inputs {
            app.handle(input);
        }
        stats.input_micros += lap(&mut phase_began);

        // 3. Run the ticks that are due: none, one, or several after a stall.
        while clock.take_tick(app.pace()) {
            app.tick();
            stats.ticks += 1;
        }
        if now - stats_began >= Duration::from_secs(1) {
            app.set_loop_stats(std::mem::take(&mut stats));
            stats_began = now;
        }
        stats.tick_micros += lap(&mut phase_began);

        // 4. Draw and present, if there is anything new to see.
        if app.take_changed() {
            app.draw(platform.canvas());
            stats.draw_micros += lap(&mut phase_began);
            platform.present();
            stats.present_micros += lap(&mut phase_began);
            stats.frames += 1;
        }

        // 5. Do what the app cannot do itself.
        for request in app.take_requests() {
            match request {
                Request::Dialog(dialog) => platform.open_dialog(dialog),
                Request::Fullscreen(on) => platform.set_fullscreen(on),
                Request::Play(sound, volume) => platform.play(sound, volume),
                Request::Quit => return Ok(()),
            }
        }
    }
}

/// Real time that has passed and has not been played as ticks yet.
#[derive(Default)]
pub struct Accumulator {
    owed: Duration,
}

impl Accumulator {
    /// Counts time spent at `pace`. A rest, however long, is owed nothing.
    pub fn add(&mut self, elapsed: Duration, pace: Pace) {
        self.owed = tick_length(pace).map_or(Duration::ZERO, |tick| (self.owed + elapsed).min(tick * CATCH_UP));
    }

    /// Whether a tick is due. If so, its length is taken off what is owed.
    pub fn take_tick(&mut self, pace: Pace) -> bool {
        let rest = tick_length(pace).and_then(|tick| self.owed.checked_sub(tick));
        self.owed = rest.unwrap_or(self.owed);
        rest.is_some()
    }

    /// How long the loop may sleep; `None` is until the next input.
    pub fn until_tick(&self, pace: Pace) -> Option<Duration> {
        tick_length(pace).map(|tick| tick.saturating_sub(self.owed))
    }
}

fn tick_length(pace: Pace) -> Option<Duration> {
    match pace {
        Pace::Resting => None,
        Pace::Normal => Some(TICK),
        Pace::Slowed(times) => Some(TICK * times.max(1)),
    }
}

/// The microseconds since `began`, which moves on to now.
fn lap(began: &mut Instant) -> u32 {
    let before = std::mem::replace(began, Instant::now());
    (*began - before).as_micros() as u32
}

/// The lesson's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/game-loop.md")]
struct Lesson;
