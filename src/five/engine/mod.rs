//! The built-in engine: an alpha-beta search, guided by a small network over line patterns.
//!
//! In reading order: [`cells`], [`patterns`], [`position`] and [`fours`] find the threats; [`vector`], [`weights`] and
//! [`network`] judge; [`tuning`], [`mind`] and [`search`] look ahead; this file holds the lower levels back.
//! The parts are public for the trainer.

pub mod cells;
pub mod fours;
pub mod network;
pub mod patterns;
mod picker;
pub mod position;
pub mod search;
pub mod search_state;
mod table;
pub mod tuning;
pub mod vector;
pub mod weights;

use super::board::{Board, Cell, Side};
use cells::{Spot, cell_of, spot_of};
use patterns::{FIVE, OPEN_FOUR};
use search::{PROVEN, WIN, think};
use search_state::SearchState;
use vector::Processor;

pub static WEIGHTS: &[u8] = include_bytes!("weights.bin");

/// All that the engine allocates besides its table, with room to spare.
const FIXED_MEMORY: usize = 4 << 20;
/// A larger table would gain less than its cache misses cost.
const MAX_TABLE: usize = 4 << 20;

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The best line; its first cell is the move to play.
    pub line: Vec<Cell>,
    pub score: Score,
    pub depth: u32,
    pub nodes: u64,
}

/// A position's worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// The chance to win, in percent.
    Chance(u8),
    /// A forced five within this many stones of both sides.
    WinsIn(u32),
    LosesIn(u32),
}

/// How a level is held back.
struct Level {
    /// With none it plays on intuition alone.
    nodes: u64,
    /// Each move seems up to this much better or worse than it is.
    whim: i16,
    /// How often it does not look at the opponent's threats, in percent.
    careless: u8,
}

const LEVELS: [Level; 5] = [
    Level {
        nodes: 0,
        whim: 1200,
        careless: 30,
    },
    Level {
        nodes: 0,
        whim: 350,
        careless: 3,
    },
    Level {
        nodes: 150,
        whim: 230,
        careless: 0,
    },
    Level {
        nodes: 2500,
        whim: 80,
        careless: 0,
    },
    Level {
        nodes: u64::MAX,
        whim: 4,
        careless: 0,
    },
];

const OPENING_WHIM: i16 = 30;

/// Keeps its tables between moves. Nothing is built or allocated before `new`.
pub struct Engine {
    mind: Box<SearchState>,
    rng: fastrand::Rng,
}

impl Engine {
    /// An engine that allocates at most `memory` bytes, or the 4 MiB that it cannot do without.
    /// The seed varies its games.
    pub fn new(memory: usize, seed: u64) -> Engine {
        let table_bytes = memory.saturating_sub(FIXED_MEMORY).clamp(1 << 16, MAX_TABLE);
        let mind = Box::new(SearchState::new(WEIGHTS, table_bytes, Processor::fastest()));
        Engine {
            mind,
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    /// Finds a move for `side` at `level` (1 to 5); `None` on a full board.
    /// `stop` is asked often, with the nodes searched so far.
    pub fn search(
        &mut self,
        board: &Board,
        side: Side,
        level: u8,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Analysis> {
        let (side, level) = (side as usize, &LEVELS[usize::from(level.clamp(1, 5)) - 1]);
        self.mind.set_up(board);
        self.mind.position.empty().next()?;
        let stones = self.mind.position.stones();
        if stones == 0 {
            let mut near_middle = || board.size() / 2 - 1 + self.rng.u8(..3);
            let line = vec![Cell {
                x: near_middle(),
                y: near_middle(),
            }];
            return Some(Analysis {
                line,
                score: Score::Chance(50),
                depth: 0,
                nodes: 0,
            });
        }
        // Games that begin alike soon part, at any level.
        let whim = if stones < 4 {
            level.whim.max(OPENING_WHIM)
        } else {
            level.whim
        };
        for cell in board.cells() {
            self.mind.whims[spot_of(cell)] = self.rng.i16(-whim..=whim);
        }
        let verdict = think(&mut self.mind, side, &mut |effort| {
            effort.nodes >= level.nodes || stop(effort.nodes)
        });
        let best = if level.nodes == 0 {
            self.hunch(side, level)?
        } else {
            verdict.best
        };
        let stones_to_five = (WIN - verdict.score.abs() - stones as i32) as u32;
        let score = match verdict.score {
            PROVEN.. => Score::WinsIn(stones_to_five),
            score if score < -PROVEN => Score::LosesIn(stones_to_five),
            score => Score::Chance(chance(score)),
        };
        let line = self.mind.line(side, best).into_iter().map(cell_of).collect();
        Some(Analysis {
            line,
            score,
            depth: verdict.depth,
            nodes: verdict.nodes,
        })
    }

    /// A move without a search. A careless one minds no threat, but never misses a five of its own.
    fn hunch(&mut self, side: usize, level: &Level) -> Option<Spot> {
        let position = &mut self.mind.position;
        let mut moves = position.near();
        position
            .threats(side ^ 1, OPEN_FOUR)
            .for_each(|spot| moves.remove(spot));
        if self.rng.u8(..100) >= level.careless || moves.is_empty() || !position.threats(side, FIVE).is_empty() {
            moves = self.mind.sound_moves(side);
        }
        self.mind.intuition(side, moves)
    }
}

/// A score in percent. Only a proof is certain.
fn chance(score: i32) -> u8 {
    let leader = ((100.0 / (1.0 + picker::exp(-score.abs())) + 0.5) as u8).min(99);
    if score < 0 { 100 - leader } else { leader }
}

/// An array that is made on the heap, as it may not fit the stack.
fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!())
}
