//! Garbage that waits to rise, and its holes.

use super::rules::RuleSet;
use super::well::{GARBAGE, ROWS, Well};
use fastrand::Rng;
use std::collections::VecDeque;

/// Outside `modern`, no more than this rises between two pieces.
const MOST_AT_ONCE: u32 = 3;
const MOST_DIG_ROWS: i32 = 10;

/// The rows of garbage that a dig shows at a time: half the well, up to a limit.
pub fn dig_depth(well: &Well) -> u32 {
    (well.grid().height / 2).min(MOST_DIG_ROWS) as u32
}

/// Not a count of rows, or a map's floating cells would be pushed out of the well.
fn garbage_height(well: &Well) -> u32 {
    let garbage = well.cells().filter(|&(_, _, color)| color == GARBAGE);
    garbage.last().map_or(0, |(_, y, _)| y as u32 + 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub rows: u32,
    /// The tick from which it may rise.
    pub due: u32,
}

#[derive(Clone, Debug)]
pub struct Garbage {
    rng: Rng,
    pub waiting: VecDeque<Attack>,
    /// A dig's rows that are still below the floor.
    pub buried: u32,
}

impl Garbage {
    /// Its generator is its own, so that garbage never changes the order of the pieces.
    pub fn new(seed: u64) -> Garbage {
        Garbage {
            rng: Rng::with_seed(!seed),
            waiting: VecDeque::new(),
            buried: 0,
        }
    }

    /// Spends an attack on the waiting garbage, oldest first; the answer is what is left to send.
    pub fn cancel(&mut self, mut rows: u32) -> u32 {
        while let Some(taken) = self.take(rows, u32::MAX) {
            rows -= taken;
        }
        rows
    }

    /// Raises what is due, and says how many rows that was.
    pub fn rise(&mut self, well: &mut Well, set: RuleSet, now: u32) -> u32 {
        let modern = set == RuleSet::Modern;
        let most = if modern { ROWS as u32 } else { MOST_AT_ONCE };
        let mut risen = 0;
        while let Some(rows) = self.take(most - risen, now) {
            // Under `modern` an attack's rows share one hole. Elsewhere each row has one hole more than the last.
            let shared = if modern { Some(self.random_row(well, 1)) } else { None };
            for _ in 0..rows {
                risen += 1;
                let row = match shared {
                    Some(row) => row,
                    None => self.random_row(well, risen),
                };
                well.raise(row);
            }
        }
        risen
    }

    /// Raises a dig's buried rows until the garbage is [`dig_depth`] high, and says how many rose.
    /// Each has one hole, never right below another.
    pub fn refill(&mut self, well: &mut Well) -> u32 {
        let mut risen = 0;
        while self.buried > 0 && garbage_height(well) < dig_depth(well) {
            let mut row = self.random_row(well, 1);
            while row == well.grid().rows[0] {
                row = self.random_row(well, 1);
            }
            well.raise(row);
            self.buried -= 1;
            risen += 1;
        }
        risen
    }

    /// Takes up to `most` rows off the oldest attack, if it is due.
    fn take(&mut self, most: u32, now: u32) -> Option<u32> {
        let oldest = self.waiting.front_mut()?;
        if most == 0 || oldest.due > now {
            return None;
        }
        let rows = oldest.rows.min(most);
        oldest.rows -= rows;
        if oldest.rows == 0 {
            self.waiting.pop_front();
        }
        Some(rows)
    }

    fn random_row(&mut self, well: &Well, holes: u32) -> u16 {
        let width = well.grid().width as u32;
        let mut row = well.grid().full_row();
        while row.count_ones() > width - holes {
            row &= !(1 << self.rng.u32(..width));
        }
        row
    }
}
