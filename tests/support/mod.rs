//! What the tests of several areas share.

#[cfg(target_os = "linux")]
pub mod desktop;
pub mod looks;
pub mod player;
pub mod programs;
pub mod wait;

use kostky::blocks::{Game, RecordedGame};

/// A count that an environment variable can raise.
pub fn rounds(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |text| text.parse().expect(variable))
}

/// The game as it was when this many pieces had locked.
pub fn before_piece(board: &RecordedGame, pieces_locked: u32) -> Game {
    let mut game = Game::new(board.game().setup().clone());
    for input in board.stream().inputs() {
        if game.pieces_locked() >= pieces_locked {
            break;
        }
        game.apply(input);
    }
    game
}
