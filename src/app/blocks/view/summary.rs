//! Pictures of what a game will be played with: its pieces, its well and its rules.

use super::tiles::Tiles;
use super::well_view::WellView;
use crate::app::blocks::library::content;
use crate::app::names;
use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::{Game, Piece, Setup};
use crate::gfx::{Rect, font};
use crate::join;

const PADDING: i32 = 8;
/// From the top of the box.
const WORDS_TOP: i32 = 6;
const WORDS_HEIGHT: i32 = 4 * font::HEIGHT;
/// Between the words and the pictures, and between the two pictures.
const GAP: i32 = 6;
const PIECES_PADDING: i32 = 2;
const SMALLEST_TILE: i32 = 2;
const LARGEST_TILE: i32 = 15;

/// A box at least 180 by 170 with the rules in words, the well, and the loaded pieces.
pub fn draw(painter: &mut Painter, rect: Rect, state: &AppState, setup: &Setup) {
    let rules = names::rules_in_words(setup.rules.set);
    let goal = names::goal_in_words(setup);
    painter.inset_panel(rect);
    let inner = rect.inset(PADDING);
    let words = Rect::new(inner.x, rect.y + WORDS_TOP, inner.w, WORDS_HEIGHT);
    painter.paragraph(words, &join!("{} {}"; rules, goal), palette::MUTED, Align::Left);

    let top = words.bottom() + GAP;
    let caption_top = inner.bottom() - font::HEIGHT;
    let well = Rect::new(inner.x, top, (inner.w - GAP) / 2, caption_top - top);
    let pieces = Rect::new(well.right() + GAP, top, inner.w - well.w - GAP, well.h);
    draw_start(painter, well, state, setup);
    draw_pieces(painter, pieces.inset(PIECES_PADDING), state, &setup.pieces);

    let below = |picture: Rect| Rect::new(picture.x, caption_top, picture.w, font::HEIGHT);
    let map_title = content::map_title(&state.content.map_name);
    let pieces_title = content::pieces_title(&state.content.pieces_name);
    painter.label(below(well), &map_title, palette::TEXT, Align::Centre);
    painter.label(below(pieces), &pieces_title, palette::TEXT, Align::Centre);
}

/// The well as a game would start.
pub fn draw_start(painter: &mut Painter, rect: Rect, state: &AppState, setup: &Setup) {
    // A fixed seed, or generated garbage would change with every frame.
    let game = Game::new(setup.with_seed(0).into());
    let tile = WellView::largest_tile(&game, rect.w, rect.h).min(LARGEST_TILE);
    let view = WellView::new(&game, rect, tile, state);
    view.draw_stack(painter, &game);
    view.draw_falling(painter, &game, state);
}

/// As many of the pieces as can be made out, in a grid.
pub fn draw_pieces(painter: &mut Painter, rect: Rect, state: &AppState, pieces: &[Piece]) {
    let count = pieces.len() as i32;
    // Each place of the grid holds the largest piece, and one more tile as a gap.
    let tiles_wide = pieces.iter().map(|piece| piece.form(0).width).max().unwrap_or(1) + 1;
    let tiles_high = pieces.iter().map(|piece| piece.form(0).height).max().unwrap_or(1) + 1;
    let all_fit = |&tile: &i32| (rect.w / (tiles_wide * tile)) * (rect.h / (tiles_high * tile)) >= count;
    let tile = (SMALLEST_TILE..=LARGEST_TILE)
        .rev()
        .find(all_fit)
        .unwrap_or(SMALLEST_TILE);

    let place_width = tiles_wide * tile;
    let place_height = tiles_high * tile;
    let most_columns = (rect.w / place_width).max(1);
    let most_rows = (rect.h / place_height).max(1);
    let columns = most_columns.min(count);
    let rows = most_rows.min((count + most_columns - 1) / most_columns);
    let places = columns * rows;
    let grid = rect.centred(columns * place_width, rows * place_height);
    for (index, piece) in (0..places).zip(pieces) {
        let x = grid.x + index % columns * place_width;
        let y = grid.y + index / columns * place_height;
        let place = Rect::new(x, y, place_width, place_height);
        if index + 1 == places && count > places {
            painter.label(place, &"…", palette::MUTED, Align::Centre);
        } else {
            Tiles::new(&state.settings, tile).piece(painter, place, piece, 0, piece.color);
        }
    }
}
