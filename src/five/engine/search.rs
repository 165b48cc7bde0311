//! Alpha-beta search, which spends its depth where the network expects the best move.
//!
//! Forced answers cost no depth, and every position is first checked for a win by continuous fours.
//! Moves near the stones are skipped only once a way out is known, so "won" and "lost" are proofs, not guesses.

use super::cells::{NO_SPOT, SPOTS, Spot};
use super::fours::win_by_fours;
use super::network::{Evaluation, Ranking};
use super::patterns::{FIVE, FOUR, OPEN_FOUR};
use super::picker::Picker;
use super::search_state::SearchState;
use super::table::Entry;
use super::tuning::PLY;
use super::weights::UNIT;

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
/// From this many plies on, more depth changes neither reductions nor the weight of a cut-off.
const DEEP_PLIES: i32 = 8;
/// A smaller reduction saves less than the repeated search may cost.
const MIN_REDUCTION: i32 = PLY / 4;
/// The tuned move limits count in quarters of a move, and the history speeds in these parts.
const MOVE_LIMIT_UNIT: i32 = 4;
const HISTORY_UNIT: i32 = 1024;

#[derive(Clone, Copy, Default)]
pub struct Effort {
    /// Stones played.
    pub nodes: u64,
    /// Positions whose moves were ranked, which takes longer.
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

/// A position whose moves are about to be tried.
#[derive(Clone, Copy)]
struct Node {
    side: usize,
    depth: i32,
    alpha: i32,
    beta: i32,
    /// A cut-off is expected.
    cut: bool,
    /// The opponent has an open three.
    in_danger: bool,
    at_root: bool,
}

impl Node {
    #[inline(always)]
    fn on_best_line(&self) -> bool {
        self.beta - self.alpha > 1
    }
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
        let mut fives = self.state.position.threats(side ^ 1, FIVE);
        if let Some(block) = fives.next() {
            if !fives.is_empty() {
                return self.choose(block, -self.win_in(2));
            }
            self.play(block, side);
            let score = -self.search(side ^ 1, depth, -beta, -alpha, !cut);
            self.state.undo();
            return score;
        }
        let mut node = Node {
            side,
            depth,
            alpha,
            beta,
            cut,
            in_danger: false,
            at_root: self.at_root(),
        };
        let hash = self.state.position.hash(side);
        let known = if depth > 0 || node.on_best_line() {
            self.state.table.get(hash)
        } else {
            None
        };
        if let Some(entry) = known {
            let won = entry.at_least && entry.score > PROVEN;
            let lost = entry.at_most && entry.score < -PROVEN;
            let bound_suffices = if entry.score >= beta {
                entry.at_least
            } else {
                entry.at_most
            };
            let settles = entry.depth >= depth && bound_suffices;
            if (lost && !node.at_root) || (settles && !node.on_best_line()) {
                return entry.score;
            }
            // Two positions can share an entry, and that must never cause an illegal move.
            if won && self.state.position.empty().contains(entry.best) {
                return self.choose(entry.best, entry.score);
            }
        } else if let Some(win) = win_by_fours(&mut self.state.position, side, &mut self.effort.nodes) {
            return self.choose(win.first, WIN - win.stones as i32);
        }
        if self.state.position.empty().is_empty() {
            return 0;
        }
        let evaluation = self.state.network.evaluate(&self.state.position, side);
        node.in_danger = !self.state.position.threats(side ^ 1, OPEN_FOUR).is_empty();
        if let Some(guess) = self.prune(&mut node, evaluation.score, known) {
            return guess;
        }
        let (best, score) = self.try_moves(node, &evaluation, known.map(|entry| entry.best));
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

    /// A guess far outside the window stands for the whole search; one less far out makes it shallower.
    #[inline(always)]
    fn prune(&self, node: &mut Node, evaluation: i32, known: Option<Entry>) -> Option<i32> {
        let tuning = self.state.tuning();
        let danger = i32::from(node.in_danger);
        if node.depth + danger * tuning.danger_extension <= 0 {
            return Some(evaluation);
        }
        if !node.on_best_line() && node.beta.abs() < PROVEN {
            let corrects = |entry: &Entry| {
                if entry.score > evaluation {
                    entry.at_least
                } else {
                    entry.at_most
                }
            };
            let guess = match known {
                Some(entry) if entry.score.abs() < PROVEN && corrects(&entry) => entry.score,
                _ => evaluation,
            };
            let futility = tuning.futility + tuning.futility_per_ply * node.depth / PLY + danger * tuning.danger_margin;
            let razor = tuning.razor + tuning.razor_per_ply * node.depth / PLY;
            if guess - futility.max(0) >= node.beta || guess + razor.max(0) <= node.alpha {
                return Some(guess);
            }
            let slope = if guess >= node.beta {
                tuning.ahead_reduction
            } else {
                tuning.behind_reduction
            };
            node.depth -= slope * (guess - node.beta).abs() / UNIT;
        }
        if known.is_none() {
            node.depth -= tuning.unknown_reduction;
        }
        None
    }

    /// Appends the position's moves to the list. There are none if an open three cannot be stopped.
    #[inline(always)]
    fn rank_moves(&mut self, Node { side, in_danger, .. }: Node, evaluation: &Evaluation) {
        let SearchState {
            position,
            network,
            moves: list,
            ..
        } = &mut *self.state;
        let mut moves = position.moves(side);
        if moves.is_empty() && !in_danger {
            moves = position.empty();
        }
        let stones = position.stones();
        let recent = |age: usize| (stones > self.root_stones + age).then(|| position.stone(stones - age));
        let recent = [recent(0), recent(1)];
        let request = Ranking {
            evaluation,
            side,
            moves,
            recent,
            bonus: &self.history[side],
        };
        network.rank(position, request, list);
        self.effort.rankings += 1;
    }

    #[inline(always)]
    fn try_moves(&mut self, mut node: Node, evaluation: &Evaluation, favourite: Option<Spot>) -> (Spot, i32) {
        let start = self.state.moves.len();
        self.rank_moves(node, evaluation);
        let tuning = self.state.tuning();
        let depth = node.depth.max(0);
        let surprise_limit = (tuning.surprise_limit + tuning.surprise_limit_per_ply * depth / PLY).max(0);
        let move_limit = (tuning.move_limit + tuning.move_limit_per_ply * depth / PLY).max(0) / MOVE_LIMIT_UNIT;
        let mut picker = Picker::new(&mut self.state.moves, start, favourite, surprise_limit);
        let best_line = node.on_best_line();
        // Nothing loses sooner than leaving an open three alone.
        let mut best_score = -self.win_in(4);
        let mut best = NO_SPOT;
        let mut tried = 0;
        // The moves tried that are not proven to lose.
        let mut survivors = 0;
        while (node.at_root || survivors <= move_limit)
            && let Some((spot, surprise)) = picker.next(&mut self.state.moves, survivors == 0)
        {
            let reduction = if tried == 0 {
                None
            } else {
                Some(self.reduction(&node, best_line, surprise, survivors))
            };
            let score = self.try_move(&node, spot, reduction);
            if self.stopped {
                break;
            }
            if score > best_score {
                best = spot;
                best_score = score;
            }
            if score >= node.beta || score > PROVEN {
                self.remember_cut_off(&node, start, tried);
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

    /// How much depth a move other than the first loses, until it proves better than expected.
    #[inline(always)]
    fn reduction(&self, node: &Node, best_line: bool, surprise: i32, survivors: i32) -> i32 {
        let tuning = self.state.tuning();
        let deep = DEEP_PLIES * PLY;
        let slope = tuning.surprise_reduction + tuning.deep_surprise_reduction * node.depth.min(deep) / deep;
        let for_surprise = slope * surprise / UNIT;
        let for_lateness = tuning.late_reduction * (survivors + 1).ilog2() as i32;
        let for_defence = i32::from(node.in_danger) * tuning.defence_reduction;
        let for_node_kind = if best_line {
            -tuning.best_line_relief
        } else {
            i32::from(node.cut) * tuning.cut_reduction
        };
        for_surprise + for_lateness + for_defence + for_node_kind - tuning.reduction_relief
    }

    /// First asks cheaply whether the move beats alpha at all, and only then by how much.
    #[inline(always)]
    fn try_move(&mut self, node: &Node, spot: Spot, reduction: Option<i32>) -> i32 {
        let SearchState {
            position, table, noise, ..
        } = &*self.state;
        let tuning = self.state.tuning();
        let side = node.side;
        let cost = match position.threat(side, spot) {
            FOUR.. => tuning.four_cost,
            _ if node.in_danger => tuning.defence_cost,
            _ => PLY,
        };
        let depth = node.depth - cost.max(1);
        let noise = if node.at_root { noise[spot].into() } else { 0 };
        let (alpha, beta) = (node.alpha - noise, node.beta - noise);
        if depth > 0 {
            table.prefetch(position.hash_after(spot, side));
        }
        self.play(spot, side);
        let mut score = i32::MAX;
        if let Some(reduction) = reduction
            && reduction > MIN_REDUCTION
            && depth > 0
        {
            score = -self.search(side ^ 1, depth - reduction, -alpha - 1, -alpha, true);
        }
        if score > alpha && (reduction.is_some() || !node.on_best_line()) {
            score = -self.search(side ^ 1, depth, -alpha - 1, -alpha, !node.cut);
        }
        if score > alpha && node.on_best_line() && (reduction.is_none() || score < beta) {
            score = -self.search(side ^ 1, depth, -beta, -alpha, false);
        }
        self.state.undo();
        if score.abs() < PROVEN { score + noise } else { score }
    }

    /// The moves of a position lie in the list from `start` on, in the order in which they were tried.
    fn remember_cut_off(&mut self, node: &Node, start: usize, failures: usize) {
        let tuning = self.state.tuning();
        let weight = (node.depth / PLY + 1).clamp(1, DEEP_PLIES);
        for (index, &ranked) in self.state.moves[start..=start + failures].iter().enumerate() {
            let (goal, speed) = if index == failures {
                (tuning.history_limit, tuning.history_gain)
            } else {
                (-tuning.history_limit, tuning.history_loss)
            };
            let bonus = &mut self.history[node.side][ranked as usize % SPOTS];
            let distance = goal - i32::from(*bonus);
            *bonus += (distance * speed.max(0) * weight / HISTORY_UNIT) as i16;
        }
    }
}
