//! A stack as a person would describe it. The search's own scores are not fit for that: their scale
//! changes with the goal, and their parts mean little one by one.

use crate::blocks::RuleSet;
use crate::blocks::bot::field::{Field, below, height};
use crate::blocks::bot::moves::{Gravity, placements};
use crate::blocks::bot::shape::Shape;
use crate::blocks::bot::view::View;
use crate::blocks::piece::Tetromino;
use crate::blocks::score::Spin;

/// The quality of an empty well.
pub const BEST_QUALITY: u8 = 100;
/// A hole is as untidy as steps of this many rows.
const STEPS_PER_HOLE: u32 = 12;
/// Steps of this many rows for each column halve the quality.
const HALVING_STEPS: u32 = 6;
/// A gap one column wide and this deep takes only a long piece.
const DEEP_GAP: u32 = 3;
/// More cells than this on top of a hole make it no worse.
const MOST_COVER: u32 = 8;

#[derive(Default)]
pub(super) struct Stack {
    width: u32,
    ceiling: u32,
    pub height: u32,
    /// Empty cells with a filled one somewhere above.
    pub holes: u32,
    /// The cells on top of each column's highest hole.
    pub cover: u32,
    /// The differences in height between neighbours, added up.
    pub steps: u32,
    pub deep_gaps: u32,
    /// A T-spin could clear a row now.
    pub has_t_slot: bool,
}

impl Stack {
    pub fn of(view: &View) -> Stack {
        Stack::new(view, Field::new(&view.grid))
    }

    /// `field` is the view's well, perhaps after a move.
    pub fn new(view: &View, field: Field) -> Stack {
        let spun = after_t_spin(view, &field);
        let mut stack = Stack {
            width: field.width as u32,
            ceiling: view.grid.height as u32,
            height: height(field.columns().iter().fold(0, |all, column| all | column)),
            has_t_slot: spun.is_some(),
            ..Stack::default()
        };
        // The roof of a T-slot is no flaw, so the rest is measured with the T played.
        let field = spun.unwrap_or(field);
        let height_at = |x: usize| field.columns().get(x).map_or(u64::BITS, |&column| height(column));
        for (x, &column) in field.columns().iter().enumerate() {
            let (left, own, right) = (height_at(x.wrapping_sub(1)), height(column), height_at(x + 1));
            let holes = !column & below(own.min(u64::BITS - 1));
            stack.holes += holes.count_ones();
            if holes != 0 {
                stack.cover += (own - height(holes)).min(MOST_COVER);
            }
            if x > 0 {
                stack.steps += own.abs_diff(left);
            }
            stack.deep_gaps += u32::from(left.min(right) >= own + DEEP_GAP);
        }
        stack
    }

    /// Height matters little at first and wholly at the top; holes and steps take a share of what is left.
    pub fn quality(&self) -> u8 {
        let best = u32::from(BEST_QUALITY);
        let room = best.saturating_sub(best * self.height.pow(2) / self.ceiling.pow(2));
        let halving = HALVING_STEPS * self.width;
        (room * halving / (halving + self.steps + STEPS_PER_HOLE * self.holes)) as u8
    }
}

/// The field after the T-spin that clears the most rows, if the game has such a thing.
fn after_t_spin(view: &View, field: &Field) -> Option<Field> {
    let t = view.pieces.iter().find(|piece| piece.tetromino == Some(Tetromino::T))?;
    if view.rules.set != RuleSet::Modern {
        return None;
    }
    let shape = Shape::new(t, &view.rules);
    let mut found = Vec::new();
    placements(
        field,
        &shape,
        view.rules.entry(&view.grid, t, 0),
        Gravity::default(),
        &mut found,
    );
    let (mut best, mut most_rows) = (None, 0);
    for at in found {
        let mut spun = *field;
        let rows = spun.lock(shape.outline(at.rotation), at).count_ones();
        if at.spin == Spin::Full && rows > most_rows {
            (best, most_rows) = (Some(spun), rows);
        }
    }
    best
}
