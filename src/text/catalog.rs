//! One language's translations. The compiler reads the language's file, so that
//! the executable holds only a hash of each English message and not a second copy.

/// The translations follow each other in `text`, in the order of `entries`.
pub struct Catalog {
    pub entries: &'static [Entry],
    pub text: &'static [u8],
}

#[derive(Clone, Copy)]
pub struct Entry {
    english_hash: u32,
    /// Where the translation ends in [`Catalog::text`]. It starts where the one before it ends.
    end: u32,
}

impl Catalog {
    pub fn translate(&self, english: &str) -> Option<&'static str> {
        let wanted = hash(english.as_bytes());
        let index = self.entries.iter().position(|entry| entry.english_hash == wanted)?;
        let start = if index == 0 { 0 } else { self.entries[index - 1].end };
        str::from_utf8(&self.text[start as usize..self.entries[index].end as usize]).ok()
    }
}

/// Makes a [`Catalog`] from a file in this folder.
macro_rules! catalog {
    ($file:literal) => {{
        use $crate::text::catalog::{Catalog, Entry, measure, pack};
        const FILE: &[u8] = include_bytes!($file);
        const SIZE: (usize, usize) = measure(FILE);
        const PACKED: ([Entry; SIZE.0], [u8; SIZE.1]) = pack(FILE);
        Catalog {
            entries: &PACKED.0,
            text: &PACKED.1,
        }
    }};
}
pub(super) use catalog;

/// How many translations a file has, and their length in bytes.
pub const fn measure(mut file: &[u8]) -> (usize, usize) {
    let (mut count, mut length) = (0, 0);
    while let Some(pair) = next_pair(file) {
        count += 1;
        length += pair.translation.len();
        file = pair.rest;
    }
    (count, length)
}

/// The two parts of a [`Catalog`], with the sizes that [`measure`] gave.
pub const fn pack<const COUNT: usize, const LENGTH: usize>(mut file: &[u8]) -> ([Entry; COUNT], [u8; LENGTH]) {
    let mut entries = [Entry {
        english_hash: 0,
        end: 0,
    }; COUNT];
    let mut text = [0; LENGTH];
    let (mut index, mut end) = (0, 0);
    while let Some(pair) = next_pair(file) {
        let (_, unused) = text.split_at_mut(end);
        let (place, _) = unused.split_at_mut(pair.translation.len());
        place.copy_from_slice(pair.translation);
        end += pair.translation.len();
        entries[index] = Entry {
            english_hash: hash(pair.english),
            end: end as u32,
        };
        index += 1;
        file = pair.rest;
    }
    (entries, text)
}

struct Pair<'a> {
    english: &'a [u8],
    translation: &'a [u8],
    /// The file after these two lines.
    rest: &'a [u8],
}

/// Finds the next line that starts with `=`, and the line before it.
const fn next_pair(mut file: &[u8]) -> Option<Pair<'_>> {
    let mut english: &[u8] = &[];
    while !file.is_empty() {
        let mut length = 0;
        while length < file.len() - 1 && file[length] != b'\n' {
            length += 1;
        }
        let (line, rest) = file.split_at(length + 1);
        if let [b'=', translation @ ..] = line {
            return Some(Pair {
                english,
                translation: translation.trim_ascii(),
                rest,
            });
        }
        english = line.trim_ascii();
        file = rest;
    }
    None
}

/// FNV-1a. A test looks every message up, so two with one hash would be noticed.
const fn hash(mut bytes: &[u8]) -> u32 {
    let mut hash: u32 = 0x811C_9DC5;
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
        bytes = rest;
    }
    hash
}
