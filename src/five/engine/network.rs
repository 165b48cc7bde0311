//! The network that evaluates positions and suggests moves.
//!
//! Each pattern has a learned vector. An empty cell adds up the vectors of its four lines and keeps the positive
//! part: its features. Lines and areas add up their cells, which shows where chances come together.
//! The sums of all three over the board go through two small layers to the score. The first layer also says which
//! features matter now, and that ranks each cell, with its lines, as a move.
//!
//! A stone changes some 25 cells, so the sums are updated rather than made anew.

use super::cells::{AREA, SPOTS, Spot, Spots, cell_of};
use super::heap::boxed;
use super::position::{Change, Position};
use super::vector::{Kernel, LANES, Lanes, Vector};
use super::weights::{
    AREAS_ACROSS, FEATURE_UNIT, GROUPS, Groups, LINES, OFFSETS, UNIT, WEIGHT_UNIT, WIDE_STRIDE, Weights, groups,
};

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
    /// These two are sums of features, less those of the empty board.
    /// To save updates, an area's place holds only its first tile.
    groups: Box<[Vector; GROUP_SLOTS]>,
    board: [Vector; 2],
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
            board: [Vector::default(); 2],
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
        self.board = [Vector::default(); 2];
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
fn exchange<L: Lanes>(cell: &mut Vector, from: &[i8; LANES], to: &[i8; LANES]) -> L {
    let old = L::load(cell);
    let new = old.add(L::widen(to)).sub(L::widen(from));
    *cell = new.store();
    new.relu().sub(old.relu())
}

#[inline(always)]
fn add_to_each<L: Lanes>(groups: &mut [Vector; GROUP_SLOTS], &[a, b, c, d]: &[u8; 4], gain: L) {
    groups[usize::from(a)] = L::load(&groups[usize::from(a)]).add(gain).store();
    groups[usize::from(b)] = L::load(&groups[usize::from(b)]).add(gain).store();
    groups[usize::from(c)] = L::load(&groups[usize::from(c)]).add(gain).store();
    groups[usize::from(d)] = L::load(&groups[usize::from(d)]).add(gain).store();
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
            board,
            ..
        } = self.network;
        // Looking into the boxes once keeps their addresses in registers.
        let embeddings = &*weights.embeddings;
        let groups_of = &**groups_of;
        let cells = &mut **cells;
        let groups = &mut **groups;
        let (mut first, mut second) = (L::load(&board[0]), L::load(&board[1]));
        for change in self.changes {
            let from = &embeddings[usize::from(change.patterns[!self.towards % 2]) % embeddings.len()].0;
            let to = &embeddings[usize::from(change.patterns[self.towards % 2]) % embeddings.len()].0;
            let spot = usize::from(change.spot) % SPOTS;
            let for_lines: L = exchange(&mut cells[spot][0], &from[0], &to[0]);
            let for_areas: L = exchange(&mut cells[spot][1], &from[1], &to[1]);
            add_to_each(groups, &groups_of[spot][0], for_lines);
            let tile = &mut groups[usize::from(groups_of[spot][1][3])];
            *tile = L::load(tile).add(for_areas).store();
            first = first.add(for_lines);
            second = second.add(for_areas);
        }
        *board = [first.store(), second.store()];
    }
}

/// What four groups hold beyond the threshold.
#[inline(always)]
fn excess<L: Lanes>([a, b, c, d]: [&Vector; 4], threshold: L) -> L {
    let twice = threshold.add(threshold);
    let (a, b) = (L::load(a).max(threshold), L::load(b).max(threshold));
    a.add(b)
        .add(L::load(c).max(threshold).add(L::load(d).max(threshold)))
        .sub(twice.add(twice))
}

#[inline(always)]
fn excess_of_lines<L: Lanes>(groups: &[Vector], threshold: &Vector) -> Vector {
    let threshold = L::load(threshold);
    let mut total = L::zero();
    for [a, b, c, d] in groups.as_chunks().0 {
        total = total.add_saturating(excess([a, b, c, d], threshold));
    }
    total.store()
}

#[inline(always)]
fn excess_of_areas<L: Lanes>(tiles: &[Vector], threshold: &Vector) -> Vector {
    let threshold = L::load(threshold);
    let mut total = L::zero();
    let mut left = L::zero();
    for (upper, lower) in tiles.iter().zip(&tiles[AREAS_ACROSS.into()..]) {
        let right = L::load(upper).add(L::load(lower));
        total = total.add_saturating(left.add(right).sub(threshold).relu());
        left = right;
    }
    total.store()
}

struct Evaluate<'a> {
    network: &'a Network,
    side: usize,
}

impl Kernel for Evaluate<'_> {
    type Output = Evaluation;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Evaluation {
        let Network { groups, board, .. } = self.network;
        let head = &self.network.weights.heads[self.side];
        let lines = excess_of_lines::<L>(&groups[..LINES], &head.thresholds[0]);
        let areas = excess_of_areas::<L>(&groups[LINES..GROUPS], &head.thresholds[1]);
        let inputs = [board[0], board[1], lines, areas];
        let summary = [head.summary.apply::<L>(&inputs).relu().store()];
        let judgement = head.judgement.apply::<L>(&summary).relu();
        let score = L::zero().add_products(judgement, L::load(&head.score)).total() / WEIGHT_UNIT;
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
        let threshold = L::load(&head.thresholds[0]);
        let gate = L::load(&head.gate);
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
            let (first, second) = (L::load(&cells[spot][0]).relu(), L::load(&cells[spot][1]).relu());
            let [a, b, c, d] = groups_of[spot][0];
            let [a, b, c, d] = [usize::from(a), usize::from(b), usize::from(c), usize::from(d)];
            let lines = excess([&groups[a], &groups[b], &groups[c], &groups[d]], threshold).quarter();
            let own_fit = L::zero().add_products(first, of_first).add_products(second, of_second);
            let fit = own_fit.add_products(lines, of_lines.add(second.scale(gate))).total() >> FEATURE_UNIT.ilog2();
            let near_last = to_last[usize::from(wide_spots[spot].wrapping_sub(last)) % OFFSETS];
            let near_earlier = to_earlier[usize::from(wide_spots[spot].wrapping_sub(earlier)) % OFFSETS];
            let rank = fit + i32::from(near_last) + i32::from(near_earlier) + i32::from(bonus[spot]);
            *entry |= rank << SPOTS.ilog2();
        }
    }
}
