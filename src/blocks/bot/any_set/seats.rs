//! Which pieces of a set can sit on a surface with no gap under them.
//!
//! Each different rotation of each piece is one bit of a `u64`, and a piece's bits are neighbours.
//! So one `&` for each column tests the whole set at once.

use crate::blocks::Piece;

/// Only this many columns of a wider piece are looked at.
pub const SPAN: usize = 5;
/// Longer than any height. A negative difference of heights counts from a table's end.
const RISES: usize = 128;
/// The height that a wall counts as.
pub const WALL: i32 = RISES as i32 / 2 - 1;
/// A larger set is sampled evenly.
const MOST_PIECES: usize = 32;

pub struct Seats {
    /// For each column of a rotation, and each height of the surface there above that under its first column:
    /// the rotations that this suits.
    suited: [[u64; RISES]; SPAN],
    /// For each column, the rotations that have a cell in it.
    pub covering: [u64; SPAN],
    /// Each piece's highest bit.
    last_bits: u64,
    /// Of the pieces that have bits: their number, their cells in all, and the cells of the smallest.
    pub pieces: i32,
    pub cells: i32,
    pub fewest_cells: i32,
    /// The rotations that have a gap of their own: an empty column, or an empty cell between two in a column.
    pub gapped: u64,
}

impl Seats {
    pub fn new(set: &[Piece]) -> Seats {
        let mut seats = Seats {
            suited: [[0; RISES]; SPAN],
            covering: [0; SPAN],
            last_bits: 0,
            pieces: 0,
            cells: 0,
            fewest_cells: i32::MAX,
            gapped: 0,
        };
        let mut used = 0;
        let sample = set.len().min(MOST_PIECES);
        for number in 0..sample {
            let piece = &set[number * set.len() / sample];
            let repeats = |rotation: u8| piece.form(rotation).rows() == piece.form(0).rows();
            let rotations = if repeats(1) { 1 } else { 4 >> u8::from(repeats(2)) };
            if used + rotations > u64::BITS as u8 {
                break;
            }
            let mut cells = 0;
            for rotation in 0..rotations {
                cells = seats.add(piece, rotation, 1 << used);
                used += 1;
            }
            seats.last_bits |= 1 << (used - 1);
            seats.pieces += 1;
            seats.cells += cells;
            seats.fewest_cells = seats.fewest_cells.min(cells);
        }
        seats
    }

    /// The answer is the number of its cells.
    fn add(&mut self, piece: &Piece, rotation: u8, bit: u64) -> i32 {
        let form = piece.form(rotation);
        let (mut cells, mut first_bottom) = (0, 0);
        for x in 0..SPAN {
            let mut column = 0u32;
            for row in form.rows().iter().rev() {
                column = column << 1 | u32::from(row >> x & 1);
                cells += i32::from(row >> x & 1);
            }
            if column == 0 {
                for suited in &mut self.suited[x] {
                    *suited |= bit;
                }
                self.gapped |= if (x as i32) < form.width { bit } else { 0 };
                continue;
            }
            let bottom = column.trailing_zeros() as usize;
            if x == 0 {
                first_bottom = bottom;
            }
            self.suited[x][bottom.wrapping_sub(first_bottom) % RISES] |= bit;
            self.covering[x] |= bit;
            let is_solid = ((column >> bottom) + 1).is_power_of_two();
            self.gapped |= if is_solid { 0 } else { bit };
        }
        cells
    }

    /// The rotations that sit with their first column on the first of [`SPAN`] `heights`.
    #[inline(always)]
    pub fn rotations_on(&self, heights: &[i32]) -> u64 {
        // Spelled out, as a build for size would keep a loop.
        self.suited[1][(heights[1] - heights[0]) as usize % RISES]
            & self.suited[2][(heights[2] - heights[0]) as usize % RISES]
            & self.suited[3][(heights[3] - heights[0]) as usize % RISES]
            & self.suited[4][(heights[4] - heights[0]) as usize % RISES]
    }

    /// One bit for each piece that has any of `rotations`. The sum carries a piece's lower bits into its highest.
    #[inline(always)]
    pub fn pieces_of(&self, rotations: u64) -> u64 {
        ((rotations & !self.last_bits).wrapping_add(!self.last_bits) | rotations) & self.last_bits
    }
}
