//! What a human sees of a game. The search gets only this, so it cannot read the seed.

use crate::blocks::game::Dealt;
use crate::blocks::score::Streak;
use crate::blocks::well::{GARBAGE, Grid};
use crate::blocks::{Game, Mode, Pieces, Position, Rules};

/// A time for a row that no game lasts.
const NEVER: u64 = 1 << 60;

/// The falling piece, at a moment when a key can be pressed.
#[derive(Clone, Copy, Debug, Default)]
pub struct PieceState {
    pub at: Position,
    pub fall_time: u64,
    pub last_kick: Option<usize>,
    /// Waits on the ground, each of which may use up a reset of the lock delay.
    pub landings: u32,
}

impl PieceState {
    /// A piece of the set as it comes out of hold.
    pub fn entering(view: &View, piece: usize) -> PieceState {
        PieceState {
            at: view.rules.free_entry(&view.grid, &view.pieces[piece], 0),
            ..PieceState::default()
        }
    }
}

#[derive(Clone)]
pub struct View {
    pub rules: Rules,
    pub mode: Mode,
    pub pieces: Pieces,
    pub grid: Grid,
    /// The piece in play, by its place in the set.
    pub piece: usize,
    pub falling: PieceState,
    pub previews: Vec<Dealt>,
    pub held: Option<usize>,
    pub can_hold: bool,
    pub streak: Streak,
    pub row_time: u64,
    /// Rows of garbage that wait to rise.
    pub threat: u32,
    /// In a dig, a bit for each row that has to go.
    pub rows_to_dig: u64,
    /// In a race, the rows that are left.
    pub rows_to_goal: Option<u32>,
    /// Routes may have half turns. Only other programs' moves need that: our search knows none.
    pub uses_half_turn: bool,
}

impl View {
    pub fn new(game: &Game) -> View {
        let setup = game.setup();
        let falling = game.falling();
        let mut rows_to_dig = 0;
        if setup.mode.kind() == Mode::Dig {
            for (_, y, color) in game.well().cells() {
                if color == GARBAGE {
                    rows_to_dig |= 1 << y;
                }
            }
        }
        View {
            rules: setup.rules,
            mode: setup.mode.kind(),
            pieces: setup.pieces.clone(),
            grid: *game.grid(),
            piece: falling.piece,
            falling: PieceState {
                at: falling.at,
                fall_time: falling.fall_time,
                last_kick: falling.last_kick,
                landings: falling.resets,
            },
            previews: game.previews().collect(),
            held: game.held(),
            can_hold: game.can_hold(),
            streak: game.streak(),
            row_time: game.row_time(),
            threat: game.waiting_garbage().map(|attack| attack.rows).sum(),
            rows_to_dig,
            rows_to_goal: game.rows_to_goal().filter(|_| setup.mode.is_race()),
            uses_half_turn: false,
        }
    }

    /// For a game in which no time passes between keys.
    pub fn without_gravity(self) -> View {
        View {
            row_time: NEVER,
            ..self
        }
    }

    /// Lets routes have half turns, if the rules do.
    pub fn with_half_turn(self) -> View {
        View {
            uses_half_turn: self.rules.half_turn,
            ..self
        }
    }

    /// The piece that is placed, with or without a hold first.
    pub fn piece_after(&self, hold: bool) -> usize {
        match (hold, self.held) {
            (false, _) => self.piece,
            (true, Some(held)) => held,
            (true, None) => self.previews[0].piece,
        }
    }
}
