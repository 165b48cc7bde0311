//! The network that judges positions and suggests moves.
//!
//! Each pattern has a learned vector. An empty cell adds up the vectors of its four lines, once as each side sees
//! them, and keeps the positive part: its features. Their sum over the board goes through two small layers to the
//! score. The first layer also says which features matter now, and that ranks the cells as moves.
//! A stone changes some 25 cells, so the sums are updated rather than made anew.

use super::boxed;
use super::cells::{AREA, SPOTS, Spot, Spots, cell_of};
use super::patterns::PATTERNS;
use super::position::{Change, Position};
use super::vector::{Kernel, LANES, Lanes, Vector};

/// Scores and the ranks of moves are natural logarithms of odds, times this.
pub const UNIT: i32 = 256;
/// What 1.0 is in a pattern's vector, and in a layer's weights.
pub const FEATURE_UNIT: i32 = 32;
pub const WEIGHT_UNIT: i32 = 1024;
/// The inputs and outputs of the layers: the board's summary, the judgement, and the features' importance.
pub const LAYERS: [(usize, usize); 3] = [(2 * LANES, LANES), (LANES, LANES), (LANES, 2 * LANES)];
/// How many kinds of distance [`distance_kind`] tells apart.
pub const DISTANCES: usize = 21;

/// Wide enough for the difference of two cells to tell both of its coordinates.
const WIDE_STRIDE: usize = 40;
const OFFSETS: usize = 2048;

pub fn distance_kind(across: usize, down: usize) -> usize {
    let (long, short) = (across.max(down).min(5), across.min(down).min(5));
    long * (long + 1) / 2 + short
}

/// The features of side 0 and of side 1.
type Features = [Vector; 2];

/// Makes one vector of outputs. The weights are by pair of inputs, then by even and odd outputs.
struct Layer {
    weights: Vec<[Vector; 2]>,
    bias: Vector,
}

impl Layer {
    #[inline(always)]
    fn apply<L: Lanes>(&self, inputs: &[&Vector]) -> L {
        let (mut even, mut odd) = (L::zero(), L::zero());
        for (input, weights) in inputs.iter().zip(self.weights.as_chunks::<{ LANES / 2 }>().0) {
            for (&pair, weights) in input.0.as_chunks().0.iter().zip(weights) {
                even = even.add_products(L::repeat(pair), L::load(&weights[0]));
                odd = odd.add_products(L::repeat(pair), L::load(&weights[1]));
            }
        }
        L::narrow(even, odd).add(L::load(&self.bias))
    }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Embedding([i8; LANES]);

pub struct Network {
    embeddings: Box<[Embedding; PATTERNS.next_power_of_two()]>,
    summary: Layer,
    judgement: Layer,
    importance: [Layer; 2],
    score: Vector,
    /// The worth of a move by its offset from the last stone, and from the one before.
    closeness: Box<[[i16; OFFSETS]; 2]>,
    wide_spots: Box<[u16; SPOTS]>,
    cells: Box<[Features; SPOTS]>,
    /// The sum of all cells' features, less that of the empty board.
    board: Features,
    /// How many of the position's stones the sums include.
    stones: usize,
}

pub struct Opinion {
    pub score: i32,
    summary: Vector,
}

impl Network {
    /// `weights` holds a byte for each number of the patterns' vectors, then little-endian 16-bit numbers: for each
    /// output of each layer its weights and its bias; the score's weights; and the worth of each kind of distance.
    pub fn new(weights: &[u8]) -> Network {
        let (bytes, rest) = weights.split_at(PATTERNS * LANES);
        let mut embeddings: Box<[_; _]> = boxed(Embedding([0; LANES]));
        for (index, &byte) in bytes.iter().enumerate() {
            embeddings[index / LANES].0[index % LANES] = byte as i8;
        }
        let mut numbers = rest.as_chunks().0.iter();
        let next: &mut dyn FnMut() -> i16 = &mut || numbers.next().map_or(0, |&bytes| i16::from_le_bytes(bytes));
        let mut layer = |inputs: usize| {
            let mut layer = Layer { weights: vec![Features::default(); inputs / 2], bias: Vector::default() };
            for output in 0..LANES {
                for input in 0..inputs {
                    layer.weights[input / 2][output % 2].0[output / 2 * 2 + input % 2] = next();
                }
                layer.bias.0[output] = next();
            }
            layer
        };
        let (summary, judgement) = (layer(LAYERS[0].0), layer(LAYERS[1].0));
        let importance = [layer(LAYERS[2].0), layer(LAYERS[2].0)];
        let mut score = Vector::default();
        score.0.fill_with(&mut *next);
        let mut closeness: Box<[_; 2]> = boxed([0; OFFSETS]);
        for table in closeness.iter_mut() {
            let mut worths = [0; DISTANCES];
            worths.fill_with(&mut *next);
            let middle = WIDE_STRIDE / 2;
            for index in 0..WIDE_STRIDE * WIDE_STRIDE {
                let kind =
                    distance_kind((index % WIDE_STRIDE).abs_diff(middle), (index / WIDE_STRIDE).abs_diff(middle));
                table[index.wrapping_sub(middle * WIDE_STRIDE + middle) % OFFSETS] = worths[kind];
            }
        }
        let mut wide_spots: Box<[_; _]> = boxed(0);
        for spot in 0..AREA {
            wide_spots[spot] = u16::from(cell_of(spot).y) * WIDE_STRIDE as u16 + u16::from(cell_of(spot).x);
        }
        let (cells, board) = (boxed(Features::default()), Features::default());
        Network { embeddings, summary, judgement, importance, score, closeness, wide_spots, cells, board, stones: 0 }
    }

    /// Starts over from a position with no stones.
    pub fn clear(&mut self, position: &Position) {
        for spot in position.empty() {
            self.cells[spot] = Features::default();
            let lines = [0, 1, 2, 3]
                .map(|line| Change { spot: spot as u16, patterns: [0, position.pattern(spot, line) as u16] });
            self.update(position, &lines, 1);
        }
        (self.board, self.stones) = (Features::default(), 0);
    }

    #[inline(never)]
    fn update(&mut self, position: &Position, changes: &[Change], towards: usize) {
        position.processor.run(Update { network: self, changes, towards });
    }

    /// Must be called before the position takes a stone back.
    #[inline(always)]
    pub fn undo(&mut self, position: &Position) {
        if self.stones == position.stones() {
            self.update(position, position.changes(self.stones), 0);
            self.stones -= 1;
        }
    }

    pub fn judge(&mut self, position: &Position, side: usize) -> Opinion {
        while self.stones < position.stones() {
            self.stones += 1;
            self.update(position, position.changes(self.stones), 1);
        }
        position.processor.run(Judge { network: self, side })
    }

    /// Appends each of `moves` as `rank * SPOTS + spot`. The position must be the one judged last.
    /// `recent` holds the last stone and the one before, as far as they are known.
    pub fn rank(&self, position: &Position, request: Ranking, ranked: &mut Vec<i32>) {
        position.processor.run(Rank { network: self, request, ranked });
    }
}

pub struct Ranking<'a> {
    pub opinion: &'a Opinion,
    pub side: usize,
    pub moves: Spots,
    pub recent: [Option<Spot>; 2],
    pub bonus: &'a [i16; SPOTS],
}

struct Update<'a> {
    network: &'a mut Network,
    changes: &'a [Change],
    /// 1 makes the changes and 0 takes them back.
    towards: usize,
}

impl Kernel for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        #[inline(always)]
        fn shift<L: Lanes>(board: L, cell: &mut Vector, from: &Embedding, to: &Embedding) -> L {
            let old = L::load(cell);
            let new = old.add(L::widen(&to.0)).sub(L::widen(&from.0));
            *cell = new.store();
            board.add(new.relu().sub(old.relu()))
        }
        let Network { embeddings, cells, board, .. } = self.network;
        let (embeddings, cells) = (&**embeddings, &mut **cells);
        let (mut first, mut second) = (L::load(&board[0]), L::load(&board[1]));
        for change in self.changes {
            let from = usize::from(change.patterns[!self.towards % 2]) % embeddings.len();
            let to = usize::from(change.patterns[self.towards % 2]) % embeddings.len();
            let cell = &mut cells[usize::from(change.spot) % SPOTS];
            first = shift(first, &mut cell[0], &embeddings[from], &embeddings[to]);
            second = shift(second, &mut cell[1], &embeddings[from ^ 1], &embeddings[to ^ 1]);
        }
        *board = [first.store(), second.store()];
    }
}

struct Judge<'a> {
    network: &'a Network,
    side: usize,
}

impl Kernel for Judge<'_> {
    type Output = Opinion;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Opinion {
        let Judge { network, side } = self;
        let summary = network.summary.apply::<L>(&[&network.board[side % 2], &network.board[!side % 2]]).relu().store();
        let judgement = network.judgement.apply::<L>(&[&summary]).relu();
        Opinion { score: L::zero().add_products(judgement, L::load(&network.score)).total() / WEIGHT_UNIT, summary }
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
        let Rank { network, request: Ranking { opinion, side, moves, recent, bonus }, ranked } = self;
        let first = network.importance[side % 2].apply::<L>(&[&opinion.summary]);
        let second = network.importance[!side % 2].apply::<L>(&[&opinion.summary]);
        let wide = |spot: Spot| usize::from(network.wide_spots[spot % SPOTS]);
        let recent = recent.map(|stone| stone.map(wide));
        for spot in moves {
            let [a, b] = &network.cells[spot % SPOTS];
            let fit = L::zero().add_products(L::load(a).relu(), first).add_products(L::load(b).relu(), second).total();
            let closeness = |age: usize| {
                recent[age]
                    .map_or(0, |stone| i32::from(network.closeness[age][wide(spot).wrapping_sub(stone) % OFFSETS]))
            };
            let rank = (fit >> FEATURE_UNIT.ilog2()) + closeness(0) + closeness(1) + i32::from(bonus[spot % SPOTS]);
            ranked.push(rank << SPOTS.ilog2() | spot as i32);
        }
    }
}
