//! How the built-in maps look: their colours, scenes, small pictures and stars.

use super::tiles::Tiles;
use crate::app::scenery::Scene;
use crate::app::state::AppState;
use crate::app::ui::painter::Painter;
use crate::app::ui::palette;
use crate::blocks::Game;
use crate::blocks::bitmap::set_bits;
use crate::blocks::library::campaign::MOST_STARS;
use crate::blocks::library::{self, MAPS};
use crate::gfx::{Color, Rect};

/// For each of [`MAPS`]: the colour of its bricks, and where it stands.
const LOOKS: [(Color, Scene); MAPS.len()] = [
    (0xD9B38C, Scene::Town),
    (0x7CC47A, Scene::Mountains),
    (0xB8B2D8, Scene::Castle),
    (0xE8B85C, Scene::Sea),
    (0xF5E06A, Scene::Mountains),
    (0xF07868, Scene::Forest),
    (0xE8E4D8, Scene::Sea),
    (0x4CB878, Scene::Forest),
    (0xF56A8C, Scene::Town),
    (0x5CC8E8, Scene::Sea),
    (0xD8E4F8, Scene::Castle),
    (0xE89868, Scene::Mountains),
    (0xF0A850, Scene::Town),
    (0xC08C60, Scene::Mine),
    (0xE8D8B8, Scene::Mine),
];
/// Under rules with no levels, the scene changes after this many rows.
const ROWS_PER_SCENE: u32 = 10;
const STAR_PITCH: i32 = 10;

pub fn color(map: usize) -> Color {
    LOOKS[map].0
}

/// A built-in map has its own scene. In any other game they change with the level.
pub fn scene(game: &Game) -> Scene {
    if let Some(map) = library::map_index(game.setup()) {
        return LOOKS[map].1;
    }
    let stage = if game.rules().set.has_levels() {
        game.level() - 1
    } else {
        game.lines() / ROWS_PER_SCENE
    };
    Scene::ALL[stage as usize % Scene::ALL.len()]
}

/// The filled part of a built-in map, standing on the box's floor.
pub fn draw(painter: &mut Painter, rect: Rect, map: usize, color: Color, state: &AppState) {
    let Some(mut map) = MAPS[map].map() else { return };
    map.rows.retain(|&row| row != 0);
    let (width, height) = (map.width as i32, map.height() as i32);
    let tiles = Tiles::new(&state.settings, (rect.w / width).min(rect.h / height.max(1)));
    let left = rect.centred(width * tiles.size, 0).x;
    let top = rect.bottom() - height * tiles.size;
    for (y, &row) in (0..).zip(&map.rows) {
        for x in set_bits(row.into()) {
            tiles.brick(painter, left + x * tiles.size, top + y * tiles.size, color);
        }
    }
}

/// Three stars in the middle of a box, of which `earned` shine.
pub fn draw_stars(painter: &mut Painter, rect: Rect, earned: u32, scale: i32) {
    let mut row = rect.centred(MOST_STARS as i32 * STAR_PITCH * scale, rect.h);
    for star in 0..MOST_STARS {
        let color = if star < earned { palette::ACCENT } else { palette::PANEL };
        painter.icon(row.cut_left(STAR_PITCH * scale), '★', color, scale);
    }
}
