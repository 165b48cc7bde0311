//! How good a well looks: a weighted sum of its [features](super::feature), in integers.

use super::feature::*;
use super::field::{Field, below, height};
use super::shape::{Outline, Placement};
use crate::blocks::bitmap::MAX_WIDTH;
use crate::blocks::score::Spin;

/// Longer than any height, or any step from the middle of a table.
const TABLE: usize = 128;
const LEVEL_STEP: i32 = TABLE as i32 / 2;
const WALL: i32 = 63;
/// Column heights, with a wall on either side.
type Heights = [i32; 2 * MAX_WIDTH];

/// Weights, spread out into tables for a well of one height.
pub struct Judge {
    weights: Weights,
    ceiling: i32,
    by_height: [i32; TABLE],
    by_pit: [i32; TABLE],
    /// Inside the well, and at a wall.
    by_step: [[i32; TABLE]; 2],
    /// By the set of steps from -2 to 2 that the surface has.
    by_variety: [i32; 32],
}

impl Judge {
    pub fn new(weights: &Weights, ceiling: i32) -> Judge {
        let none = [0; TABLE];
        let mut judge = Judge {
            weights: *weights,
            ceiling,
            by_height: none,
            by_pit: none,
            by_step: [none; 2],
            by_variety: [0; 32],
        };
        let weight = |feature: usize, entry: i32| i32::from(weights[feature + entry as usize]);
        for index in 0..TABLE {
            let (rows, step) = (index as i32, index as i32 - LEVEL_STEP);
            let headroom = ceiling - rows;
            let crowding = if headroom < 5 { weight(HEADROOM, headroom.max(0)) * (1 - headroom.min(0)) } else { 0 };
            judge.by_height[index] = weight(HEIGHT, 0) * rows * rows * 10 / (4 * ceiling) + crowding;
            if rows > 0 {
                judge.by_pit[index] = weight(PIT, rows.min(3) - 1) + weight(PIT, 3) * (rows - 3).max(0);
            }
            for (table, feature) in judge.by_step.iter_mut().zip([STEP, EDGE]) {
                table[index] = weight(feature, step.clamp(-4, 4) + 4) + weight(CLIFF, 0) * (step.abs() - 4).max(0);
            }
        }
        for (steps, value) in judge.by_variety.iter_mut().enumerate() {
            *value = (0..5).map(|bit| (steps >> bit & 1) as i32 * weight(VARIETY, (bit - 2i32).abs())).sum();
        }
        judge
    }

    #[inline(always)]
    pub fn weight(&self, feature: usize) -> i32 {
        self.weights[feature].into()
    }

    /// The worth of the move itself, whatever it leaves.
    #[inline]
    pub fn placement(&self, outline: &Outline, at: Placement, rows: u32) -> i32 {
        let landing = self.weight(LANDING) * (2 * i32::from(at.bottom) + outline.height as i32);
        let is_plain_clear = rows > 0 && at.spin == Spin::None;
        landing + if is_plain_clear { self.weight(CLEAR + rows.min(4) as usize - 1) } else { 0 }
    }

    /// `threat` rows of garbage are about to lift the stack. It may play a T-spin out in `field`.
    pub fn field(&self, field: &mut Field, threat: i32, has_t: bool) -> i32 {
        let mut heights = [WALL; 2 * MAX_WIDTH];
        measure(field, &mut heights);
        let mut score = self.danger(field.width, &heights, threat);
        if self.weight(SLOT + 2) != 0 {
            score += self.spin_slot(field, &mut heights, has_t);
        }
        score += self.holes(field, &heights);
        if self.weight(READY_ROW) != 0 {
            score += self.shaft(field, &mut heights);
        }
        score + self.surface(field.width, &heights, threat)
    }

    #[inline(always)]
    fn danger(&self, width: usize, heights: &Heights, threat: i32) -> i32 {
        let middle = width / 2 % MAX_WIDTH;
        let doorway =
            heights[middle].max(heights[middle + 1]).max(heights[middle + 2]).max(heights[middle.saturating_sub(1)]);
        self.weight(DOORWAY) * (doorway + threat + 6 - self.ceiling).max(0)
    }

    #[inline(always)]
    fn surface(&self, width: usize, heights: &Heights, threat: i32) -> i32 {
        let (mut score, mut peak, mut variety) = (0, 0, 0u64);
        let width = width.min(MAX_WIDTH);
        for x in 1..width + 1 {
            let (left, own, right) = (heights[x - 1], heights[x], heights[x + 1]);
            peak = peak.max(own);
            score += self.by_height[(own + threat) as usize % TABLE];
            score += self.by_pit[(left.min(right) - own).max(0) as usize % TABLE];
        }
        for x in 1..width {
            let step = heights[x + 1] - heights[x];
            variety |= 1u64.wrapping_shl((step + 2) as u32);
            let outwards = if 2 * x < width { -step } else { step };
            score += self.by_step[usize::from(x == 1 || x + 1 == width)][(outwards + LEVEL_STEP) as usize % TABLE];
        }
        let excess = (peak + threat - self.ceiling * 2 / 5).max(0);
        score + self.by_variety[variety as usize % 32] + self.weight(PEAK) * excess * excess
    }

    #[inline(always)]
    fn holes(&self, field: &Field, heights: &Heights) -> i32 {
        let (mut score, mut rows, mut highest, mut depth) = (0, 0, 0, 0);
        let columns = field.columns();
        for (x, &column) in columns.iter().enumerate() {
            if column & column.wrapping_add(1) == 0 {
                continue;
            }
            let own = heights[x + 1];
            let mut holes = !column & below(own as u32);
            rows |= holes;
            let top = height(holes) as i32;
            score += self.weight(HOLE_COVER) * (own - top).min(4);
            if top > highest {
                (highest, depth) = (top, own - top);
            }
            let beside = |x: usize| columns.get(x).copied().unwrap_or(u64::MAX);
            let (left, right) = (beside(x.wrapping_sub(1)), beside(x + 1));
            // A piece needs two free columns to come down beside the hole and slide in.
            let open_from = heights[x].max(heights[x.saturating_sub(1)]).min(heights[x + 2].max(heights[x + 3]));
            while holes != 0 {
                let y = holes.trailing_zeros();
                holes &= holes - 1;
                score += self.weight(HOLE)
                    + self.weight(HOLE_ROOF) * (column >> y >> 1 & 1) as i32
                    + self.weight(HOLE_WALL) * ((left >> y & 1) + (right >> y & 1)) as i32
                    + self.weight(HOLE_OPEN) * i32::from(y as i32 >= open_from);
            }
        }
        score + self.weight(HOLE_ROW) * rows.count_ones() as i32 + self.weight(HOLE_DEPTH) * depth
    }

    /// Values the rows that wait for an I in the lowest column, which then counts as filled up to them.
    #[inline(always)]
    fn shaft(&self, field: &Field, heights: &mut Heights) -> i32 {
        let (mut lowest, mut floor) = (0, WALL);
        let (mut full, mut one_short) = (u64::MAX, 0);
        for (x, &column) in field.columns().iter().enumerate() {
            if heights[x + 1] < floor {
                (lowest, floor) = (x, heights[x + 1]);
            }
            one_short = one_short & column | full & !column;
            full &= column;
        }
        let ready = (one_short >> floor).trailing_ones() as i32;
        if ready == 0 {
            return 0;
        }
        heights[lowest % MAX_WIDTH + 1] += ready;
        self.weight(READY_ROW) * ready.min(4) + self.weight(SHAFT + lowest.min(field.width - 1 - lowest).min(2))
    }

    /// Finds a slot for a T that points down. In a finished one it plays the T, so that the roof is no flaw.
    #[inline(always)]
    fn spin_slot(&self, field: &mut Field, heights: &mut Heights, has_t: bool) -> i32 {
        let mut score = 0;
        for x in 1..field.width.min(MAX_WIDTH) - 1 {
            let (left, own, right) = (heights[x], heights[x + 1], heights[x + 2]);
            let bar = left.min(right);
            if own >= bar {
                continue;
            }
            let far_side = field.columns[if left < right { x + 1 } else { x - 1 }];
            match far_side >> (bar - 1) & 0b111 {
                0b101 => {
                    let mut spun = *field;
                    spun.columns[x - 1] |= 1 << bar;
                    spun.columns[x] |= 0b11 << (bar - 1);
                    spun.columns[x + 1] |= 1 << bar;
                    let rows = spun.clear_full_rows().count_ones();
                    if rows < 2 {
                        return self.weight(SLOT + rows as usize);
                    }
                    *field = spun;
                    measure(field, heights);
                    return self.weight(SLOT + 2) + self.weight(SLOT_WITH_T) * i32::from(has_t);
                }
                0b001 if left == right && heights[x - 1].max(heights[x + 3]) > bar => score = self.weight(NOTCH),
                _ => {}
            }
        }
        score
    }
}

#[inline(always)]
fn measure(field: &Field, heights: &mut Heights) {
    for (x, &column) in field.columns().iter().enumerate() {
        heights[x + 1] = height(column) as i32;
    }
}
