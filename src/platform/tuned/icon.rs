//! The window's icon: a letter K built from tiles.

use crate::gfx::{Canvas, Color, Rect, mix};

pub const SIDE: i32 = 48;

/// Rows of `0xAARRGGBB`.
pub fn pixels() -> Vec<u32> {
    const TILE: i32 = 8;
    const COLORS: [Color; 3] = [0x4FD6E8, 0xF7D84A, 0xF0566A];
    const LETTER: [&[u8; 4]; 5] = [b"0..1", b"0.1.", b"01..", b"0.2.", b"0..2"];
    let mut canvas = Canvas::new(SIDE, SIDE);
    canvas.fill(canvas.bounds(), 0x0C0E1A);
    let first = Rect {
        w: TILE,
        h: TILE,
        ..canvas.bounds().centred(4 * TILE, 5 * TILE)
    };
    for (y, row) in (0..).zip(LETTER) {
        for (x, cell) in (0..).zip(row) {
            if let Some(&color) = COLORS.get(usize::from(cell.wrapping_sub(b'0'))) {
                let tile = first.moved(x * TILE, y * TILE);
                canvas.fill(tile, mix(color, 0, 35));
                canvas.fill(
                    Rect {
                        w: TILE - 1,
                        h: TILE - 1,
                        ..tile
                    },
                    mix(color, 0xFFFFFF, 45),
                );
                canvas.fill(tile.inset(1), color);
            }
        }
    }
    canvas.pixels().iter().map(|color| 0xFF00_0000 | color).collect()
}
