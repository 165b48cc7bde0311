//! The small picture of a built-in map.

use crate::app::blocks::view::tiles::Tiles;
use crate::app::state::AppState;
use crate::app::ui::painter::Painter;
use crate::blocks::bitmap::set_bits;
use crate::blocks::library::{BuiltIn, MAPS};
use crate::gfx::Rect;

/// The piece colour that suits each of [`MAPS`].
pub fn color(index: usize) -> u8 {
    const COLORS: [u8; MAPS.len()] = [0, 3, 2, 6, 1, 4, 5, 3, 4, 0, 2, 1, 6, 5, 3];
    COLORS[index]
}

/// The filled part of a built-in map, standing on the box's floor.
pub fn draw(painter: &mut Painter, rect: Rect, map: &BuiltIn, color: u8, state: &AppState) {
    let Some(mut map) = map.map() else { return };
    map.rows.retain(|&row| row != 0);
    let width = map.width as i32;
    let height = map.height() as i32;
    let tiles = Tiles::new(&state.settings, (rect.w / width).min(rect.h / height.max(1)));
    let picture = Rect {
        y: rect.bottom() - height * tiles.size,
        ..rect.centred(width * tiles.size, 0)
    };
    for (y, &row) in (0..).zip(&map.rows) {
        for x in set_bits(row.into()) {
            tiles.tile(painter, picture.x + x * tiles.size, picture.y + y * tiles.size, color);
        }
    }
}
