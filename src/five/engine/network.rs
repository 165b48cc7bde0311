//! The network that evaluates positions and suggests moves.
//!
//! The [`Sums`] of the lines and of the areas are pooled, and go through two small layers to the score.
//! The first layer also says which features matter now, and that ranks each cell, with its lines, as a move.

use super::cells::{AREA, SPOTS, Spot, Spots, cell_of};
use super::heap::boxed;
use super::position::Position;
use super::sums::{GroupSums, Sums, line_and_link};
use super::weights::{
    AREAS_ACROSS, FEATURE_UNIT, LINES, Link, OFFSETS, POOLS, UNIT, WEIGHT_UNIT, WIDE_STRIDE, Weights,
};
use crate::vector::{Kernel, Lanes, Vector};

const MAX_SCORE: i32 = 12 * UNIT;

pub struct Network {
    weights: Weights,
    sums: Sums,
    wide_spots: Box<[u16; SPOTS]>,
    /// The first layer's outputs for the position that was evaluated last, and that position's hash.
    summary: [Vector; 1],
    summarised: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Evaluation {
    pub score: i32,
    /// How far a search is expected to raise the score, and to lower it. Both are small in a quiet position.
    pub rise: i32,
    pub fall: i32,
}

pub struct Ranking<'a> {
    pub side: usize,
    pub moves: Spots,
    /// The last stone and the one before, as far as they are known.
    pub recent: [Option<Spot>; 2],
    pub bonus: &'a [i16; SPOTS],
}

impl Network {
    pub fn new(weights: Weights) -> Network {
        let mut wide_spots: Box<[_; _]> = boxed(0);
        for spot in 0..AREA {
            let cell = cell_of(spot);
            wide_spots[spot] = u16::from(cell.y) * WIDE_STRIDE as u16 + u16::from(cell.x);
        }
        Network {
            weights,
            sums: Sums::default(),
            wide_spots,
            summary: Default::default(),
            summarised: 0,
        }
    }

    /// Starts over from a position with no stones.
    pub fn clear(&mut self, position: &Position) {
        self.sums.clear(&self.weights, position);
    }

    /// Must be called before the position takes a stone back.
    #[inline(always)]
    pub fn undo(&mut self, position: &Position) {
        self.sums.undo(&self.weights, position);
    }

    pub fn evaluate(&mut self, position: &Position, side: usize) -> Evaluation {
        self.sums.catch_up(&self.weights, position);
        self.summarised = position.hash(side);
        position.processor.run(Evaluate { network: self, side })
    }

    /// Appends each move as `rank * SPOTS + spot`.
    pub fn rank(&mut self, position: &Position, request: Ranking, ranked: &mut Vec<i32>) {
        self.sums.catch_up(&self.weights, position);
        if self.summarised != position.hash(request.side) {
            self.evaluate(position, request.side);
        }
        position.processor.run(Rank {
            network: self,
            request,
            ranked,
        });
    }
}

/// The sum of some groups, their excess over a threshold, and the greatest such excess.
/// In games these stay below a quarter of what 16 bits hold.
struct Pool<L> {
    threshold: L,
    sum: L,
    excess: L,
    peak: L,
}

impl<L: Lanes> Pool<L> {
    #[inline(always)]
    fn new(threshold: &Vector, part: usize) -> Pool<L> {
        Pool {
            threshold: L::load(threshold, part),
            sum: L::zero(),
            excess: L::zero(),
            peak: L::zero(),
        }
    }

    /// Four at a time, as a build for size does not unroll loops.
    #[inline(always)]
    fn add(&mut self, [a, b, c, d]: [L; 4]) {
        self.sum = self.sum.add(a.add(b).add(c.add(d)));
        let (a, b) = (a.beyond(self.threshold), b.beyond(self.threshold));
        let (c, d) = (c.beyond(self.threshold), d.beyond(self.threshold));
        self.excess = self.excess.add(a.add(b).add(c.add(d)));
        self.peak = self.peak.max(a.max(b).max(c.max(d)));
    }

    /// Every cell lies on four lines and in four areas, but counts once in their sums.
    #[inline(always)]
    fn store(self, inputs: &mut [Vector; POOLS], first: usize, part: usize) {
        self.sum.quarter().store(&mut inputs[first], part);
        self.excess.store(&mut inputs[first + 2], part);
        self.peak.store(&mut inputs[first + 4], part);
    }
}

/// What the head learns of the groups: the lines' pools in the even places, and the areas' in the odd ones.
#[inline(always)]
fn pools<L: Lanes>(groups: &GroupSums, thresholds: &[Vector; 2]) -> [Vector; POOLS] {
    const ACROSS: usize = AREAS_ACROSS as usize;
    const AREA_PLACES: usize = (ACROSS * (ACROSS - 1)).next_multiple_of(4);
    let mut inputs = [Vector::default(); POOLS];
    for part in 0..L::PARTS {
        let mut lines = Pool::<L>::new(&thresholds[0], part);
        for [a, b, c, d] in groups[..LINES].as_chunks().0 {
            lines.add([L::load(a, part), L::load(b, part), L::load(c, part), L::load(d, part)]);
        }
        lines.store(&mut inputs, 0, part);
        // An area is two neighbouring columns of two tiles. The places around the tiles are all zero.
        let mut areas = Pool::<L>::new(&thresholds[1], part);
        let mut left = L::zero();
        let (upper, lower) = (&groups[LINES..][..AREA_PLACES], &groups[LINES + ACROSS..]);
        for (upper, lower) in upper.as_chunks::<4>().0.iter().zip(lower.as_chunks::<4>().0) {
            let a = L::load(&upper[0], part).add(L::load(&lower[0], part));
            let b = L::load(&upper[1], part).add(L::load(&lower[1], part));
            let c = L::load(&upper[2], part).add(L::load(&lower[2], part));
            let d = L::load(&upper[3], part).add(L::load(&lower[3], part));
            areas.add([left.add(a), a.add(b), b.add(c), c.add(d)]);
            left = d;
        }
        areas.store(&mut inputs, 1, part);
    }
    inputs
}

struct Evaluate<'a> {
    network: &'a mut Network,
    side: usize,
}

impl Kernel for Evaluate<'_> {
    type Output = Evaluation;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Evaluation {
        let head = &self.network.weights.heads[self.side];
        let inputs = pools::<L>(self.network.sums.groups(), &head.thresholds);
        let summary = &mut self.network.summary;
        for part in 0..L::PARTS {
            let outputs: L = head.summary.outputs(&inputs, part);
            outputs.relu().store(&mut summary[0], part);
        }
        let [mut score, mut rise, mut fall] = [L::zero(); 3];
        for part in 0..L::PARTS {
            let judgement = head.judgement.outputs::<L>(summary, part).relu();
            score = score.add_products(judgement, L::load(&head.verdicts[0], part));
            rise = rise.add_products(judgement, L::load(&head.verdicts[1], part));
            fall = fall.add_products(judgement, L::load(&head.verdicts[2], part));
        }
        Evaluation {
            score: (score.total() / WEIGHT_UNIT).clamp(-MAX_SCORE, MAX_SCORE),
            rise: (rise.total() / WEIGHT_UNIT).clamp(0, MAX_SCORE),
            fall: (fall.total() / WEIGHT_UNIT).clamp(0, MAX_SCORE),
        }
    }
}

struct Rank<'a> {
    network: &'a Network,
    request: Ranking<'a>,
    ranked: &'a mut Vec<i32>,
}

/// What a line holds beyond the threshold, as far as that concerns a cell with this link to it.
#[inline(always)]
fn interest<L: Lanes>(line: &Vector, link: &Link, threshold: L, part: usize) -> L {
    let excess = L::load(line, part).beyond(threshold);
    L::load(&link.interest, part).scale(excess)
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
            side,
            moves,
            recent,
            bonus,
        } = request;
        let head = &network.weights.heads[side];
        let cells = &*network.sums.cells;
        let groups = network.sums.groups();
        let groups_of = &*network.sums.groups_of;
        let links_of = &*network.sums.links_of;
        let links = &*network.weights.links;
        let wide_spots = &*network.wide_spots;
        let of_first = head.importance[0].apply::<L>(&network.summary);
        let of_second = head.importance[1].apply::<L>(&network.summary);
        let of_lines = head.importance[2].apply::<L>(&network.summary);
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
            let (lines, numbers) = (&groups_of[spot][0], &links_of[spot]);
            let (a, link_a) = line_and_link(lines, numbers, links, 0);
            let (b, link_b) = line_and_link(lines, numbers, links, 1);
            let (c, link_c) = line_and_link(lines, numbers, links, 2);
            let (d, link_d) = line_and_link(lines, numbers, links, 3);
            let mut products = L::zero();
            for part in 0..L::PARTS {
                let first = L::load(&cells[spot][0], part).relu();
                let second = L::load(&cells[spot][1], part).relu();
                let threshold = L::load(&threshold, part);
                let lines = interest(&groups[a], link_a, threshold, part)
                    .add(interest(&groups[b], link_b, threshold, part))
                    .add(interest(&groups[c], link_c, threshold, part))
                    .add(interest(&groups[d], link_d, threshold, part));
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
