//! The first half of the network: the features of each cell, and their sums over lines and areas.
//!
//! Each pattern has a learned vector. An empty cell adds up the vectors of its four lines and keeps the positive
//! part: its features. Lines and areas add up their cells, which shows where chances come together.
//! How much a cell gives to a line depends on their [`Link`].
//!
//! A stone changes some 25 cells, so the sums are updated rather than made anew.

use super::cells::{AREA, SPOTS, cell_of};
use super::heap::boxed;
use super::patterns::FOUR;
use super::position::{Change, Position};
use super::weights::{GROUPS, Groups, Link, Links, Weights, groups};
use crate::vector::{Kernel, LANES, Lanes, Vector};

/// Any byte is a valid index, which spares the bounds checks.
const GROUP_SLOTS: usize = 256;
/// Which way an update goes.
const PLAY: bool = true;
const UNDO: bool = false;

/// Sums of features, less those of the empty board. To save updates, an area's place holds only its first tile.
pub type GroupSums = [Vector; GROUP_SLOTS];

pub struct Sums {
    pub groups_of: Box<[Groups; SPOTS]>,
    pub cells: Box<[[Vector; 2]; SPOTS]>,
    /// For each cell and direction, the number of its link to that line.
    pub links_of: Box<[[u8; 4]; SPOTS]>,
    /// An update works on a copy of the groups, as that is quicker than calculating them back.
    copies: Vec<Box<GroupSums>>,
    /// For each copy in use, how many of the position's stones it includes.
    stones: Vec<usize>,
}

impl Default for Sums {
    fn default() -> Sums {
        let mut groups_of: Box<[_; _]> = boxed(Groups::default());
        for spot in 0..AREA {
            groups_of[spot] = groups(cell_of(spot), [0; 2]);
        }
        Sums {
            groups_of,
            cells: boxed([Vector::default(); 2]),
            links_of: boxed([0; 4]),
            copies: vec![boxed(Vector::default())],
            stones: vec![0],
        }
    }
}

impl Sums {
    /// Starts over from a position with no stones.
    pub fn clear(&mut self, weights: &Weights, position: &Position) {
        self.stones.truncate(1);
        for spot in position.empty() {
            self.cells[spot] = [Vector::default(); 2];
            for direction in 0..4 {
                // As if a stone were taken off it, which gives the cell its patterns and leaves the groups at zero.
                let change = Change {
                    spot: spot as u16,
                    direction: direction as u16,
                    patterns: [position.pattern(spot, direction) as u16, 0],
                };
                self.update::<UNDO>(weights, position, &[change]);
            }
        }
    }

    #[inline(always)]
    pub fn groups(&self) -> &GroupSums {
        &self.copies[self.stones.len() - 1]
    }

    #[inline(always)]
    fn known_stones(&self) -> usize {
        self.stones[self.stones.len() - 1]
    }

    /// Adds the stones that have been played since the last time.
    pub fn catch_up(&mut self, weights: &Weights, position: &Position) {
        let known = self.known_stones();
        for stone in known..position.stones() {
            // A search comes back neither to a position before its root nor to one with a four, which has one answer.
            let passing = stone > known && (known == 0 || position.threat_made(stone) >= FOUR);
            if passing {
                self.stones.pop();
            } else {
                self.copy_groups();
            }
            self.stones.push(stone + 1);
            self.update::<PLAY>(weights, position, position.changes(stone + 1));
        }
    }

    #[inline(always)]
    fn copy_groups(&mut self) {
        let next = self.stones.len();
        if next == self.copies.len() {
            self.copies.push(boxed(Vector::default()));
        }
        let (earlier, later) = self.copies.split_at_mut(next);
        later[0][..GROUPS].copy_from_slice(&earlier[next - 1][..GROUPS]);
    }

    /// Must be called before the position takes a stone back.
    #[inline(always)]
    pub fn undo(&mut self, weights: &Weights, position: &Position) {
        let mut stone = position.stones();
        if self.known_stones() == stone {
            self.stones.pop();
            while stone > self.known_stones() {
                self.update::<UNDO>(weights, position, position.changes(stone));
                stone -= 1;
            }
        }
    }

    #[inline(never)]
    fn update<const FORWARDS: bool>(&mut self, weights: &Weights, position: &Position, changes: &[Change]) {
        position.processor.run(Update::<FORWARDS> {
            sums: self,
            weights,
            changes,
        });
    }
}

/// Going backwards changes only the cells.
struct Update<'a, const FORWARDS: bool> {
    sums: &'a mut Sums,
    weights: &'a Weights,
    changes: &'a [Change],
}

/// Exchanges one of the patterns in a cell's vector, and returns its old and its new features.
#[inline(always)]
fn exchange<L: Lanes>(cell: &mut Vector, from: &[i8; LANES], to: &[i8; LANES], part: usize) -> (L, L) {
    let old = L::load(cell, part);
    let new = old.add(L::widen(to, part)).sub(L::widen(from, part));
    new.store(cell, part);
    (old.relu(), new.relu())
}

/// How much more a line receives from a cell than before. Where the link stays, the compiler drops its bias.
#[inline(always)]
fn gain<L: Lanes>((old, new): (L, L), old_link: &Link, new_link: &Link, part: usize) -> L {
    let old = old.scale(L::load(&old_link.share, part));
    let new = new.scale(L::load(&new_link.share, part));
    let bias = L::load(&new_link.bias, part).sub(L::load(&old_link.bias, part));
    new.sub(old).add(bias)
}

/// One of a cell's lines, and the cell's link to it.
#[inline(always)]
pub fn line_and_link<'a>(lines: &[u8; 4], numbers: &[u8; 4], links: &'a Links, direction: usize) -> (usize, &'a Link) {
    (lines[direction].into(), &links[usize::from(numbers[direction])])
}

impl<const FORWARDS: bool> Kernel for Update<'_, FORWARDS> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Update { sums, weights, changes } = self;
        // Looking into the boxes once keeps their addresses in registers.
        let embeddings = &*weights.embeddings;
        let links = &*weights.links;
        let link_numbers = &*weights.link_numbers;
        let groups_of = &*sums.groups_of;
        let cells = &mut *sums.cells;
        let links_of = &mut *sums.links_of;
        let groups = &mut *sums.copies[sums.stones.len() - 1];
        for change in changes {
            let from = usize::from(change.patterns[usize::from(!FORWARDS)]) % embeddings.len();
            let to = usize::from(change.patterns[usize::from(FORWARDS)]) % embeddings.len();
            let spot = usize::from(change.spot) % SPOTS;
            let direction = usize::from(change.direction) % 4;
            let old_link = &links[usize::from(links_of[spot][direction])];
            links_of[spot][direction] = link_numbers[to];
            let (from, to) = (&embeddings[from].0, &embeddings[to].0);
            if !FORWARDS {
                for part in 0..L::PARTS {
                    exchange::<L>(&mut cells[spot][0], &from[0], &to[0], part);
                    exchange::<L>(&mut cells[spot][1], &from[1], &to[1], part);
                }
                continue;
            }
            let [lines, [.., tile]] = &groups_of[spot];
            // The line along which the pattern has changed, and the three that cross it.
            let (along, new_link) = line_and_link(lines, &links_of[spot], links, direction);
            let (a, link_a) = line_and_link(lines, &links_of[spot], links, direction ^ 1);
            let (b, link_b) = line_and_link(lines, &links_of[spot], links, direction ^ 2);
            let (c, link_c) = line_and_link(lines, &links_of[spot], links, direction ^ 3);
            for part in 0..L::PARTS {
                let features = exchange::<L>(&mut cells[spot][0], &from[0], &to[0], part);
                gain(features, old_link, new_link, part).add_to(&mut groups[along], part);
                gain(features, link_a, link_a, part).add_to(&mut groups[a], part);
                gain(features, link_b, link_b, part).add_to(&mut groups[b], part);
                gain(features, link_c, link_c, part).add_to(&mut groups[c], part);
            }
            for part in 0..L::PARTS {
                let (old, new) = exchange::<L>(&mut cells[spot][1], &from[1], &to[1], part);
                new.sub(old).add_to(&mut groups[usize::from(*tile)], part);
            }
        }
    }
}
