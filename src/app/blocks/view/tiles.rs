//! How a cell and a piece look.

use crate::app::settings::values::Settings;
use crate::app::ui::palette;
use crate::blocks::Piece;
use crate::blocks::well::GARBAGE;
use crate::gfx::{Canvas, Color, Rect, mix};

/// Marks of three by three dots that tell tiles apart without colour. Each octal digit is a row of dots.
const PATTERNS: [u16; 7] = [0o070, 0o757, 0o272, 0o124, 0o421, 0o222, 0o020];

/// Smaller tiles have no lit edge and no pattern.
const SMALLEST_DETAILED_TILE: i32 = 5;

// How much white or black is mixed into a cell's colour for each of its parts, in percent.
const LIT_EDGE: i32 = 42;
const SHADED_EDGE: i32 = 38;
const PATTERN_SHADE: i32 = 60;
const JOINT_SHADE: i32 = 45;
const GROOVE_SHADE: i32 = 22;

#[derive(Clone, Copy)]
pub struct Tiles {
    /// In logical pixels.
    pub size: i32,
    patterns: bool,
}

impl Tiles {
    pub fn new(settings: &Settings, size: i32) -> Tiles {
        Tiles {
            size: size.max(1),
            patterns: settings.patterns,
        }
    }

    /// The colour of a [`Piece::color`] or of [`GARBAGE`].
    pub fn color(self, color: u8) -> Color {
        let known = if self.patterns {
            palette::COLOR_BLIND_PIECES
        } else {
            palette::PIECES
        };
        match known.get(usize::from(color)) {
            Some(&color) => color,
            None if color == GARBAGE => palette::GARBAGE,
            None => generated_color(color),
        }
    }

    /// A square that is lit from the top left.
    pub fn tile(self, canvas: &mut Canvas, x: i32, y: i32, color: u8) {
        let size = self.size;
        let square = Rect::new(x, y, size, size);
        let is_detailed = size >= SMALLEST_DETAILED_TILE;
        // One pixel from a size of 3, two from 15, and so on.
        let edge = (size + 9) / 12;
        let face = self.color(color);
        let shaded = if edge > 0 {
            mix(face, palette::BLACK, SHADED_EDGE)
        } else {
            face
        };
        let lit = if is_detailed {
            mix(face, palette::WHITE, LIT_EDGE)
        } else {
            face
        };
        canvas.fill(square, shaded);
        canvas.fill(Rect::new(x, y, size - edge, size - edge), lit);
        canvas.fill(square.inset(edge), face);
        if self.patterns && color != GARBAGE && is_detailed {
            let pattern = PATTERNS[usize::from(color) % PATTERNS.len()];
            draw_pattern(canvas, square, pattern, mix(face, palette::BLACK, PATTERN_SHADE));
        }
    }

    /// A cell of a built-in map. It is flat, with a groove, so that no colour makes it look like a piece.
    pub fn brick(self, canvas: &mut Canvas, x: i32, y: i32, color: Color) {
        let square = Rect::new(x, y, self.size, self.size);
        let joint = i32::from(self.size > 2);
        let face = Rect::new(x, y, self.size - joint, self.size - joint);
        canvas.fill(square, mix(color, palette::BLACK, JOINT_SHADE));
        canvas.fill(face, color);
        if self.size >= 2 * SMALLEST_DETAILED_TILE {
            canvas.outline(face.inset(self.size / 5), mix(color, palette::BLACK, GROOVE_SHADE));
        }
    }

    /// Draws a piece in the middle of a box, with smaller tiles if it needs them.
    pub fn piece(self, canvas: &mut Canvas, rect: Rect, piece: &Piece, rotation: u8, color: u8) {
        let form = piece.form(rotation);
        let size = self.size.min(rect.w / form.width).min(rect.h / form.height).max(1);
        let place = rect.centred(form.width * size, form.height * size);
        for (x, y) in form.cells() {
            Tiles { size, ..self }.tile(canvas, place.x + x * size, place.bottom() - (y + 1) * size, color);
        }
    }
}

fn draw_pattern(canvas: &mut Canvas, tile: Rect, pattern: u16, color: Color) {
    let dot = tile.w / 5;
    let mark = tile.centred(3 * dot, 3 * dot);
    for bit in 0..9 {
        if pattern >> bit & 1 == 1 {
            canvas.fill(
                Rect::new(mark.x + bit % 3 * dot, mark.y + bit / 3 * dot, dot, dot),
                color,
            );
        }
    }
}

/// A colour for a piece beyond the palette's.
fn generated_color(number: u8) -> Color {
    // Steps of the golden angle, 137.5 degrees, keep any run of pieces far apart in hue.
    const GOLDEN_ANGLE_TENTHS: i32 = 1375;
    const FIRST_HUE: i32 = 80;
    const PERCENTS_OF_WHITE: [i32; 3] = [14, 42, 0];
    let degrees = FIRST_HUE + i32::from(number) * GOLDEN_ANGLE_TENTHS / 10;
    let white = PERCENTS_OF_WHITE[usize::from(number) % PERCENTS_OF_WHITE.len()];
    mix(hue(degrees), palette::WHITE, white)
}

/// A colour of the wheel on which red is at 0 degrees, green at 120 and blue at 240.
fn hue(degrees: i32) -> Color {
    const DIMMEST: i32 = 114;
    const RANGE: i32 = 134;
    // A channel is brightest within 60 degrees of its peak, and fades over the next 60.
    let channel = |peak: i32| {
        let away = ((degrees - peak + 180).rem_euclid(360) - 180).abs();
        (DIMMEST + (120 - away).clamp(0, 60) * RANGE / 60) as Color
    };
    channel(0) << 16 | channel(120) << 8 | channel(240)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::blocks::view::map_picture;
    use crate::blocks::library::MAPS;
    use crate::gfx::contrast;

    #[test]
    fn every_cell_stands_out_from_the_well() {
        let mut colors: Vec<Color> = (0..MAPS.len()).map(map_picture::color).collect();
        for patterns in [false, true] {
            colors.extend((0..=u8::MAX).map(|color| Tiles { size: 9, patterns }.color(color)));
        }
        for color in colors {
            assert!(contrast(color, palette::HOLLOW) >= 4.5, "{color:06X}");
        }
    }
}
