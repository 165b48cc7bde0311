//! What the engine keeps from move to move, and what it can tell without a search.

use super::cache::Cache;
use super::cells::{SPOTS, Spot, Spots, spot_of};
use super::fours::win_by_fours;
use super::network::{Network, Ranking};
use super::patterns::{FIVE, OPEN_FOUR};
use super::position::Position;
use super::table::Table;
use super::tuning::Tuning;
use super::weights::Weights;
use crate::five::board::Board;
use crate::vector::Processor;

pub struct SearchState {
    pub position: Position,
    pub network: Network,
    pub tuning: Tuning,
    /// Added to the worth of each move at the root.
    pub noise: [i16; SPOTS],
    pub(super) table: Table,
    pub(super) cache: Cache,
    /// The ranked moves of every position on the way from the root.
    pub(super) moves: Vec<i32>,
}

impl SearchState {
    pub fn new(weights: &[u8], table_bytes: usize, processor: Processor) -> SearchState {
        let position = Position::new(processor);
        SearchState {
            network: Network::new(Weights::new(weights, &position.patterns.shapes)),
            position,
            tuning: Tuning::BEST,
            noise: [0; SPOTS],
            table: Table::new(table_bytes),
            cache: Cache::new(),
            moves: Vec::new(),
        }
    }

    /// Only the trainer changes these numbers. In the game they are constants, which is smaller and faster.
    #[inline(always)]
    pub fn tuning(&self) -> &Tuning {
        if cfg!(feature = "tuners") {
            &self.tuning
        } else {
            &Tuning::BEST
        }
    }

    pub fn set_up(&mut self, board: &Board) {
        self.position.clear(board);
        self.network.clear(&self.position);
        for cell in board.cells() {
            if let Some(side) = board.get(cell) {
                self.position.play(spot_of(cell), side as usize);
            }
        }
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        self.network.undo(&self.position);
        self.position.undo();
    }

    /// The moves that overlook no five and no open three. There are none only on a full board.
    pub fn sound_moves(&mut self, side: usize) -> Spots {
        let position = &mut self.position;
        let by_urgency = [
            position.threats(side, FIVE),
            position.threats(side ^ 1, FIVE),
            position.threats(side, OPEN_FOUR),
            position.moves(side),
            position.threats(side ^ 1, OPEN_FOUR),
        ];
        by_urgency
            .into_iter()
            .find(|moves| !moves.is_empty())
            .unwrap_or(position.empty())
    }

    /// The network's choice among `moves`, swayed by the noise.
    pub fn top_ranked_move(&mut self, side: usize, moves: Spots) -> Option<Spot> {
        let request = Ranking {
            side,
            moves,
            recent: [None; 2],
            bonus: &self.noise,
        };
        self.network.rank(&self.position, request, &mut self.moves);
        self.moves.drain(..).max().map(|ranked| ranked as usize % SPOTS)
    }

    /// How the last search expects the game to go on from `first`.
    pub fn line(&mut self, mut side: usize, first: Spot) -> Vec<Spot> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(spot) = next {
            let wins = self.position.threat(side, spot) >= FIVE;
            line.push(spot);
            self.position.play(spot, side);
            side ^= 1;
            next = if wins { None } else { self.expected_move(side) };
        }
        for _ in 0..line.len() {
            self.undo();
        }
        line
    }

    fn expected_move(&mut self, side: usize) -> Option<Spot> {
        let position = &mut self.position;
        let known = self.table.get(position.hash(side)).map(|entry| entry.best);
        (position.threats(side, FIVE).next())
            .or_else(|| position.threats(side ^ 1, FIVE).next())
            .or_else(|| win_by_fours(position, side, &mut 0).map(|win| win.first))
            .or(known.filter(|&spot| position.empty().contains(spot)))
            .or_else(|| position.threats(side ^ 1, OPEN_FOUR).next())
    }
}
