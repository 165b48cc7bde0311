//! The blitter. Every shape comes down to rectangles, and a rectangle is
//! clipped once, in [`Canvas::draw_rows`]; after that, drawing is writing to slices.

use super::{Color, Rect, font, mix};

/// A picture in memory, row after row from the top.
pub struct Canvas {
    pixels: Vec<Color>,
    bounds: Rect,
    /// Always inside `bounds`.
    clip: Rect,
}

impl Canvas {
    const LONGEST_SIDE: i32 = 1 << 14;

    pub fn new(width: i32, height: i32) -> Canvas {
        let mut canvas = Canvas {
            pixels: Vec::new(),
            bounds: Rect::default(),
            clip: Rect::default(),
        };
        canvas.resize(width, height);
        canvas
    }

    /// Leaves the canvas black and unclipped.
    pub fn resize(&mut self, width: i32, height: i32) {
        self.bounds = Rect::new(
            0,
            0,
            width.clamp(0, Self::LONGEST_SIDE),
            height.clamp(0, Self::LONGEST_SIDE),
        );
        self.clip = self.bounds;
        self.pixels = vec![0; (self.bounds.w * self.bounds.h) as usize];
    }

    pub fn width(&self) -> i32 {
        self.bounds.w
    }

    pub fn height(&self) -> i32 {
        self.bounds.h
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    pub fn pixels_mut(&mut self) -> &mut [Color] {
        &mut self.pixels
    }

    /// Keeps all later drawing inside `rect`. `set_clip(bounds())` lifts the limit.
    pub fn set_clip(&mut self, rect: Rect) {
        self.clip = rect.intersect(self.bounds);
    }

    /// Hands the visible part of `rect` to `draw`, a row at a time.
    #[inline(always)]
    fn draw_rows(&mut self, rect: Rect, mut draw: impl FnMut(&mut [Color])) {
        let Rect { x, y, w, h } = rect.intersect(self.clip);
        let (pixels, stride) = (self.pixels.as_mut_slice(), self.bounds.w as usize);
        let mut start = y as usize * stride + x as usize;
        for _ in 0..h {
            if let Some(row) = pixels.get_mut(start..start + w as usize) {
                draw(row);
            }
            start += stride;
        }
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        // Eight at a time become vector stores even in a build optimised for size.
        let eight = [color; 8];
        self.draw_rows(rect, |row| match row.last_chunk_mut() {
            Some(last) => {
                *last = eight;
                for pixels in row.as_chunks_mut().0 {
                    *pixels = eight;
                }
            }
            None => {
                for pixel in row {
                    *pixel = color;
                }
            }
        });
    }

    /// Tints what is there: 0 percent changes nothing, 100 covers it.
    pub fn blend(&mut self, rect: Rect, color: Color, percent: i32) {
        // Neighbours are mostly alike, so the last answer is kept.
        let (mut plain, mut tinted) = (color, color);
        self.draw_rows(rect, |row| {
            for pixel in row {
                if *pixel != plain {
                    (plain, tinted) = (*pixel, mix(*pixel, color, percent));
                }
                *pixel = tinted;
            }
        });
    }

    /// The outermost pixels of `rect`.
    pub fn outline(&mut self, rect: Rect, color: Color) {
        if rect.w > 0 && rect.h > 0 {
            self.fill(Rect { h: 1, ..rect }, color);
            self.fill(Rect { w: 1, ..rect }, color);
            self.fill(
                Rect {
                    y: rect.bottom() - 1,
                    h: 1,
                    ..rect
                },
                color,
            );
            self.fill(
                Rect {
                    x: rect.right() - 1,
                    w: 1,
                    ..rect
                },
                color,
            );
        }
    }

    /// A line one pixel thick, both ends included.
    pub fn line(&mut self, from: (i32, i32), to: (i32, i32), color: Color) {
        // Walk along the longer axis, and only over its visible stretch.
        let steep = from.1.abs_diff(to.1) > from.0.abs_diff(to.0);
        let turned = |(x, y): (i32, i32)| if steep { (y, x) } else { (x, y) };
        let (start, end) = (turned(from).min(turned(to)), turned(from).max(turned(to)));
        let (run, rise) = (u64::from(end.0.abs_diff(start.0)), u64::from(end.1.abs_diff(start.1)));
        for along in start.0.max(0)..=end.0.min(turned((self.width(), self.height())).0) {
            let risen = ((u64::from(along.abs_diff(start.0)) * rise + run / 2) / run.max(1)) as i64;
            let across = i64::from(start.1) + if end.1 < start.1 { -risen } else { risen };
            let (x, y) = turned((along, across as i32));
            self.fill(Rect::new(x, y, 1, 1), color);
        }
    }

    /// The ellipse that touches the sides of `rect`.
    pub fn disc(&mut self, rect: Rect, color: Color) {
        self.ring(rect, i32::MAX, color);
    }

    /// The rim of [`Canvas::disc`].
    pub fn ring(&mut self, rect: Rect, thickness: i32, color: Color) {
        let visible = rect.intersect(self.clip);
        for y in visible.y..visible.bottom() {
            let (outer, hole) = (chord(rect, y), chord(rect.inset(thickness.max(0)), y));
            if hole.w > 0 {
                self.fill(
                    Rect {
                        w: hole.x.saturating_sub(outer.x),
                        ..outer
                    },
                    color,
                );
                self.fill(
                    Rect {
                        x: hole.right(),
                        w: outer.right().saturating_sub(hole.right()),
                        ..outer
                    },
                    color,
                );
            } else {
                self.fill(outer, color);
            }
        }
    }

    /// One line of text; `x` and `y` are the top left of its first cell.
    pub fn text(&mut self, x: i32, y: i32, text: &str, color: Color) {
        self.text_scaled(x, y, text, color, 1);
    }

    /// Text whose every dot is a square of `scale` pixels a side.
    pub fn text_scaled(&mut self, x: i32, y: i32, text: &str, color: Color, scale: i32) {
        let scale = scale.clamp(0, Self::LONGEST_SIDE);
        let mut dot = Rect::new(x, y, scale, scale);
        for letter in text.chars() {
            if dot.x >= self.clip.right() {
                break;
            }
            self.glyph(dot, &font::glyph(letter), 0, color);
            dot = dot.moved(font::WIDTH * scale, 0);
        }
    }

    /// A picture with a byte for each row. `first_dot` is its top left dot; each dot is drawn `spread` pixels larger.
    pub fn glyph(&mut self, first_dot: Rect, rows: &[u8], spread: i32, color: Color) {
        // Nearly all text is unscaled and clear of the edges, and then each dot is one pixel that needs no clipping.
        let cell = Rect::new(first_dot.x, first_dot.y, u8::BITS as i32, rows.len() as i32);
        if first_dot.w == 1 && first_dot.h == 1 && spread == 0 && cell.intersect(self.clip) == cell {
            let mut rows = rows.iter();
            return self.draw_rows(cell, |pixels| {
                let Some(&(mut dots)) = rows.next() else { return };
                while dots != 0 {
                    pixels[dots.trailing_zeros() as usize] = color;
                    dots &= dots - 1; // Clears the lowest bit.
                }
            });
        }
        for (row, &dots) in (0..).zip(rows) {
            // Dots that stand side by side are filled as one.
            let mut dots = u32::from(dots);
            while dots != 0 {
                let column = dots.trailing_zeros();
                let length = (dots >> column).trailing_ones();
                let mut run = first_dot.moved(column as i32 * first_dot.w, row * first_dot.h);
                run.w *= length as i32;
                self.fill(run.inset(-spread), color);
                dots &= u32::MAX << (column + length);
            }
        }
    }
}

/// Row `y` of the ellipse inside `rect`: the pixels whose centres it covers.
fn chord(rect: Rect, y: i32) -> Rect {
    if !rect.contains((rect.x, y)) {
        return Rect::default();
    }
    let from_middle = (2.0 * f64::from(y - rect.y) + 1.0) / f64::from(rect.h) - 1.0;
    let gap = (f64::from(rect.w) / 2.0 * (1.0 - (1.0 - from_middle * from_middle).sqrt()) + 0.5) as i32;
    Rect::new(rect.x.saturating_add(gap), y, rect.w - gap - gap, 1)
}
