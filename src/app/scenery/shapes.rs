//! What landscapes are made of. Places and sizes are in thousandths of the canvas's
//! height, so a landscape is the same in any window, and a wider one shows more of it.

use super::scene::{HAZE, LAMP, SKY_BANDS, SUN};
use crate::gfx::{Canvas, Color, Rect};
use fastrand::Rng;

/// The canvas's height, in the units used here.
pub const BOTTOM: i32 = 1000;
/// Thresholds that turn a shade between two colours into an even pattern of both.
const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub struct Sketch<'a> {
    canvas: &'a mut Canvas,
    pub rng: Rng,
    /// The canvas's width. The left edge is at 0.
    pub width: i32,
}

impl<'a> Sketch<'a> {
    pub fn new(canvas: &'a mut Canvas, seed: u64) -> Sketch<'a> {
        let width = canvas.width() * BOTTOM / canvas.height().max(1);
        Sketch {
            canvas,
            rng: Rng::with_seed(seed),
            width,
        }
    }

    fn pixels(&self, units: i32) -> i32 {
        units * self.canvas.height() / BOTTOM
    }

    fn units(&self, pixels: i32) -> i32 {
        pixels * BOTTOM / self.canvas.height().max(1)
    }

    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        self.rng.i32(least..=most.max(least))
    }

    /// Bands of colour down to `horizon`, each dithered into the next.
    pub fn sky(&mut self, horizon: i32) {
        let width = self.canvas.width().max(1) as usize;
        let depth = self.pixels(horizon).max(1);
        let last = SKY_BANDS as i32 - 1;
        for (y, row) in self.canvas.pixels_mut().chunks_mut(width).enumerate() {
            let sixteenths = (y as i32 * last * 16 / depth).min(last * 16);
            // Only the middle half of the way between two bands is dithered, so that the bands show.
            let share = (sixteenths % 16 - 4) * 2;
            let pattern = BAYER[y % 4].map(|threshold| (sixteenths / 16 + i32::from(share > threshold)) as Color);
            for four in row.chunks_mut(4) {
                four.copy_from_slice(&pattern[..four.len()]);
            }
        }
    }

    /// A rectangle, by the middle of its top edge.
    pub fn block(&mut self, x: i32, top: i32, width: i32, height: i32, color: Color) {
        let half = self.pixels(width) / 2;
        let height = (self.pixels(top + height) - self.pixels(top)).max(1);
        let rect = Rect::new(self.pixels(x) - half, self.pixels(top), 2 * half + 1, height);
        self.canvas.fill(rect, color);
    }

    /// A triangle with its tip at `x, tip`. With a negative height it hangs down.
    pub fn peak(&mut self, x: i32, tip: i32, width: i32, height: i32, color: Color) {
        let rows = self.pixels(height.abs());
        for row in 0..=rows {
            let half = self.pixels(width) * row / (2 * rows.max(1));
            let y = self.pixels(tip) + row * height.signum();
            self.canvas
                .fill(Rect::new(self.pixels(x) - half, y, 2 * half + 1, 1), color);
        }
    }

    pub fn oval(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        let middle = Rect::new(self.pixels(x), self.pixels(y), 0, 0);
        self.canvas
            .disc(middle.centred(self.pixels(width), self.pixels(height)), color);
    }

    /// Fills each column between the heights that `span` gives for its `x`.
    pub fn columns(&mut self, color: Color, span: &dyn Fn(i32) -> (i32, i32)) {
        for x in 0..self.canvas.width() {
            let (top, bottom) = span(self.units(x));
            let (top, bottom) = (self.pixels(top), self.pixels(bottom));
            self.canvas.fill(Rect::new(x, top, 1, bottom - top), color);
        }
    }

    /// Land from a skyline down to the bottom.
    pub fn land(&mut self, color: Color, skyline: &dyn Fn(i32) -> i32) {
        self.columns(color, &|x| (skyline(x), BOTTOM));
    }

    /// About `density` dots for each square of the canvas's height, between two heights.
    pub fn scatter(&mut self, density: i32, top: i32, bottom: i32, color: Color) {
        for _ in 0..density * self.width / BOTTOM {
            let (x, y) = (self.between(0, self.width), self.between(top, bottom));
            self.block(x, y, 0, 0, color);
        }
    }

    pub fn stars(&mut self, bottom: i32) {
        self.scatter(40, 0, bottom, HAZE);
        self.scatter(14, 0, bottom * 3 / 4, SUN);
    }

    pub fn clouds(&mut self, top: i32, bottom: i32) {
        for place in (120..self.width).step_by(330) {
            let (x, y, length) = (
                place + self.between(-90, 90),
                self.between(top, bottom),
                self.between(130, 240),
            );
            self.oval(x, y, length, 20, HAZE);
            self.oval(x - length / 7, y - 12, length / 2, 30, HAZE);
            self.oval(x + length / 6, y - 8, length / 3, 22, HAZE);
        }
    }

    /// A wall from `top` to the bottom, under a pointed roof.
    pub fn tower(&mut self, x: i32, top: i32, width: i32, roof: i32, color: Color) {
        self.block(x, top, width, BOTTOM - top, color);
        self.peak(x, top - roof, width + 8, roof, color);
    }

    /// Rows of windows on a wall, some of them lit.
    pub fn windows(&mut self, x: i32, top: i32, width: i32, rows: i32) {
        const PITCH: i32 = 26;
        let count = width / PITCH;
        for row in 0..rows {
            for column in 0..count {
                if self.between(0, 9) < 4 {
                    self.block(
                        x + column * PITCH - (count - 1) * PITCH / 2,
                        top + row * 36,
                        7,
                        14,
                        LAMP,
                    );
                }
            }
        }
    }

    pub fn fir(&mut self, x: i32, ground: i32, height: i32, color: Color) {
        const TIERS: i32 = 5;
        for tier in 0..TIERS {
            let tip = ground - height + tier * height / 7;
            self.peak(x, tip, height * (tier + 2) / 14, height / 3, color);
        }
        self.block(x, ground - height / 4, height / 22, height / 3, color);
    }
}

/// A line that wanders between 0 and `height`, with a turn every `length`.
pub fn wave(x: i32, length: i32, height: i32, seed: u64) -> i32 {
    let (from, to, along) = stretch(x, length, height, seed);
    // An S-curve, so that the hills are round.
    let eased = along * along / 256 * (3 * 256 - 2 * along) / 256;
    from + (to - from) * eased / 256
}

/// The same with straight slopes and sharp turns.
pub fn zigzag(x: i32, length: i32, height: i32, seed: u64) -> i32 {
    let (from, to, along) = stretch(x, length, height, seed);
    from + (to - from) * along / 256
}

/// The heights at the turns before and after `x`, and how far between them it is, in 256ths.
fn stretch(x: i32, length: i32, height: i32, seed: u64) -> (i32, i32, i32) {
    // Turns are high and low by turns, so that no stretch is flat.
    let at_turn =
        |turn: i32| Rng::with_seed(seed << 32 | turn as u32 as u64).i32(0..=height / 2) + (turn & 1) * height / 2;
    let turn = x.div_euclid(length);
    (at_turn(turn), at_turn(turn + 1), x.rem_euclid(length) * 256 / length)
}
