//! The dig campaign: the built-in maps, one after another.
//!
//! Progress has no file of its own. A map is cleared once its score table has an entry, or notes a clear with help.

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
    /// With a hint or in slow motion, so it has no time.
    ClearedWithHelp,
}

/// The game on one of [`MAPS`]. Its rules are fixed, so that times compare.
pub fn setup(map: usize, seed: u64) -> Setup {
    Setup {
        mode: Mode::Dig,
        map: MAPS[map].map(),
        ..Setup::standard(RuleSet::Modern, seed)
    }
}

/// The map that a game is the campaign's game on.
pub fn map_of(game: &Setup) -> Option<usize> {
    let map = super::map_index(game).filter(|_| game.mode == Mode::Dig)?;
    (Category::of(game) == Category::of(&setup(map, 0))).then_some(map)
}

pub const MOST_STARS: u32 = 3;
/// For each map, the pieces within which it earns three stars: about half as many again as the computer player needs.
const PAR: [u32; MAPS.len()] = [12, 12, 14, 16, 24, 36, 32, 40, 44, 48, 52, 76, 88, 96, 144];

/// The stars for clearing a map with this many pieces.
pub fn stars(map: usize, pieces: u32) -> u32 {
    let earns = |&stars: &u32| most_pieces(map, stars).is_none_or(|most| pieces <= most);
    (1..=MOST_STARS).rev().find(earns).unwrap_or(1)
}

/// The most pieces that earn this many stars. Any number earns one.
pub fn most_pieces(map: usize, stars: u32) -> Option<u32> {
    match stars {
        MOST_STARS => Some(PAR[map]),
        2 => Some(2 * PAR[map]),
        _ => None,
    }
}

/// No star for a map that is not cleared, and one star where its pieces were not counted.
pub fn earned_stars(map: usize, scores: &HighScores) -> u32 {
    match scores.table(Category::of(&setup(map, 0))) {
        Some(table) if table.is_cleared_with_help || !table.entries.is_empty() => {
            stars(map, table.fewest_pieces.unwrap_or(u32::MAX))
        }
        _ => 0,
    }
}

/// Of the whole campaign: the stars earned, and all that there are.
pub fn all_stars(scores: &HighScores) -> (u32, u32) {
    let earned = (0..MAPS.len()).map(|map| earned_stars(map, scores)).sum();
    (earned, MOST_STARS * MAPS.len() as u32)
}

/// The map to play after this one: the next that waits to be cleared, or else simply the next.
pub fn next_map(map: usize, scores: &HighScores) -> Option<usize> {
    let progress = progress(scores);
    let mut round = (map + 1..MAPS.len()).chain(0..map);
    let waiting = round.find(|&other| progress[other] == Progress::Open);
    waiting.or(Some(map + 1).filter(|&next| next < MAPS.len()))
}

/// One for each of [`MAPS`].
pub fn progress(scores: &HighScores) -> Vec<Progress> {
    let mut uncleared = 0;
    let of_map = |map| {
        let table = scores.table(Category::of(&setup(map, 0)));
        if let Some(best) = table.and_then(|table| table.entries.first()) {
            return Progress::Cleared(best.ticks);
        }
        if table.is_some_and(|table| table.is_cleared_with_help) {
            return Progress::ClearedWithHelp;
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
