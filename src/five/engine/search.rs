//! Alpha-beta search, which spends its depth where the network expects the best move.
//!
//! Forced answers cost no depth, and every position is first checked for a win by continuous fours.
//! Moves near the stones are skipped only once a way out is known, so "won" and "lost" are proofs, not guesses.

use super::cells::{SPOTS, Spot};
use super::fours::win_by_fours;
use super::network::{Opinion, Ranking};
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

#[derive(Clone, Copy, Default)]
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

/// Searches ever deeper, until `stop` or a proof. The board must not be full.
pub fn think(mind: &mut SearchState, side: usize, stop: &mut dyn FnMut(Effort) -> bool) -> Verdict {
    let moves = mind.sound_moves(side);
    let best = mind.intuition(side, moves).unwrap_or(0);
    let verdict = Verdict {
        best,
        score: mind.network.judge(&mind.position, side).score,
        depth: 0,
        nodes: 0,
    };
    let (root_stones, effort, history) = (mind.position.stones(), Effort::default(), [[0; SPOTS]; 2]);
    let mut search = Search {
        mind,
        stop,
        stopped: false,
        effort,
        next_poll: 0,
        root_stones,
        verdict,
        history,
    };
    if search.mind.position.threat(side, best) >= FIVE {
        return Verdict {
            score: search.win_in(1),
            depth: 1,
            ..verdict
        };
    }
    for plies in 1..=if moves.count() == 1 { FORCED_PLIES } else { MAX_PLIES } {
        search.search_root(side, plies);
        if search.stopped || search.verdict.score.abs() > PROVEN {
            break;
        }
    }
    Verdict {
        nodes: search.effort.nodes,
        ..search.verdict
    }
}

struct Search<'a> {
    mind: &'a mut SearchState,
    stop: &'a mut dyn FnMut(Effort) -> bool,
    stopped: bool,
    effort: Effort,
    next_poll: u64,
    root_stones: usize,
    /// The best that is known so far.
    verdict: Verdict,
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
        let mut margin = if plies < 4 {
            2 * WIN
        } else {
            self.mind.tuning().aspiration.max(8)
        };
        let (mut alpha, mut beta) = (self.verdict.score - margin, self.verdict.score + margin);
        loop {
            let score = self.search(side, plies * PLY, alpha.max(-2 * WIN), beta.min(2 * WIN), false);
            if self.stopped {
                return;
            }
            (self.verdict.score, margin) = (score, 2 * margin);
            if score <= alpha {
                alpha = score - margin;
            } else if score >= beta && score < PROVEN {
                beta = score + margin;
            } else {
                self.verdict.depth = plies as u32;
                return;
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, spot: Spot, side: usize) {
        self.effort.nodes += 1;
        self.mind.position.play(spot, side);
    }

    #[inline(always)]
    fn win_in(&self, stones: i32) -> i32 {
        WIN - self.mind.position.stones() as i32 - stones
    }

    #[inline(always)]
    fn at_root(&self) -> bool {
        self.mind.position.stones() == self.root_stones
    }

    /// Returns the score of the best move so far, and notes the move if it could be played now.
    #[inline(always)]
    fn choose(&mut self, best: Spot, score: i32) -> i32 {
        if self.at_root() {
            (self.verdict.best, self.verdict.score) = (best, score);
        }
        score
    }

    /// `side` cannot make five: the move before would have had to block it.
    fn search(&mut self, side: usize, depth: i32, alpha: i32, beta: i32, cut: bool) -> i32 {
        if self.effort.nodes >= self.next_poll {
            self.next_poll = self.effort.nodes + NODES_BETWEEN_POLLS;
            self.stopped = self.stopped || (self.stop)(self.effort);
        }
        let mut fives = self.mind.position.threats(side ^ 1, FIVE);
        if let Some(block) = fives.next() {
            if !fives.is_empty() {
                return self.choose(block, -self.win_in(2));
            }
            self.play(block, side);
            let score = -self.search(side ^ 1, depth, -beta, -alpha, !cut);
            self.mind.undo();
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
        let hash = self.mind.position.hash(side);
        let known = if depth > 0 || node.on_best_line() {
            self.mind.table.get(hash)
        } else {
            None
        };
        if let Some(entry) = known {
            let (won, lost) = (
                entry.at_least && entry.score > PROVEN,
                entry.at_most && entry.score < -PROVEN,
            );
            let settles = entry.depth >= depth
                && if entry.score >= beta {
                    entry.at_least
                } else {
                    entry.at_most
                };
            if lost && !node.at_root || settles && !node.on_best_line() {
                return entry.score;
            }
            // Two positions can share an entry, and that must never cause an illegal move.
            if won && self.mind.position.empty().contains(entry.best) {
                return self.choose(entry.best, entry.score);
            }
        } else if let Some(win) = win_by_fours(&mut self.mind.position, side, &mut self.effort.nodes) {
            return self.choose(win.first, WIN - win.stones as i32);
        }
        if self.mind.position.empty().is_empty() {
            return 0;
        }
        let opinion = self.mind.network.judge(&self.mind.position, side);
        node.in_danger = !self.mind.position.threats(side ^ 1, OPEN_FOUR).is_empty();
        if let Some(guess) = self.prune(&mut node, opinion.score, known) {
            return guess;
        }
        let (best, score) = self.try_moves(node, &opinion, known.map(|entry| entry.best));
        if !self.stopped {
            let best = known.filter(|_| score <= alpha).map_or(best, |entry| entry.best);
            let (at_least, at_most) = (score > alpha, score < beta.min(PROVEN));
            self.mind.table.put(
                hash,
                Entry {
                    best,
                    score,
                    depth,
                    at_least,
                    at_most,
                },
            );
        }
        score
    }

    /// A guess far outside the window stands for the whole search; one less far out makes it shallower.
    #[inline(always)]
    fn prune(&self, node: &mut Node, opinion: i32, known: Option<Entry>) -> Option<i32> {
        let (tuning, danger) = (self.mind.tuning(), i32::from(node.in_danger));
        if node.depth + danger * tuning.danger_extension <= 0 {
            return Some(opinion);
        }
        if !node.on_best_line() && node.beta.abs() < PROVEN {
            let corrects = |entry: &Entry| {
                if entry.score > opinion {
                    entry.at_least
                } else {
                    entry.at_most
                }
            };
            let guess = known
                .filter(|entry| entry.score.abs() < PROVEN)
                .filter(corrects)
                .map_or(opinion, |it| it.score);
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
    fn rank_moves(&mut self, Node { side, in_danger, .. }: Node, opinion: &Opinion) {
        let SearchState {
            position,
            network,
            moves: list,
            ..
        } = &mut *self.mind;
        let moves = match position.moves(side) {
            moves if moves.is_empty() && !in_danger => position.empty(),
            moves => moves,
        };
        let stones = position.stones();
        let recent = |age: usize| (stones > self.root_stones + age).then(|| position.stone(stones - age));
        let recent = [recent(0), recent(1)];
        network.rank(
            position,
            Ranking {
                opinion,
                side,
                moves,
                recent,
                bonus: &self.history[side],
            },
            list,
        );
        self.effort.rankings += 1;
    }

    #[inline(always)]
    fn try_moves(&mut self, mut node: Node, opinion: &Opinion, favourite: Option<Spot>) -> (Spot, i32) {
        let start = self.mind.moves.len();
        self.rank_moves(node, opinion);
        let (tuning, plies) = (self.mind.tuning(), node.depth.max(0));
        let surprise_limit = (tuning.surprise_limit + tuning.surprise_limit_per_ply * plies / PLY).max(0);
        let move_limit = (tuning.move_limit + tuning.move_limit_per_ply * plies / PLY).max(0) / 4;
        let mut picker = Picker::new(&mut self.mind.moves, start, favourite, surprise_limit);
        let best_line = node.on_best_line();
        // Nothing loses sooner than leaving an open three alone.
        let (mut best, mut best_score) = (SPOTS - 1, -self.win_in(4));
        let (mut tried, mut survivors) = (0, 0);
        while (node.at_root || survivors <= move_limit)
            && let Some((spot, surprise)) = picker.next(&mut self.mind.moves, survivors == 0)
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
                (best, best_score) = (spot, score);
            }
            if score >= node.beta || score > PROVEN {
                self.remember_cut_off(&node, start, tried);
                self.choose(spot, score);
                break;
            }
            if score > node.alpha {
                node.alpha = self.choose(spot, score);
            }
            (tried, survivors) = (tried + 1, survivors + i32::from(score > -PROVEN));
        }
        self.mind.moves.truncate(start);
        (best, best_score)
    }

    /// How much depth a move other than the first loses, until it proves better than expected.
    #[inline(always)]
    fn reduction(&self, node: &Node, best_line: bool, surprise: i32, survivors: i32) -> i32 {
        let tuning = self.mind.tuning();
        let slope = tuning.surprise_reduction + tuning.deep_surprise_reduction * node.depth.min(8 * PLY) / (8 * PLY);
        slope * surprise / UNIT - tuning.reduction_relief
            + tuning.late_reduction * (survivors + 1).ilog2() as i32
            + i32::from(node.in_danger) * tuning.defence_reduction
            + if best_line {
                -tuning.best_line_relief
            } else {
                i32::from(node.cut) * tuning.cut_reduction
            }
    }

    /// First asks cheaply whether the move beats alpha at all, and only then by how much.
    #[inline(always)]
    fn try_move(&mut self, node: &Node, spot: Spot, reduction: Option<i32>) -> i32 {
        let (
            SearchState {
                position, table, whims, ..
            },
            tuning,
            side,
        ) = (&*self.mind, self.mind.tuning(), node.side);
        let cost = match position.threat(side, spot) {
            FOUR.. => tuning.four_cost,
            _ if node.in_danger => tuning.defence_cost,
            _ => PLY,
        };
        let depth = node.depth - cost.max(1);
        let whim = if node.at_root { whims[spot].into() } else { 0 };
        let (alpha, beta) = (node.alpha - whim, node.beta - whim);
        if depth > 0 {
            table.prefetch(position.hash_after(spot, side));
        }
        self.play(spot, side);
        let mut score = i32::MAX;
        if let Some(reduction) = reduction.filter(|&reduction| reduction > PLY / 4 && depth > 0) {
            score = -self.search(side ^ 1, depth - reduction, -alpha - 1, -alpha, true);
        }
        if score > alpha && (reduction.is_some() || !node.on_best_line()) {
            score = -self.search(side ^ 1, depth, -alpha - 1, -alpha, !node.cut);
        }
        if score > alpha && node.on_best_line() && (reduction.is_none() || score < beta) {
            score = -self.search(side ^ 1, depth, -beta, -alpha, false);
        }
        self.mind.undo();
        if score.abs() < PROVEN { score + whim } else { score }
    }

    /// The moves of a position lie in the list from `start` on, in the order in which they were tried.
    fn remember_cut_off(&mut self, node: &Node, start: usize, failures: usize) {
        let (tuning, weight) = (self.mind.tuning(), (node.depth / PLY + 1).clamp(1, 8));
        for (index, &ranked) in self.mind.moves[start..=start + failures].iter().enumerate() {
            let (goal, speed) = if index == failures {
                (1, tuning.history_gain)
            } else {
                (-1, tuning.history_loss)
            };
            let bonus = &mut self.history[node.side][ranked as usize % SPOTS];
            *bonus += ((goal * tuning.history_limit - i32::from(*bonus)) * speed.max(0) * weight / 1024) as i16;
        }
    }
}
