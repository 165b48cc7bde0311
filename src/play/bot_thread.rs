//! A computer player at the controls of a board, thinking in the background.

use crate::blocks::bot::{Driver, Level, Plan, Turn};
use crate::blocks::{Action, Game};
use crate::os::job::Job;

/// Plays one game.
pub struct BotThread {
    driver: Driver,
    thinking: Option<Job<Option<Plan>>>,
}

impl BotThread {
    /// The seed varies its mistakes.
    pub fn new(level: Level, seed: u64) -> BotThread {
        BotThread {
            driver: Driver::new(level, seed),
            thinking: None,
        }
    }

    /// Before each tick, ask until the answer is `None`, applying each action. It never blocks.
    pub fn next_action(&mut self, game: &Game) -> Option<Action> {
        if let Some(plan) = self.thinking.as_mut().and_then(Job::poll) {
            self.driver.accept(plan);
        }
        let turn = self.driver.turn(game);
        if !self.driver.is_thinking() {
            self.thinking = None;
        }
        match turn {
            Turn::Wait => None,
            Turn::Press(action) => Some(action),
            Turn::Think(question) => {
                self.thinking = Some(Job::spawn(move |stop| question.answer(&|| stop.is_requested())));
                None
            }
        }
    }
}
