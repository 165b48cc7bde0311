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

    /// The game as it was when this many pieces had locked, or as it is if it has had no more.
    pub fn before_piece(&self, pieces_locked: u32) -> Game {
        let mut game = Game::new(self.game.setup().clone());
        for input in self.stream.inputs() {
            if game.pieces_locked() >= pieces_locked {
                break;
            }
            game.apply(input);
        }
        game
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn stream(&self) -> &Stream {
        &self.stream
    }
}
