//! Whether a side can force a five within so many moves of its own, under five or more.
//!
//! The search guesses where to look. This tries every empty cell for both sides, and leaves a move out only where a
//! comment gives the reason why it cannot matter. It keeps no table, in which two positions could be confused.
//! So both its answers are proofs, and each move more makes it about a hundred times slower.

use super::cells::{NO_SPOT, Spot, Spots, cell_of, spot_of};
use super::patterns::{FIVE, FOUR, OPEN_FOUR, THREE};
use super::position::Position;
use crate::five::board::{Cell, Side};

/// The longest win that can be asked about.
pub const MOST_MOVES: usize = 6;

pub struct Prover<'a> {
    position: &'a mut Position,
    attacker: usize,
    /// For each side and number of moves left, the last move that worked. It is tried first.
    killers: [[Spot; MOST_MOVES + 1]; 2],
    /// Stones played so far.
    pub nodes: u64,
}

impl Prover<'_> {
    pub fn new(position: &mut Position, attacker: Side) -> Prover<'_> {
        Prover {
            position,
            attacker: attacker as usize,
            killers: [[NO_SPOT; MOST_MOVES + 1]; 2],
            nodes: 0,
        }
    }

    /// With the attacker to move: whether it makes five within `moves`, whatever the defence.
    pub fn wins_within(&mut self, moves: usize) -> bool {
        let can_make = |threat| !self.position.threats(self.attacker, threat).is_empty();
        if moves > 0 && can_make(FIVE) {
            return true;
        }
        if moves < 2 {
            return false;
        }
        let blocks = self.position.threats(self.attacker ^ 1, FIVE);
        let candidates = if !blocks.is_empty() {
            blocks
        } else if can_make(OPEN_FOUR) {
            return true;
        } else if moves == 2 {
            return false;
        } else if moves == 3 {
            // The move after it has to be an open or a double four, so this one has to add a third stone to a row.
            self.position.threats(self.attacker, THREE)
        } else {
            self.position.empty()
        };
        self.find(self.attacker, candidates, moves - 1).is_some()
    }

    /// With the defender to move: its longest defence, and how many moves the attacker then needs.
    /// `None` if that is more than `limit`. Among defences as good, `preferred` is taken.
    pub fn longest_defence(&mut self, preferred: Cell, limit: usize) -> Option<(Cell, usize)> {
        let mut longest = spot_of(preferred);
        for moves in 1..=limit {
            self.killers[self.attacker ^ 1][moves] = longest;
            match self.defence(moves) {
                Some(NO_SPOT) => {}
                Some(spot) => longest = spot,
                None => return Some((cell_of(longest), moves)),
            }
        }
        None
    }

    /// A move after which the attacker does not win within `moves`; [`NO_SPOT`] if no thought is needed.
    fn defence(&mut self, moves: usize) -> Option<Spot> {
        let defender = self.attacker ^ 1;
        if !self.position.threats(defender, FIVE).is_empty() {
            return Some(NO_SPOT);
        }
        let blocks = self.position.threats(self.attacker, FIVE);
        let candidates = if !blocks.is_empty() {
            blocks
        } else if !self.wins_within(moves) {
            // Even a pass would do, and a stone never harms its owner.
            return Some(NO_SPOT);
        } else if !self.position.threats(self.attacker, OPEN_FOUR).is_empty() {
            // Any other move loses in two.
            self.position.moves(defender)
        } else {
            self.position.empty()
        };
        self.find(defender, candidates, moves)
    }

    /// One of `candidates` with which `side` has its way, when the attacker has `moves` left after it.
    fn find(&mut self, side: usize, mut candidates: Spots, moves: usize) -> Option<Spot> {
        let mut killer = Spots::default();
        killer.insert(self.killers[side][moves]);
        // The order changes only the speed.
        let likeliest_first = [
            killer,
            self.position.threats(self.attacker, FOUR),
            self.position.threats(self.attacker, 2 * THREE),
            self.position.threats(self.attacker, THREE),
            candidates,
        ];
        for group in &likeliest_first {
            for spot in group.and(&candidates) {
                candidates.remove(spot);
                self.nodes += 1;
                self.position.play(spot, side);
                let works = if side == self.attacker {
                    self.defence(moves).is_none()
                } else {
                    !self.wins_within(moves)
                };
                self.position.undo();
                if works {
                    self.killers[side][moves] = spot;
                    return Some(spot);
                }
            }
        }
        None
    }
}
