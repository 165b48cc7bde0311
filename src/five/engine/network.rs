//! The network that evaluates positions and suggests moves.
//!
//! The [`Sums`] of the lines and of the areas are pooled, and go through two small layers to the score.
//! The first layer also says which features matter now, and that ranks each cell, with its lines, as a move.

use super::cells::{AREA, SPOTS, Spot, Spots, cell_of};
use super::heap::boxed;
use super::position::Position;
use super::sums::{Sums, line_and_link};
use super::weights::{
    AREAS_ACROSS, FEATURE_UNIT, GROUPS, LINES, Link, OFFSETS, POOLS, UNIT, WEIGHT_UNIT, WIDE_STRIDE, Weights,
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

/// The lines' sum, their excess over the threshold, and the greatest such excess.
#[inline(always)]
fn pool_lines<L: Lanes>(lines: &[Vector], threshold: &Vector, part: usize) -> [L; 3] {
    let threshold = L::load(threshold, part);
    let twice = threshold.add(threshold);
    let (mut sum, mut excess, mut peak) = (L::zero(), L::zero(), threshold);
    for [a, b, c, d] in lines.as_chunks().0 {
        let (a, b, c, d) = (L::load(a, part), L::load(b, part), L::load(c, part), L::load(d, part));
        // Every cell lies on four lines.
        sum = sum.add_saturating(a.add(b).add(c.add(d)).quarter());
        let (a, b, c, d) = (a.max(threshold), b.max(threshold), c.max(threshold), d.max(threshold));
        excess = excess.add_saturating(a.add(b).add(c.add(d)).sub(twice.add(twice)));
        peak = peak.max(a.max(b).max(c.max(d)));
    }
    [sum, excess, peak.sub(threshold)]
}

#[inline(always)]
fn pool_areas<L: Lanes>(tiles: &[Vector], threshold: &Vector, part: usize) -> [L; 3] {
    let threshold = L::load(threshold, part);
    let (mut sum, mut excess, mut peak) = (L::zero(), L::zero(), L::zero());
    let mut left = L::zero();
    // The places of the last row hold no tile.
    for (upper, lower) in tiles.iter().zip(tiles.get(AREAS_ACROSS.into()..).unwrap_or_default()) {
        let upper = L::load(upper, part);
        let right = upper.add(L::load(lower, part));
        let beyond = left.add(right).sub(threshold).relu();
        (sum, excess, peak) = (sum.add(upper), excess.add_saturating(beyond), peak.max(beyond));
        left = right;
    }
    [sum, excess, peak]
}

struct Evaluate<'a> {
    network: &'a mut Network,
    side: usize,
}

impl Kernel for Evaluate<'_> {
    type Output = Evaluation;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Evaluation {
        let (lines, tiles) = self.network.sums.groups()[..GROUPS].split_at(LINES);
        let head = &self.network.weights.heads[self.side];
        let mut inputs = [Vector::default(); POOLS];
        for part in 0..L::PARTS {
            let [line_sum, line_excess, line_peak] = pool_lines::<L>(lines, &head.thresholds[0], part);
            let [area_sum, area_excess, area_peak] = pool_areas::<L>(tiles, &head.thresholds[1], part);
            line_sum.store(&mut inputs[0], part);
            area_sum.store(&mut inputs[1], part);
            line_excess.store(&mut inputs[2], part);
            area_excess.store(&mut inputs[3], part);
            line_peak.store(&mut inputs[4], part);
            area_peak.store(&mut inputs[5], part);
        }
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
    let excess = L::load(line, part).sub(threshold).relu();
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
