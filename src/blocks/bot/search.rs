//! Choosing a move: a beam search over the piece in play, the previews and hold.
//!
//! Each round places one more piece in every kept well, evaluates the results, and keeps the best.
//! With hold, a round has two pieces to choose from: the next in the queue, and a spare one.

use super::evaluation::Evaluator;
use super::feature::{ATTACK, BACK_TO_BACK, CLEAR, HELD, T_SPENT, Weights};
use super::field::{Field, without_rows};
use super::moves::{self, Gravity};
use super::risk::{HALVING, risk};
use super::shape::{Placement, Shape};
use super::view::View;
use crate::blocks::piece::Tetromino;
use crate::blocks::score::{Spin, Streak};
use crate::blocks::{Mode, Position, RuleSet};
use fastrand::Rng;
use std::collections::BinaryHeap;

/// In a dig, what a row of garbage is worth, and what a cell on top of the next one costs.
const DUG_ROW: i32 = 400;
const BURYING_CELL: i32 = 20;
/// The score of a finished race is above any well's, and higher for each piece in sight that was not needed.
pub(super) const FINISHED: i32 = 1 << 24;
pub(super) const SPARED_PIECE: i32 = 200;
/// More waiting garbage than this looks no worse.
const MOST_THREAT: u32 = 40;
/// Past the previews: the most wells that are tried, and the most pieces that are guessed at.
pub const FINALISTS: usize = 6;
const MOST_GUESSES: usize = 18;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// Hold first, and place the piece that comes out.
    pub hold: bool,
    pub target: Placement,
}

/// A move, and where it leads with the best play of the pieces in sight.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub plan: Plan,
    pub score: i32,
    /// One of the pieces in sight ends the game.
    pub tops_out: bool,
}

/// A piece in sight.
pub struct Upcoming {
    pub shape: Shape,
    entry: Position,
}

#[derive(Clone, Copy)]
pub struct Node {
    field: Field,
    streak: Streak,
    threat: u32,
    rows_to_dig: u64,
    rows_to_goal: u32,
    /// The piece in hold, as an index of [`Search::pieces`].
    spare: Option<u8>,
    /// What the moves so far were worth.
    earned: i32,
    /// That and the well together, once the node is in the beam.
    score: i32,
    first: Plan,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub parent: u16,
    /// The piece placed, and the one left in hold.
    pub piece: u8,
    pub spare: Option<u8>,
    pub at: Placement,
    pub noise: i16,
}

pub struct Search<'a> {
    view: &'a View,
    pub evaluator: Evaluator,
    /// The piece in play, the previews, and the held piece.
    pub pieces: Vec<Upcoming>,
    /// The place in `pieces` of the last T in the queue.
    last_t: Option<usize>,
    /// The place in `pieces` of this round's piece from the queue.
    pub next: usize,
    pub beam: Vec<Node>,
    moves: Vec<Move>,
    /// A score in the high half and a place in `moves` in the low one.
    ranks: Vec<i64>,
}

impl<'a> Search<'a> {
    pub fn new(view: &'a View, weights: &Weights) -> Search<'a> {
        let mut pieces = vec![Upcoming::new(view, view.piece, 0)];
        for dealt in &view.previews {
            pieces.push(Upcoming::new(view, dealt.piece, dealt.rotation));
        }
        if let Some(piece) = view.held {
            pieces.push(Upcoming::new(view, piece, 0));
        }
        let last_t = pieces[..=view.previews.len()]
            .iter()
            .rposition(|upcoming| upcoming.is(Tetromino::T));
        let root = Node {
            field: Field::new(&view.grid),
            streak: view.streak,
            threat: view.threat.min(MOST_THREAT),
            rows_to_dig: view.rows_to_dig,
            rows_to_goal: view.rows_to_goal.unwrap_or(u32::MAX),
            spare: None,
            earned: 0,
            score: 0,
            first: Plan::default(),
        };
        let evaluator = Evaluator::new(weights, root.field.width, view.grid.height);
        Search {
            view,
            evaluator,
            pieces,
            last_t,
            next: 0,
            beam: vec![root],
            moves: Vec::new(),
            ranks: Vec::new(),
        }
    }

    pub fn outlook(&self, place_in_beam: usize, tops_out: bool) -> Outlook {
        let node = &self.beam[place_in_beam];
        Outlook {
            plan: node.first,
            score: node.score,
            tops_out,
        }
    }

    pub fn expand(&mut self, parent: usize, gravity: Gravity, found: &mut Vec<Placement>) {
        let next = self.next as u8;
        let spare = self.beam[parent].spare;
        for (piece, spare) in [(Some(next), spare), (spare, Some(next))] {
            let Some(piece) = piece else { continue };
            let Upcoming { shape, entry } = &self.pieces[usize::from(piece)];
            moves::placements(&self.beam[parent].field, shape, *entry, gravity, found);
            if found.is_empty() && self.view.rules.enters_higher {
                moves::placements(&self.beam[parent].field, shape, entry.moved(0, 1), gravity, found);
            }
            // A piece that cannot enter ends the game before hold can be pressed.
            if found.is_empty() {
                return;
            }
            for &at in found.iter() {
                self.consider(Move {
                    parent: parent as u16,
                    piece,
                    spare,
                    at,
                    noise: 0,
                });
            }
        }
    }

    /// The well in the beam with the least risk over the pieces that may come next, or a sample of them.
    pub fn safest(&mut self, gravity: Gravity, found: &mut Vec<Placement>, rng: &mut Rng) -> usize {
        let first = self.beam[0].first;
        if self.beam[0].rows_to_goal == 0 || self.beam.iter().all(|node| node.first == first) {
            return 0;
        }
        let set = self.view.pieces.len();
        let mut risks = [0; FINALISTS];
        let mut first_score = None;
        for guess in 0..set.min(MOST_GUESSES) {
            let piece = if set <= MOST_GUESSES {
                guess
            } else {
                rng.u32(..set as u32) as usize
            };
            self.next = self.pieces.len();
            self.pieces.push(Upcoming::new(self.view, piece, 0));
            for (parent, sum) in risks.iter_mut().enumerate().take(self.beam.len()) {
                self.expand(parent, gravity, found);
                self.moves.clear();
                let best = self.ranks.drain(..).max().map(|rank| (rank >> 32) as i32);
                // Only the ratios matter, so the first score is put in the middle of the range.
                let score = match best {
                    Some(best) => best - *first_score.get_or_insert(best) + 16 * HALVING,
                    None => 0,
                };
                *sum += risk(score);
            }
        }
        (0..self.beam.len()).min_by_key(|&parent| risks[parent]).unwrap_or(0)
    }

    pub fn consider(&mut self, step: Move) {
        let parent = &self.beam.as_slice()[usize::from(step.parent)];
        let mut node = Node {
            field: parent.field.copied(),
            ..*parent
        };
        if !self.play(&mut node, step) {
            return;
        }
        let mut score = node.earned + self.evaluator.weight(BACK_TO_BACK) * i32::from(node.streak.difficult);
        let mut has_t = self.last_t > Some(self.next);
        if let Some(spare) = step.spare {
            let spare = &self.pieces.as_slice()[usize::from(spare)];
            has_t |= spare.is(Tetromino::T);
            score += self.evaluator.weight(HELD) * i32::from(spare.is(Tetromino::T));
            score += self.evaluator.weight(HELD + 1) * i32::from(spare.is(Tetromino::I));
        }
        if node.rows_to_dig != 0 {
            let top = node.rows_to_dig.ilog2();
            let burying = node.field.columns().iter().filter(|&column| column >> top & 1 == 0);
            score -= BURYING_CELL * burying.map(|column| (column >> top).count_ones() as i32).sum::<i32>();
        }
        score += self.evaluator.evaluate(&mut node.field, node.threat as i32, has_t);
        if node.rows_to_goal == 0 {
            score = node.earned;
        }
        self.ranks.push(i64::from(score) << 32 | self.moves.len() as i64);
        self.moves.push(step);
    }

    /// Makes a move; `false` if it ends the game.
    #[inline]
    fn play(&self, node: &mut Node, step: Move) -> bool {
        let View { rules, grid, mode, .. } = self.view;
        let upcoming = &self.pieces.as_slice()[usize::from(step.piece)];
        let outline = upcoming.shape.outline(step.at.rotation);
        if rules.locks_out(grid, &upcoming.shape.piece, upcoming.shape.position(step.at)) {
            return false;
        }
        let cleared = node.field.lock(outline, step.at);
        if node.rows_to_goal == 0 {
            node.earned += SPARED_PIECE;
            return true;
        }
        let rows = if cleared == 0 { 0 } else { cleared.count_ones() };
        node.spare = step.spare;
        node.earned += i32::from(step.noise);
        let is_empty = rows > 0 && node.field.columns().iter().all(|&column| column == 0);
        let clear = node.streak.advance(rules.set, rows, step.at.spin, is_empty);
        if rows > 0 {
            let attack = clear.attack(rules.set);
            node.earned += self.evaluator.weight(ATTACK) * attack as i32;
            if clear.spin == Spin::None {
                node.earned += self.evaluator.weight(CLEAR + rows.min(4) as usize - 1);
            }
            if rules.set == RuleSet::Modern {
                node.threat = node.threat.saturating_sub(attack);
            }
            let mut counted = rows;
            if *mode == Mode::Dig {
                counted = (cleared & node.rows_to_dig).count_ones();
                node.earned += DUG_ROW * counted as i32;
                node.rows_to_dig = without_rows(node.rows_to_dig, cleared);
            }
            node.rows_to_goal = node.rows_to_goal.saturating_sub(counted);
            if node.rows_to_goal == 0 {
                node.earned = FINISHED;
                return true;
            }
        }
        if upcoming.is(Tetromino::T) {
            node.earned += match (clear.spin, rows) {
                (Spin::None, _) | (_, 0) => self.evaluator.weight(T_SPENT),
                (Spin::Mini, _) => self.evaluator.weight(T_SPENT + 1),
                (Spin::Full, 1) => self.evaluator.weight(T_SPENT + 2),
                (Spin::Full, _) => 0,
            };
        }
        true
    }

    /// Makes the best `count` different results the beam, best first; `false` if there is no result.
    pub fn keep_best(&mut self, count: usize, is_first_round: bool) -> bool {
        let mut ranks = BinaryHeap::from(std::mem::take(&mut self.ranks));
        let mut kept = Vec::new();
        // Different orders of moves often meet. A collision here only lets a repeat through.
        let mut seen = vec![0; (8 * count).next_power_of_two()];
        while kept.len() < count
            && let Some(rank) = ranks.pop()
        {
            let step = self.moves[rank as u32 as usize];
            let mut node = self.beam[usize::from(step.parent)];
            self.play(&mut node, step);
            node.score = (rank >> 32) as i32;
            if is_first_round {
                node.first = Plan {
                    hold: step.piece != 0,
                    target: step.at,
                };
            }
            let key = node.key();
            let place = (key >> 32) as usize & (seen.len() - 1);
            if seen[place] != key {
                seen[place] = key;
                kept.push(node);
            }
        }
        self.ranks = ranks.into_vec();
        self.ranks.clear();
        self.moves.clear();
        if kept.is_empty() {
            return false;
        }
        self.beam = kept;
        true
    }
}

impl Upcoming {
    fn new(view: &View, piece: usize, rotation: u8) -> Upcoming {
        let piece = &view.pieces[piece];
        Upcoming {
            shape: Shape::new(piece, &view.rules),
            entry: view.rules.entry(&view.grid, piece, rotation),
        }
    }

    #[inline]
    fn is(&self, tetromino: Tetromino) -> bool {
        self.shape.piece.tetromino == Some(tetromino)
    }
}

impl Node {
    fn key(&self) -> u64 {
        let rest = [self.spare.map_or(0, u64::from), self.streak.difficult.into()];
        crate::record::hash(self.field.columns().iter().copied().chain(rest))
    }
}
