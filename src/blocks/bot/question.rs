//! What a driver, a hint or the coach asks: the best move in a position. It picks the weights and runs the search.

use super::any_set::{self, SetEvaluator};
use super::feature::{ATTACK, Weights};
use super::inputs::HEIGHT;
use super::level::Level;
use super::moves::Gravity;
use super::network::TRAINED;
use super::route::Router;
use super::search::{FINALISTS, Move, Outlook, Plan, Search};
use super::shape::{Placement, Shape};
use super::view::{PieceState, View};
use super::weights::{IMPROVISE, LEARNED, STACK, SURVIVE};
use crate::blocks::RuleSet;
use crate::blocks::piece::are_tetrominoes;
use crate::blocks::rules::SUBTICKS_PER_TICK;
use fastrand::Rng;

/// The search asks whether to stop once in this many wells.
const WELLS_PER_STOP_CHECK: usize = 8;
/// The room that attacking needs: a well this wide, and so many free rows.
const ATTACK_WIDTH: i32 = 8;
const STACK_FREE_ROWS: i32 = 11;
/// T-spins also need a well this high.
const SPIN_HEIGHT: i32 = 14;

/// All that is needed to choose a move, on any thread.
pub struct Question {
    pub(super) view: View,
    pub(super) level: Level,
    /// Ticks until the first key.
    pub(super) wait: u32,
    pub(super) noise_seed: u64,
}

impl Question {
    /// For a player whose first key comes at once. The seed breaks near ties.
    pub fn new(view: View, level: Level, noise_seed: u64) -> Question {
        Question {
            view,
            level,
            wait: 0,
            noise_seed,
        }
    }

    /// `None` if the piece cannot move anywhere. Once `stop` says so, it answers with what it has.
    pub fn answer(&self, stop: &dyn Fn() -> bool) -> Option<Plan> {
        Some(self.outlook(None, stop)?.plan)
    }

    /// The best move and its score; or the score of the `forced` one, whether or not our keys could make it.
    pub(super) fn outlook(&self, forced: Option<Plan>, stop: &dyn Fn() -> bool) -> Option<Outlook> {
        let view = &self.view;
        let mut level = self.level;
        let queue_length = 1 + view.previews.len();
        let weights = level.weights.as_ref().unwrap_or_else(|| self.weight_set());
        let network = (*weights == LEARNED).then(|| &*TRAINED);
        let mut search = Search::new(view, weights, network, self.gravity());
        let mut finalists = FINALISTS;
        if !are_tetrominoes(&view.pieces) {
            search.set_evaluator = Some(SetEvaluator::new(view, self.gravity().per_key > 0));
            finalists = any_set::adapt(&mut level).max(FINALISTS);
        }
        // Hold is of use only to a player that looks ahead.
        let uses_hold = view.rules.hold && level.depth > 1;
        let mut rng = Rng::with_seed(self.noise_seed);

        // An empty hold is as good as a full one: the piece in play is the spare, and the queue is one shorter.
        let other = if view.held.is_some() { queue_length } else { 1 };
        search.start_round(usize::from(uses_hold && view.held.is_none()));
        let choices = if uses_hold && view.can_hold { 2 } else { 1 };
        for &(piece, spare) in &[(0, other), (other, 0)][..choices] {
            let spare = if uses_hold { Some(spare as u8) } else { None };
            let targets = match forced {
                None => self.reachable(piece != 0, &search.pieces[piece].shape),
                Some(plan) if plan.hold == (piece != 0) => vec![plan.target],
                Some(_) => continue,
            };
            for at in targets {
                let noise = rng.i32(0..=level.noise) as i16;
                search.consider(Move {
                    parent: 0,
                    piece: piece as u8,
                    spare,
                    at,
                    noise,
                    most_gaps: u8::MAX,
                });
            }
        }
        if !search.keep_best(level.beam) {
            return None;
        }

        let mut found = Vec::new();
        let rounds = (queue_length - search.next).min(level.depth);
        let guesses = rounds > 1 && level.depth > queue_length && search.evaluator.weight(ATTACK) == 0;
        for round in 2..=rounds {
            search.start_round(search.next + 1);
            for parent in 0..search.beam.len() {
                if parent % WELLS_PER_STOP_CHECK == 0 && stop() {
                    // The best wells came first, so a round that was begun is worth more than the one before.
                    search.keep_best(1);
                    return Some(search.outlook(0, false));
                }
                search.expand(parent, &mut found);
            }
            let count = if round < rounds {
                level.beam
            } else {
                level.beam.min(finalists)
            };
            if !search.keep_best(count) {
                return Some(search.outlook(0, true));
            }
        }
        let best = if guesses && !stop() {
            search.safest(&mut found, &mut rng)
        } else {
            0
        };
        Some(search.outlook(best, false))
    }

    /// The move in reach that is most like `wish`, for a program that knows nothing of gravity.
    pub fn nearest(&self, wish: Plan) -> Option<Plan> {
        let view = &self.view;
        let hold = wish.hold && view.can_hold;
        let reachable = self.reachable(hold, &Shape::new(&view.pieces[view.piece_after(hold)], &view.rules));
        let unlikeness = |at: &Placement| (at.distance(wish.target), at.spin != wish.target.spin);
        let target = reachable.into_iter().min_by_key(unlikeness)?;
        Some(Plan { hold, target })
    }

    /// Where the keys can get the piece in play, or the one that a hold brings, in time.
    fn reachable(&self, hold: bool, shape: &Shape) -> Vec<Placement> {
        let (view, key_ticks) = (&self.view, self.level.key_ticks);
        let router = if hold {
            Router::new(
                view,
                shape,
                PieceState::entering(view, view.piece_after(true)),
                key_ticks,
            )
        } else {
            Router::new(view, shape, view.falling, self.wait)
        };
        router.placements(key_ticks)
    }

    /// Attacking needs the tetrominoes and room; everything else is a matter of survival.
    pub(super) fn weight_set(&self) -> &'static Weights {
        let View {
            grid,
            rules,
            pieces,
            mode,
            threat,
            ..
        } = &self.view;
        let free_rows = grid.height - grid.stack_height() - *threat as i32;
        if !are_tetrominoes(pieces) {
            &IMPROVISE
        } else if !self.level.attacks || mode.is_race() || grid.width < ATTACK_WIDTH {
            &SURVIVE
        } else if rules.set == RuleSet::Modern && self.level.depth > 2 {
            let is_familiar = grid.height <= HEIGHT as i32 || grid.stack_height() < HEIGHT as i32 - 2;
            if is_familiar && grid.height >= SPIN_HEIGHT {
                &LEARNED
            } else {
                &SURVIVE
            }
        } else if free_rows >= STACK_FREE_ROWS && (rules.lock_delay > 0 || self.gravity().per_key == 0) {
            &STACK
        } else {
            &SURVIVE
        }
    }

    fn gravity(&self) -> Gravity {
        let row_time = self.view.row_time;
        let rows = |ticks: u32| ((SUBTICKS_PER_TICK * u64::from(ticks) + row_time / 2) / row_time) as u32;
        Gravity {
            // This one is exact, since a new piece starts at the top of its row.
            before_first_key: (SUBTICKS_PER_TICK * u64::from(self.wait) / row_time) as u32,
            per_key: rows(self.level.key_ticks),
            sticks: self.view.rules.lock_delay == 0,
        }
    }
}
