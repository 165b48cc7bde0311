//! The game that published results use, and a player for it.
//!
//! The seven tetrominoes come uniformly, with no preview, and drop straight down. With nothing
//! in sight to search, the player averages over the pieces that may come, and looks further
//! the worse its well is: most moves are safe and take a microsecond.

use super::feature::Weights;
use super::field::{Field, height};
use super::judge::Judge;
use super::shape::{Placement, Shape};
use crate::blocks::bitmap::MAX_WIDTH;
use crate::blocks::piece::tetrominoes;
use crate::blocks::{Piece, Position, RuleSet};
use fastrand::Rng;

const LOST: i32 = -30_000;
/// The most moves that get a deeper look.
const RIVALS: usize = 4;

pub struct Research {
    shapes: Vec<Shape>,
    judge: Judge,
    ceiling: u32,
    field: Field,
    rng: Rng,
    /// How many unknown pieces the player may look ahead.
    foresight: u32,
    pub lines: u64,
    /// A row fewer than each clear, as in `classic`.
    pub attack: u64,
}

#[derive(Clone, Copy)]
struct Choice {
    score: i32,
    at: Placement,
}

impl Research {
    pub const FORESIGHT: u32 = 2;

    pub fn new(width: usize, height: usize, seed: u64, weights: &Weights, foresight: u32) -> Research {
        let rules = RuleSet::Classic.rules();
        Research {
            shapes: tetrominoes().iter().map(|piece| Shape::new(piece, &rules)).collect(),
            judge: Judge::new(weights, height as i32),
            ceiling: height as u32,
            field: Field::empty(width),
            rng: Rng::with_seed(seed),
            foresight,
            lines: 0,
            attack: 0,
        }
    }

    /// Deals and places a piece. `None` is the end of a game, and the next starts in an empty well.
    pub fn play_piece(&mut self) -> Option<(&Piece, Position)> {
        let shape = &self.shapes[self.rng.u32(..self.shapes.len() as u32) as usize];
        let stack = height(self.field.columns().iter().fold(0, |all, column| all | column));
        let headroom = (self.ceiling - stack) as i32;
        let wanted = u32::from(headroom <= 10 - 5) + u32::from(headroom <= 10 - 7);
        let Some(Choice { at, .. }) = self.best(&self.field, shape, wanted.min(self.foresight), true) else {
            self.field = Field::empty(self.field.width);
            return None;
        };
        let rows = u64::from(self.field.lock(shape.outline(at.rotation), at).count_ones());
        self.lines += rows;
        self.attack += rows.saturating_sub(1);
        Some((&shape.piece, shape.position(at)))
    }

    /// The best move, judged after `foresight` more pieces.
    fn best(&self, field: &Field, shape: &Shape, foresight: u32, is_real: bool) -> Option<Choice> {
        let rivals = self.rivals(field, shape);
        let first = rivals[0]?;
        let margin = if is_real { 500 } else { 400 };
        let close = || rivals.iter().flatten().filter(|rival| rival.score >= first.score - margin);
        if foresight == 0 || (is_real && close().count() == 1) {
            return Some(first);
        }
        let deeper = close().map(|&Choice { at, .. }| {
            let (next, earned) = self.after(field, shape, at);
            Choice { score: earned + self.outlook(&next, foresight - 1), at }
        });
        deeper.max_by_key(|choice| choice.score)
    }

    /// The worth of a well before its piece is known. The worst piece counts extra, since it is what ends games.
    fn outlook(&self, field: &Field, foresight: u32) -> i32 {
        let (mut sum, mut worst) = (0, i32::MAX);
        for shape in &self.shapes {
            let score = self.best(field, shape, foresight, false).map_or(LOST, |choice| choice.score);
            sum += score;
            worst = worst.min(score);
        }
        (sum + worst) / (7 + 1)
    }

    /// The moves that look best at once, best first.
    fn rivals(&self, field: &Field, shape: &Shape) -> [Option<Choice>; RIVALS] {
        let mut rivals = [None::<Choice>; RIVALS];
        let heights = field.columns.map(height);
        for (rotation, outline) in (0..).zip(&shape.outlines).filter(|(rotation, outline)| outline.twin == *rotation) {
            for left in 0..(field.width + 1).saturating_sub(outline.width) {
                let mut bottom = 0;
                for &(x, y) in &outline.cells {
                    bottom = bottom.max(heights[(left + usize::from(x)) % MAX_WIDTH].saturating_sub(y.into()));
                }
                if bottom + outline.height > self.ceiling {
                    continue;
                }
                let at = Placement { left: left as u8, bottom: bottom as u8, rotation, ..Placement::default() };
                let (mut next, earned) = self.after(field, shape, at);
                let score = earned + self.judge.field(&mut next, 0, false);
                let mut place = RIVALS;
                while place > 0 && rivals[place - 1].is_none_or(|rival| rival.score < score) {
                    place -= 1;
                    rivals[(place + 1).min(RIVALS - 1)] = rivals[place];
                    rivals[place] = Some(Choice { score, at });
                }
            }
        }
        rivals
    }

    #[inline(always)]
    fn after(&self, field: &Field, shape: &Shape, at: Placement) -> (Field, i32) {
        let (mut next, outline) = (*field, shape.outline(at.rotation));
        let cleared = next.lock(outline, at);
        (next, self.judge.placement(outline, at, if cleared == 0 { 0 } else { cleared.count_ones() }))
    }
}
