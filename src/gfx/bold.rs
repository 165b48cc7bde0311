//! The bold face, for headings and results. It has only capitals, each as wide as it needs to be.

use super::font;
use super::sheet::{self, Letters};

pub const HEIGHT: i32 = 14;
/// The rows above a capital, which only accents use.
pub const ACCENT_ROWS: i32 = 3;
const WIDEST: usize = 8;
const SPACE_WIDTH: i32 = 4;

pub type Glyph = [u8; HEIGHT as usize];

const SHEET: &[u8] = include_bytes!("../../fonts/kostky-bold-8x14.txt");
static LETTERS: Letters<{ sheet::count_letters(SHEET) }, { HEIGHT as usize }> = sheet::read(SHEET, WIDEST);

/// A letter's capital. One that the sheet lacks is the small font's, thickened.
pub fn glyph(letter: char) -> Glyph {
    LETTERS.get(capital(letter)).unwrap_or_else(|| {
        let mut thickened = Glyph::default();
        for (bold, small) in thickened[2..].iter_mut().zip(font::glyph(letter)) {
            *bold = small | small << 1;
        }
        thickened
    })
}

/// From a glyph's left edge to the next one's.
pub fn advance(glyph: &Glyph) -> i32 {
    match glyph.iter().fold(0, |columns, row| columns | row) {
        0 => SPACE_WIDTH,
        columns => (u8::BITS - columns.leading_zeros()) as i32 + 1,
    }
}

pub fn width(text: &str) -> i32 {
    text.chars()
        .fold(0, |width, letter| width.saturating_add(advance(&glyph(letter))))
}

/// For the Latin alphabets only: `char::to_uppercase` would add a table of all Unicode to the executable.
fn capital(letter: char) -> char {
    let distance = match letter {
        'a'..='z' | 'à'..='þ' => 32,
        // Here each small letter follows its capital.
        'Ā'..='ž' if LETTERS.get(letter).is_none() => 1,
        _ => 0,
    };
    char::from_u32(u32::from(letter) - distance).unwrap_or(letter)
}
