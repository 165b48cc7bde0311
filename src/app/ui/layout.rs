//! Measures that all screens share, and two ways to cut up space.

use crate::gfx::Rect;

pub const FOOTER_HEIGHT: i32 = 16;
/// Every screen is laid out to fit this much above the footer.
pub const STAGE: (i32, i32) = (480, 344);
const GAP: i32 = 2;

/// Hands out the places of a column of buttons, from the top.
pub struct Rows(Rect);

impl Rows {
    pub const PITCH: i32 = 20;

    pub fn new(x: i32, y: i32, width: i32) -> Rows {
        Rows(Rect::new(x, y, width, Rows::PITCH - GAP))
    }

    pub fn next(&mut self) -> Rect {
        let row = self.0;
        self.skip(Rows::PITCH);
        row
    }

    pub fn skip(&mut self, pixels: i32) {
        self.0.y += pixels;
    }
}

/// Cuts a box into equal columns with a gap between them.
pub fn columns<const N: usize>(whole: Rect) -> [Rect; N] {
    let edge = |index: usize| whole.x + (whole.w + GAP) * index as i32 / N as i32;
    std::array::from_fn(|index| Rect {
        x: edge(index),
        w: edge(index + 1) - edge(index) - GAP,
        ..whole
    })
}
