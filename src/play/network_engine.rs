//! The built-in engine at this machine's seat of five in a row over the network.

use super::five::timed_engine::TimedEngine;
use crate::five::match_game::Action;
use crate::net::{Act, FiveRound};
use crate::os::job::Job;

/// A turn takes at most this share of what is left on the clock.
const CLOCK_DIVISOR: u32 = 20;

/// Make a new one for each game.
pub struct NetworkEngine {
    level: u8,
    move_millis: u32,
    /// It is away while it thinks.
    engine: Option<Box<TimedEngine>>,
    thinking: Option<Job<(Box<TimedEngine>, Vec<Action>)>>,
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
        let (mut engine, level) = (self.engine.take().unwrap_or_default(), self.level);
        self.thinking = Some(Job::spawn(move |stop| {
            let (actions, _) = engine.take_turn(&game, phase, level, millis, stop);
            (engine, actions)
        }));
    }
}
