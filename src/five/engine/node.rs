//! A position in the search, and the rules for how much effort it and its moves deserve.
//!
//! These rules are guesses that save time. Their numbers are in [`Tuning`].

use super::network::Evaluation;
use super::patterns::FOUR;
use super::search::PROVEN;
use super::table::Entry;
use super::tuning::{PLY, Tuning};
use super::weights::UNIT;

/// From this many plies on, more depth changes neither reductions nor the weight of a cut-off.
pub const DEEP_PLIES: i32 = 8;
/// The tuned move limits count in quarters of a move.
const MOVE_LIMIT_UNIT: i32 = 4;
const PERCENT: i32 = 100;

#[derive(Clone, Copy)]
pub struct Node {
    pub side: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// A cut-off is expected.
    pub cut: bool,
    /// The opponent has an open three.
    pub in_danger: bool,
    pub at_root: bool,
    /// The exact score is wanted, not only on which side of the window it lies.
    pub on_best_line: bool,
    pub evaluation: Evaluation,
}

impl Node {
    /// A guess far outside the window stands for the whole search. How far is far depends on how sure the network is.
    /// A guess that is only somewhat too low makes the search shallower.
    #[inline(always)]
    pub fn prune(&mut self, tuning: &Tuning, known: Option<Entry>) -> Option<i32> {
        let guess = self.guess(known);
        let danger = i32::from(self.in_danger);
        if self.depth + danger * tuning.danger_extension <= 0 {
            return Some(guess);
        }
        if !self.on_best_line && self.beta.abs() < PROVEN {
            let Evaluation { rise, fall, .. } = self.evaluation;
            let futility = self.growing(tuning.futility, tuning.futility_per_ply)
                + fall * self.growing(tuning.fall_margin, tuning.fall_margin_per_ply) / PERCENT
                + danger * tuning.danger_margin;
            let razor = self.growing(tuning.razor, tuning.razor_per_ply)
                + rise * self.growing(tuning.rise_margin, tuning.rise_margin_per_ply) / PERCENT;
            let lead = guess - self.beta;
            if lead >= futility.max(0) {
                return Some(guess - lead * tuning.futility_discount.min(PERCENT) / PERCENT);
            }
            if guess + razor.max(0) <= self.alpha {
                return Some(guess);
            }
            self.depth += tuning.behind_reduction * lead.min(0) / UNIT;
        }
        if known.is_none() {
            self.depth -= tuning.unknown_reduction;
        }
        None
    }

    /// The network's score, unless an earlier search has found it too high or too low.
    #[inline(always)]
    fn guess(&self, known: Option<Entry>) -> i32 {
        let score = self.evaluation.score;
        match known {
            Some(entry) if entry.score.abs() >= PROVEN => score,
            Some(entry) if entry.at_least && entry.score > score => entry.score,
            Some(entry) if entry.at_most && entry.score < score => entry.score,
            _ => score,
        }
    }

    #[inline(always)]
    fn growing(&self, start: i32, per_ply: i32) -> i32 {
        start + per_ply * self.depth.max(0) / PLY
    }

    /// Moves more surprising than this are skipped.
    #[inline(always)]
    pub fn surprise_limit(&self, tuning: &Tuning) -> i32 {
        self.growing(tuning.surprise_limit, tuning.surprise_limit_per_ply)
            .max(0)
    }

    /// So are all moves, once more than this many have not lost.
    #[inline(always)]
    pub fn move_limit(&self, tuning: &Tuning) -> i32 {
        if self.at_root {
            return i32::MAX;
        }
        self.growing(tuning.move_limit, tuning.move_limit_per_ply).max(0) / MOVE_LIMIT_UNIT
    }

    /// The depth that is left after a move that makes this threat.
    #[inline(always)]
    pub fn depth_after(&self, tuning: &Tuning, threat: u8) -> i32 {
        let cost = match threat {
            FOUR.. => tuning.four_cost,
            _ if self.in_danger => tuning.defence_cost,
            _ => PLY,
        };
        self.depth - cost.max(1)
    }

    /// How much more depth a move other than the first loses, until it proves better than expected.
    /// `survivors` is the number of moves before it that have not lost.
    #[inline(always)]
    pub fn reduction(&self, tuning: &Tuning, surprise: i32, survivors: i32) -> i32 {
        let deep = DEEP_PLIES * PLY;
        let slope = tuning.surprise_reduction + tuning.deep_surprise_reduction * self.depth.min(deep) / deep;
        let for_surprise = slope * surprise / UNIT;
        let for_lateness = tuning.late_reduction * (survivors + 1).ilog2() as i32;
        let for_defence = i32::from(self.in_danger) * tuning.defence_reduction;
        let for_node_kind = if self.on_best_line {
            -tuning.best_line_relief
        } else {
            i32::from(self.cut) * tuning.cut_reduction
        };
        let relief = tuning.reduction_relief + tuning.rise_relief * self.evaluation.rise.min(UNIT) / UNIT;
        for_surprise + for_lateness + for_defence + for_node_kind - relief
    }
}
