//! The engine's opinion of a position, in the background: for hints and for
//! the analysis view. It is refined in rounds, each three times as long as the
//! last, so that a first answer comes at once and an idle screen comes to rest.

use super::lock;
use super::timed_engine::Thinker;
use crate::five::engine::{Analysis, Score};
use crate::five::game::Game;
use crate::os::job::Job;
use crate::play::player::STRONGEST;
use std::sync::{Arc, Mutex};

const FIRST_ROUND_MILLIS: u32 = 100;

#[derive(Default)]
pub struct Analyst {
    thinker: Arc<Mutex<Thinker>>,
    round: Option<Round>,
    latest: Option<Analysis>,
}

struct Round {
    job: Job<Option<Analysis>>,
    game: Game,
    millis: u32,
    /// Including this one.
    left: u32,
}

impl Analyst {
    /// Turns to the last position of `game`.
    pub fn study(&mut self, game: &Game, rounds: u32) {
        self.rest();
        if game.outcome().is_none() {
            self.begin(game.clone(), FIRST_ROUND_MILLIS, rounds);
        }
    }

    fn begin(&mut self, game: Game, millis: u32, left: u32) {
        let (thinker, board, side) = (self.thinker.clone(), game.board().clone(), game.to_move());
        let job = Job::spawn(move |stop| lock(&thinker).think(&board, side, STRONGEST, millis, stop));
        self.round = Some(Round {
            job,
            game,
            millis,
            left,
        });
    }

    /// Stops, and forgets the position.
    pub fn rest(&mut self) {
        (self.round, self.latest) = (None, None);
    }

    pub fn is_busy(&self) -> bool {
        self.round.is_some()
    }

    pub fn latest(&self) -> Option<&Analysis> {
        self.latest.as_ref()
    }

    /// Whether there is a new [`latest`](Analyst::latest).
    pub fn poll(&mut self) -> bool {
        let Some(analysis) = self.round.as_mut().and_then(|round| round.job.poll()) else {
            return false;
        };
        self.latest = analysis;
        let unproven = matches!(
            self.latest,
            Some(Analysis {
                score: Score::Chance(_),
                ..
            })
        );
        if let Some(Round { game, millis, left, .. }) = self.round.take().filter(|round| round.left > 1 && unproven) {
            self.begin(game, 3 * millis, left - 1);
        }
        true
    }
}
