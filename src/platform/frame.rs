//! From logical pixels to the window's. The app always draws a whole canvas;
//! finding what differs from the last one is far cheaper than sending it all,
//! so only those parts are enlarged and sent.

use crate::gfx::{Canvas, Color, Rect};
use crate::input::Point;

/// The smallest canvas that enlarging may leave.
const LEAST: (i32, i32) = (480, 360);

/// Changes are looked for in blocks of this many logical pixels.
const BLOCK: (usize, usize) = (32, 8);

/// The window's first size: the largest whole multiple that leaves room around it.
pub fn opening_size(screen_width: i32, screen_height: i32) -> (i32, i32) {
    match View::new(screen_width * 4 / 5, screen_height * 4 / 5).scale() {
        1 => (640, 480),
        scale => (LEAST.0 * scale, LEAST.1 * scale),
    }
}

/// The window's size in its own pixels, and what follows from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    pub bounds: Rect,
}

impl View {
    pub fn new(width: i32, height: i32) -> View {
        View { bounds: Rect::new(0, 0, width.max(1), height.max(1)) }
    }

    fn scale(self) -> i32 {
        (self.bounds.w / LEAST.0).min(self.bounds.h / LEAST.1).max(1)
    }

    /// Rounded up: the last row and column may be cut by the window's edge.
    pub fn logical_size(self) -> (i32, i32) {
        let (last_x, last_y) = self.logical_point((self.bounds.w - 1, self.bounds.h - 1));
        (last_x + 1, last_y + 1)
    }

    pub fn logical_point(self, (x, y): Point) -> Point {
        (x.div_euclid(self.scale()), y.div_euclid(self.scale()))
    }
}

/// The canvas that the app draws on, and what of it the screen already shows.
pub struct Frame {
    pub canvas: Canvas,
    view: View,
    /// One for each block as last sent; none for a new canvas. A copy to compare with would double the memory.
    fingerprints: Vec<u64>,
}

impl Frame {
    pub fn new(view: View) -> Frame {
        let (width, height) = view.logical_size();
        Frame { canvas: Canvas::new(width, height), view, fingerprints: Vec::new() }
    }

    pub fn view(&self) -> View {
        self.view
    }

    /// Whether there is a picture yet.
    pub fn is_drawn(&self) -> bool {
        !self.fingerprints.is_empty()
    }

    /// What has changed since this was last asked, in the window's pixels.
    pub fn take_changes(&mut self) -> Vec<Rect> {
        let (width, scale, was_drawn) = (self.canvas.width() as usize, self.view.scale(), self.is_drawn());
        let (block_width, block_height) = (BLOCK.0 as i32 * scale, BLOCK.1 as i32 * scale);
        let columns = width.div_ceil(BLOCK.0);
        self.fingerprints.resize(columns * (self.canvas.height() as usize).div_ceil(BLOCK.1), 0);
        let mut changes: Vec<Rect> = Vec::new();
        let mut fresh = vec![0; columns];
        let bands = self.canvas.pixels().chunks(width * BLOCK.1).zip(self.fingerprints.chunks_mut(columns));
        for (y, (band, known)) in (0..).zip(bands) {
            fingerprint(band, width, &mut fresh);
            for (x, _) in (0..).zip(fresh.iter().zip(&*known)).filter(|(_, (fresh, known))| fresh != known) {
                let block = Rect::new(x * block_width, y * block_height, block_width, block_height);
                match changes.last_mut() {
                    Some(last) if (last.right(), last.y) == (block.x, block.y) => last.w += block.w,
                    _ => changes.push(block),
                }
            }
            known.copy_from_slice(&fresh);
        }
        if was_drawn { changes } else { vec![self.view.bounds] }
    }

    /// The part of `rect` that there is a picture for.
    pub fn visible(&self, rect: Rect) -> Rect {
        let scale = self.view.scale();
        rect.intersect(self.view.bounds).intersect(Rect::new(
            0,
            0,
            self.canvas.width() * scale,
            self.canvas.height() * scale,
        ))
    }

    /// Writes the window's pixels of a [`Frame::visible`] rectangle to `out`, whose rows lie `stride` apart.
    pub fn enlarge(&self, rect: Rect, out: &mut [Color], stride: usize) {
        let (left, top, width, scale) = (rect.x as usize, rect.y as usize, rect.w as usize, self.view.scale() as usize);
        for row in 0..rect.h as usize {
            let start = row * stride;
            if row > 0 && (top + row) % scale != 0 {
                out.copy_within(start - stride..start - stride + width, start);
                continue;
            }
            let source = &self.canvas.pixels()[(top + row) / scale * self.canvas.width() as usize + left / scale..];
            let (mut from, mut repeated) = (0, left % scale);
            for pixel in &mut out[start..start + width] {
                *pixel = source[from];
                repeated += 1;
                if repeated == scale {
                    (from, repeated) = (from + 1, 0);
                }
            }
        }
    }
}

/// Hashes each block of a band of rows, four pixels to a multiplication.
fn fingerprint(band: &[Color], width: usize, prints: &mut [u64]) {
    let stir = |print: u64, [a, b, c, d]: [Color; 4]| {
        // No colour has its top byte set, so this factor is never zero.
        let factor = (u64::from(c) | u64::from(d) << 32) ^ 0x9E37_79B9_7F4A_7C15;
        let product = u128::from(print ^ (u64::from(a) | u64::from(b) << 32)) * u128::from(factor);
        product as u64 ^ (product >> 64) as u64
    };
    prints.fill(0xC2B2_AE3D_27D4_EB4F);
    for row in band.chunks(width) {
        for (run, print) in row.chunks(BLOCK.0).zip(&mut *prints) {
            let (fours, rest) = run.as_chunks();
            *print = fours.iter().fold(*print, |print, &four| stir(print, four));
            *print = rest.iter().fold(*print, |print, &pixel| stir(print, [pixel, 0, 0, 0]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_opens_at_a_size_that_suits_the_screen() {
        let sizes = [(1366, 768), (1280, 960), (1920, 1080), (3840, 2160)].map(|(w, h)| opening_size(w, h));
        assert_eq!(sizes, [(640, 480), (960, 720), (960, 720), (1920, 1440)]);
    }

    #[test]
    fn sending_only_the_changes_keeps_the_window_true() {
        let mut rng = fastrand::Rng::with_seed(3);
        for (width, height) in [(1, 1), (70, 9), (961, 725), (962, 726), (1445, 1081)] {
            let view = View::new(width, height);
            let mut frame = Frame::new(view);
            let mut window = vec![Color::MAX; (width * height) as usize];
            for _ in 0..6 {
                let (x, y) = (rng.i32(-20..frame.canvas.width()), rng.i32(-20..frame.canvas.height()));
                frame.canvas.disc(Rect::new(x, y, rng.i32(1..300), rng.i32(1..300)), rng.u32(..1 << 24));
                let uncovered = Rect::new(rng.i32(-9..width), rng.i32(-9..height), 50, 50);
                for rect in frame.take_changes().into_iter().chain([uncovered]) {
                    let rect = frame.visible(rect);
                    frame.enlarge(rect, &mut window[(rect.y * width + rect.x) as usize..], width as usize);
                }
                for (at, &pixel) in (0..).zip(&window) {
                    let (x, y) = view.logical_point((at % width, at / width));
                    assert_eq!(pixel, frame.canvas.pixels()[(y * frame.canvas.width() + x) as usize]);
                }
                assert_eq!(frame.take_changes(), [], "an equal frame is not sent");
            }
        }
    }

    #[test]
    fn a_change_of_any_one_bit_is_found() {
        let mut frame = Frame::new(View::new(39, 10));
        frame.take_changes();
        for (at, bit) in (0..390).flat_map(|at| (0..24).map(move |bit| (at, bit))) {
            for color in [1 << bit, 0] {
                frame.canvas.fill(Rect::new(at % 39, at / 39, 1, 1), color);
                assert_eq!(frame.take_changes(), [Rect::new(at % 39 / 32 * 32, at / 39 / 8 * 8, 32, 8)]);
            }
        }
    }
}
