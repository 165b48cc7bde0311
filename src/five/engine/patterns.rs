//! What an empty cell sees along one line.
//!
//! A window is the cell and four more each way, at two bits a cell. A side cares only for its own stones up to the
//! first thing that blocks it, so the 65,536 windows around an empty cell fall into about 1,700 patterns.
//! One look-up gives a window's pattern, and the threat that each side would make by playing in its middle.

use super::heap::boxed;
use crate::five::board::Rule;

/// Threats add up over a cell's four lines, and the sum still tells the strongest: two fours win like an open one.
pub const THREE: u8 = 1;
pub const FOUR: u8 = 5;
pub const OPEN_FOUR: u8 = 2 * FOUR;
pub const FIVE: u8 = 4 * OPEN_FOUR + 1;

/// A cell's two bits are 0 if it is empty, 1 + the side for a stone, and this beyond the edge.
pub const WALL: u64 = 3;
pub const PATTERNS: usize = 1696;
/// Patterns below this are those of a taken cell.
pub const FIRST_PATTERN: usize = 2;
pub const CELL_MASK: u64 = 0b11;
/// Nine cells of two bits, and the four on one side of the middle.
const WINDOWS: usize = 1 << 18;
const HALF_WINDOWS: usize = 1 << 8;
/// Room for the halves that differ to either side.
const MAX_DISTINCT_HALVES: usize = 64;
/// The last of the cells in a window with one more at each end.
const LAST: i32 = 10;

#[inline(always)]
pub fn stone_bits(side: usize) -> u64 {
    side as u64 + 1
}

/// One side's view in one direction: a bit for each own stone, nearest first, then a 1 where the view ends.
pub type Ray = u8;

/// The rays of both sides: `[side][direction]`.
pub type Shape = [[Ray; 2]; 2];

/// The pattern's number above a threat byte for each side. All are 0 if the middle is taken.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sight(u32);

impl Sight {
    /// As side 0 sees it; flipping the lowest bit swaps the sides.
    #[inline(always)]
    pub fn pattern(self) -> usize {
        (self.0 >> 16) as usize
    }

    #[inline(always)]
    pub fn threat(self, side: usize) -> u8 {
        (self.0 >> (8 * side)) as u8
    }

    /// Whether a side with a threat here has a stone just outside the window. That is rare.
    #[inline(always)]
    fn could_be_spoiled(self, cells: u64) -> bool {
        const THREAT_OF_STONE: [u32; 4] = [0, 0x00ff, 0xff00, 0];
        let (first, last) = (cells & CELL_MASK, cells >> (2 * LAST) & CELL_MASK);
        self.0 & (THREAT_OF_STONE[first as usize] | THREAT_OF_STONE[last as usize]) != 0
    }
}

pub struct Patterns {
    sights: Box<[Sight; WINDOWS]>,
    pub shapes: Vec<Shape>,
    pub rule: Rule,
}

impl Patterns {
    pub fn new(rule: Rule) -> Patterns {
        // The distinct halves of a window, and which of them each four cells are.
        let mut halves: Vec<[Ray; 2]> = Vec::new();
        let mut half_of = [0; HALF_WINDOWS];
        for (cells, half) in half_of.iter_mut().enumerate() {
            let rays = [ray(cells, 0), ray(cells, 1)];
            *half = halves.iter().position(|&known| known == rays).unwrap_or(halves.len());
            if *half == halves.len() {
                halves.push(rays);
            }
        }
        let swapped = |half: usize| {
            halves
                .iter()
                .position(|known| [known[1], known[0]] == halves[half])
                .unwrap_or(0)
        };
        let mut shapes = vec![Shape::default(); FIRST_PATTERN];
        let mut pairs = vec![[Sight(0); MAX_DISTINCT_HALVES]; MAX_DISTINCT_HALVES];
        for a in 0..halves.len() {
            for b in 0..=a {
                if pairs[a][b] != Sight(0) {
                    continue;
                }
                // A pattern and its twin with the sides swapped get numbers that differ in the lowest bit.
                for (a, b) in [(a, b), (swapped(a), swapped(b))] {
                    let shape = [[halves[a][0], halves[b][0]], [halves[a][1], halves[b][1]]];
                    let threats = u32::from(threat(shape[0], rule)) | u32::from(threat(shape[1], rule)) << 8;
                    pairs[a][b] = Sight((shapes.len() as u32) << 16 | threats);
                    pairs[b][a] = pairs[a][b];
                    shapes.push(shape);
                }
            }
        }
        let mut sights: Box<[Sight; WINDOWS]> = boxed(Sight(0));
        for before in 0..HALF_WINDOWS {
            let mut nearest_first = 0;
            for cell in 0..4 {
                nearest_first = (nearest_first << 2) | ((before >> (2 * cell)) & 0b11);
            }
            for (after, &half) in half_of.iter().enumerate() {
                // Four cells and the empty middle, ten bits in all, lie below `after`.
                sights[after << 10 | before] = pairs[half_of[nearest_first]][half];
            }
        }
        Patterns { sights, shapes, rule }
    }

    /// `cells` holds a window with one more cell at each end, which matters only if a six does not win.
    #[inline(always)]
    pub fn sight(&self, cells: u64) -> Sight {
        if self.rule == Rule::ExactlyFive {
            self.exact_sight(cells)
        } else {
            self.window(cells >> 2)
        }
    }

    /// The same for a window before a stone is played and after, but faster.
    #[inline(always)]
    pub fn sights(&self, before: u64, after: u64, rule: Rule) -> (Sight, Sight) {
        let (old, new) = (self.window(before >> 2), self.window(after >> 2));
        if rule == Rule::ExactlyFive && Sight(old.0 | new.0).could_be_spoiled(after) {
            (self.exact_sight(before), self.exact_sight(after))
        } else {
            (old, new)
        }
    }

    #[inline(always)]
    pub fn window(&self, cells: u64) -> Sight {
        self.sights[cells as usize % WINDOWS]
    }

    /// A run of own stones that comes in from outside the window spoils the cell after it, as a wall would.
    #[inline(never)]
    fn exact_sight(&self, cells: u64) -> Sight {
        const MIDDLE: i32 = LAST / 2;
        // The pattern stays, and each side's threat byte is looked up anew.
        let mut sight = self.window(cells >> 2).0 & !0xffff;
        for side in 0..2 {
            let is_own = |cell: i32| cells >> (2 * cell) & CELL_MASK == stone_bits(side);
            let mut walled = cells;
            for (mut cell, inward) in [(0, 1), (LAST, -1)] {
                while cell != MIDDLE && is_own(cell) {
                    cell += inward;
                    walled |= WALL << (2 * cell);
                }
            }
            sight |= self.window(walled >> 2).0 & 0xff << (8 * side);
        }
        Sight(sight)
    }
}

fn ray(cells: usize, side: usize) -> Ray {
    let mut stones = 0;
    for distance in 0..4 {
        match cells >> (2 * distance) & 3 {
            0 => {}
            stone if stone == side + 1 => stones |= 1 << distance,
            _ => return stones | 1 << distance,
        }
    }
    stones | 1 << 4
}

/// For each row of five that a side could still fill through the middle, the cells that it would lack after playing
/// there, as bits of the window.
pub fn gaps([before, after]: [Ray; 2], rule: Rule) -> impl Iterator<Item = u32> {
    let (back, forth) = ((before | 1).ilog2(), (after | 1).ilog2());
    let stones_before = u32::from((before & !(1 << back)).reverse_bits() >> 4);
    let stones_after = u32::from(after & !(1 << forth));
    let stones = stones_before | (1 << 4) | (stones_after << 5);
    // An own stone just before or just after the row would make it a six.
    let makes_six = move |start: u32| (stones << 1) & (0b100_0001 << start) != 0;
    (4 - back..=forth)
        .filter(move |&start| rule == Rule::FiveOrMore || !makes_six(start))
        .map(move |start| (0b11111 << start) & !stones)
}

fn threat(rays: [Ray; 2], rule: Rule) -> u8 {
    // The cells that would complete a five.
    let mut completions = 0;
    let mut has_three = false;
    for gap in gaps(rays, rule) {
        match gap.count_ones() {
            0 => return FIVE,
            1 => completions |= gap,
            2 => has_three = true,
            _ => {}
        }
    }
    match completions.count_ones() {
        0 if has_three => THREE,
        0 => 0,
        1 => FOUR,
        _ => OPEN_FOUR,
    }
}
