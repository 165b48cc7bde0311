//! The bitmap font. It is drawn in `fonts/` as text and read by the compiler,
//! so the executable holds only twelve bytes and a code for each letter.
//!
//! The sheet is made of bands. A band is a line of labels such as `[A]`, twelve
//! lines of pictures, and an empty line. Letters stand in Unicode order.

pub const WIDTH: i32 = 6;
pub const HEIGHT: i32 = 12;

/// A byte for each row; bit 0 is the leftmost pixel.
pub type Glyph = [u8; HEIGHT as usize];

const COUNT: usize = 147;
static FONT: ([u16; COUNT], [Glyph; COUNT]) = read_sheet(include_bytes!("../../fonts/kostky-6x12.txt"));

/// The width of a line of text, in pixels.
pub fn width(text: &str) -> i32 {
    i32::try_from(text.chars().count())
        .unwrap_or(i32::MAX)
        .saturating_mul(WIDTH)
}

pub fn has(letter: char) -> bool {
    place(letter).is_some()
}

/// The letter's picture, or a box if it has none.
pub fn glyph(letter: char) -> Glyph {
    FONT.1[place(letter).or_else(|| place('□')).unwrap_or(0)]
}

fn place(letter: char) -> Option<usize> {
    FONT.0.binary_search(&u16::try_from(letter).ok()?).ok()
}

/// Runs in the compiler, where there are no iterators, and where a mistake in the sheet stops the build.
const fn read_sheet(sheet: &[u8]) -> ([u16; COUNT], [Glyph; COUNT]) {
    let (mut codes, mut glyphs) = ([0; COUNT], [[0; HEIGHT as usize]; COUNT]);
    let (mut at, mut line, mut column) = (0, 0, 0);
    let (mut labelled, mut first_in_band) = (0, 0);
    while at < sheet.len() {
        match (sheet[at], line) {
            (b'\n', _) => (line, column) = ((line + 1) % (HEIGHT as usize + 2), 0),
            (b'[', 0) => {
                if column == 0 {
                    first_in_band = labelled;
                }
                let (code, length) = decode(sheet, at + 1);
                assert!(
                    labelled == 0 || codes[labelled - 1] < code,
                    "letters must stand in Unicode order"
                );
                codes[labelled] = code;
                (labelled, at, column) = (labelled + 1, at + length + 1, column + 1);
            }
            (dot, _) => {
                let pitch = WIDTH as usize + 1;
                if dot == b'#' {
                    glyphs[first_in_band + column / pitch][line - 1] |= 1 << (column % pitch);
                }
                column += 1;
            }
        }
        at += 1;
    }
    assert!(labelled == COUNT, "COUNT must be the number of letters in the sheet");
    (codes, glyphs)
}

/// The UTF-8 character at `at`, and its length in bytes.
const fn decode(bytes: &[u8], at: usize) -> (u16, usize) {
    let (first, second, third) = (
        bytes[at] as u16,
        bytes[at + 1] as u16 & 0x3F,
        bytes[at + 2] as u16 & 0x3F,
    );
    match first {
        ..0x80 => (first, 1),
        0x80..0xE0 => ((first & 0x1F) << 6 | second, 2),
        _ => (first << 12 | second << 6 | third, 3),
    }
}
