//! The five levels: how fast the player presses keys, how far it looks, and how often it errs.

use super::feature::Weights;
use crate::game_loop::TICKS_PER_SECOND;
use std::fmt;

/// A speed that the player sets, in tenths of a piece a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(pub u8);

impl Speed {
    pub const SLOWEST: Speed = Speed(2);
    pub const FASTEST: Speed = Speed(60);
    /// One piece's [`time`](Speed::time).
    pub(super) const PIECE: u64 = 10 * TICKS_PER_SECOND as u64;

    /// Reads pieces a second, such as `2` or `1.5`. `None` if that is out of range.
    pub fn parse(text: &str) -> Option<Speed> {
        let (whole, tenths) = text.split_once(['.', ',']).unwrap_or((text, "0"));
        let (whole, tenths) = match (whole.as_bytes(), tenths.as_bytes()) {
            ([whole @ b'0'..=b'9'], [tenths @ b'0'..=b'9'] | [tenths @ b'0'..=b'9', b'0']) => (whole, tenths),
            _ => return None,
        };
        let speed = Speed(10 * (whole - b'0') + (tenths - b'0'));
        (Speed::SLOWEST..=Speed::FASTEST).contains(&speed).then_some(speed)
    }

    /// Ticks in a unit in which a piece takes a whole number at any speed.
    pub(super) fn time(self, ticks: u32) -> u64 {
        u64::from(ticks) * u64::from(self.0)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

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
    /// It builds for big clears when that is safe. Only the coach turns this off.
    pub attacks: bool,
    /// It holds each drop back to keep this speed.
    pub speed: Option<Speed>,
    /// For the tuner: these weights, whatever the game.
    pub weights: Option<Weights>,
}

impl Level {
    pub const STRONGEST: Level = Level::new(5);

    /// `number` is 1 to 5.
    pub const fn new(number: u8) -> Level {
        let (reaction_ticks, key_ticks, depth, beam, noise) = match number {
            ..=1 => (48, 16, 1, 1, 700),
            2 => (32, 11, 2, 3, 250),
            3 => (14, 6, 2, 6, 100),
            4 => (8, 3, 4, 16, 16),
            _ => (2, 1, 6, 160, 16),
        };
        Level {
            reaction_ticks,
            key_ticks,
            depth,
            beam,
            noise,
            attacks: true,
            speed: None,
            weights: None,
        }
    }

    /// The same thinking at another speed. Its keys get quicker if they have to.
    pub fn at_speed(self, speed: Speed) -> Level {
        let piece_ticks = (Speed::PIECE / speed.time(1)) as u32;
        Level {
            reaction_ticks: (piece_ticks / 6).max(Level::STRONGEST.reaction_ticks),
            key_ticks: (piece_ticks / 15).clamp(1, self.key_ticks),
            speed: Some(speed),
            ..self
        }
    }
}
