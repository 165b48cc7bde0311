//! A game together with the inputs that made it.

use super::game::{Event, Game};
use super::setup::Setup;
use super::stream::{GameInput, Stream};
use std::sync::Arc;

/// A game that keeps its stream, and so can be saved, replayed or sent.
#[derive(Clone, Debug)]
pub struct RecordedGame {
    game: Game,
    stream: Stream,
}

impl RecordedGame {
    pub fn new(setup: Arc<Setup>) -> RecordedGame {
        RecordedGame {
            game: Game::new(setup),
            stream: Stream::default(),
        }
    }

    /// Applies an input, and records it unless it changed nothing.
    pub fn apply(&mut self, input: GameInput) -> Option<Event> {
        let was_running = !self.game.is_over();
        let event = self.game.apply(input);
        if event.is_some() || (was_running && input == GameInput::Tick) {
            self.stream.push(input);
        }
        event
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn stream(&self) -> &Stream {
        &self.stream
    }
}
