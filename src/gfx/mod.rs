//! Drawing into a plain array of pixels: the clipped blitter and the bitmap font.

pub mod bold;
mod canvas;
mod color;
pub mod font;
mod indexed;
mod rect;
mod sheet;

pub use canvas::Canvas;
pub use color::{Color, contrast, mix};
pub use indexed::{IndexedPicture, Palette};
pub use rect::Rect;

#[cfg(test)]
mod tests;
