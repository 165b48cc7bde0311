//! The network's shape and its learned numbers, unpacked for speed.
//!
//! The file holds a signed byte for each feature of each view: first as the own side's, then as the other's.
//! Little-endian 16-bit numbers follow, in the order in which [`Weights::new`] takes them.

use super::cells::{STRIDE, lines_through};
use super::heap::boxed;
use super::patterns::{FIRST_PATTERN, PATTERNS, Ray, Shape, gaps};
use crate::five::board::{Cell, Rule};
use crate::vector::{LANES, Lanes, Vector};

/// Scores and the ranks of moves are natural logarithms of odds, times this. So is 1.0 between layers.
pub const UNIT: i32 = 256;
/// What 1.0 is in a cell, in a group, in a layer's weights and in the gate.
pub const FEATURE_UNIT: i32 = 32;
pub const GROUP_UNIT: i32 = 128;
pub const WEIGHT_UNIT: i32 = 1024;
pub const GATE_UNIT: i32 = 8192;
/// The same in a link's share and its interest.
pub const SHARE_UNIT: i32 = 1024;
pub const INTEREST_UNIT: i32 = 256;

/// How many different things one side can see along a line.
/// A view is two rays, in either order.
pub const VIEWS: usize = RAYS * (RAYS + 1) / 2;
const RAYS: usize = 31;

pub fn view_number([a, b]: [Ray; 2]) -> usize {
    let (high, low) = (usize::from(a.max(b).max(1)) - 1, usize::from(a.min(b).max(1)) - 1);
    high * (high + 1) / 2 + low
}

/// Views of one kind lack as many stones for a five, and have as many ways to it, up to three.
/// The last kind has no room for a five.
pub const KINDS: usize = 16;

pub fn kind_of_view(rays: [Ray; 2]) -> usize {
    let mut ways = [0; 5];
    for gap in gaps(rays, Rule::FiveOrMore) {
        ways[gap.count_ones() as usize] += 1;
    }
    let lacking = ways.iter().position(|&count| count > 0);
    lacking.map_or(KINDS - 1, |lacking| 3 * lacking + ways[lacking].min(3) - 1)
}

/// A cell has two vectors, and each holds half of the features for both sides.
pub fn lane(feature: usize, side: usize) -> usize {
    feature / HALF * LANES + side * HALF + feature % HALF
}

/// One side's lanes of a vector.
pub const HALF: usize = LANES / 2;

/// Groups of cells are the board's lines, then its areas: overlapping squares of two by two tiles.
pub const LINES: usize = 6 * STRIDE;
pub const GROUPS: usize = LINES + AREAS_ACROSS as usize * AREAS_ACROSS as usize;
pub const TILE: u8 = 4;
pub const AREAS_ACROSS: u8 = 7;

/// What the head learns of the groups: their sum, their excess over a threshold, and the greatest such excess.
/// Each is there for the lines and for the areas.
pub const POOLS: usize = 6;

/// What the head says of a position: its score, and how far a search would raise that and lower it, on average.
pub const VERDICTS: usize = 3;

/// A cell's four lines and its four areas.
pub type Groups = [[u8; 4]; 2];

/// Only the trainer shifts the tiles.
#[inline(always)]
pub fn groups(cell: Cell, shift: [u8; 2]) -> Groups {
    let area = LINES as u8 + (cell.y + shift[1]) / TILE * AREAS_ACROSS + (cell.x + shift[0]) / TILE;
    [
        lines_through(cell),
        [area, area + 1, area + AREAS_ACROSS, area + AREAS_ACROSS + 1],
    ]
}

/// Distances along an axis are told apart up to this.
const FAR: usize = 5;
pub const DISTANCES: usize = (FAR + 1) * (FAR + 2) / 2;

pub fn distance_kind(across: usize, down: usize) -> usize {
    let (long, short) = (across.max(down).min(FAR), across.min(down).min(FAR));
    long * (long + 1) / 2 + short
}

/// With rows this long, the difference of two cells' numbers tells both of its coordinates.
pub const WIDE_STRIDE: usize = 2 * STRIDE;
pub const OFFSETS: usize = 2048;

type Numbers<'a> = &'a mut dyn FnMut() -> i16;

/// Makes one vector of outputs. The weights are by pair of inputs, then by even and odd outputs.
pub struct Layer {
    weights: Vec<[Vector; 2]>,
    bias: Vector,
}

impl Layer {
    /// The swaps are what turns the lanes of the side to move into those of side 0.
    fn read(next: Numbers, inputs: usize, input_swap: usize, output_swap: usize) -> Layer {
        let mut layer = Layer {
            weights: vec![[Vector::default(); 2]; inputs / 2],
            bias: Vector::default(),
        };
        for output in (0..LANES).map(|output| output ^ output_swap) {
            for input in (0..inputs).map(|input| input ^ input_swap) {
                layer.weights[input / 2][output % 2].0[output / 2 * 2 + input % 2] = next();
            }
            layer.bias.0[output] = next();
        }
        layer
    }

    /// One part of the outputs.
    #[inline(always)]
    pub fn outputs<L: Lanes>(&self, inputs: &[Vector], part: usize) -> L {
        let (mut even, mut odd) = (L::zero(), L::zero());
        for (input, weights) in inputs.iter().zip(self.weights.as_chunks::<HALF>().0) {
            for (&[a, b, c, d], [ab, cd]) in input.0.as_chunks().0.iter().zip(weights.as_chunks().0) {
                let (first, second) = (L::repeat([a, b]), L::repeat([c, d]));
                even = even
                    .add_products(first, L::load(&ab[0], part))
                    .add_products(second, L::load(&cd[0], part));
                odd = odd
                    .add_products(first, L::load(&ab[1], part))
                    .add_products(second, L::load(&cd[1], part));
            }
        }
        L::narrow(even, odd).add(L::load(&self.bias, part))
    }

    #[inline(always)]
    pub fn apply<L: Lanes>(&self, inputs: &[Vector]) -> Vector {
        let mut outputs = Vector::default();
        for part in 0..L::PARTS {
            self.outputs::<L>(inputs, part).store(&mut outputs, part);
        }
        outputs
    }
}

/// All that depends on whose move it is.
pub struct Head {
    pub summary: Layer,
    pub judgement: Layer,
    /// For a move's two vectors, and for the sum of its lines.
    pub importance: [Layer; 3],
    /// For the score, its rise and its fall.
    pub verdicts: [Vector; VERDICTS],
    /// A line or an area counts only for what it holds beyond these.
    pub thresholds: [Vector; 2],
    /// How much a move's own features add to the importance of its lines.
    pub gate: Vector,
}

impl Head {
    fn read(next: Numbers, side: usize) -> Head {
        let swap = side * HALF;
        let summary = Layer::read(next, POOLS * LANES, swap, 0);
        let judgement = Layer::read(next, LANES, 0, 0);
        let importance = [(); 3].map(|()| Layer::read(next, LANES, 0, swap));
        let mut vectors = [Vector::default(); VERDICTS + 3];
        for (index, vector) in vectors.iter_mut().enumerate() {
            // The verdicts' weights follow a layer, so they are the same for both sides.
            let swap = if index < VERDICTS { 0 } else { swap };
            for lane in 0..LANES {
                vector.0[lane ^ swap] = next();
            }
        }
        let [verdicts @ .., lines, areas, gate] = vectors;
        Head {
            summary,
            judgement,
            importance,
            verdicts,
            thresholds: [lines, areas],
            gate,
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Embedding(pub [[i8; LANES]; 2]);

/// Ties a cell to one of its lines, by the kinds of both sides' views along that line. Chances on a line come
/// together only if one row of five could join them, and these tell such cells from the others.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// How much of each of the cell's features the line receives...
    pub share: Vector,
    /// ...and what it receives whatever they are.
    pub bias: Vector,
    /// How much of what the line holds counts for the cell's rank.
    pub interest: Vector,
}

/// By the kind of side 0's view, then by that of side 1's.
pub type Links = [Link; KINDS * KINDS];

/// What a kind of view adds to one side's half of a link's three vectors.
pub const LINK_FEATURES: usize = 3 * HALF;

impl Link {
    fn read_all(kinds: &[[u8; 2]]) -> Box<Links> {
        let mut links: Box<Links> = boxed(Link::default());
        let number = |kind: usize, feature: usize| i16::from_le_bytes(kinds[kind * LINK_FEATURES + feature]);
        for (index, Link { share, bias, interest }) in links.iter_mut().enumerate() {
            let kinds = [index / KINDS, index % KINDS];
            for feature in 0..LINK_FEATURES {
                let vector = &mut [&mut *share, &mut *bias, &mut *interest][feature / HALF].0;
                for side in 0..2 {
                    let (own, other) = (number(kinds[side], feature), number(KINDS + kinds[side ^ 1], feature));
                    vector[lane(feature % HALF, side)] = own + other;
                }
            }
        }
        links
    }
}

pub struct Weights {
    pub links: Box<Links>,
    /// For each pattern.
    pub link_numbers: Box<[u8; PATTERNS.next_power_of_two()]>,
    pub embeddings: Box<[Embedding; PATTERNS.next_power_of_two()]>,
    pub heads: Vec<Head>,
    /// The worth of a move by its offset from the last stone, from the one before, and from an unknown one.
    pub closeness: Box<[[i16; OFFSETS]; 3]>,
}

impl Weights {
    pub fn new(file: &[u8], shapes: &[Shape]) -> Weights {
        let (views, rest) = file.split_at(2 * VIEWS * LANES);
        let mut embeddings: Box<[_; _]> = boxed(Embedding([[0; LANES]; 2]));
        for (pattern, shape) in shapes.iter().enumerate().skip(FIRST_PATTERN) {
            let own = view_number(shape[0]) * LANES;
            let other = (VIEWS + view_number(shape[1])) * LANES;
            for feature in 0..LANES {
                let value = (views[own + feature] as i8)
                    .saturating_add(views[other + feature] as i8)
                    .max(-127);
                embeddings[pattern].0.as_flattened_mut()[lane(feature, 0)] = value;
                embeddings[pattern ^ 1].0.as_flattened_mut()[lane(feature, 1)] = value;
            }
        }
        let mut link_numbers: Box<[_; _]> = boxed(0);
        for (number, &[own, other]) in link_numbers.iter_mut().zip(shapes) {
            *number = (kind_of_view(own) * KINDS + kind_of_view(other)) as u8;
        }
        let (kinds, rest) = rest.as_chunks().0.split_at(2 * KINDS * LINK_FEATURES);
        let mut weights = Weights {
            links: Link::read_all(kinds),
            link_numbers,
            embeddings,
            heads: Vec::new(),
            closeness: boxed([0; OFFSETS]),
        };
        for side in 0..2 {
            let mut numbers = rest.iter();
            let next: Numbers = &mut || numbers.next().map_or(0, |&bytes| i16::from_le_bytes(bytes));
            weights.heads.push(Head::read(next, side));
            for table in &mut weights.closeness[..2] {
                let mut worths = [0; DISTANCES];
                worths.fill_with(&mut *next);
                for index in 0..WIDE_STRIDE * WIDE_STRIDE {
                    let across = (index % WIDE_STRIDE).abs_diff(STRIDE);
                    let down = (index / WIDE_STRIDE).abs_diff(STRIDE);
                    let offset = index.wrapping_sub(STRIDE * WIDE_STRIDE + STRIDE) % OFFSETS;
                    table[offset] = worths[distance_kind(across, down)];
                }
            }
        }
        weights
    }
}
