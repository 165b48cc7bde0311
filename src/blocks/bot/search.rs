//! Choosing a move: a beam search over the piece in play, the previews and hold.
//!
//! Each round places one more piece in every kept well, evaluates the results, and keeps the best.
//! With hold, a round has two pieces to choose from: the next in the queue, and a spare one.

use super::any_set::{CLOSE_SCORE, DARING_WELLS, SetEvaluator, keep_neat};
use super::evaluation::Evaluator;
use super::feature::{ATTACK, CLEAR, Weights};
use super::field::{Field, without_rows};
use super::inputs::{self, Situation, queue_inputs};
use super::moves::{self, Gravity};
use super::network::{Network, PATIENCE, QueueBias};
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
/// One well in this many, from the best down, may leave a gap under a piece.
const DARING_SHARE: usize = 4;
/// The attack that may come unannounced after any piece: its rows, and one in how many pieces brings it.
const SURPRISE_ROWS: u32 = 7;
const SURPRISE_ODDS: i32 = 7;
/// Past the previews: the most wells that are tried with the tetrominoes, and the most pieces that are guessed at.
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
    /// Its place in the set.
    number: usize,
}

#[derive(Clone, Copy)]
pub struct Node {
    field: Field,
    streak: Streak,
    threat: u32,
    /// The part of `threat` that has risen by now, and cannot be cancelled.
    risen: u32,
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
    /// The network is not asked about a move that clears nothing and leaves more [gaps](Search::gaps_under).
    pub most_gaps: u8,
}

pub struct Search<'a> {
    view: &'a View,
    pub evaluator: Evaluator,
    /// If there is one, it judges the wells in place of the evaluator.
    network: Option<&'a Network>,
    queue_bias: QueueBias,
    gravity: Gravity,
    /// Judges the wells if the pieces are not the tetrominoes.
    pub set_evaluator: Option<SetEvaluator>,
    /// The piece in play, the previews, and the held piece.
    pub pieces: Vec<Upcoming>,
    is_first_round: bool,
    /// The place in `pieces` of this round's piece from the queue.
    pub next: usize,
    pub beam: Vec<Node>,
    moves: Vec<Move>,
    /// A score in the high half and a place in `moves` in the low one.
    ranks: Vec<i64>,
}

impl<'a> Search<'a> {
    /// A `network` needs the tetrominoes under `modern`.
    pub fn new(view: &'a View, weights: &Weights, network: Option<&'a Network>, gravity: Gravity) -> Search<'a> {
        let mut pieces = vec![Upcoming::new(view, view.piece, 0)];
        for dealt in &view.previews {
            pieces.push(Upcoming::new(view, dealt.piece, dealt.rotation));
        }
        if let Some(piece) = view.held {
            pieces.push(Upcoming::new(view, piece, 0));
        }
        let root = Node {
            field: Field::new(&view.grid),
            streak: view.streak,
            threat: view.threat.min(MOST_THREAT),
            risen: 0,
            rows_to_dig: view.rows_to_dig,
            rows_to_goal: view.rows_to_goal.unwrap_or(u32::MAX),
            spare: view.held.map(|_| pieces.len() as u8 - 1),
            earned: 0,
            score: 0,
            first: Plan::default(),
        };
        let evaluator = Evaluator::new(weights, root.field.width, view.grid.height);
        Search {
            view,
            evaluator,
            network,
            queue_bias: QueueBias::default(),
            gravity,
            set_evaluator: None,
            pieces,
            is_first_round: true,
            next: 0,
            beam: vec![root],
            moves: Vec::new(),
            ranks: Vec::new(),
        }
    }

    /// `next` is the place in the queue of this round's piece.
    pub fn start_round(&mut self, next: usize) {
        self.next = next;
        if let Some(network) = self.network {
            let in_sight = &self.pieces[..=self.view.previews.len()];
            let queue: Vec<_> = in_sight
                .iter()
                .filter_map(|piece| piece.shape.piece.tetromino)
                .collect();
            self.queue_bias = network.queue_bias(&queue_inputs(&queue, next + 1, self.gravity.per_key > 0));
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

    pub fn expand(&mut self, parent: usize, found: &mut Vec<Placement>) {
        let gravity = self.gravity;
        // Most moves leave a gap and few of those are good, so only the best wells try them.
        let most_gaps = u8::from(parent * DARING_SHARE < self.beam.len());
        let next = self.next as u8;
        let spare = self.beam[parent].spare;
        for (piece, spare) in [(Some(next), spare), (spare, Some(next))] {
            let Some(piece) = piece else { continue };
            let Upcoming { shape, entry, number } = &self.pieces[usize::from(piece)];
            // The risen rows are not in the field, so the piece enters that much lower instead.
            let rows_left = shape.corner(*entry).1 - self.beam[parent].risen as i32;
            if rows_left < 0 {
                return;
            }
            let entry = entry.moved(0, -(self.beam[parent].risen as i32));
            moves::placements(&self.beam[parent].field, shape, entry, gravity, found);
            if found.is_empty() && self.view.rules.enters_higher {
                moves::placements(&self.beam[parent].field, shape, entry.moved(0, 1), gravity, found);
            }
            // A piece that cannot enter ends the game before hold can be pressed.
            if found.is_empty() {
                return;
            }
            let is_twin = spare.is_some_and(|spare| self.pieces[usize::from(spare)].number == *number);
            if self.set_evaluator.is_some() && (self.next > 1 || parent >= DARING_WELLS) {
                keep_neat(&self.beam[parent].field, shape, found);
            }
            for &at in found.iter() {
                self.consider(Move {
                    parent: parent as u16,
                    piece,
                    spare,
                    at,
                    noise: 0,
                    most_gaps,
                });
            }
            // Holding a piece for its like changes nothing.
            if is_twin {
                return;
            }
        }
    }

    /// The best well of the first move that has the least risk over the pieces that may come next, or a sample of them.
    pub fn safest(&mut self, found: &mut Vec<Placement>, rng: &mut Rng) -> usize {
        let Node { first, score, .. } = self.beam[0];
        while self.set_evaluator.is_some() && self.beam[self.beam.len() - 1].score < score - CLOSE_SCORE {
            self.beam.pop();
        }
        if self.beam[0].rows_to_goal == 0 || self.beam.iter().all(|node| node.first == first) {
            return 0;
        }
        let set = self.view.pieces.len();
        let mut risks = vec![0; self.beam.len()];
        let mut first_score = None;
        for guess in 0..set.min(MOST_GUESSES) {
            let piece = if set <= MOST_GUESSES {
                guess
            } else {
                rng.u32(..set as u32) as usize
            };
            self.next = self.pieces.len();
            let rotation = guess as u8 % 4 * u8::from(self.view.rules.random_rotation);
            self.pieces.push(Upcoming::new(self.view, piece, rotation));
            let mut least = vec![risk(0); self.beam.len()];
            for parent in 0..self.beam.len() {
                self.expand(parent, found);
                self.moves.clear();
                let best = self.ranks.drain(..).max().map(|rank| (rank >> 32) as i32);
                // Only the ratios matter, so the first score is put in the middle of the range.
                let score = match best {
                    Some(best) => best - *first_score.get_or_insert(best) + 16 * HALVING,
                    None => 0,
                };
                // The guessed piece will be in sight before the second move, so any well of a first move can be had.
                let first = self.beam[parent].first;
                let best_well = self.beam.iter().position(|node| node.first == first).unwrap_or(parent);
                least[best_well] = least[best_well].min(risk(score));
            }
            for (sum, risk) in risks.iter_mut().zip(least) {
                *sum += risk;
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
        let score = match self.network {
            None => self.weighted_score(&node),
            Some(_) if node.streak.clears == 0 && self.gaps_under(&node.field, step) > step.most_gaps => return,
            Some(network) => node.earned + network.evaluate(&node.field, &self.situation(&node), &self.queue_bias),
        };
        self.ranks.push(i64::from(score) << 32 | self.moves.len() as i64);
        self.moves.push(step);
    }

    #[inline(always)]
    fn weighted_score(&self, node: &Node) -> i32 {
        let mut score = node.earned;
        if node.rows_to_goal == 0 {
            return score;
        }
        if node.rows_to_dig != 0 {
            let top = node.rows_to_dig.ilog2();
            let burying = node.field.columns().iter().filter(|&column| column >> top & 1 == 0);
            score -= BURYING_CELL * burying.map(|column| (column >> top).count_ones() as i32).sum::<i32>();
        }
        match &self.set_evaluator {
            Some(set_evaluator) => score + set_evaluator.evaluate(&node.field, node.threat as i32),
            None => score + self.evaluator.evaluate(&node.field, node.threat as i32),
        }
    }

    #[inline(always)]
    fn situation(&self, node: &Node) -> Situation {
        let held = match node.spare {
            Some(spare) => self.pieces.as_slice()[usize::from(spare)].shape.piece.tetromino,
            None => None,
        };
        Situation {
            // An empty hold is taken for one with the dullest piece.
            held: held.unwrap_or(Tetromino::O),
            streak: node.streak,
            threat: node.threat,
            lift: node.threat + inputs::HEIGHT.saturating_sub(self.view.grid.height as u32),
        }
    }

    /// What new garbage is likely to cost in this well. Without it a plan would pass through any danger,
    /// as only its last well is judged.
    fn surprise(&self, node: &Node) -> i32 {
        let Some(network) = self.network else { return 0 };
        let calm = self.situation(node);
        let attacked = Situation {
            threat: calm.threat + SURPRISE_ROWS,
            lift: calm.lift + SURPRISE_ROWS,
            ..calm
        };
        let value = |situation| network.evaluate(&node.field, situation, &self.queue_bias);
        (value(&attacked) - value(&calm)) / SURPRISE_ODDS
    }

    /// The columns in which a piece that has locked has an empty cell right under it.
    #[inline(always)]
    fn gaps_under(&self, field: &Field, step: Move) -> u8 {
        let outline = self.pieces.as_slice()[usize::from(step.piece)]
            .shape
            .outline(step.at.rotation);
        let mut gaps = 0;
        for (&cells, column) in outline.columns[..outline.width]
            .iter()
            .zip(&field.columns[step.at.left.into()..])
        {
            gaps += u8::from(u64::from(cells) << step.at.bottom >> 1 & !column != 0);
        }
        gaps
    }

    /// Makes a move; `false` if it ends the game.
    #[inline]
    fn play(&self, node: &mut Node, step: Move) -> bool {
        let View { rules, grid, mode, .. } = self.view;
        let upcoming = &self.pieces.as_slice()[usize::from(step.piece)];
        let outline = upcoming.shape.outline(step.at.rotation);
        if rules.locks_out(
            grid,
            &upcoming.shape.piece,
            upcoming.shape.position(step.at).moved(0, node.risen as i32),
        ) {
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
        if self.network.is_some() {
            // What was earned earlier grows, which is the same as if later attacks shrank.
            node.earned += node.earned / PATIENCE;
            if rows == 0 {
                node.risen = node.threat;
            }
        }
        let is_empty = rows > 0 && node.field.columns().iter().all(|&column| column == 0);
        let clear = node.streak.advance(rules.set, rows, step.at.spin, is_empty);
        if rows > 0 {
            let attack = clear.attack(rules.set);
            node.earned += self.evaluator.weight(ATTACK) * attack as i32;
            if clear.spin == Spin::None {
                node.earned += self.evaluator.weight(CLEAR + rows.min(4) as usize - 1);
            }
            if rules.set == RuleSet::Modern {
                node.threat = node.threat.saturating_sub(attack).max(node.risen);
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
        true
    }

    /// Makes the best `count` different results the beam, best first; `false` if there is no result.
    pub fn keep_best(&mut self, count: usize) -> bool {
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
            if self.is_first_round {
                node.first = Plan {
                    hold: step.piece != 0,
                    target: step.at,
                };
            }
            let key = node.key();
            let place = (key >> 32) as usize & (seen.len() - 1);
            if seen[place] != key {
                seen[place] = key;
                node.earned += self.surprise(&node);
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
        self.is_first_round = false;
        true
    }
}

impl Upcoming {
    fn new(view: &View, number: usize, rotation: u8) -> Upcoming {
        let piece = &view.pieces[number];
        Upcoming {
            number,
            shape: Shape::new(piece, &view.rules),
            entry: view.rules.entry(&view.grid, piece, rotation),
        }
    }
}

impl Node {
    fn key(&self) -> u64 {
        let rest = [self.spare.map_or(0, u64::from), self.streak.difficult.into()];
        crate::record::hash(self.field.columns().iter().copied().chain(rest))
    }
}
