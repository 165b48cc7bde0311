//! Alpha-beta search, which spends its depth where the network expects the best move.
//!
//! Forced answers cost no depth, and every position is first checked for a win by continuous fours.
//! Moves are skipped only while a way out is known, so a score that says "lost" or "won" is a proof.

use super::cells::{SPOTS, Spot, Spots, cell_of, spot_of};
use super::network::{Network, Ranking};
use super::patterns::{FIVE, FOUR, OPEN_FOUR, THREE};
use super::picker::Picker;
use super::position::Position;
use super::table::{Entry, Table};
use super::tuning::{PLY, Tuning};
use super::vector::Processor;
use super::weights::{UNIT, Weights};
use crate::five::board::Board;

/// A five made by the nth stone on the board scores this less n, wherever the search began.
pub const WIN: i32 = 30_000;
/// Scores beyond this are proofs.
pub const PROVEN: i32 = WIN - 1000;
const MAX_OPINION: i32 = 12 * UNIT;
const MAX_PLIES: i32 = 100;
/// How many fours one search for continuous fours may try.
const FOURS_BUDGET: u32 = 60;
const NODES_BETWEEN_POLLS: u64 = 64;

/// What lasts from move to move.
pub struct Searcher {
    pub position: Position,
    pub network: Network,
    pub tuning: Tuning,
    /// Added to the score of each move at the root.
    pub whims: [i16; SPOTS],
    table: Table,
    /// Added to the ranks of each side's moves: what worked elsewhere in the tree.
    history: [[i16; SPOTS]; 2],
    moves: Vec<i32>,
}

#[derive(Clone, Copy)]
pub struct Effort {
    /// Stones played.
    pub nodes: u64,
    /// Positions whose moves were ranked, which takes longer.
    pub rankings: u64,
}

#[derive(Clone, Copy)]
pub struct Verdict {
    pub best: Spot,
    pub score: i32,
    pub depth: u32,
    pub nodes: u64,
}

impl Searcher {
    pub fn new(weights: &[u8], table_bytes: usize, processor: Processor) -> Searcher {
        let position = Position::new(processor);
        Searcher {
            network: Network::new(Weights::new(weights, &position.patterns.shapes)),
            position,
            tuning: Tuning::BEST,
            whims: [0; SPOTS],
            table: Table::new(table_bytes),
            history: [[0; SPOTS]; 2],
            moves: Vec::new(),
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

    pub fn undo(&mut self) {
        self.network.undo(&self.position);
        self.position.undo();
    }

    /// Searches ever deeper, until `stop` or a proof. The board must not be full.
    pub fn think(&mut self, side: usize, stop: &mut dyn FnMut(Effort) -> bool) -> Verdict {
        self.history = [[0; SPOTS]; 2];
        Search::new(self, stop).deepen(side)
    }

    /// The network's choice among `moves`, without a search, if it also heeds the whims.
    pub fn intuition(&mut self, side: usize, moves: Spots) -> Option<Spot> {
        let opinion = self.network.judge(&self.position, side);
        let request = Ranking { opinion: &opinion, side, moves, recent: [None; 2], bonus: &self.whims };
        self.network.rank(&self.position, request, &mut self.moves);
        self.moves.drain(..).max().map(|ranked| ranked as usize % SPOTS)
    }

    /// The first move of a win by continuous fours, if the opponent has no four.
    pub fn winning_four(&mut self, side: usize) -> Option<Spot> {
        Search::new(self, &mut |_| false).win_by_fours(side).map(|(spot, _)| spot)
    }

    /// How the last search expects the game to go on after `first`.
    pub fn line(&mut self, mut side: usize, first: Spot) -> Vec<Spot> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(spot) = next {
            let wins = self.position.threat(side, spot) >= FIVE;
            line.push(spot);
            self.position.play(spot, side);
            side ^= 1;
            next = if wins { None } else { self.expected_move(side) };
        }
        line.iter().for_each(|_| self.undo());
        line
    }

    fn expected_move(&mut self, side: usize) -> Option<Spot> {
        let known = self.table.get(self.position.hash(side)).map(|entry| entry.best);
        (self.position.threats(side, FIVE).next())
            .or_else(|| self.position.threats(side ^ 1, FIVE).next())
            .or_else(|| self.winning_four(side))
            .or(known.filter(|&spot| self.position.empty().contains(spot)))
            .or_else(|| self.position.threats(side ^ 1, OPEN_FOUR).next())
    }
}

/// What lasts for one move.
struct Search<'a> {
    searcher: &'a mut Searcher,
    stop: &'a mut dyn FnMut(Effort) -> bool,
    stopped: bool,
    nodes: u64,
    rankings: u64,
    next_poll: u64,
    root_stones: usize,
    /// The best move at the root so far, and its score.
    choice: Option<(Spot, i32)>,
    fours_left: u32,
}

impl<'a> Search<'a> {
    fn new(searcher: &'a mut Searcher, stop: &'a mut dyn FnMut(Effort) -> bool) -> Search<'a> {
        let root_stones = searcher.position.stones();
        Search {
            searcher,
            stop,
            stopped: false,
            nodes: 0,
            rankings: 0,
            next_poll: 0,
            root_stones,
            choice: None,
            fours_left: 0,
        }
    }

    fn deepen(&mut self, side: usize) -> Verdict {
        let position = &mut self.searcher.position;
        if let Some(best) = position.threats(side, FIVE).next() {
            return Verdict { best, score: self.win_in(1), depth: 1, nodes: 0 };
        }
        let choices = [position.threats(side ^ 1, FIVE), position.moves(side), position.threats(side ^ 1, OPEN_FOUR)];
        let moves = choices.into_iter().find(|moves| !moves.is_empty()).unwrap_or(position.empty());
        let best = self.searcher.intuition(side, moves).unwrap_or(0);
        let score = self.searcher.network.judge(&self.searcher.position, side).score.clamp(-MAX_OPINION, MAX_OPINION);
        let mut verdict = Verdict { best, score, depth: 0, nodes: 0 };
        let last_depth = if moves.count() == 1 { 6 } else { MAX_PLIES };
        for depth in 1..=last_depth {
            let mut margin = if depth < 4 { 2 * WIN } else { self.searcher.tuning.aspiration.max(8) };
            let (mut alpha, mut beta) = (verdict.score - margin, verdict.score + margin);
            loop {
                let score = self.search(side, depth * PLY, alpha.max(-WIN), beta.min(WIN), false);
                if let Some(choice) = self.choice.take() {
                    (verdict.best, verdict.score) = choice;
                }
                if self.stopped {
                    return Verdict { nodes: self.nodes, ..verdict };
                }
                (verdict.score, margin) = (score, 2 * margin);
                if score > PROVEN {
                    break;
                } else if score <= alpha {
                    alpha = score - margin;
                } else if score >= beta {
                    beta = score + margin;
                } else {
                    break;
                }
            }
            verdict.depth = depth as u32;
            if verdict.score.abs() > PROVEN {
                break;
            }
        }
        Verdict { nodes: self.nodes, ..verdict }
    }

    #[inline(always)]
    fn play(&mut self, spot: Spot, side: usize) {
        self.nodes += 1;
        self.searcher.position.play(spot, side);
    }

    #[inline(always)]
    fn win_in(&self, stones: i32) -> i32 {
        WIN - self.searcher.position.stones() as i32 - stones
    }

    /// `side` cannot make five: the move before would have had to block it. `cut` is where a cut-off is expected.
    fn search(&mut self, side: usize, mut depth: i32, alpha: i32, beta: i32, cut: bool) -> i32 {
        if self.nodes >= self.next_poll {
            self.next_poll = self.nodes + NODES_BETWEEN_POLLS;
            self.stopped |= (self.stop)(Effort { nodes: self.nodes, rankings: self.rankings });
        }
        let mut fives = self.searcher.position.threats(side ^ 1, FIVE);
        if let Some(block) = fives.next() {
            if !fives.is_empty() {
                return -self.win_in(2);
            }
            self.play(block, side);
            let score = -self.search(side ^ 1, depth, -beta, -alpha, !cut);
            self.searcher.undo();
            return score;
        }
        let at_root = self.searcher.position.stones() == self.root_stones;
        let (hash, best_line) = (self.searcher.position.hash(side), beta - alpha > 1);
        let known = if depth > 0 || best_line { self.searcher.table.get(hash) } else { None };
        if let Some(entry) = known {
            let (won, lost) = (entry.at_least && entry.score > PROVEN, entry.at_most && entry.score < -PROVEN);
            let settles = if entry.score >= beta { entry.at_least } else { entry.at_most };
            if won && at_root {
                self.choice = Some((entry.best, entry.score));
            }
            if won || lost && !at_root || settles && !best_line && entry.depth >= depth {
                return entry.score;
            }
        }
        if (known.is_none() || at_root)
            && let Some((spot, score)) = self.win_by_fours(side)
        {
            if at_root {
                self.choice = Some((spot, score));
            }
            return score;
        }
        if self.searcher.position.empty().is_empty() {
            return 0;
        }
        let Searcher { position, network, tuning, history, moves: list, .. } = &mut *self.searcher;
        let opinion = network.judge(position, side);
        let mut guess = opinion.score.clamp(-MAX_OPINION, MAX_OPINION);
        let in_danger = !position.threats(side ^ 1, OPEN_FOUR).is_empty();
        if depth + i32::from(in_danger) * tuning.danger_extension <= 0 {
            return guess;
        }
        if let Some(entry) = known
            && entry.score.abs() < PROVEN
            && if entry.score > guess { entry.at_least } else { entry.at_most }
        {
            guess = entry.score;
        }
        if !best_line && beta.abs() < PROVEN {
            let futility = tuning.futility + tuning.futility_per_ply * depth / PLY;
            if guess - futility - i32::from(in_danger) * tuning.danger_margin >= beta
                || guess + tuning.razor + tuning.razor_per_ply * depth / PLY <= alpha
            {
                return guess;
            }
        }
        let full_depth = depth;
        if !best_line && beta.abs() < PROVEN {
            let slope = if guess >= beta { tuning.ahead_reduction } else { tuning.behind_reduction };
            depth -= slope * (guess - beta).abs() / UNIT;
        }
        if known.is_none() {
            depth -= tuning.unknown_reduction;
        }
        let moves = match position.moves(side) {
            moves if !moves.is_empty() => moves,
            _ if in_danger => return -self.win_in(4),
            _ => position.empty(),
        };
        let stones = position.stones();
        let recent = [0, 1].map(|age| (stones > self.root_stones + age).then(|| position.stone(stones - age)));
        let start = list.len();
        self.rankings += 1;
        network.rank(position, Ranking { opinion: &opinion, side, moves, recent, bonus: &history[side] }, list);
        let limit = tuning.surprise_limit + tuning.surprise_limit_per_ply * depth.max(0) / PLY;
        let picker = Picker::new(list, start, known.map(|entry| entry.best), limit.max(0));
        let node = Node { side, depth, alpha, beta, cut, in_danger, at_root, start };
        let (best, score) = self.try_moves(&node, picker);
        self.searcher.moves.truncate(start);
        if !self.stopped {
            let best = known.filter(|_| score <= alpha).map_or(best, |entry| entry.best);
            let entry = Entry {
                best,
                score,
                depth: full_depth,
                at_least: score > alpha,
                at_most: score < beta && score < PROVEN,
            };
            self.searcher.table.put(hash, entry);
        }
        score
    }

    #[inline(always)]
    fn try_moves(&mut self, node: &Node, mut picker: Picker) -> (Spot, i32) {
        let &Node { side, depth, mut alpha, beta, cut, in_danger, at_root, start } = node;
        let best_line = beta - alpha > 1;
        let (mut best, mut best_score, mut tried) = (0, -WIN, 0u32);
        while let Some((spot, surprise)) = picker.next(&mut self.searcher.moves, best_score < -PROVEN) {
            let tuning = &self.searcher.tuning;
            if !at_root
                && best_score > -PROVEN
                && 4 * tried as i32 > tuning.move_limit + tuning.move_limit_per_ply * depth / PLY
            {
                break;
            }
            let cost = match self.searcher.position.threat(side, spot) {
                FOUR.. => tuning.four_cost,
                _ if in_danger => tuning.defence_cost,
                _ => PLY,
            };
            let deep = depth - (cost + tuning.first_surprise_cost * surprise.min(2 * UNIT) / UNIT).max(1);
            let slope = tuning.surprise_reduction + tuning.deep_surprise_reduction * depth / (8 * PLY);
            let reduction = slope * surprise / UNIT - tuning.reduction_relief
                + i32::from(in_danger) * tuning.defence_reduction
                + tuning.late_reduction * (tried + 1).ilog2() as i32
                + if best_line { -tuning.best_line_relief } else { i32::from(cut) * tuning.cut_reduction };
            let whim = if at_root && alpha.abs() < PROVEN || at_root && tried == 0 {
                self.searcher.whims[spot].into()
            } else {
                0
            };
            let (floor, ceiling) = (alpha - whim, beta - whim);
            if deep > 0 {
                self.searcher.table.prefetch(self.searcher.position.hash_after(spot, side));
            }
            self.play(spot, side);
            let mut score = floor + 1;
            if tried > 0 && reduction > PLY / 4 && deep > 0 {
                score = -self.search(side ^ 1, deep - reduction, -floor - 1, -floor, true);
            }
            if score > floor && (tried > 0 || !best_line) {
                score = -self.search(side ^ 1, deep, -floor - 1, -floor, !cut);
            }
            if score > floor && best_line && (tried == 0 || score < ceiling) {
                score = -self.search(side ^ 1, deep, -ceiling, -floor, false);
            }
            self.searcher.undo();
            if self.stopped {
                break;
            }
            if score.abs() < PROVEN {
                score += whim;
            }
            if score > best_score {
                (best, best_score) = (spot, score);
            }
            if score > alpha {
                alpha = score;
                if at_root {
                    self.choice = Some((spot, score));
                }
            }
            if score >= beta || score > PROVEN {
                self.remember_cut_off(side, depth, start, tried as usize);
                break;
            }
            tried += 1;
        }
        (best, best_score)
    }

    /// The moves of a position lie in the list from `start` on, in the order in which they were tried.
    fn remember_cut_off(&mut self, side: usize, depth: i32, start: usize, failures: usize) {
        let Searcher { history, moves, tuning, .. } = &mut *self.searcher;
        let weight = (depth / PLY + 1).clamp(1, 8);
        for (index, &ranked) in moves[start..=start + failures].iter().enumerate() {
            let (goal, speed) = if index == failures { (1, tuning.history_gain) } else { (-1, tuning.history_loss) };
            let bonus = &mut history[side][ranked as usize % SPOTS];
            *bonus += ((goal * tuning.history_limit - i32::from(*bonus)) * speed.max(0) * weight / 1024) as i16;
        }
    }

    /// The first move and the score of a win in which every move makes a four. The opponent must have no four.
    #[inline(always)]
    fn win_by_fours(&mut self, side: usize) -> Option<(Spot, i32)> {
        self.fours_left = FOURS_BUDGET;
        self.continue_fours(side, None)
    }

    /// Tries only fours that also build on another line, and that the `last` one has helped to make.
    fn continue_fours(&mut self, side: usize, last: Option<Spot>) -> Option<(Spot, i32)> {
        let fours = self.searcher.position.threats(side, FOUR + THREE);
        if fours.is_empty() {
            return None;
        }
        if let Some(spot) = self.searcher.position.threats(side, OPEN_FOUR).next() {
            return Some((spot, self.win_in(3)));
        }
        for spot in fours {
            if last.is_none_or(|last| in_line(last, spot))
                && let Some(score) = self.try_four(side, spot)
            {
                return Some((spot, score));
            }
        }
        None
    }

    fn try_four(&mut self, side: usize, spot: Spot) -> Option<i32> {
        self.fours_left = self.fours_left.checked_sub(1)?;
        self.play(spot, side);
        let mut score = None;
        if let Some(block) = self.searcher.position.threats(side, FIVE).next() {
            let counter = self.searcher.position.threat(side ^ 1, block);
            self.play(block, side ^ 1);
            score =
                match counter {
                    ..FOUR => self.continue_fours(side, Some(spot)).map(|(_, score)| score),
                    // The block made a four, and the attack goes on only if stopping that makes another.
                    FOUR..OPEN_FOUR => self.searcher.position.threats(side ^ 1, FIVE).next().and_then(|forced| {
                        match self.searcher.position.threat(side, forced) {
                            ..FOUR => None,
                            FOUR..OPEN_FOUR => self.try_four(side, forced),
                            _ => Some(self.win_in(3)),
                        }
                    }),
                    _ => None,
                };
            self.searcher.undo();
        }
        self.searcher.undo();
        score
    }
}

/// A position whose moves are being tried.
struct Node {
    side: usize,
    depth: i32,
    alpha: i32,
    beta: i32,
    cut: bool,
    /// The opponent has an open three.
    in_danger: bool,
    at_root: bool,
    /// Where its moves begin in the list.
    start: usize,
}

/// Whether one row of five can hold both.
#[inline(always)]
fn in_line(a: Spot, b: Spot) -> bool {
    let (a, b) = (cell_of(a), cell_of(b));
    let (across, down) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
    (across.max(down) < 5) & ((across == 0) | (down == 0) | (across == down))
}
