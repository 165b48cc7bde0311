//! Alpha-beta search, which spends its depth where the network expects the best move.
//!
//! Forced answers cost no depth, and every position is first checked for a win by continuous fours.
//! Moves near the stones are skipped only once a way out is known, so "won" and "lost" are proofs, not guesses.

use super::cells::{NO_SPOT, SPOTS, Spot, Spots};
use super::fours::win_by_fours;
use super::network::{Evaluation, Ranking};
use super::node::{DEEP_PLIES, Node};
use super::patterns::{FIVE, FOUR, OPEN_FOUR};
use super::picker::Picker;
use super::search_state::SearchState;
use super::table::Entry;
use super::tuning::PLY;
use std::ops::Range;

/// A five made by the nth stone on the board scores this less n, wherever the search began.
pub const WIN: i32 = 30_000;
/// Scores beyond this are proofs.
pub const PROVEN: i32 = WIN - 1000;
const MAX_PLIES: i32 = 100;
/// With only one move to make, a short search is enough to put a score on it.
const FORCED_PLIES: i32 = 6;
const NODES_BETWEEN_POLLS: u64 = 64;
/// Beyond any score.
const INFINITY: i32 = 2 * WIN;
/// Shallower searches give scores too unsteady for a narrow window.
const ASPIRATION_PLIES: i32 = 4;
const MIN_ASPIRATION: i32 = 8;
/// A smaller reduction saves less than the repeated search may cost.
const MIN_REDUCTION: i32 = PLY / 4;
/// The tuned history speeds count in these parts.
const HISTORY_UNIT: i32 = 1024;

#[derive(Clone, Copy, Default)]
pub struct Effort {
    /// Stones played.
    pub nodes: u64,
    /// Positions that the network has scored, and those whose moves it has ranked.
    pub evaluations: u64,
    pub rankings: u64,
}

#[derive(Clone, Copy)]
pub struct SearchResult {
    pub best: Spot,
    pub score: i32,
    pub depth: u32,
    pub nodes: u64,
}

/// Searches ever deeper, until `stop` or a proof. The board must not be full.
pub fn think(state: &mut SearchState, side: usize, stop: &mut dyn FnMut(Effort) -> bool) -> SearchResult {
    let moves = state.sound_moves(side);
    let best = state.top_ranked_move(side, moves).unwrap_or(0);
    let result = SearchResult {
        best,
        score: state.network.evaluate(&state.position, side).score,
        depth: 0,
        nodes: 0,
    };
    let mut search = Search {
        root_stones: state.position.stones(),
        state,
        stop,
        stopped: false,
        effort: Effort::default(),
        next_poll: 0,
        result,
        history: [[0; SPOTS]; 2],
    };
    if search.state.position.threat(side, best) >= FIVE {
        return SearchResult {
            score: search.win_in(1),
            depth: 1,
            ..result
        };
    }
    let max_plies = if moves.count() == 1 { FORCED_PLIES } else { MAX_PLIES };
    for plies in 1..=max_plies {
        search.search_root(side, plies);
        if search.stopped || search.result.score.abs() > PROVEN {
            break;
        }
    }
    SearchResult {
        nodes: search.effort.nodes,
        ..search.result
    }
}

struct Search<'a> {
    state: &'a mut SearchState,
    stop: &'a mut dyn FnMut(Effort) -> bool,
    stopped: bool,
    effort: Effort,
    next_poll: u64,
    root_stones: usize,
    /// The best that is known so far.
    result: SearchResult,
    /// Added to the ranks of each side's moves: what has worked elsewhere in the tree.
    history: [[i16; SPOTS]; 2],
}

impl Search<'_> {
    /// Starts with a narrow window around the last score, and widens it until it holds the new one.
    fn search_root(&mut self, side: usize, plies: i32) {
        let mut margin = if plies < ASPIRATION_PLIES {
            INFINITY
        } else {
            self.state.tuning().aspiration.max(MIN_ASPIRATION)
        };
        let (mut alpha, mut beta) = (self.result.score - margin, self.result.score + margin);
        loop {
            let score = self.search(side, plies * PLY, alpha.max(-INFINITY), beta.min(INFINITY), false);
            if self.stopped {
                return;
            }
            self.result.score = score;
            margin *= 2;
            if score <= alpha {
                alpha = score - margin;
            } else if score >= beta && score < PROVEN {
                beta = score + margin;
            } else {
                self.result.depth = plies as u32;
                return;
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, spot: Spot, side: usize) {
        self.effort.nodes += 1;
        self.state.position.play(spot, side);
    }

    #[inline(always)]
    fn win_in(&self, stones: i32) -> i32 {
        WIN - self.state.position.stones() as i32 - stones
    }

    #[inline(always)]
    fn at_root(&self) -> bool {
        self.state.position.stones() == self.root_stones
    }

    /// Passes on the score of the best move so far. At the root it also records the move as the result.
    #[inline(always)]
    fn choose(&mut self, best: Spot, score: i32) -> i32 {
        if self.at_root() {
            self.result.best = best;
            self.result.score = score;
        }
        score
    }

    /// `side` cannot make five: the move before would have had to block it.
    fn search(&mut self, side: usize, depth: i32, alpha: i32, beta: i32, cut: bool) -> i32 {
        if self.effort.nodes >= self.next_poll {
            self.next_poll = self.effort.nodes + NODES_BETWEEN_POLLS;
            self.stopped = self.stopped || (self.stop)(self.effort);
        }
        let at_root = self.at_root();
        let position = &self.state.position;
        if (at_root || position.threat_made(position.stones()) >= FOUR)
            && let mut fives = position.threats(side ^ 1, FIVE)
            && let Some(block) = fives.next()
        {
            if !fives.is_empty() {
                return self.choose(block, -self.win_in(2));
            }
            self.play(block, side);
            let score = -self.search(side ^ 1, depth, -beta, -alpha, !cut);
            self.state.undo();
            return score;
        }
        let on_best_line = beta - alpha > 1;
        let hash = self.state.position.hash(side);
        let known = self.state.table.get(hash);
        if let Some(entry) = known {
            let won = entry.at_least && entry.score > PROVEN;
            let lost = entry.at_most && entry.score < -PROVEN;
            let bound_suffices = if entry.score >= beta {
                entry.at_least
            } else {
                entry.at_most
            };
            let settles = entry.depth >= depth && bound_suffices;
            if (lost && !at_root) || (settles && !on_best_line) {
                return entry.score;
            }
            // Two positions can share an entry, and that must never cause an illegal move.
            if won && self.state.position.empty().contains(entry.best) {
                return self.choose(entry.best, entry.score);
            }
        }
        let cached = self.state.cache.get(hash);
        // Neither holds a position with a win by fours.
        if known.is_none()
            && cached.is_none()
            && let Some(win) = win_by_fours(&mut self.state.position, side, &mut self.effort.nodes)
        {
            return self.choose(win.first, WIN - win.stones as i32);
        }
        if self.state.position.empty().is_empty() {
            return 0;
        }
        let mut node = Node {
            side,
            depth,
            alpha,
            beta,
            cut,
            in_danger: !self.state.position.threats(side ^ 1, OPEN_FOUR).is_empty(),
            at_root,
            on_best_line,
            evaluation: cached.unwrap_or_else(|| self.evaluate(side, hash)),
        };
        if let Some(guess) = node.prune(self.state.tuning(), known) {
            return guess;
        }
        let (best, score) = self.try_moves(node, known.map(|entry| entry.best));
        if !self.stopped {
            let best = match known {
                // No move reached the window, so none is known to be better than the stored one.
                Some(entry) if score <= alpha => entry.best,
                _ => best,
            };
            let entry = Entry {
                best,
                score,
                depth,
                at_least: score > alpha,
                at_most: score < beta.min(PROVEN),
            };
            self.state.table.put(hash, entry);
        }
        score
    }

    #[inline(always)]
    fn evaluate(&mut self, side: usize, hash: u64) -> Evaluation {
        let evaluation = self.state.network.evaluate(&self.state.position, side);
        self.state.cache.put(hash, evaluation);
        self.effort.evaluations += 1;
        evaluation
    }

    /// Appends the moves to the list, for a picker to hand out. `tried` is one of them that has been searched already.
    #[inline(always)]
    fn rank_moves(&mut self, node: &Node, moves: Spots, tried: Option<Spot>) -> Picker {
        let surprise_limit = node.surprise_limit(self.state.tuning());
        let SearchState {
            position,
            network,
            moves: list,
            ..
        } = &mut *self.state;
        let stones = position.stones();
        let recent = |age: usize| (stones > self.root_stones + age).then(|| position.stone(stones - age));
        let request = Ranking {
            side: node.side,
            moves,
            recent: [recent(0), recent(1)],
            bonus: &self.history[node.side],
        };
        let start = list.len();
        network.rank(position, request, list);
        self.effort.rankings += 1;
        Picker::new(list, start, tried, surprise_limit)
    }

    /// The `favourite` of an earlier search goes first. It often settles the matter, and then no move need be ranked.
    #[inline(always)]
    fn try_moves(&mut self, mut node: Node, favourite: Option<Spot>) -> (Spot, i32) {
        // There are no moves if an open three cannot be stopped.
        let mut moves = self.state.position.moves(node.side);
        if moves.is_empty() && !node.in_danger {
            moves = self.state.position.empty();
        }
        let favourite = favourite.filter(|&spot| moves.contains(spot));
        let move_limit = node.move_limit(self.state.tuning());
        let start = self.state.moves.len();
        let mut picker = None;
        // Nothing loses sooner than leaving an open three alone.
        let mut best_score = -self.win_in(4);
        let mut best = NO_SPOT;
        let mut tried = 0;
        // The moves tried that are not proven to lose.
        let mut survivors = 0;
        while survivors <= move_limit {
            let next = match favourite {
                Some(spot) if tried == 0 => Some((spot, 0)),
                _ => picker
                    .get_or_insert_with(|| self.rank_moves(&node, moves, favourite))
                    .next(&mut self.state.moves, survivors == 0),
            };
            let Some((spot, surprise)) = next else { break };
            let reduction = (tried > 0).then_some(node.reduction(self.state.tuning(), surprise, survivors));
            let score = self.try_move(&node, spot, reduction);
            if self.stopped {
                break;
            }
            if score > best_score {
                best = spot;
                best_score = score;
            }
            if score >= node.beta || score > PROVEN {
                self.remember_cut_off(&node, spot, start..start + tried);
                self.choose(spot, score);
                break;
            }
            if score > node.alpha {
                node.alpha = self.choose(spot, score);
            }
            tried += 1;
            survivors += i32::from(score > -PROVEN);
        }
        self.state.moves.truncate(start);
        (best, best_score)
    }

    /// First asks cheaply whether the move beats alpha at all, and only then by how much.
    #[inline(always)]
    fn try_move(&mut self, node: &Node, spot: Spot, reduction: Option<i32>) -> i32 {
        let state = &*self.state;
        let side = node.side;
        let depth = node.depth_after(state.tuning(), state.position.threat(side, spot));
        let noise = if node.at_root { state.noise[spot].into() } else { 0 };
        let (alpha, beta) = (node.alpha - noise, node.beta - noise);
        let hash = state.position.hash_after(spot, side);
        state.table.prefetch(hash);
        state.cache.prefetch(hash);
        self.play(spot, side);
        let mut score = i32::MAX;
        if let Some(reduction) = reduction
            && reduction > MIN_REDUCTION
            && depth > 0
        {
            score = -self.search(side ^ 1, depth - reduction, -alpha - 1, -alpha, true);
        }
        if score > alpha && (reduction.is_some() || !node.on_best_line) {
            score = -self.search(side ^ 1, depth, -alpha - 1, -alpha, !node.cut);
        }
        if score > alpha && node.on_best_line && (reduction.is_none() || score < beta) {
            score = -self.search(side ^ 1, depth, -beta, -alpha, false);
        }
        self.state.undo();
        if score.abs() < PROVEN { score + noise } else { score }
    }

    /// `failures` is where the list has the moves that were tried before `spot`.
    fn remember_cut_off(&mut self, node: &Node, spot: Spot, failures: Range<usize>) {
        let tuning = self.state.tuning();
        let weight = (node.depth / PLY + 1).clamp(1, DEEP_PLIES);
        let mut shift = |spot: Spot, goal: i32, speed: i32| {
            let bonus = &mut self.history[node.side][spot % SPOTS];
            *bonus += ((goal - i32::from(*bonus)) * speed.max(0) * weight / HISTORY_UNIT) as i16;
        };
        shift(spot, tuning.history_limit, tuning.history_gain);
        for &ranked in &self.state.moves[failures] {
            shift(ranked as usize, -tuning.history_limit, tuning.history_loss);
        }
    }
}
