//! How good a well looks: a weighted sum of its [features](super::feature), in integers.

use super::feature::*;
use super::field::{Field, below, height};
use crate::blocks::bitmap::MAX_WIDTH;

/// Longer than any height. A negative difference of heights counts from a table's end.
const TABLE: usize = 128;
/// The height that a wall counts as.
const WALL: u8 = 63;
/// A piece needs about this many of the top rows to enter.
const ENTRY_ROWS: i32 = 6;
/// [`STEP`] and [`EDGE`] have an entry for each step up to this, either way.
const LARGEST_STEP: i32 = 4;
/// Column heights, with a wall on either side.
type Heights = [u8; 2 * MAX_WIDTH];

/// Weights, spread out into tables for a well of one size.
pub struct Evaluator {
    weights: Weights,
    ceiling: i32,
    /// The height from which [`PEAK`] counts.
    safe_height: i32,
    by_height: [i32; TABLE],
    by_pit: [i32; TABLE],
    /// For each column, by the step to its right neighbour.
    by_step: [[i16; TABLE]; MAX_WIDTH],
}

impl Evaluator {
    pub fn new(weights: &Weights, width: usize, ceiling: i32) -> Evaluator {
        let mut evaluator = Evaluator {
            weights: *weights,
            ceiling,
            safe_height: ceiling * 2 / 5,
            by_height: [0; TABLE],
            by_pit: [0; TABLE],
            by_step: [[0; TABLE]; MAX_WIDTH],
        };
        let weight = |feature: usize, entry: i32| i32::from(weights[feature + entry as usize]);
        for index in 0..TABLE {
            let rows = index as i32;
            let headroom = ceiling - rows;
            let crowding = if headroom < 4 {
                weight(HEADROOM, headroom.max(0)) * (1 - headroom.min(0))
            } else {
                0
            };
            evaluator.by_height[index] =
                weight(HEIGHT, 0) * rows + weight(HEIGHT, 1) * rows * rows * 10 / (16 * ceiling) + crowding;
            let rise = if index < TABLE / 2 { rows } else { rows - TABLE as i32 };
            if rise > 0 {
                evaluator.by_pit[index] = weight(PIT, rise.min(3) - 1) + weight(PIT, 3) * (rise - 3).max(0);
            }
            let cliff = weight(CLIFF, 0) * (rise.abs() - LARGEST_STEP).max(0);
            for x in 0..width - 1 {
                let outwards = if 2 * x + 2 < width { -rise } else { rise };
                let feature = if x == 0 || x + 2 == width { EDGE } else { STEP };
                let entry = outwards.clamp(-LARGEST_STEP, LARGEST_STEP) + LARGEST_STEP;
                evaluator.by_step[x][index] = (weight(feature, entry) + cliff) as i16;
            }
        }
        evaluator
    }

    #[inline(always)]
    pub fn weight(&self, feature: usize) -> i32 {
        self.weights[feature].into()
    }

    /// `threat` rows of garbage are about to lift the stack.
    pub fn evaluate(&self, field: &Field, threat: i32) -> i32 {
        let mut heights = [WALL; 2 * MAX_WIDTH];
        let holed = measure(field, &mut heights);
        // A piece enters in about the four middle columns.
        let middle = (field.width / 2 - 1) % MAX_WIDTH;
        let middle_height =
            (heights[middle].max(heights[middle + 1])).max(heights[middle + 2].max(heights[middle + 3]));
        let rows_in_the_way = (i32::from(middle_height) + threat + ENTRY_ROWS - self.ceiling).max(0);
        let mut score = self.weight(BASE) + self.weight(ENTRY_HEIGHT) * rows_in_the_way;
        if holed != 0 {
            score += self.holes(field, &heights, holed);
        }
        if self.weight(READY_ROW) != 0 {
            score += self.shaft(field, &mut heights);
        }
        score + self.surface(field.width, &heights, threat)
    }

    #[inline(always)]
    fn surface(&self, width: usize, heights: &Heights, threat: i32) -> i32 {
        let mut score = 0;
        let (mut peak, mut floor) = (0, i32::MAX);
        let (mut pits, mut deep_pits) = (0, 0);
        // Three sets of 16 places: where the surface goes one down, is flat, and goes one up.
        let mut gentle = 0u64;
        let (mut left, mut own) = (i32::from(WALL), i32::from(heights[1]));
        for x in 0..width.min(MAX_WIDTH) {
            let right = i32::from(heights[x + 2]);
            let step = right - own;
            let pit = left.min(right) - own;
            peak = peak.max(own);
            floor = floor.min(own);
            pits += i32::from(pit >= 2);
            deep_pits += i32::from(pit >= 3);
            // Any steeper step goes to a fourth set, which is never read.
            gentle = gentle << 1 | 1 << (16 * ((step + 1) as u32).min(3));
            score += self.by_height[(own + threat) as usize % TABLE]
                + self.by_pit[pit as usize % TABLE]
                + i32::from(self.by_step[x][step as usize % TABLE]);
            left = own;
            own = right;
        }
        let (down, flat, up) = (gentle as u16, (gentle >> 16) as u16, (gentle >> 32) as u16);
        let excess = (peak + threat - self.safe_height).max(0);
        score
            + self.scarcity(FLATS, flat)
            + self.scarcity(SEATS, down | flat >> 1 & up)
            + self.scarcity(SEATS, up | down >> 1 & flat)
            + self.weight(PITS) * i32::from(pits > 1)
            + self.weight(PITS + 1) * i32::from(deep_pits > 1)
            + self.weight(FLOOR) * floor
            + self.weight(PEAK) * excess * excess
    }

    /// The cost of having none of `places`, and of having at most one.
    #[inline(always)]
    fn scarcity(&self, feature: usize, places: u16) -> i32 {
        self.weight(feature) * i32::from(places == 0)
            + self.weight(feature + 1) * i32::from(places & places.wrapping_sub(1) == 0)
    }

    #[inline(always)]
    fn holes(&self, field: &Field, heights: &Heights, mut holed: u32) -> i32 {
        // `highest` has the highest hole's height in its high byte, and its column's in the low one.
        let mut highest = 0;
        let mut score = 0;
        // A bit for each row that has a hole.
        let mut rows = 0;
        while holed != 0 {
            let x = holed.trailing_zeros() as usize % MAX_WIDTH;
            holed &= holed - 1;
            let column = field.columns[x];
            let own = u32::from(heights[x + 1]);
            let mut holes = !column & below(own);
            rows |= holes;
            score += self.weight(HOLE_COVER) * (own - height(holes)).min(4) as i32;
            highest = highest.max(height(holes) << 8 | own);
            let beside = |x: usize| field.columns().get(x).copied().unwrap_or(u64::MAX);
            let (left, right) = (beside(x.wrapping_sub(1)), beside(x + 1));
            // A piece needs two free columns to come down beside the hole and slide in.
            let open_from = heights[x]
                .max(heights[x.saturating_sub(1)])
                .min(heights[x + 2].max(heights[x + 3]));
            while holes != 0 {
                let y = holes.trailing_zeros();
                holes &= holes - 1;
                score += self.weight(HOLE)
                    + self.weight(HOLE_ROOF) * (column >> y >> 1 & 1) as i32
                    + self.weight(HOLE_WALL) * ((left >> y & 1) + (right >> y & 1)) as i32
                    + self.weight(HOLE_OPEN) * i32::from(y >= open_from.into());
            }
        }
        let (hole, lid) = (highest as i32 >> 8, highest as i32 & 0xff);
        let mut to_fill = 0;
        let mut floor = hole;
        for x in 0..field.width.min(MAX_WIDTH) {
            let own = heights[x + 1];
            to_fill += lid - i32::from(own).max(hole).min(lid);
            floor = floor.min(own.into());
        }
        score
            + self.weight(HOLE_ROW) * rows.count_ones() as i32
            + self.weight(HOLE_DIG) * to_fill
            + self.weight(HOLE_TOP)
            + self.weight(HOLE_TOP + 1) * hole
            + self.weight(HOLE_TOP + 2) * (hole - floor)
            + self.weight(HOLE_TOP + 3) * height(rows & below(hole as u32 - 1)) as i32
    }

    /// Values the rows that wait for an I in the lowest column, which then counts as filled up to them.
    #[inline(always)]
    fn shaft(&self, field: &Field, heights: &mut Heights) -> i32 {
        let mut lowest = 0;
        let mut floor = WALL;
        // The rows that have no gap in the columns so far, and those that have exactly one.
        let (mut full, mut one_short) = (u64::MAX, 0);
        for (x, &column) in field.columns().iter().enumerate() {
            if heights[x + 1] < floor {
                lowest = x;
                floor = heights[x + 1];
            }
            one_short = one_short & column | full & !column;
            full &= column;
        }
        let ready = (one_short >> floor).trailing_ones();
        if ready == 0 {
            return 0;
        }
        heights[lowest % MAX_WIDTH + 1] += ready as u8;
        let from_wall = lowest.min(field.width - 1 - lowest);
        self.weight(READY_ROW) * ready.min(4) as i32 + self.weight(SHAFT + from_wall.min(2))
    }
}

/// Fills in the heights; the answer has a bit for each column with a hole.
#[inline(always)]
fn measure(field: &Field, heights: &mut Heights) -> u32 {
    let mut holed = 0;
    for (&column, own) in field.columns().iter().zip(&mut heights[1..]).rev() {
        // The extra bit spares the test for an empty column.
        *own = height(column << 1 | 1) as u8 - 1;
        holed = holed << 1 | u32::from(column & column.wrapping_add(1) != 0);
    }
    holed
}
