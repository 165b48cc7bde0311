//! The engine's opinion of a position, in the background: for hints and for
//! the analysis view. It is refined in rounds, each three times as long as the
//! last, so that a first answer comes at once and an idle screen comes to rest.

use super::timed_engine::TimedEngine;
use crate::five::engine::{Analysis, Score};
use crate::five::game::Game;
use crate::os::job::{Job, lock};
use crate::play::player::STRONGEST;
use std::sync::{Arc, Mutex};

const FIRST_ROUND_MILLIS: u32 = 100;
const ROUND_GROWTH: u32 = 3;

#[derive(Default)]
pub struct Analyser {
    engine: Arc<Mutex<TimedEngine>>,
    round: Option<Round>,
    latest: Option<Analysis>,
}

struct Round {
    job: Job<Option<Analysis>>,
    game: Game,
    millis: u32,
    /// Including this one.
    rounds_left: u32,
}

impl Analyser {
    /// Starts on the last position of `game`, unless it is over or the engine does not know its rule.
    pub fn start(&mut self, game: &Game, rounds: u32) {
        self.stop();
        if game.outcome().is_none() && game.board().rule().is_played() {
            self.start_round(game.clone(), FIRST_ROUND_MILLIS, rounds);
        }
    }

    fn start_round(&mut self, game: Game, millis: u32, rounds_left: u32) {
        let engine = self.engine.clone();
        let board = game.board().clone();
        let side = game.to_move();
        let job = Job::spawn(move |stop| lock(&engine).think(&board, side, STRONGEST, millis, stop));
        self.round = Some(Round {
            job,
            game,
            millis,
            rounds_left,
        });
    }

    /// Stops, and forgets the position.
    pub fn stop(&mut self) {
        self.round = None;
        self.latest = None;
    }

    pub fn is_busy(&self) -> bool {
        self.round.is_some()
    }

    pub fn latest(&self) -> Option<&Analysis> {
        self.latest.as_ref()
    }

    /// Whether there is a new [`latest`](Analyser::latest).
    pub fn poll(&mut self) -> bool {
        let Some(analysis) = self.round.as_mut().and_then(|round| round.job.poll()) else {
            return false;
        };
        self.latest = analysis;
        let unproven = self
            .latest()
            .is_some_and(|analysis| matches!(analysis.score, Score::Chance(_)));
        let finished = self.round.take();
        if let Some(round) = finished
            && round.rounds_left > 1
            && unproven
        {
            self.start_round(round.game, ROUND_GROWTH * round.millis, round.rounds_left - 1);
        }
        true
    }
}
