//! Reads a font from its sheet in `fonts/`. This runs in the compiler, where there
//! are no iterators, and where a mistake in the sheet stops the build.
//!
//! A sheet is made of bands. A band is a line of labels such as `[A]`, the
//! letters' pictures under them, and an empty line. Letters stand in Unicode order.

pub struct Letters<const COUNT: usize, const HEIGHT: usize> {
    codes: [u16; COUNT],
    /// A byte for each row; bit 0 is the leftmost pixel.
    glyphs: [[u8; HEIGHT]; COUNT],
}

impl<const COUNT: usize, const HEIGHT: usize> Letters<COUNT, HEIGHT> {
    pub fn get(&self, letter: char) -> Option<[u8; HEIGHT]> {
        let code = u16::try_from(letter).ok()?;
        // A sheet starts with ASCII, where a letter's place follows from its code unless one before it is left out.
        let place = usize::from(code.wrapping_sub(self.codes[0]));
        if self.codes.get(place) == Some(&code) {
            return Some(self.glyphs[place]);
        }
        Some(self.glyphs[self.codes.binary_search(&code).ok()?])
    }
}

/// Whether a label starts here. `[[]` is one label, that of a bracket.
const fn is_label(sheet: &[u8], at: usize) -> bool {
    sheet[at] == b'[' && (at == 0 || sheet[at - 1] != b'[')
}

pub const fn count_letters(sheet: &[u8]) -> usize {
    let (mut at, mut count) = (0, 0);
    while at < sheet.len() {
        count += is_label(sheet, at) as usize;
        at += 1;
    }
    count
}

pub const fn read<const COUNT: usize, const HEIGHT: usize>(sheet: &[u8], width: usize) -> Letters<COUNT, HEIGHT> {
    // A band has its labels, its pictures and an empty line; a picture has a space after it.
    let band_lines = HEIGHT + 2;
    let pitch = width + 1;
    let mut codes = [0; COUNT];
    let mut glyphs = [[0; HEIGHT]; COUNT];
    let (mut labelled, mut first_in_band) = (0, 0);
    let (mut at, mut line, mut column) = (0, 0, 0);
    while at < sheet.len() {
        if sheet[at] == b'\n' {
            line = (line + 1) % band_lines;
            column = 0;
            if line == 0 {
                first_in_band = labelled;
            }
        } else if is_label(sheet, at) {
            assert!(
                line == 0,
                "a band must have a line for each row of its pictures, and an empty one"
            );
            codes[labelled] = decode(sheet, at + 1);
            assert!(
                labelled == 0 || codes[labelled - 1] < codes[labelled],
                "letters must stand in Unicode order"
            );
            labelled += 1;
        } else if line > 0 {
            if sheet[at] == b'#' {
                let letter = first_in_band + column / pitch;
                assert!(letter < labelled, "a picture has no label above it");
                glyphs[letter][line - 1] |= 1 << (column % pitch);
            }
            column += 1;
        }
        at += 1;
    }
    Letters { codes, glyphs }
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
