//! A small picture of filled and empty cells: a piece or a map as its file draws it.

/// A row is one `u16`.
pub const MAX_WIDTH: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub width: usize,
    /// Top row first; bit 0 is the leftmost cell.
    pub rows: Vec<u16>,
}

impl Bitmap {
    pub fn empty(width: usize, height: usize) -> Bitmap {
        Bitmap {
            width,
            rows: vec![0; height],
        }
    }

    /// Reads rows of `#` and `.` joined by `/`, such as `.#./###`.
    pub fn from_line(line: &str) -> Option<Bitmap> {
        let width = line.split('/').next()?.len();
        let is_row = |row: &str| row.len() == width && is_cells(row);
        let valid = (1..=MAX_WIDTH).contains(&width) && line.split('/').all(is_row);
        if !valid {
            return None;
        }
        Some(Bitmap {
            width,
            rows: line.split('/').map(row_bits).collect(),
        })
    }

    /// The rows as `#` and `.`, with `separator` between them.
    pub fn to_text(&self, separator: char) -> String {
        let mut text = String::new();
        for y in 0..self.height() {
            text.extend((0..self.width).map(|x| if self.get(x, y) { '#' } else { '.' }));
            text.push(separator);
        }
        text.pop();
        text
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// `y` counts from the top, as in the file.
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.rows[y] >> x & 1 == 1
    }

    pub fn is_blank(&self) -> bool {
        self.rows.iter().all(|&row| row == 0)
    }

    /// A quarter turn clockwise, of a bitmap at most [`MAX_WIDTH`] high.
    pub fn turned(&self) -> Bitmap {
        let column = |x| self.rows.iter().fold(0, |bits, row| bits << 1 | row >> x & 1);
        Bitmap {
            width: self.height(),
            rows: (0..self.width).map(column).collect(),
        }
    }
}

/// Whether a text has nothing but `#` and `.`.
pub(super) fn is_cells(row: &str) -> bool {
    row.as_bytes().iter().all(|cell| matches!(cell, b'#' | b'.'))
}

/// The bits of a row of `#` and `.`.
pub(super) fn row_bits(row: &str) -> u16 {
    let mut bits = 0;
    for &cell in row.as_bytes().iter().rev() {
        bits = bits << 1 | u16::from(cell == b'#');
    }
    bits
}

/// The places of the set bits, lowest first.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let place = bits.trailing_zeros() as i32;
        // Clears the lowest set bit.
        bits &= bits - 1;
        Some(place)
    })
}
