//! The games that the network learns from: many sets, in wells of many sizes, at no gravity and at a row a key.

use fastrand::Rng;
use kostky::blocks::bot::any_set::inputs::{Inputs, Observer};
use kostky::blocks::bot::any_set::network::Network;
use kostky::blocks::bot::any_set::{TALLEST_WELL, keep_neat};
use kostky::blocks::bot::field::{Field, height};
use kostky::blocks::bot::moves::{Gravity, placements};
use kostky::blocks::bot::shape::Shape;
use kostky::blocks::library::{BuiltIn, PIECE_SETS};
use kostky::blocks::piece::piece_set;
use kostky::blocks::well::Grid;
use kostky::blocks::{Bitmap, Pieces, RuleSet, Rules};

/// The share of games with the pentominoes, the best known set after the tetrominoes. The other sets are random.
const PENTOMINO_SHARE: f32 = 0.7;
/// A random piece fits in a square with this side.
const SIDE: usize = 5;

pub struct Game {
    rules: Rules,
    grid: Grid,
    gravity: Gravity,
    shapes: Vec<Shape>,
    observer: Observer,
}

impl Game {
    pub fn random(rng: &mut Rng) -> Game {
        let pieces = if rng.f32() < PENTOMINO_SHARE {
            let is_it = |set: &&BuiltIn| set.name.ends_with("pentominoes");
            PIECE_SETS.iter().find(is_it).expect("it is built in").pieces()
        } else {
            random_set(rng)
        };
        let (set, width, is_fast) = match rng.u32(..16) {
            0..12 => (RuleSet::Original, 16, true),
            12 => (RuleSet::Original, 16, false),
            13 => (RuleSet::Classic, rng.i32(6..=16), rng.bool()),
            _ => (RuleSet::Classic, 10, false),
        };
        let rules = set.rules();
        let lowest_well = if is_fast { 16 } else { 10 };
        Game {
            rules,
            grid: Grid::new(width, rng.i32(lowest_well..=TALLEST_WELL + 2).min(TALLEST_WELL)),
            gravity: Gravity {
                before_first_key: is_fast.into(),
                per_key: is_fast.into(),
                sticks: true,
            },
            shapes: pieces.iter().map(|piece| Shape::new(piece, &rules)).collect(),
            observer: Observer::new(&pieces, is_fast),
        }
    }

    /// Mostly empty, and sometimes with ragged rows, as from a map or from garbage.
    pub fn first_well(&self, rng: &mut Rng) -> Field {
        let mut field = Field::new(&self.grid);
        let rows = if rng.u32(..4) == 0 {
            rng.i32(0..self.grid.height / 2)
        } else {
            0
        };
        for y in 0..rows {
            let gaps = [rng.usize(..field.width), rng.usize(..2 * field.width)];
            for x in (0..field.width).filter(|x| !gaps.contains(x)) {
                field.columns[x] |= 1 << y;
            }
        }
        field
    }

    /// A piece, and the rotation in which it enters.
    pub fn deal(&self, rng: &mut Rng) -> (&Shape, u8) {
        let rotation = if self.rules.random_rotation { rng.u8(..4) } else { 0 };
        (&self.shapes[rng.usize(..self.shapes.len())], rotation)
    }

    pub fn inputs(&self, field: &Field) -> Inputs {
        self.observer.observe(field, self.grid.height)
    }

    pub fn mean_free_rows(&self, field: &Field) -> f32 {
        let heights: u32 = field.columns().iter().map(|&column| height(column)).sum();
        self.grid.height as f32 - heights as f32 / field.width as f32
    }

    /// The wells that a piece can make, with their scores, best first. None if it cannot enter.
    pub fn results(&self, network: &Network, field: &Field, (shape, rotation): (&Shape, u8)) -> Vec<(i32, Field)> {
        let mut found = Vec::with_capacity(128);
        let entry = self.rules.entry(&self.grid, &shape.piece, rotation);
        placements(field, shape, entry, self.gravity, &mut found);
        keep_neat(field, shape, &mut found);
        let mut results = Vec::with_capacity(found.len());
        for at in found {
            let mut next = *field;
            next.lock(shape.outline(at.rotation), at);
            results.push((network.score(&self.inputs(&next)), next));
        }
        results.sort_by_key(|result| -result.0);
        results
    }
}

/// Pieces of up to six cells. In half of the sets, some are scattered or hollow.
fn random_set(rng: &mut Rng) -> Pieces {
    let most_cells = rng.u32(4..=6);
    let fewest_cells = rng.u32(1..most_cells);
    let skips = if rng.bool() { 0.0 } else { 0.6 * rng.f32() };
    let piece = |rng: &mut Rng| {
        let cells = rng.u32(fewest_cells..=most_cells);
        random_piece(cells, skips, rng)
    };
    let count = rng.usize(4..=14);
    piece_set((0..count).map(|_| piece(rng)).collect())
}

/// The cells that a random walk visits, but for the share that it `skips`.
fn random_piece(cells: u32, skips: f32, rng: &mut Rng) -> Bitmap {
    let mut bitmap = Bitmap::empty(SIDE, SIDE);
    let mut place = [SIDE / 2; 2];
    while bitmap.rows.iter().map(|row| row.count_ones()).sum::<u32>() < cells {
        bitmap.rows[place[1]] |= u16::from(rng.f32() >= skips) << place[0];
        let axis = &mut place[rng.usize(..2)];
        *axis = if rng.bool() {
            axis.saturating_sub(1)
        } else {
            (*axis + 1).min(SIDE - 1)
        };
    }
    bitmap
}
