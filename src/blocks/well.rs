//! The well. [`Grid`] is the bitboard that the rules need; [`Well`] adds the colours.

use super::bitmap::{Bitmap, MAX_WIDTH, set_bits};
use super::piece::{LAST_KICK, Piece, Position, Tetromino};

/// The tallest well with its hidden rows, and room to turn above them.
pub const ROWS: usize = 64;

/// The kind of T-spin that a lock counts as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: i32,
    /// The visible rows.
    pub height: i32,
    /// From the floor up; bit 0 is the left column.
    pub rows: [u16; ROWS],
}

impl Grid {
    pub fn new(width: i32, height: i32) -> Grid {
        Grid {
            width,
            height,
            rows: [0; ROWS],
        }
    }

    #[inline]
    pub fn full_row(&self) -> u16 {
        u16::MAX >> (MAX_WIDTH as i32 - self.width)
    }

    /// Walls and floor count as filled.
    #[inline(always)]
    pub fn is_filled(&self, x: i32, y: i32) -> bool {
        !(0..self.width).contains(&x) || self.rows.get(y as usize).is_none_or(|row| row >> x & 1 == 1)
    }

    /// The number of rows up to the highest cell.
    pub fn stack_height(&self) -> i32 {
        let mut rows = &self.rows[..];
        while let [lower @ .., 0, 0, 0, 0] = rows {
            rows = lower;
        }
        while let [lower @ .., 0] = rows {
            rows = lower;
        }
        rows.len() as i32
    }

    pub fn fits(&self, piece: &Piece, at: Position) -> bool {
        let form = piece.form(at.rotation);
        let (left, bottom) = (at.x + form.x, at.y + form.y);
        let inside = left >= 0 && left + form.width <= self.width && bottom >= 0 && bottom + form.height <= ROWS as i32;
        if !inside {
            return false;
        }
        for (y, cells) in form.rows().iter().enumerate() {
            if cells << left & self.rows[(bottom as usize + y) % ROWS] != 0 {
                return false;
            }
        }
        true
    }

    /// Where the piece comes to rest if it falls straight down.
    pub fn landing(&self, piece: &Piece, mut at: Position) -> Position {
        while self.fits(piece, at.moved(0, -1)) {
            at.y -= 1;
        }
        at
    }

    /// Where a turn ends and by which kick, if it is possible.
    pub fn turn(&self, piece: &Piece, at: Position, clockwise: bool, kicks: bool) -> Option<(Position, usize)> {
        let tries = piece
            .kicks(at.rotation, clockwise)
            .take(if kicks { usize::MAX } else { 1 });
        tries
            .map(|(x, y)| at.turned(clockwise).moved(x, y))
            .zip(0..)
            .find(|&(to, _)| self.fits(piece, to))
    }

    /// Where a half turn ends, if it is possible.
    pub fn half_turn(&self, piece: &Piece, at: Position, kicks: bool) -> Option<Position> {
        let tries = piece.half_turn_kicks(at.rotation).into_iter();
        tries
            .take(if kicks { usize::MAX } else { 1 })
            .map(|(x, y)| at.turned(true).turned(true).moved(x, y))
            .find(|&to| self.fits(piece, to))
    }

    /// What it counts as to lock here straight after a turn by this kick.
    pub fn spin(&self, piece: &Piece, at: Position, kick: usize) -> Spin {
        if piece.tetromino != Some(Tetromino::T) {
            return Spin::None;
        }
        // Clockwise from the top left, so the two in front follow the rotation.
        let corners = [(0, 2), (2, 2), (2, 0), (0, 0)].map(|(x, y)| self.is_filled(at.x + x, at.y + y));
        let front = usize::from(at.rotation);
        if corners.iter().filter(|&&filled| filled).count() < 3 {
            Spin::None
        } else if kick == LAST_KICK || (corners[front % 4] && corners[(front + 1) % 4]) {
            Spin::Full
        } else {
            Spin::Mini
        }
    }

    /// Adds a piece that [`fits`](Grid::fits).
    #[inline]
    pub fn place(&mut self, piece: &Piece, at: Position) {
        let form = piece.form(at.rotation);
        for (row, cells) in self.rows[(at.y + form.y) as usize..].iter_mut().zip(form.rows()) {
            *row |= cells << (at.x + form.x);
        }
    }

    /// Removes the full rows; the answer has a bit for each, by its old place.
    pub fn clear_full_rows(&mut self) -> u64 {
        let full = self.full_row();
        let mut cleared = 0;
        for y in 0..self.stack_height() {
            cleared |= u64::from(self.rows[y as usize % ROWS] == full) << y;
        }
        remove_rows(&mut self.rows, cleared, 0);
        cleared
    }
}

fn remove_rows<T: Copy>(rows: &mut [T; ROWS], cleared: u64, empty: T) {
    for (gone, y) in set_bits(cleared).enumerate() {
        let y = y as usize - gone;
        rows.copy_within(y + 1.., y);
        rows[ROWS - 1] = empty;
    }
}

/// The colour of a map's cells and of garbage; pieces have [`Piece::color`].
pub const GARBAGE: u8 = u8::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Well {
    grid: Grid,
    colors: [[u8; MAX_WIDTH]; ROWS],
}

impl Well {
    pub fn new(width: i32, height: i32) -> Well {
        Well {
            grid: Grid::new(width, height),
            colors: [[0; MAX_WIDTH]; ROWS],
        }
    }

    pub fn of_map(map: &Bitmap) -> Well {
        let mut well = Well::new(map.width as i32, map.height() as i32);
        for &row in &map.rows {
            well.raise(row);
        }
        well
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Every filled cell as `(x, y, colour)`.
    pub fn cells(&self) -> impl Iterator<Item = (i32, i32, u8)> {
        let rows = (0..).zip(self.grid.rows.iter().zip(&self.colors));
        rows.flat_map(|(y, (&row, colors))| set_bits(row.into()).map(move |x| (x, y, colors[x as usize])))
    }

    /// The number of rows that hold a cell of the map or of garbage.
    pub fn garbage_rows(&self) -> u32 {
        self.colors.iter().filter(|row| row.contains(&GARBAGE)).count() as u32
    }

    /// Adds a piece and clears the full rows, as [`Grid::clear_full_rows`] does.
    pub(super) fn lock(&mut self, piece: &Piece, at: Position) -> u64 {
        self.grid.place(piece, at);
        let form = piece.form(at.rotation);
        for (y, &row) in (at.y + form.y..).zip(form.rows()) {
            for x in set_bits(row.into()) {
                self.colors[y as usize][(at.x + form.x + x) as usize] = piece.color;
            }
        }
        let cleared = self.grid.clear_full_rows();
        remove_rows(&mut self.colors, cleared, [0; MAX_WIDTH]);
        cleared
    }

    /// Gives a cell of the well a colour, or empties it.
    pub(super) fn paint(&mut self, x: i32, y: i32, color: Option<u8>) {
        let row = &mut self.grid.rows[y as usize];
        *row = *row & !(1 << x) | u16::from(color.is_some()) << x;
        self.colors[y as usize][x as usize] = color.unwrap_or(0);
    }

    /// Pushes a row of garbage in from below.
    pub(super) fn raise(&mut self, row: u16) {
        self.grid.rows.copy_within(..ROWS - 1, 1);
        self.colors.copy_within(..ROWS - 1, 1);
        self.grid.rows[0] = row;
        self.colors[0] = std::array::from_fn(|x| if row >> x & 1 == 1 { GARBAGE } else { 0 });
    }
}
