//! The bitmap font. It is drawn in `fonts/` as text and read by the compiler,
//! so the executable holds only twelve bytes and a code for each letter.

use super::sheet::{self, Letters};

pub const WIDTH: i32 = 6;
pub const HEIGHT: i32 = 12;
/// The rows that a capital fills. Those above are for accents, and those below for tails.
pub const CAPITAL_ROWS: std::ops::Range<usize> = 3..10;

/// A byte for each row; bit 0 is the leftmost pixel.
pub type Glyph = [u8; HEIGHT as usize];

const SHEET: &[u8] = include_bytes!("../../fonts/kostky-6x12.txt");
static LETTERS: Letters<{ sheet::count_letters(SHEET) }, { HEIGHT as usize }> = sheet::read(SHEET, WIDTH as usize);

/// The width of a line of text, in pixels.
pub fn width(text: &str) -> i32 {
    i32::try_from(text.chars().count())
        .unwrap_or(i32::MAX)
        .saturating_mul(WIDTH)
}

pub fn has(letter: char) -> bool {
    LETTERS.get(letter).is_some()
}

/// The letter's picture, or a box if it has none.
pub fn glyph(letter: char) -> Glyph {
    LETTERS.get(letter).or_else(|| LETTERS.get('□')).unwrap_or_default()
}
