//! Finds what has changed on the canvas. A program always draws the whole picture, but enlarging
//! and sending all of it would cost far more than the drawing. So the canvas is cut into a grid
//! of blocks, each block is hashed, and only those whose hash has changed are sent.

use crate::gfx::{Canvas, Color, Rect};
use crate::platform::scaling::Scaling;

/// In the canvas's pixels.
const BLOCK_WIDTH: usize = 32;
const BLOCK_HEIGHT: usize = 8;

#[derive(Default)]
pub struct Damage {
    /// That of the picture on the screen.
    scaling: Scaling,
    /// One for each block on the screen. A copy of the picture to compare with would double the memory.
    hashes: Vec<u64>,
}

impl Damage {
    /// Whether a picture of this size has been presented.
    pub fn is_shown_at(&self, scaling: Scaling) -> bool {
        self.scaling == scaling
    }

    /// What has changed since this was last asked, in the window's pixels.
    pub fn take_changes(&mut self, canvas: &Canvas, scaling: Scaling) -> Vec<Rect> {
        let hashes = hash_blocks(canvas);
        let changes = if self.is_shown_at(scaling) {
            self.changed_blocks(&hashes, blocks_across(canvas))
        } else {
            vec![scaling.window]
        };
        *self = Damage { scaling, hashes };
        changes
    }

    /// Changed blocks that stand side by side are joined into one rectangle.
    fn changed_blocks(&self, hashes: &[u64], across: usize) -> Vec<Rect> {
        let width = BLOCK_WIDTH as i32 * self.scaling.factor();
        let height = BLOCK_HEIGHT as i32 * self.scaling.factor();
        let mut changes: Vec<Rect> = Vec::new();
        for (index, (new, old)) in hashes.iter().zip(&self.hashes).enumerate() {
            if new == old {
                continue;
            }
            let (column, row) = ((index % across) as i32, (index / across) as i32);
            let block = Rect::new(column * width, row * height, width, height);
            match changes.last_mut() {
                Some(last) if last.y == block.y && last.right() == block.x => last.w += block.w,
                _ => changes.push(block),
            }
        }
        changes
    }
}

fn blocks_across(canvas: &Canvas) -> usize {
    (canvas.width() as usize).div_ceil(BLOCK_WIDTH)
}

/// A hash for each block, row after row.
fn hash_blocks(canvas: &Canvas) -> Vec<u64> {
    const EMPTY_HASH: u64 = 0xC2B2_AE3D_27D4_EB4F;
    let across = blocks_across(canvas);
    let down = (canvas.height() as usize).div_ceil(BLOCK_HEIGHT);
    let mut hashes = vec![EMPTY_HASH; across * down];
    for (y, row) in canvas.pixels().chunks(canvas.width() as usize).enumerate() {
        let first_block = y / BLOCK_HEIGHT * across;
        for (pixels, hash) in row.chunks(BLOCK_WIDTH).zip(&mut hashes[first_block..]) {
            *hash = hash_pixels(*hash, pixels);
        }
    }
    hashes
}

fn hash_pixels(mut hash: u64, pixels: &[Color]) -> u64 {
    let (fours, rest) = pixels.as_chunks();
    for &four in fours {
        hash = hash_four(hash, four);
    }
    for &pixel in rest {
        hash = hash_four(hash, [pixel, 0, 0, 0]);
    }
    hash
}

/// Mixes in four pixels with one multiplication: two of them go into each factor.
#[cfg(target_pointer_width = "64")]
#[inline(always)]
fn hash_four(hash: u64, [a, b, c, d]: [Color; 4]) -> u64 {
    let join = |low: Color, high: Color| u64::from(low) | u64::from(high) << 32;
    // No colour has its top byte set, so this factor is never zero, which would erase the hash.
    let factor = join(c, d) ^ 0x9E37_79B9_7F4A_7C15;
    let product = u128::from(hash ^ join(a, b)) * u128::from(factor);
    product as u64 ^ (product >> 64) as u64
}

/// The same for each half of the hash, as a 32-bit processor is slow to multiply to 128 bits.
#[cfg(not(target_pointer_width = "64"))]
#[inline(always)]
fn hash_four(hash: u64, [a, b, c, d]: [Color; 4]) -> u64 {
    let hash_two = |half: u32, a: Color, b: Color| {
        let product = u64::from(half ^ a) * u64::from(b ^ 0x9E37_79B9);
        u64::from(product as u32 ^ (product >> 32) as u32)
    };
    hash_two(hash as u32, a, b) | hash_two((hash >> 32) as u32, c, d) << 32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canvas_for(scaling: Scaling) -> Canvas {
        let (width, height) = scaling.canvas_size();
        Canvas::new(width, height)
    }

    #[test]
    fn sending_only_the_changes_keeps_the_window_true() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut damage = Damage::default();
        for (width, height) in [(1, 1), (70, 9), (961, 725), (962, 726), (1445, 1081)] {
            let scaling = Scaling::new(width, height);
            let mut canvas = canvas_for(scaling);
            let mut window = vec![Color::MAX; (width * height) as usize];
            for _ in 0..6 {
                let (x, y) = (rng.i32(-20..canvas.width()), rng.i32(-20..canvas.height()));
                canvas.disc(Rect::new(x, y, rng.i32(1..300), rng.i32(1..300)), rng.u32(..1 << 24));
                let uncovered = Rect::new(rng.i32(-9..width), rng.i32(-9..height), 50, 50);
                for rect in damage.take_changes(&canvas, scaling).into_iter().chain([uncovered]) {
                    let rect = rect.intersect(scaling.window);
                    scaling.enlarge(
                        &canvas,
                        rect,
                        &mut window[(rect.y * width + rect.x) as usize..],
                        width as usize,
                    );
                }
                for (at, &pixel) in (0..).zip(&window) {
                    let (x, y) = scaling.canvas_point((at % width, at / width));
                    assert_eq!(pixel, canvas.pixels()[(y * canvas.width() + x) as usize]);
                }
                assert_eq!(damage.take_changes(&canvas, scaling), [], "an equal frame is not sent");
            }
        }
    }

    #[test]
    fn a_change_of_any_one_bit_is_found() {
        let scaling = Scaling::new(39, 10);
        let (mut canvas, mut damage) = (canvas_for(scaling), Damage::default());
        damage.take_changes(&canvas, scaling);
        for (at, bit) in (0..390).flat_map(|at| (0..24).map(move |bit| (at, bit))) {
            for color in [1 << bit, 0] {
                canvas.fill(Rect::new(at % 39, at / 39, 1, 1), color);
                let block = Rect::new(at % 39 / 32 * 32, at / 39 / 8 * 8, 32, 8);
                assert_eq!(damage.take_changes(&canvas, scaling), [block]);
            }
        }
    }
}
