//! Drawing into a plain array of pixels: the clipped blitter and the bitmap font.

pub mod bold;
mod canvas;
pub mod font;
mod indexed;
mod rect;
mod sheet;

pub use canvas::Canvas;
pub use indexed::{IndexedPicture, Palette};
pub use rect::Rect;

/// `0xRRGGBB`.
pub type Color = u32;

/// The colour `percent` of the way from one to the other.
pub fn mix(from: Color, to: Color, percent: i32) -> Color {
    let weight = percent.clamp(0, 100) as u32 * 256 / 100;
    // Red and blue lie far enough apart to share one multiplication.
    let channels = |mask: u32| (((from & mask) * (256 - weight) + (to & mask) * weight) >> 8) & mask;
    channels(0xFF00FF) | channels(0x00FF00)
}

#[cfg(test)]
mod tests;
