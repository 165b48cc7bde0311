//! The well by columns. A column's height is then one instruction, and so is a piece's fall.

use super::shape::{Outline, Placement};
use crate::blocks::bitmap::{MAX_WIDTH, set_bits};
use crate::blocks::well::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub width: usize,
    /// Bit 0 is the cell on the floor.
    pub columns: [u64; MAX_WIDTH],
}

impl Field {
    pub fn empty(width: usize) -> Field {
        Field {
            width,
            columns: [0; MAX_WIDTH],
        }
    }

    pub fn new(grid: &Grid) -> Field {
        let mut field = Field::empty(grid.width as usize);
        for (y, &row) in grid.rows.iter().enumerate() {
            for x in set_bits(row.into()) {
                field.columns[x as usize] |= 1 << y;
            }
        }
        field
    }

    /// The same cells by rows, for the engine's functions.
    pub fn grid(&self) -> Grid {
        let mut grid = Grid::new(self.width as i32, 0);
        for (x, &column) in self.columns().iter().enumerate() {
            for y in set_bits(column) {
                grid.rows[y as usize] |= 1 << x;
            }
        }
        grid
    }

    /// Spelled out, as a build for size would copy the array with a slow string instruction.
    #[inline(always)]
    pub fn copied(&self) -> Field {
        let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = self.columns;
        Field {
            width: self.width,
            columns: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p],
        }
    }

    #[inline(always)]
    pub fn columns(&self) -> &[u64] {
        &self.columns[..self.width.min(MAX_WIDTH)]
    }

    /// Adds a piece and clears the full rows; the answer has a bit for each, by its old place.
    #[inline(always)]
    pub fn lock(&mut self, outline: &Outline, at: Placement) -> u64 {
        for x in 0..outline.width {
            self.columns[(usize::from(at.left) + x) % MAX_WIDTH] |=
                u64::from(outline.columns[x % MAX_WIDTH]) << at.bottom;
        }
        self.clear_full_rows()
    }

    #[inline(always)]
    pub fn clear_full_rows(&mut self) -> u64 {
        let mut full = u64::MAX;
        for column in self.columns() {
            full &= column;
        }
        if full != 0 {
            self.remove_rows(full);
        }
        full
    }

    fn remove_rows(&mut self, mut rows: u64) {
        while rows != 0 {
            let kept = below(height(rows) - 1);
            for column in self.columns.iter_mut().take(self.width) {
                *column = without_row(*column, kept);
            }
            rows &= kept;
        }
    }
}

/// The number of rows up to the highest cell.
#[inline(always)]
pub fn height(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

/// The bits under row `y`, which is less than 64.
#[inline(always)]
pub fn below(y: u32) -> u64 {
    (1 << y) - 1
}

/// Removes the bit just above those in `kept`, and lets the higher ones fall.
#[inline(always)]
fn without_row(column: u64, kept: u64) -> u64 {
    column & kept | column >> 1 & !kept
}

/// Removes the bits in `rows` and lets those above them fall.
pub fn without_rows(mut column: u64, mut rows: u64) -> u64 {
    while rows != 0 {
        let kept = below(height(rows) - 1);
        column = without_row(column, kept);
        rows &= kept;
    }
    column
}
