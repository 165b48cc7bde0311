//! The network that evaluates positions and suggests moves.
//!
//! Each pattern has a learned vector. An empty cell adds up the vectors of its four lines and keeps the positive
//! part: its features. Lines and areas add up their cells, which shows where chances come together.
//! How much a cell gives to a line depends on their [`Link`].
//! Their sums and their peaks go through two small layers to the score. The first layer also says which
//! features matter now, and that ranks each cell, with its lines, as a move.
//!
//! A stone changes some 25 cells, so the sums are updated rather than made anew.

use super::cells::{AREA, SPOTS, Spot, Spots, cell_of};
use super::heap::boxed;
use super::position::{Change, Position};
use super::weights::{
    AREAS_ACROSS, FEATURE_UNIT, GROUPS, Groups, LINES, Link, Links, OFFSETS, POOLS, UNIT, WEIGHT_UNIT, WIDE_STRIDE,
    Weights, groups,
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
    /// For each cell and direction, the number of its link to that line.
    links_of: Box<[[u8; 4]; SPOTS]>,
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
            links_of: boxed([0; 4]),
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
            for direction in 0..4 {
                let patterns = [0, position.pattern(spot, direction) as u16];
                let change = Change {
                    spot: spot as u16,
                    direction: direction as u16,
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
fn line_and_link<'a>(lines: &[u8; 4], numbers: &[u8; 4], links: &'a Links, direction: usize) -> (usize, &'a Link) {
    (lines[direction].into(), &links[usize::from(numbers[direction])])
}

impl Kernel for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Network {
            weights,
            groups_of,
            cells,
            links_of,
            groups,
            ..
        } = self.network;
        // Looking into the boxes once keeps their addresses in registers.
        let embeddings = &*weights.embeddings;
        let links = &*weights.links;
        let link_numbers = &*weights.link_numbers;
        let groups_of = &**groups_of;
        let cells = &mut **cells;
        let links_of = &mut **links_of;
        let groups = &mut **groups;
        for change in self.changes {
            let from = usize::from(change.patterns[!self.towards % 2]) % embeddings.len();
            let to = usize::from(change.patterns[self.towards % 2]) % embeddings.len();
            let spot = usize::from(change.spot) % SPOTS;
            let direction = usize::from(change.direction) % 4;
            let old_link = &links[usize::from(links_of[spot][direction])];
            links_of[spot][direction] = link_numbers[to];
            let [lines, [.., tile]] = &groups_of[spot];
            // The line along which the pattern has changed, and the three that cross it.
            let (along, new_link) = line_and_link(lines, &links_of[spot], links, direction);
            let (a, link_a) = line_and_link(lines, &links_of[spot], links, direction ^ 1);
            let (b, link_b) = line_and_link(lines, &links_of[spot], links, direction ^ 2);
            let (c, link_c) = line_and_link(lines, &links_of[spot], links, direction ^ 3);
            let (from, to) = (&embeddings[from].0, &embeddings[to].0);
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
    network: &'a Network,
    side: usize,
}

impl Kernel for Evaluate<'_> {
    type Output = Evaluation;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Evaluation {
        let (lines, tiles) = self.network.groups[..GROUPS].split_at(LINES);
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
        let links_of = &*network.links_of;
        let links = &*network.weights.links;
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
