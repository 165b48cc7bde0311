//! The bitmap font. It is drawn in `fonts/` as text and read by the compiler,
//! so the executable holds only twelve bytes and a code for each letter.
//!
//! The sheet is made of bands. A band is a line of labels such as `[A]`, twelve
//! lines of pictures, and an empty line. Letters stand in Unicode order.

pub const WIDTH: i32 = 6;
pub const HEIGHT: i32 = 12;

/// A byte for each row; bit 0 is the leftmost pixel.
pub type Glyph = [u8; HEIGHT as usize];

const SHEET: &[u8] = include_bytes!("../../fonts/kostky-6x12.txt");
const COUNT: usize = count_letters(SHEET);
static FONT: ([u16; COUNT], [Glyph; COUNT]) = read_sheet(SHEET);

/// A band's labels, its pictures and the empty line after them.
const BAND_LINES: usize = HEIGHT as usize + 2;
/// A picture and the space after it.
const PITCH: usize = WIDTH as usize + 1;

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

// The rest runs in the compiler, where there are no iterators, and where a mistake in the sheet stops the build.

/// Whether a label starts here. `[[]` is one label, that of a bracket.
const fn is_label(sheet: &[u8], at: usize) -> bool {
    sheet[at] == b'[' && (at == 0 || sheet[at - 1] != b'[')
}

const fn count_letters(sheet: &[u8]) -> usize {
    let (mut at, mut count) = (0, 0);
    while at < sheet.len() {
        count += is_label(sheet, at) as usize;
        at += 1;
    }
    count
}

const fn read_sheet(sheet: &[u8]) -> ([u16; COUNT], [Glyph; COUNT]) {
    let mut codes = [0; COUNT];
    let mut glyphs = [[0; HEIGHT as usize]; COUNT];
    let (mut labelled, mut first_in_band) = (0, 0);
    let (mut at, mut line, mut column) = (0, 0, 0);
    while at < sheet.len() {
        if sheet[at] == b'\n' {
            line = (line + 1) % BAND_LINES;
            column = 0;
            if line == 0 {
                first_in_band = labelled;
            }
        } else if is_label(sheet, at) {
            assert!(line == 0, "a band must have twelve lines of pictures and an empty one");
            codes[labelled] = decode(sheet, at + 1);
            assert!(
                labelled == 0 || codes[labelled - 1] < codes[labelled],
                "letters must stand in Unicode order"
            );
            labelled += 1;
        } else if line > 0 {
            if sheet[at] == b'#' {
                let letter = first_in_band + column / PITCH;
                assert!(letter < labelled, "a picture has no label above it");
                glyphs[letter][line - 1] |= 1 << (column % PITCH);
            }
            column += 1;
        }
        at += 1;
    }
    (codes, glyphs)
}

/// The UTF-8 character at `at`. Its first byte says whether it has one, two or three.
const fn decode(bytes: &[u8], at: usize) -> u16 {
    let first = bytes[at] as u16;
    let (second, third) = (bytes[at + 1] as u16 & 0x3F, bytes[at + 2] as u16 & 0x3F);
    match first {
        ..0x80 => first,
        0x80..0xE0 => (first & 0x1F) << 6 | second,
        _ => first << 12 | second << 6 | third,
    }
}
