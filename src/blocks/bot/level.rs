//! The five levels: how fast the player presses keys, how far it looks, and how often it errs.

use super::feature::Weights;

#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// Ticks from a piece's entry to the first key, when the piece falls slowly.
    pub reaction_ticks: u32,
    /// Ticks from one key to the next.
    pub key_ticks: u32,
    /// Pieces that the search places, the one in play included.
    pub depth: usize,
    /// Wells that the search keeps after each piece.
    pub beam: usize,
    /// Each first move gets a random bonus of up to this much; a hole costs about 400.
    /// A little of it keeps two strong players with the same pieces from playing the same game.
    pub noise: i32,
    /// It uses hold, and builds for big clears when that is safe.
    pub attacks: bool,
    /// For the tuner: these weights, whatever the game.
    pub weights: Option<Weights>,
}

impl Level {
    pub const STRONGEST: Level = Level::new(5);

    /// `number` is 1 to 5.
    pub const fn new(number: u8) -> Level {
        let (reaction_ticks, key_ticks, depth, beam, noise) = match number {
            ..=1 => (48, 16, 1, 1, 600),
            2 => (30, 11, 1, 1, 300),
            3 => (20, 7, 2, 6, 120),
            4 => (10, 4, 4, 16, 16),
            _ => (2, 1, 6, 160, 16),
        };
        Level {
            reaction_ticks,
            key_ticks,
            depth,
            beam,
            noise,
            attacks: number >= 3,
            weights: None,
        }
    }
}
