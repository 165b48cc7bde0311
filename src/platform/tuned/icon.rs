//! The window's icon: the first letter of its title, built from tiles.

use crate::gfx::{Canvas, Color, Rect, font, mix};

pub const SIDE: i32 = 48;
const TILE: i32 = 6;
const BACKGROUND: Color = 0x0C0E1A;
/// From the left of the letter to its right.
const COLUMN_COLORS: [Color; 5] = [0x4FD6E8, 0x62CF6B, 0xF7D84A, 0xF59A3C, 0xF0566A];

/// Rows of `0xAARRGGBB`.
pub fn pixels(title: &str) -> Vec<u32> {
    let glyph = font::glyph(title.chars().next().unwrap_or(' ').to_ascii_uppercase());
    let mut canvas = Canvas::new(SIDE, SIDE);
    canvas.fill(canvas.bounds(), BACKGROUND);
    let letter = canvas.bounds().centred(
        COLUMN_COLORS.len() as i32 * TILE,
        font::CAPITAL_ROWS.len() as i32 * TILE,
    );
    for (y, row) in (0..).zip(&glyph[font::CAPITAL_ROWS]) {
        for (x, color) in (0..).zip(COLUMN_COLORS).filter(|(x, _)| row >> x & 1 == 1) {
            let tile = Rect::new(letter.x + x * TILE, letter.y + y * TILE, TILE, TILE);
            canvas.fill(tile, mix(color, 0, 35));
            canvas.fill(Rect::new(tile.x, tile.y, TILE - 1, TILE - 1), color);
        }
    }
    canvas.pixels().iter().map(|color| 0xFF00_0000 | color).collect()
}
