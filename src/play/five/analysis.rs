//! The engine's opinion of a position, in the background: for hints and for
//! the review. It is refined in rounds, each three times as long as the
//! last, so that a first answer comes at once and an idle screen comes to rest.

use crate::five::engine::{Analysis, Engine, Score};
use crate::five::game::Game;
use crate::five::review::best_moves;
use crate::os::job::{Feed, lock};
use std::sync::{Arc, Mutex};

const FIRST_ROUND_NODES: u64 = 100_000;
const ROUND_GROWTH: u64 = 3;

#[derive(Default)]
pub struct Analyser {
    /// Made by the first job, and kept for what it learns.
    engine: Arc<Mutex<Option<Engine>>>,
    rounds: Option<Feed<Vec<Analysis>>>,
    moves: Vec<Analysis>,
}

impl Analyser {
    /// Looks for the best move in the last position of `game`, unless it is over or the engine does not know its rule.
    pub fn start(&mut self, game: &Game, rounds: u32) {
        self.start_on_several(game, rounds, 1);
    }

    /// The same, for the `count` best moves.
    pub fn start_on_several(&mut self, game: &Game, rounds: u32, count: usize) {
        self.stop();
        if game.outcome().is_some() || !game.board().rule().is_played() {
            return;
        }
        let (engine, game) = (self.engine.clone(), game.clone());
        self.rounds = Some(Feed::spawn(move |stop, send| {
            let mut engine = lock(&engine);
            let engine = engine.get_or_insert_with(|| Engine::new(usize::MAX, 0));
            for round in 0..rounds {
                let nodes = FIRST_ROUND_NODES * ROUND_GROWTH.pow(round);
                let moves = best_moves(engine, &game, count, nodes, &|| stop.is_requested());
                let is_open = moves.first().is_some_and(|best| matches!(best.score, Score::Chance(_)));
                send(moves);
                if !is_open || stop.is_requested() {
                    return;
                }
            }
        }));
    }

    /// Stops, and forgets the position.
    pub fn stop(&mut self) {
        self.rounds = None;
        self.moves.clear();
    }

    pub fn is_busy(&self) -> bool {
        self.rounds.is_some()
    }

    /// The best move so far.
    pub fn latest(&self) -> Option<&Analysis> {
        self.moves.first()
    }

    /// Best first.
    pub fn moves(&self) -> &[Analysis] {
        &self.moves
    }

    /// Whether a round has ended, or the work has.
    pub fn poll(&mut self) -> bool {
        let Some(rounds) = &mut self.rounds else { return false };
        let newest = rounds.take().pop();
        if !rounds.is_busy() {
            self.rounds = None;
        }
        let has_news = newest.is_some() || self.rounds.is_none();
        if let Some(moves) = newest {
            self.moves = moves;
        }
        has_news
    }
}
