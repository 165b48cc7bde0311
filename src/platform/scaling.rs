//! From the canvas's pixels to the window's. A program draws on a small canvas, and each
//! of its pixels becomes a square of whole window pixels, so that edges stay sharp.

use crate::gfx::{Canvas, Color, Rect};
use crate::input::Point;

/// The canvas is at least this large, and as little larger as a whole factor allows.
pub const USUAL_WIDTH: i32 = 480;
pub const USUAL_HEIGHT: i32 = 340;
/// On a taller canvas text would be too small to read, so it may then shrink as far as the least size.
const TALLEST: i32 = 600;
const LEAST_WIDTH: i32 = 400;
const LEAST_HEIGHT: i32 = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scaling {
    /// In the window's own pixels.
    pub window: Rect,
}

impl Scaling {
    pub fn new(window_width: i32, window_height: i32) -> Scaling {
        Scaling {
            window: Rect::new(0, 0, window_width.max(1), window_height.max(1)),
        }
    }

    /// How many window pixels make the side of a canvas pixel.
    pub fn factor(self) -> i32 {
        let Rect { w, h, .. } = self.window;
        let usual = (w / USUAL_WIDTH).min(h / USUAL_HEIGHT);
        let legible = (h + TALLEST - 1) / TALLEST;
        let most = (w / LEAST_WIDTH).min(h / LEAST_HEIGHT);
        usual.max(legible).min(most).max(1)
    }

    /// Rounded up: the last row and column may be cut by the window's edge.
    pub fn canvas_size(self) -> (i32, i32) {
        let (last_x, last_y) = self.canvas_point((self.window.w - 1, self.window.h - 1));
        (last_x + 1, last_y + 1)
    }

    pub fn canvas_point(self, (x, y): Point) -> Point {
        (x.div_euclid(self.factor()), y.div_euclid(self.factor()))
    }

    /// Writes the pixels of `part` of the window to `out`, whose rows start `stride` apart.
    pub fn enlarge(self, canvas: &Canvas, part: Rect, out: &mut [Color], stride: usize) {
        let factor = self.factor() as usize;
        let (left, top, width) = (part.x as usize, part.y as usize, part.w as usize);
        for row in 0..part.h as usize {
            let start = row * stride;
            let is_like_the_row_above = row > 0 && (top + row) % factor != 0;
            if is_like_the_row_above {
                out.copy_within(start - stride..start - stride + width, start);
                continue;
            }
            let sources = &canvas.pixels()[(top + row) / factor * canvas.width() as usize + left / factor..];
            let pixels = &mut out[start..start + width];
            if factor == 1 {
                pixels.copy_from_slice(&sources[..width]);
            } else {
                repeat_pixels(sources, factor, left % factor, pixels);
            }
        }
    }
}

/// Fills `out` with each of `sources` `factor` times, leaving out the first `skipped` copies of the first.
fn repeat_pixels(sources: &[Color], factor: usize, skipped: usize, out: &mut [Color]) {
    // Counting the repeats is much faster than dividing for each pixel.
    let (mut at, mut end) = (0, factor - skipped);
    for &color in sources {
        while at < end {
            // Four at a time are one vector store. The next colour overwrites those that were too many.
            if let Some([a, b, c, d]) = out.get_mut(at..at + 4) {
                (*a, *b, *c, *d) = (color, color, color, color);
                at += 4;
            } else if let Some(pixel) = out.get_mut(at) {
                *pixel = color;
                at += 1;
            } else {
                return;
            }
        }
        at = end;
        end += factor;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_at_least_a_fiftieth_of_any_window_as_wide_as_4_to_3() {
        for height in 480..=2160 {
            for width in [(height * 4 + 2) / 3, height * 16 / 9, height * 3] {
                let scaling = Scaling::new(width, height);
                let (canvas_width, canvas_height) = scaling.canvas_size();
                assert!(
                    canvas_width >= LEAST_WIDTH && canvas_height > LEAST_HEIGHT,
                    "{width}x{height}"
                );
                assert!(
                    crate::gfx::font::HEIGHT * scaling.factor() * 50 >= height,
                    "{width}x{height}"
                );
            }
        }
    }
}
