//! What the players of a match agree on besides its setup: the wins to play for, and the handicaps.

use super::game::{Game, Lock};
use crate::game_loop::TICKS_PER_SECOND;
use crate::join;
use crate::record::{Reader, Writer, split_word};
use crate::text::ParseError;

pub const MAX_BOARDS: usize = 10;
pub const MAX_FIRST_TO: u8 = 99;

/// Holds the stronger player back. Each step takes a fifth off the board's attacks,
/// and brings it four more rows of garbage a minute, so that it can lose to somebody who never attacks.
///
/// Both show only as garbage in the streams, so a replay plays without knowing of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handicap(u8);

impl Handicap {
    pub const MAX_STEPS: u8 = 5;
    const TICKS_PER_ROW_AT_ONE_STEP: u32 = 15 * TICKS_PER_SECOND;

    pub fn new(steps: u8) -> Option<Handicap> {
        (steps <= Handicap::MAX_STEPS).then_some(Handicap(steps))
    }

    pub fn steps(self) -> u8 {
        self.0
    }

    /// The rows that really go out for the lock that `game` has just made.
    /// The share is taken of the running total, so that single rows are not all rounded away.
    pub fn attack(self, game: &Game, lock: &Lock) -> u8 {
        let share = |rows: u64| rows * u64::from(Handicap::MAX_STEPS - self.0) / u64::from(Handicap::MAX_STEPS);
        (share(game.attack()) - share(game.attack() - u64::from(lock.sent))) as u8
    }

    /// Whether a row of garbage falls due with the tick that `game` has just run.
    pub fn brings_a_row(self, game: &Game) -> bool {
        self.0 > 0
            && game
                .ticks()
                .is_multiple_of(Handicap::TICKS_PER_ROW_AT_ONE_STEP / u32::from(self.0))
    }
}

/// By board.
pub type Handicaps = [Handicap; MAX_BOARDS];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// The wins that make a [`champion`]. With 0 the tally just runs on.
    pub first_to: u8,
    pub handicaps: Handicaps,
}

impl Terms {
    /// The usual terms take no line.
    pub fn write(&self, out: &mut Writer) {
        if self.first_to > 0 {
            out.field("first-to", &self.first_to);
        }
        for (board, handicap) in (1u8..).zip(self.handicaps) {
            if handicap.0 > 0 {
                out.field("handicap", &join!("{} {}"; board, handicap.0));
            }
        }
    }

    pub fn read(reader: &mut Reader) -> Result<Terms, ParseError> {
        let mut terms = Terms::default();
        if let Some(wins) = reader.optional("first-to") {
            terms.first_to = reader.number_in(wins, 1..=MAX_FIRST_TO.into())? as u8;
        }
        while let Some(line) = reader.optional("handicap") {
            let (board, steps) = split_word(line);
            let board = reader.number_in(board, 1..=MAX_BOARDS as u64)? as usize;
            terms.handicaps[board - 1] = Handicap(reader.number_in(steps, 1..=Handicap::MAX_STEPS.into())? as u8);
        }
        Ok(terms)
    }
}

/// The board that has reached `first_to` wins. The next match then starts a new tally.
pub fn champion(wins: &[u32], first_to: u8) -> Option<usize> {
    wins.iter().position(|&wins| first_to > 0 && wins >= first_to.into())
}
