//! Five in a row: the rules, the file formats, the two protocols and the engine.

pub mod board;
pub mod engine;
pub mod even_openings;
pub mod game;
pub mod gomocup;
pub mod match_game;
pub mod notation;
pub mod openings;
pub mod pole;
pub mod psq;
pub mod puzzles;
pub mod review;

use crate::text::is_space;

/// Reads `1, 2,3`, the way in which every format here writes coordinates.
fn numbers(text: &str) -> Option<Vec<i64>> {
    text.split(',')
        .map(|field| field.trim_matches(is_space).parse::<i32>().ok().map(i64::from))
        .collect()
}
