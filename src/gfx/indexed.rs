//! A picture of sixteen colours at half a byte for each pixel, an eighth of a canvas's memory.
//! As on old consoles, another palette recolours it for nothing.

use super::{Canvas, Color};

pub type Palette = [Color; 16];

#[derive(Default)]
pub struct IndexedPicture {
    /// Two pixels in each byte, the first in the low half.
    pairs: Vec<u8>,
}

impl IndexedPicture {
    /// Keeps what is on a canvas that was painted with the "colours" 0 to 15.
    pub fn capture(canvas: &Canvas) -> IndexedPicture {
        let pack = |pair: &[Color]| (pair[0] & 0xF | (pair[pair.len() - 1] & 0xF) << 4) as u8;
        IndexedPicture {
            pairs: canvas.pixels().chunks(2).map(pack).collect(),
        }
    }

    /// Covers a canvas of the size that the picture was captured from.
    pub fn draw(&self, canvas: &mut Canvas, palette: &Palette) {
        let colors: [[Color; 2]; 256] = std::array::from_fn(|pair| [palette[pair & 0xF], palette[pair >> 4]]);
        // Eight pixels at a time are much faster in a build optimised for size.
        let (eights, rest) = canvas.pixels_mut().as_chunks_mut::<8>();
        let (fours, _) = self.pairs.as_chunks::<4>();
        for (pixels, &[a, b, c, d]) in eights.iter_mut().zip(fours) {
            let pairs = [
                colors[a as usize],
                colors[b as usize],
                colors[c as usize],
                colors[d as usize],
            ];
            pixels.copy_from_slice(pairs.as_flattened());
        }
        for (pixels, &pair) in rest.chunks_mut(2).zip(self.pairs.iter().skip(4 * eights.len())) {
            pixels.copy_from_slice(&colors[usize::from(pair)][..pixels.len()]);
        }
    }
}
