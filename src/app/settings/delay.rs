//! The handling's times: milliseconds for the player, and parts of a tick for the game.

use crate::game_loop::TICKS_PER_SECOND;

/// A tick is cut into this many parts, so that a millisecond is a whole number of them.
pub const PARTS_PER_TICK: i32 = 1000;

/// To the nearest millisecond.
pub fn millis_of(ticks: u32) -> u32 {
    (ticks * 1000 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND
}

/// The millisecond nearest to a whole number of ticks stands for exactly those: 33 ms is two ticks.
pub fn parts_of(millis: u32) -> i32 {
    let ticks = (millis * TICKS_PER_SECOND + 500) / 1000;
    if millis_of(ticks) == millis {
        ticks as i32 * PARTS_PER_TICK
    } else {
        (millis * TICKS_PER_SECOND) as i32
    }
}

/// Rounds a delay down to whole ticks, and adds what is left to the next one, so that it is right on average.
#[derive(Default)]
pub struct Remainder(i32);

impl Remainder {
    /// In parts of a tick.
    pub fn round(&mut self, millis: u32) -> i32 {
        let parts = parts_of(millis) + self.0;
        self.0 = parts % PARTS_PER_TICK;
        parts - self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_ticks_are_exact() {
        for ticks in 0..=30 {
            assert_eq!(parts_of(millis_of(ticks)), ticks as i32 * PARTS_PER_TICK);
        }
    }

    #[test]
    fn every_millisecond_makes_a_difference_on_average() {
        let total = |millis| {
            let mut remainder = Remainder::default();
            (0..100).map(|_| remainder.round(millis)).sum::<i32>()
        };
        assert!((0..500).all(|millis| total(millis) < total(millis + 1)));
    }
}
