//! The dig campaign: the built-in maps, one after another.
//!
//! Progress has no file of its own. A map is cleared once its score table has an entry.

use super::MAPS;
use crate::blocks::high_scores::{Category, HighScores};
use crate::blocks::{Mode, RuleSet, Setup};

/// With a choice of maps, one that is too hard stops nobody.
const OPEN_AT_ONCE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Locked,
    Open,
    /// With the best time, in ticks.
    Cleared(u32),
}

/// The game on one of [`MAPS`]. Its rules are fixed, so that times compare.
pub fn setup(map: usize, seed: u64) -> Setup {
    Setup {
        mode: Mode::Dig,
        map: MAPS[map].map(),
        ..Setup::standard(RuleSet::Modern, seed)
    }
}

/// One for each of [`MAPS`].
pub fn progress(scores: &HighScores) -> Vec<Progress> {
    let mut uncleared = 0;
    let of_map = |map| {
        let category = Category::of(&setup(map, 0));
        let table = scores.tables.iter().find(|table| table.category == category);
        if let Some(best) = table.and_then(|table| table.entries.first()) {
            return Progress::Cleared(best.ticks);
        }
        uncleared += 1;
        if uncleared <= OPEN_AT_ONCE {
            Progress::Open
        } else {
            Progress::Locked
        }
    };
    (0..MAPS.len()).map(of_map).collect()
}
