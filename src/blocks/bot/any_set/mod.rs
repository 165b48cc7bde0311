//! How safe a well is with pieces other than the tetrominoes.
//!
//! One [`network`] serves all sets. It learned from many, and its [`inputs`] tell it how well the loaded one
//! fits the surface, so a player's own file needs no training.

pub mod inputs;
pub mod network;
mod seats;
#[cfg(test)]
mod tests;

use super::field::{Field, height};
use super::level::Level;
use super::risk::HALVING;
use super::shape::{Placement, Shape};
use super::view::View;
use crate::vector::Processor;
use inputs::Observer;
use network::Network;
use std::sync::LazyLock;

/// The tallest well that the network knows. In a taller one, it is told of a ceiling this far above the stack.
pub const TALLEST_WELL: i32 = 20;
const ROWS_IN_SIGHT: i32 = 12;
/// This many of the best first moves are tried with every second move, neat or not.
pub const DARING_WELLS: usize = 8;
/// A look past the previews hardly ever favours a well that is further behind the best than this.
pub const CLOSE_SCORE: i32 = HALVING / 2;

const FILE: &[u8] = include_bytes!("network.bin");
static TRAINED: LazyLock<Network> = LazyLock::new(|| Network::new(FILE, Processor::fastest()));

pub struct SetEvaluator {
    observer: Observer,
    ceiling: i32,
}

impl SetEvaluator {
    /// `is_fast` says that pieces fall between two keys.
    pub fn new(view: &View, is_fast: bool) -> SetEvaluator {
        let in_sight = view.grid.stack_height() + view.threat as i32 + ROWS_IN_SIGHT;
        SetEvaluator {
            observer: Observer::new(&view.pieces, is_fast),
            ceiling: view.grid.height.min(in_sight.max(TALLEST_WELL)),
        }
    }

    /// A survival score. `threat` rows of garbage are about to lift the stack.
    pub fn evaluate(&self, field: &Field, threat: i32) -> i32 {
        TRAINED.score(&self.observer.observe(field, self.ceiling - threat))
    }
}

/// Fits a level to the network, and says how many wells it should try past the previews.
/// The network is slow but accurate, so a wide beam is cut to about a quarter, and less noise is enough.
pub fn adapt(level: &mut Level) -> usize {
    level.beam = level.beam.min(8 + level.beam / 5);
    level.noise /= 2;
    level.beam / 3
}

/// Keeps the placements that clear a row, or leave at most one gap more than the neatest does.
/// The others are most of them, and hardly ever the best.
pub fn keep_neat(field: &Field, shape: &Shape, placements: &mut Vec<Placement>) {
    let mut fewest = u32::MAX;
    for &at in placements.iter() {
        fewest = fewest.min(gaps_under(field, shape, at));
    }
    placements.retain(|&at| {
        gaps_under(field, shape, at) <= fewest + 1 || field.copied().lock(shape.outline(at.rotation), at) != 0
    });
}

fn gaps_under(field: &Field, shape: &Shape, at: Placement) -> u32 {
    let outline = shape.outline(at.rotation);
    let mut gaps = 0;
    let mut x = 0;
    while x < outline.width {
        if outline.columns[x] != 0 {
            let bottom = u32::from(at.bottom) + outline.columns[x].trailing_zeros();
            gaps += bottom.saturating_sub(height(field.columns[usize::from(at.left) + x]));
        }
        x += 1;
    }
    gaps
}
