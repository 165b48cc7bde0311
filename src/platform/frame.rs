//! From logical pixels to the window's. The app always draws a whole canvas;
//! comparing it with the last one is far cheaper than sending it, so only the
//! parts that differ are enlarged and sent.

use crate::gfx::{Canvas, Color, Rect};
use crate::input::Point;

/// The smallest canvas that enlarging may leave.
const LEAST: (i32, i32) = (480, 360);

/// Changes are gathered in bands this many logical rows high.
const BAND: usize = 8;

/// Changes are looked for in runs this many logical pixels long.
const RUN: usize = 32;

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

/// A copy of the canvas that is on the screen.
#[derive(Default)]
pub struct Frame {
    view: View,
    pixels: Vec<Color>,
    width: usize,
}

impl Frame {
    pub fn view(&self) -> View {
        self.view
    }

    /// Takes the canvas over, and returns what changed, in the window's pixels.
    pub fn update(&mut self, canvas: &Canvas, view: View) -> Vec<Rect> {
        let (width, scale) = (canvas.width().max(1) as usize, view.scale());
        if view != self.view {
            *self = Frame { view, pixels: Vec::new(), width };
            self.pixels.extend_from_slice(canvas.pixels());
            return vec![view.bounds];
        }
        let mut changed: Vec<Rect> = Vec::new();
        let bands = self.pixels.chunks_mut(width * BAND).zip(canvas.pixels().chunks(width * BAND));
        for (band, (old, new)) in (0..).zip(bands).filter(|(_, (old, new))| old != new) {
            for x in (0..width).step_by(RUN) {
                let run = |row: usize| row + x..row + (x + RUN).min(width);
                if (0..old.len()).step_by(width).any(|row| old[run(row)] != new[run(row)]) {
                    let (run_width, height) = (RUN as i32 * scale, BAND as i32 * scale);
                    let block = Rect::new(x as i32 * scale, band * height, run_width, height);
                    match changed.last_mut() {
                        Some(last) if (last.right(), last.y) == (block.x, block.y) => last.w += block.w,
                        _ => changed.push(block),
                    }
                }
            }
            old.copy_from_slice(new);
        }
        changed
    }

    /// The part of `rect` that there is a picture for.
    pub fn visible(&self, rect: Rect) -> Rect {
        let (width, height) = (self.width as i32, (self.pixels.len() / self.width.max(1)) as i32);
        rect.intersect(self.view.bounds).intersect(Rect::new(
            0,
            0,
            width * self.view.scale(),
            height * self.view.scale(),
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
            let source = &self.pixels[(top + row) / scale * self.width + left / scale..];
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
        let mut frame = Frame::default();
        for (width, height) in [(1, 1), (70, 9), (961, 725), (962, 726), (1445, 1081)] {
            let view = View::new(width, height);
            let mut canvas = Canvas::new(view.logical_size().0, view.logical_size().1);
            let mut window = vec![Color::MAX; (width * height) as usize];
            for _ in 0..6 {
                let (x, y) = (rng.i32(-20..canvas.width()), rng.i32(-20..canvas.height()));
                canvas.disc(Rect::new(x, y, rng.i32(1..300), rng.i32(1..300)), rng.u32(..1 << 24));
                let uncovered = Rect::new(rng.i32(-9..width), rng.i32(-9..height), 50, 50);
                for rect in frame.update(&canvas, view).into_iter().chain([uncovered]) {
                    let rect = frame.visible(rect);
                    frame.enlarge(rect, &mut window[(rect.y * width + rect.x) as usize..], width as usize);
                }
                for (at, &pixel) in (0..).zip(&window) {
                    let (x, y) = view.logical_point((at % width, at / width));
                    assert_eq!(pixel, canvas.pixels()[(y * canvas.width() + x) as usize]);
                }
                assert_eq!(frame.update(&canvas, view), [], "an equal frame is not sent");
            }
        }
    }
}
