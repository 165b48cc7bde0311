//! Built-in files that are stored compressed, and unpacked when they are first used.

use std::ops::Deref;
use std::sync::OnceLock;

/// Keep it in a `static`. It reads as the file's bytes.
pub struct Packed {
    compressed: &'static [u8],
    unpacked: OnceLock<Vec<u8>>,
}

/// Like `include_bytes!`, for a path from `src` that is listed in `build.rs`.
macro_rules! packed {
    ($path:expr) => {
        $crate::packed::Packed::new(include_bytes!(concat!(env!("OUT_DIR"), "/", $path)))
    };
}
pub(crate) use packed;

impl Packed {
    pub(crate) const fn new(compressed: &'static [u8]) -> Packed {
        Packed {
            compressed,
            unpacked: OnceLock::new(),
        }
    }

    pub fn text(&self) -> &str {
        str::from_utf8(self).unwrap_or_default()
    }
}

impl Deref for Packed {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // The build script compressed it, so unpacking cannot fail.
        let unpack = || miniz_oxide::inflate::decompress_to_vec(self.compressed).unwrap_or_default();
        self.unpacked.get_or_init(unpack)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_file_reads_as_its_source() {
        static HELP: Packed = packed!("cli/help.txt");
        assert_eq!(HELP.text(), include_str!("cli/help.txt"));
        assert!(HELP.compressed.len() < HELP.len());
    }
}
