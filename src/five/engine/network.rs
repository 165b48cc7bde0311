//! The network that evaluates positions and suggests moves.
//!
//! Each pattern has a learned vector. An empty cell adds up the vectors of its four lines and keeps the positive
//! part: its features. Lines and areas add up their cells, which shows where chances come together.
//! The sums of all three over the board go through two small layers to the score. The first layer also says which
//! features matter now, and that ranks each cell, with its lines, as a move.
//!
//! A stone changes some 25 cells, so the sums are updated rather than made anew.

use super::cells::{AREA, SPOTS, STRIDE, Spot, Spots, cell_of};
use super::heap::boxed;
use super::position::{Change, Position};
use super::weights::{
    AREAS_ACROSS, FEATURE_UNIT, GROUPS, Groups, LINES, OFFSETS, UNIT, WEIGHT_UNIT, WIDE_STRIDE, Weights, groups,
};
use crate::vector::{Kernel, LANES, Lanes, Vector};

const MAX_SCORE: i32 = 12 * UNIT;
/// Any byte is a valid index, which spares the bounds checks.
const GROUP_SLOTS: usize = 256;
/// Which of a change's two patterns an update moves towards.
const BEFORE: usize = 0;
const AFTER: usize = 1;

pub struct Network {
    weights: Weights,
    groups_of: Box<[Groups; SPOTS]>,
    wide_spots: Box<[u16; SPOTS]>,
    cells: Box<[[Vector; 2]; SPOTS]>,
    /// Sums of features, less those of the empty board.
    /// To save updates, an area's place holds only its first tile.
    groups: Box<[Vector; GROUP_SLOTS]>,
    /// How many of the position's stones the sums include.
    stones: usize,
}

pub struct Evaluation {
    pub score: i32,
    summary: [Vector; 1],
}

pub struct Ranking<'a> {
    /// Of the position evaluated last.
    pub evaluation: &'a Evaluation,
    pub side: usize,
    pub moves: Spots,
    /// The last stone and the one before, as far as they are known.
    pub recent: [Option<Spot>; 2],
    pub bonus: &'a [i16; SPOTS],
}

impl Network {
    pub fn new(weights: Weights) -> Network {
        let mut network = Network {
            weights,
            groups_of: boxed(Groups::default()),
            wide_spots: boxed(0),
            cells: boxed([Vector::default(); 2]),
            groups: boxed(Vector::default()),
            stones: 0,
        };
        for spot in 0..AREA {
            let cell = cell_of(spot);
            network.groups_of[spot] = groups(cell, [0; 2]);
            network.wide_spots[spot] = u16::from(cell.y) * WIDE_STRIDE as u16 + u16::from(cell.x);
        }
        network
    }

    /// Starts over from a position with no stones.
    pub fn clear(&mut self, position: &Position) {
        for spot in position.empty() {
            self.cells[spot] = [Vector::default(); 2];
            for line in 0..4 {
                let patterns = [0, position.pattern(spot, line) as u16];
                let change = Change {
                    spot: spot as u16,
                    patterns,
                };
                self.update(position, &[change], AFTER);
            }
        }
        self.groups.fill(Vector::default());
        self.stones = 0;
    }

    #[inline(never)]
    fn update(&mut self, position: &Position, changes: &[Change], towards: usize) {
        position.processor.run(Update {
            network: self,
            changes,
            towards,
        });
    }

    /// Must be called before the position takes a stone back.
    #[inline(always)]
    pub fn undo(&mut self, position: &Position) {
        if self.stones == position.stones() {
            self.update(position, position.changes(self.stones), BEFORE);
            self.stones -= 1;
        }
    }

    pub fn evaluate(&mut self, position: &Position, side: usize) -> Evaluation {
        while self.stones < position.stones() {
            self.stones += 1;
            self.update(position, position.changes(self.stones), AFTER);
        }
        position.processor.run(Evaluate { network: self, side })
    }

    /// Appends each move as `rank * SPOTS + spot`.
    pub fn rank(&self, position: &Position, request: Ranking, ranked: &mut Vec<i32>) {
        position.processor.run(Rank {
            network: self,
            request,
            ranked,
        });
    }
}

struct Update<'a> {
    network: &'a mut Network,
    changes: &'a [Change],
    /// [`AFTER`] makes the changes and [`BEFORE`] takes them back.
    towards: usize,
}

/// Exchanges one of the patterns in a cell's vector, and returns what its features have gained.
#[inline(always)]
fn exchange<L: Lanes>(cell: &mut Vector, from: &[i8; LANES], to: &[i8; LANES], part: usize) -> L {
    let old = L::load(cell, part);
    let new = old.add(L::widen(to, part)).sub(L::widen(from, part));
    new.store(cell, part);
    new.relu().sub(old.relu())
}

impl Kernel for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Network {
            weights,
            groups_of,
            cells,
            groups,
            ..
        } = self.network;
        // Looking into the boxes once keeps their addresses in registers.
        let embeddings = &*weights.embeddings;
        let groups_of = &**groups_of;
        let cells = &mut **cells;
        let groups = &mut **groups;
        for change in self.changes {
            let from = &embeddings[usize::from(change.patterns[!self.towards % 2]) % embeddings.len()].0;
            let to = &embeddings[usize::from(change.patterns[self.towards % 2]) % embeddings.len()].0;
            let spot = usize::from(change.spot) % SPOTS;
            let [[a, b, c, d], [.., tile]] = groups_of[spot];
            for part in 0..L::PARTS {
                let gain: L = exchange(&mut cells[spot][0], &from[0], &to[0], part);
                gain.add_to(&mut groups[usize::from(a)], part);
                gain.add_to(&mut groups[usize::from(b)], part);
                gain.add_to(&mut groups[usize::from(c)], part);
                gain.add_to(&mut groups[usize::from(d)], part);
            }
            for part in 0..L::PARTS {
                let gain: L = exchange(&mut cells[spot][1], &from[1], &to[1], part);
                gain.add_to(&mut groups[usize::from(tile)], part);
            }
        }
    }
}

/// Goes four at a time. That leaves out only the last area's place, which holds no tile.
#[inline(always)]
fn sum<L: Lanes>(groups: &[Vector], part: usize) -> L {
    let mut total = L::zero();
    for [a, b, c, d] in groups.as_chunks().0 {
        total = total.add(L::load(a, part)).add(L::load(b, part));
        total = total.add(L::load(c, part)).add(L::load(d, part));
    }
    total
}

/// What four groups hold beyond the threshold.
#[inline(always)]
fn excess<L: Lanes>([a, b, c, d]: [&Vector; 4], threshold: L, part: usize) -> L {
    let twice = threshold.add(threshold);
    let (a, b) = (L::load(a, part).max(threshold), L::load(b, part).max(threshold));
    let (c, d) = (L::load(c, part).max(threshold), L::load(d, part).max(threshold));
    a.add(b).add(c.add(d)).sub(twice.add(twice))
}

#[inline(always)]
fn excess_of_lines<L: Lanes>(groups: &[Vector], threshold: &Vector, part: usize) -> L {
    let threshold = L::load(threshold, part);
    let mut total = L::zero();
    for [a, b, c, d] in groups.as_chunks().0 {
        total = total.add_saturating(excess([a, b, c, d], threshold, part));
    }
    total
}

#[inline(always)]
fn excess_of_areas<L: Lanes>(tiles: &[Vector], threshold: &Vector, part: usize) -> L {
    let threshold = L::load(threshold, part);
    let mut total = L::zero();
    let mut left = L::zero();
    for (upper, lower) in tiles.iter().zip(tiles.get(AREAS_ACROSS.into()..).unwrap_or_default()) {
        let right = L::load(upper, part).add(L::load(lower, part));
        total = total.add_saturating(left.add(right).sub(threshold).relu());
        left = right;
    }
    total
}

struct Evaluate<'a> {
    network: &'a Network,
    side: usize,
}

impl Kernel for Evaluate<'_> {
    type Output = Evaluation;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Evaluation {
        let (lines, tiles) = self.network.groups[..GROUPS].split_at(LINES);
        let head = &self.network.weights.heads[self.side];
        let mut inputs = [Vector::default(); 4];
        for part in 0..L::PARTS {
            // The rows hold every cell's first vector once, and the tiles its second.
            sum::<L>(&lines[..STRIDE], part).store(&mut inputs[0], part);
            sum::<L>(tiles, part).store(&mut inputs[1], part);
            excess_of_lines::<L>(lines, &head.thresholds[0], part).store(&mut inputs[2], part);
            excess_of_areas::<L>(tiles, &head.thresholds[1], part).store(&mut inputs[3], part);
        }
        let mut summary = [Vector::default()];
        for part in 0..L::PARTS {
            let outputs: L = head.summary.outputs(&inputs, part);
            outputs.relu().store(&mut summary[0], part);
        }
        let mut products = L::zero();
        for part in 0..L::PARTS {
            let judgement: L = head.judgement.outputs(&summary, part);
            products = products.add_products(judgement.relu(), L::load(&head.score, part));
        }
        let score = products.total() / WEIGHT_UNIT;
        Evaluation {
            score: score.clamp(-MAX_SCORE, MAX_SCORE),
            summary,
        }
    }
}

struct Rank<'a> {
    network: &'a Network,
    request: Ranking<'a>,
    ranked: &'a mut Vec<i32>,
}

impl Kernel for Rank<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Rank {
            network,
            request,
            ranked,
        } = self;
        let Ranking {
            evaluation,
            side,
            moves,
            recent,
            bonus,
        } = request;
        let head = &network.weights.heads[side];
        let cells = &*network.cells;
        let groups = &*network.groups;
        let groups_of = &*network.groups_of;
        let wide_spots = &*network.wide_spots;
        let of_first = head.importance[0].apply::<L>(&evaluation.summary);
        let of_second = head.importance[1].apply::<L>(&evaluation.summary);
        let of_lines = head.importance[2].apply::<L>(&evaluation.summary);
        let (threshold, gate) = (head.thresholds[0], head.gate);
        let closeness = |age: usize| match recent[age] {
            Some(stone) => (&network.weights.closeness[age], wide_spots[stone % SPOTS]),
            None => (&network.weights.closeness[2], 0),
        };
        let (to_last, last) = closeness(0);
        let (to_earlier, earlier) = closeness(1);
        let start = ranked.len();
        moves.append_to(ranked);
        for entry in &mut ranked[start..] {
            let spot = *entry as usize % SPOTS;
            let [a, b, c, d] = groups_of[spot][0];
            let [a, b, c, d] = [usize::from(a), usize::from(b), usize::from(c), usize::from(d)];
            let own_lines = [&groups[a], &groups[b], &groups[c], &groups[d]];
            let mut products = L::zero();
            for part in 0..L::PARTS {
                let first = L::load(&cells[spot][0], part).relu();
                let second = L::load(&cells[spot][1], part).relu();
                let lines = excess(own_lines, L::load(&threshold, part), part).quarter();
                let gated = L::load(&of_lines, part).add(second.scale(L::load(&gate, part)));
                products = products
                    .add_products(first, L::load(&of_first, part))
                    .add_products(second, L::load(&of_second, part))
                    .add_products(lines, gated);
            }
            let fit = products.total() >> FEATURE_UNIT.ilog2();
            let near_last = to_last[usize::from(wide_spots[spot].wrapping_sub(last)) % OFFSETS];
            let near_earlier = to_earlier[usize::from(wide_spots[spot].wrapping_sub(earlier)) % OFFSETS];
            let rank = fit + i32::from(near_last) + i32::from(near_earlier) + i32::from(bonus[spot]);
            *entry |= rank << SPOTS.ilog2();
        }
    }
}
