//! The built-in engine: an alpha-beta search, guided by a small network over line patterns.
//!
//! In reading order: [`cells`], [`patterns`], [`position`] and [`fours`] find the threats; [`weights`], `sums` and
//! [`network`] judge; [`tuning`], [`search_state`], [`search`] and `node` look ahead; this file weakens the lower levels.
//! [`prover`] stands apart: it finds the shortest win, by trying everything.
//! The parts are public for the trainer.

mod cache;
pub mod cells;
pub mod fours;
mod heap;
pub mod network;
mod node;
pub mod patterns;
mod picker;
pub mod position;
pub mod prover;
pub mod search;
pub mod search_state;
mod sums;
mod table;
pub mod tuning;
pub mod weights;

use super::board::{Board, Cell, Side};
use crate::packed::{Packed, packed};
use crate::vector::Processor;
use cells::{Spot, cell_of, spot_of};
use patterns::{FIVE, OPEN_FOUR};
use prover::Prover;
use search::{PROVEN, WIN, think};
use search_state::SearchState;

pub static WEIGHTS: Packed = packed!("five/engine/weights.bin");

/// All that the engine allocates besides its table, with room to spare.
const FIXED_MEMORY: usize = 4 << 20;
const MIN_TABLE: usize = 64 << 10;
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

impl Score {
    pub fn percent(self) -> u8 {
        match self {
            Score::Chance(percent) => percent,
            Score::WinsIn(_) => 100,
            Score::LosesIn(_) => 0,
        }
    }

    /// The worth of the move that led to this position, to the side that made it.
    pub fn for_last_mover(self) -> Score {
        match self {
            Score::Chance(percent) => Score::Chance(100 - percent),
            Score::WinsIn(stones) => Score::LosesIn(stones + 1),
            Score::LosesIn(stones) => Score::WinsIn(stones + 1),
        }
    }
}

/// How a level is weakened.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// With none it plays the move that the network ranks highest.
    pub nodes: u64,
    /// Each move seems up to this much better or worse than it is.
    pub noise: i16,
    /// How often it does not look at the opponent's threats, in percent.
    pub careless: u8,
}

pub const LEVELS: [Level; 5] = [
    Level {
        nodes: 0,
        noise: 1200,
        careless: 30,
    },
    Level {
        nodes: 0,
        noise: 430,
        careless: 6,
    },
    Level {
        nodes: 30,
        noise: 380,
        careless: 0,
    },
    Level {
        nodes: 600,
        noise: 150,
        careless: 0,
    },
    Level {
        nodes: u64::MAX,
        noise: 4,
        careless: 0,
    },
];

/// Until this many stones are down, every level has at least this much noise, so that its games differ.
const OPENING_STONES: usize = 4;
const OPENING_NOISE: i16 = 30;

/// Keeps its tables between moves. Nothing is built or allocated before `new`.
pub struct Engine {
    state: Box<SearchState>,
    rng: fastrand::Rng,
}

impl Engine {
    /// An engine that allocates at most `memory` bytes, or the 4 MiB that it cannot do without.
    /// The seed varies its games.
    pub fn new(memory: usize, seed: u64) -> Engine {
        Engine::on(Processor::fastest(), memory, seed)
    }

    /// The same, with a chosen instruction set.
    pub fn on(processor: Processor, memory: usize, seed: u64) -> Engine {
        let table_bytes = memory.saturating_sub(FIXED_MEMORY).clamp(MIN_TABLE, MAX_TABLE);
        let state = Box::new(SearchState::new(&WEIGHTS, table_bytes, processor));
        Engine {
            state,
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
        let level = LEVELS[usize::from(level).clamp(1, LEVELS.len()) - 1];
        self.search_at(board, side, level, stop)
    }

    /// The engine's honest opinion after so many nodes: there is no noise, so it is always the same.
    pub fn analyse(&mut self, board: &Board, side: Side, nodes: u64, stop: &dyn Fn() -> bool) -> Option<Analysis> {
        let level = Level {
            nodes,
            noise: 0,
            careless: 0,
        };
        self.search_at(board, side, level, &mut |_| stop())
    }

    /// Up to `count` moves that overlook no threat, in the order in which the network likes them.
    pub fn likely_moves(&mut self, board: &Board, side: Side, count: usize) -> Vec<Cell> {
        self.state.set_up(board);
        self.state.noise.fill(0);
        let mut moves = self.state.sound_moves(side as usize);
        let mut likely = Vec::new();
        while likely.len() < count
            && let Some(spot) = self.state.top_ranked_move(side as usize, moves)
        {
            moves.remove(spot);
            likely.push(cell_of(spot));
        }
        likely
    }

    /// A prover for this position, in which `attacker` wants to win.
    pub fn prover(&mut self, board: &Board, attacker: Side) -> Prover<'_> {
        self.state.set_up(board);
        Prover::new(&mut self.state.position, attacker)
    }

    /// Like [`search`](Engine::search), at a level of any strength.
    pub fn search_at(
        &mut self,
        board: &Board,
        side: Side,
        level: Level,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Analysis> {
        let side = side as usize;
        self.state.set_up(board);
        if self.state.position.empty().is_empty() {
            return None;
        }
        let stones = self.state.position.stones();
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
        let noise = if stones < OPENING_STONES && level.noise > 0 {
            level.noise.max(OPENING_NOISE)
        } else {
            level.noise
        };
        for cell in board.cells() {
            self.state.noise[spot_of(cell)] = self.rng.i16(-noise..=noise);
        }
        let result = think(&mut self.state, side, &mut |effort| {
            effort.nodes >= level.nodes || stop(effort.nodes)
        });
        let best = if level.nodes == 0 {
            self.move_without_search(side, level)?
        } else {
            result.best
        };
        let stones_to_five = (WIN - result.score.abs() - stones as i32) as u32;
        let score = match result.score {
            PROVEN.. => Score::WinsIn(stones_to_five),
            score if score < -PROVEN => Score::LosesIn(stones_to_five),
            score => Score::Chance(chance(score)),
        };
        let line = self.state.line(side, best).into_iter().map(cell_of).collect();
        Some(Analysis {
            line,
            score,
            depth: result.depth,
            nodes: result.nodes,
        })
    }

    /// A move without a search. A careless one ignores threats, but never misses a five of its own.
    fn move_without_search(&mut self, side: usize, level: Level) -> Option<Spot> {
        let position = &mut self.state.position;
        let mut moves = position.near();
        for spot in position.threats(side ^ 1, OPEN_FOUR) {
            moves.remove(spot);
        }
        let careful = self.rng.u8(..100) >= level.careless;
        let can_win = !position.threats(side, FIVE).is_empty();
        if careful || can_win || moves.is_empty() {
            moves = self.state.sound_moves(side);
        }
        self.state.top_ranked_move(side, moves)
    }
}

/// A score in percent. Only a proof is certain.
fn chance(score: i32) -> u8 {
    let odds_against_leader = picker::exp(-score.abs());
    let leader = ((100.0 / (1.0 + odds_against_leader) + 0.5) as u8).min(99);
    if score < 0 { 100 - leader } else { leader }
}
