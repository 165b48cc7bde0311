//! The built-in engine at this machine's seat of five in a row over the network.

use super::five::timed_engine::{TimedEngine, millis_since};
use crate::five::engine::Engine;
use crate::five::even_openings::engine_turn;
use crate::five::match_game::Action;
use crate::net::{Act, FiveRound};
use crate::os::job::Job;
use std::time::Instant;

/// A turn takes at most this share of what is left on the clock.
const CLOCK_DIVISOR: u32 = 20;

/// Make a new one for each game.
pub struct NetworkEngine {
    level: u8,
    move_millis: u32,
    /// It is away while it thinks.
    engine: Option<Box<Engine>>,
    thinking: Option<Job<(Box<Engine>, Vec<Action>)>>,
    /// What is left of its turn, which in swap2 has several actions.
    planned: Vec<Action>,
}

impl NetworkEngine {
    pub fn new(level: u8, move_millis: u32) -> NetworkEngine {
        NetworkEngine {
            level,
            move_millis,
            engine: None,
            thinking: None,
            planned: Vec::new(),
        }
    }

    /// Call it on every tick; it never blocks. It allows every undo, and declines a draw by playing on.
    pub fn play(&mut self, round: &mut FiveRound) {
        if round.act(Act::AllowUndo).is_ok() {
            self.thinking = None;
            self.planned.clear();
        }
        let game = round.game();
        if game.is_over() || game.to_act() != round.me() || round.request().is_some() {
            return;
        }
        if let Some(job) = &mut self.thinking {
            let Some((engine, actions)) = job.poll() else { return };
            self.engine = Some(engine);
            self.thinking = None;
            self.planned = actions;
        }
        if self.planned.is_empty() {
            self.think(round);
        } else if round.act(Act::Do(self.planned.remove(0))).is_err() {
            self.planned.clear();
        }
    }

    fn think(&mut self, round: &FiveRound) {
        let on_clock = round.millis_left(round.me()).unwrap_or(u32::MAX);
        let millis = self.move_millis.min(on_clock / CLOCK_DIVISOR).max(1);
        let (game, phase) = (round.game().game().clone(), round.game().phase());
        let (engine, level) = (self.engine.take(), self.level);
        self.thinking = Some(Job::spawn(move |stop| {
            let began = Instant::now();
            let mut rng = fastrand::Rng::new();
            let mut engine = engine.unwrap_or_else(|| Box::new(Engine::new(TimedEngine::USUAL_MEMORY, rng.u64(..))));
            let mut percent_used = || {
                if stop.is_requested() {
                    100
                } else {
                    millis_since(began).saturating_mul(100) / millis
                }
            };
            let (actions, _) = engine_turn(&mut engine, &game, phase, level, &mut rng, &mut percent_used);
            (engine, actions)
        }));
    }
}
