//! What a locked piece is worth, in points and in garbage.

pub use super::well::Spin;

use super::rules::RuleSet;

/// No attack is larger than the tallest well.
pub const MAX_ATTACK: u32 = 40;
/// The least that emptying the well sends.
const PERFECT_CLEAR_ATTACK: u32 = 10;

/// What earlier clears add to the next, under `modern`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    /// Pieces in a row that each cleared something.
    pub clears: u32,
    /// The last clear was four rows or a T-spin.
    pub difficult: bool,
}

/// What one locked piece did. It may be no rows at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clear {
    pub rows: u32,
    pub spin: Spin,
    pub back_to_back: bool,
    /// 0 for the first clear of a run.
    pub combo: u32,
    /// The well is empty.
    pub perfect: bool,
}

impl Streak {
    /// Classifies a lock and carries the streak on.
    #[inline(always)]
    pub fn advance(&mut self, set: RuleSet, rows: u32, spin: Spin, perfect: bool) -> Clear {
        if set != RuleSet::Modern {
            return Clear {
                rows,
                ..Clear::default()
            };
        }
        if rows == 0 {
            self.clears = 0;
            return Clear {
                spin,
                ..Clear::default()
            };
        }
        let spin = if spin == Spin::Mini && rows > 2 {
            Spin::Full
        } else {
            spin
        };
        let difficult = rows >= 4 || spin != Spin::None;
        let clear = Clear {
            rows,
            spin,
            back_to_back: difficult && self.difficult,
            combo: self.clears,
            perfect,
        };
        *self = Streak {
            clears: self.clears + 1,
            difficult,
        };
        clear
    }
}

impl Clear {
    pub fn points(&self, set: RuleSet, level: u32) -> u64 {
        let rows = u64::from(self.rows);
        let points = match set {
            RuleSet::Original => return rows,
            RuleSet::Classic => [0, 40, 100, 300]
                .get(rows as usize)
                .copied()
                .unwrap_or(75 * rows * rows),
            RuleSet::Modern => {
                let base = match (self.spin, rows) {
                    (Spin::Full, _) => 400 * (rows + 1),
                    (Spin::Mini, _) => 100 << rows.min(2),
                    (Spin::None, 0) => 0,
                    (Spin::None, 1..=3) => 200 * rows - 100,
                    (Spin::None, _) => 300 * rows - 400,
                };
                let perfect = match (self.perfect, rows) {
                    (false, _) => 0,
                    (true, 0..=2) => 400 * (rows + 1),
                    (true, _) => 200 * (rows + 6),
                };
                let back_to_back = if self.back_to_back { base / 2 } else { 0 };
                let combo = 50 * u64::from(self.combo);
                base + back_to_back + combo + perfect
            }
        };
        points * u64::from(level)
    }

    /// Rows of garbage, before any are cancelled.
    pub fn attack(&self, set: RuleSet) -> u32 {
        const COMBO: [u32; 13] = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
        let base = match self.spin {
            Spin::Full => 2 * self.rows,
            Spin::None if set == RuleSet::Modern && self.rows >= 4 => self.rows,
            _ => self.rows.saturating_sub(1),
        };
        let bonus = u32::from(self.back_to_back) + COMBO[(self.combo as usize).min(COMBO.len() - 1)];
        let rows = if self.perfect {
            self.rows.max(PERFECT_CLEAR_ATTACK)
        } else {
            base + bonus
        };
        rows.min(MAX_ATTACK)
    }
}

/// Points for each row of a drop.
pub fn drop_points(set: RuleSet, hard: bool) -> u64 {
    let soft = if set == RuleSet::Modern { 1 } else { 0 };
    if hard { soft + 1 } else { soft }
}
