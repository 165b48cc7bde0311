//! Several boards against each other: who gets the garbage, and who has won.

pub use super::terms::MAX_BOARDS;

use super::game::{Event, Game};
use super::recorded_game::RecordedGame;
use super::setup::Setup;
use super::stream::GameInput;
use super::terms::Terms;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Winner(usize),
    Draw,
}

/// A match on one machine.
#[derive(Clone, Debug)]
pub struct Match {
    boards: Vec<RecordedGame>,
    pub terms: Terms,
}

impl Match {
    pub fn new(setup: Arc<Setup>, boards: usize) -> Match {
        Match::resume(vec![RecordedGame::new(setup); boards])
    }

    pub fn resume(boards: Vec<RecordedGame>) -> Match {
        Match {
            boards,
            terms: Terms::default(),
        }
    }

    pub fn boards(&self) -> &[RecordedGame] {
        &self.boards
    }

    /// Applies an input to one board and passes on its attack, reporting each board's events.
    pub fn apply(
        &mut self,
        index: usize,
        input: GameInput,
        on_event: &mut dyn FnMut(usize, &Game, Event),
    ) -> Option<Event> {
        let handicap = self.terms.handicaps[index];
        let event = self.boards[index].apply(input);
        if let Some(event) = event {
            on_event(index, self.boards[index].game(), event);
        }
        if let Some(Event::Locked(lock)) = event
            && let rows @ 1.. = handicap.attack(self.boards[index].game(), &lock)
            && let Some(victim) = next_in_ring(index, self.boards.len(), &|other| !self.boards[other].game().is_over())
        {
            self.apply(victim, GameInput::Garbage(rows), on_event);
        }
        if input == GameInput::Tick && handicap.brings_a_row(self.boards[index].game()) {
            self.apply(index, GameInput::Garbage(1), on_event);
        }
        event
    }

    pub fn outcome(&self) -> Option<Outcome> {
        outcome(&self.boards)
    }
}

/// The first living board after `attacker`.
pub fn next_in_ring(attacker: usize, boards: usize, is_living: &dyn Fn(usize) -> bool) -> Option<usize> {
    (1..boards)
        .map(|step| (attacker + step) % boards)
        .find(|&other| is_living(other))
}

/// The board that lasted to the latest tick wins. A survivor has to outlive the
/// others by a tick, since it could still top out in the same one.
pub fn outcome(boards: &[RecordedGame]) -> Option<Outcome> {
    let games = || boards.iter().map(RecordedGame::game).enumerate();
    let latest = games().map(|(_, game)| game.ticks()).max()?;
    let mut contenders = games().filter(|(_, game)| !game.is_over() || game.ticks() == latest);
    match (contenders.next()?, contenders.next()) {
        ((winner, _), None) => Some(Outcome::Winner(winner)),
        _ if games().all(|(_, game)| game.is_over()) => Some(Outcome::Draw),
        _ => None,
    }
}
