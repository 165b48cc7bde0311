//! The first screen's logo, and its picture of each game.

use crate::app::blocks::library::content;
use crate::app::blocks::view::summary;
use crate::app::blocks::view::tiles::Tiles;
use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::bitmap::set_bits;
use crate::gfx::{Rect, font, mix};

const LOGO: &str = "KOSTKY";
/// The piece colour of each letter.
const LOGO_COLORS: [u8; LOGO.len()] = [4, 6, 1, 3, 0, 2];

/// A digit is a piece's colour, and `g` is the ghost of the falling piece.
const WELL: [&[u8; 7]; 10] = [
    b".......", b"...2...", b"..222..", b".......", b".......", b"0......", b"0..g...", b"05ggg11", b"0555411",
    b"663344.",
];

/// The name, with a tile for each pixel of the font's letters.
pub fn logo(painter: &mut Painter, rect: Rect, state: &AppState) {
    let size = rect.h / (font::CAPITAL_ROWS.len() as i32 + 1);
    let tiles = Tiles::new(&state.settings, size);
    // The last letter's blank column is not counted.
    let place = rect.centred((font::width(LOGO) - 1) * size, font::CAPITAL_ROWS.len() as i32 * size);
    for (index, (letter, color)) in (0..).zip(LOGO.chars().zip(LOGO_COLORS)) {
        let rows = &font::glyph(letter)[font::CAPITAL_ROWS];
        let first = Rect::new(place.x + index * font::WIDTH * size, place.y, size, size);
        painter.glyph(first.moved(1, 2), rows, 1, palette::BACKGROUND);
        for (y, &row) in (0..).zip(rows) {
            for x in set_bits(row.into()) {
                tiles.tile(painter, first.x + x * size, first.y + y * size, color);
            }
        }
    }
}

/// A game in progress; or what the player has loaded, if anything.
pub fn falling_blocks(painter: &mut Painter, rect: Rect, state: &AppState) {
    if state.content.map.is_some() || !state.content.pieces_name.is_empty() {
        return loaded_content(painter, rect, state);
    }
    let (columns, rows) = (WELL[0].len() as i32, WELL.len() as i32);
    let tiles = Tiles::new(&state.settings, (rect.w / columns).min(rect.h / rows));
    let size = tiles.size;
    let well = rect.centred(columns * size, rect.h);
    painter.fill(well, palette::GRID);
    for (y, row) in (0..).zip(WELL) {
        for (x, &cell) in (0..).zip(row) {
            let place = Rect::new(well.x + x * size, well.bottom() - (rows - y) * size, size, size);
            match cell {
                b'.' => {}
                b'g' => painter.fill(place.inset(1), mix(palette::GRID, tiles.color(2), 30)),
                digit => tiles.tile(painter, place.x, place.y, digit - b'0'),
            }
        }
    }
}

fn loaded_content(painter: &mut Painter, mut rect: Rect, state: &AppState) {
    let setup = state.chosen_setup();
    let mut pieces = rect.cut_top(rect.h * 2 / 5);
    let pieces_title = content::pieces_title(&state.content.pieces_name);
    painter.label(
        pieces.cut_bottom(font::HEIGHT),
        &pieces_title,
        palette::TEXT,
        Align::Centre,
    );
    summary::draw_pieces(painter, pieces, state, &setup.pieces);
    let map_title = content::map_title(&state.content.map_name);
    painter.label(rect.cut_bottom(font::HEIGHT), &map_title, palette::TEXT, Align::Centre);
    summary::draw_start(painter, rect, state, &setup);
}
