//! How a cell and a piece look.

use crate::app::settings::values::Settings;
use crate::app::ui::palette;
use crate::blocks::Piece;
use crate::blocks::well::GARBAGE;
use crate::gfx::{Canvas, Color, Rect, mix};

/// Three by three marks, a bit for each dot, that tell tiles apart without colour.
const PATTERNS: [u16; 7] = [0o070, 0o757, 0o272, 0o124, 0o421, 0o222, 0o020];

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
            // Steps of the golden angle keep any run of pieces far apart in hue.
            None => mix(
                hue(i32::from(color) * 1375 / 10 + 80),
                palette::WHITE,
                [22, 48, 8][usize::from(color) % 3],
            ),
        }
    }

    pub fn tile(self, canvas: &mut Canvas, x: i32, y: i32, color: u8) {
        let (size, face) = (self.size, self.color(color));
        let edge = (size + 9) / 12;
        canvas.fill(
            Rect::new(x, y, size, size),
            if edge > 0 { mix(face, palette::BLACK, 38) } else { face },
        );
        canvas.fill(
            Rect::new(x, y, size - edge, size - edge),
            if size > 4 { mix(face, palette::WHITE, 42) } else { face },
        );
        canvas.fill(Rect::new(x, y, size, size).inset(edge), face);
        if self.patterns && color != GARBAGE && size >= 5 {
            let dot = size / 5;
            let mark = Rect::new(x, y, size, size).centred(3 * dot, 3 * dot);
            for bit in (0..9).filter(|bit| PATTERNS[usize::from(color) % PATTERNS.len()] >> bit & 1 == 1) {
                canvas.fill(
                    Rect::new(mark.x + bit % 3 * dot, mark.y + bit / 3 * dot, dot, dot),
                    mix(face, palette::BLACK, 60),
                );
            }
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

fn hue(degrees: i32) -> Color {
    let channel = |peak: i32| {
        let away = ((degrees - peak + 180).rem_euclid(360) - 180).abs();
        (40 + (120 - away).clamp(0, 60) * 200 / 60) as Color
    };
    channel(0) << 16 | channel(120) << 8 | channel(240)
}
