//! One language's translations, as the build script makes them from the language's file.
//! The executable holds only a hash of each English message, and not a second copy.

use super::hash::hash;
use crate::packed::Packed;
use std::sync::OnceLock;

pub struct Catalog {
    /// Four bytes for each translation.
    hashes: &'static [u8],
    /// A line for each.
    text: Packed,
    lines: OnceLock<Vec<&'static str>>,
}

impl Catalog {
    pub const fn new(hashes: &'static [u8], text: Packed) -> Catalog {
        Catalog {
            hashes,
            text,
            lines: OnceLock::new(),
        }
    }

    pub fn translate(&'static self, english: &str) -> Option<&'static str> {
        let wanted = hash(english);
        let index = self.hashes.as_chunks().0.iter().position(|&known| known == wanted)?;
        let lines = self.lines.get_or_init(|| self.text.text().lines().collect());
        lines.get(index).copied()
    }
}

/// A function, because Rust 1.89 lets no constant point at a static that changes.
pub type Lookup = fn(english: &str) -> Option<&'static str>;

/// The [`Lookup`] in the [`Catalog`] of a file in this folder.
macro_rules! catalog {
    ($file:literal) => {{
        static CATALOG: Catalog = Catalog::new(
            include_bytes!(concat!(env!("OUT_DIR"), "/text/", $file, ".hashes")),
            $crate::packed::packed!(concat!("text/", $file)),
        );
        |english| CATALOG.translate(english)
    }};
}
pub(super) use catalog;
