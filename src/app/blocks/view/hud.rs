//! What stands beside a well in every kind of game: Hold on the left, Next on the right, and figures under them.

use super::tiles::Tiles;
use super::well_view::{FRAME, WellView};
use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::{layout, palette};
use crate::blocks::Game;
use crate::blocks::well::GARBAGE;
use crate::gfx::{Color, Rect, bold, font, mix};
use crate::text::Text;
use crate::tr;

/// A column has room for a title of five letters.
pub const NARROWEST_SIDE: i32 = 5 * font::WIDTH + 2 * PADDING;
/// Between two boxes, and between the well's frame and a column.
pub const GAP: i32 = 3;
/// The strip above a narrow board, and the least width at which it shows two previews.
pub const STRIP_HEIGHT: i32 = 36;
pub const LEAST_STRIP_WIDTH: i32 = NARROWEST_SIDE + 2 * STRIP_PREVIEW_WIDTH;
const STRIP_PREVIEW_WIDTH: i32 = 23;
const PADDING: i32 = 2;
const TITLE_HEIGHT: i32 = font::HEIGHT + 2;
/// With this much room, figures are written at twice the size.
const ROOMY_SIDE: i32 = 104;
/// The longest of the usual pieces, in tiles.
const PIECE_LENGTH: i32 = 4;

/// A column has room for this many tiles, so that five previews leave some for the figures.
const COLUMN_TILES: i32 = 22;

/// A number with its name.
pub struct Figure {
    pub title: Text,
    pub value: Text,
    pub color: Color,
}

impl Figure {
    pub fn new(title: Text, value: Text) -> Figure {
        Figure {
            title,
            value,
            color: palette::TEXT,
        }
    }

    /// The one that the game is about.
    pub fn main(title: Text, value: Text) -> Figure {
        Figure {
            title,
            value,
            color: palette::ACCENT,
        }
    }
}

/// The two columns. Each box that is drawn is cut from its column, so what is left is free.
pub struct Hud {
    pub left: Rect,
    pub right: Rect,
    tiles: Tiles,
    tint: Color,
}

impl Hud {
    /// Columns of this width beside the well, and beside its meter. They are as tall as the well, or `least_height`.
    pub fn new(well: &WellView, width: i32, meter: i32, least_height: i32, state: &AppState) -> Hud {
        let frame = well.interior().inset(-FRAME);
        let Rect { y, h, .. } = frame.centred(frame.w, frame.h.max(least_height));
        let tile = well
            .tiles
            .size
            .min((width - 4 * PADDING) / PIECE_LENGTH)
            .min(h / COLUMN_TILES);
        Hud {
            left: Rect::new(frame.x - meter - GAP - width, y, width, h),
            right: Rect::new(frame.right() + GAP, y, width, h),
            tiles: Tiles::new(&state.settings, tile),
            tint: well.tint,
        }
    }

    /// The held piece on the left and the coming ones on the right.
    pub fn draw_pieces(&mut self, painter: &mut Painter, game: &Game, is_hidden: bool, state: &AppState) {
        let each = self.tiles.size * 5 / 2;
        if game.rules().hold {
            let frame = cut_box(&mut self.left, each + self.tiles.size / 2);
            self.draw_held(painter, frame, game, is_hidden);
        }
        if state.settings.show_next {
            let count = game.rules().previews as i32;
            // A lone preview may stand upright.
            let frame = cut_box(&mut self.right, each * count.max(2));
            self.draw_next(painter, frame, (1, count), game, is_hidden);
        }
    }

    /// The same side by side in a `strip` above the well, with as many previews as have room.
    pub fn draw_strip(&self, painter: &mut Painter, mut strip: Rect, game: &Game, is_hidden: bool, state: &AppState) {
        strip.cut_bottom(PADDING);
        if game.rules().hold {
            self.draw_held(painter, strip.cut_left(NARROWEST_SIDE), game, is_hidden);
            strip.cut_left(GAP);
        }
        if state.settings.show_next {
            let count = (strip.w / STRIP_PREVIEW_WIDTH).min(game.rules().previews as i32);
            self.draw_next(painter, strip, (count, 1), game, is_hidden);
        }
    }

    /// It is grey while it cannot be swapped.
    fn draw_held(&self, painter: &mut Painter, frame: Rect, game: &Game, is_hidden: bool) {
        let title = tr!("Hold // the box that shows the held piece; five letters at most");
        let inside = titled_box(painter, frame, &title, self.tint);
        if let Some(index) = game.held().filter(|_| !is_hidden) {
            let piece = &game.setup().pieces[index];
            let color = if game.can_hold() { piece.color } else { GARBAGE };
            self.tiles.piece(painter, inside.inset(PADDING), piece, 0, color);
        }
    }

    fn draw_next(&self, painter: &mut Painter, frame: Rect, (columns, rows): (i32, i32), game: &Game, is_hidden: bool) {
        let title = tr!("Next // the box that shows the coming pieces; five letters at most");
        let inside = titled_box(painter, frame, &title, self.tint);
        let shown = if is_hidden { 0 } else { columns * rows };
        for (index, dealt) in game.previews().take(shown as usize).enumerate() {
            let piece = &game.setup().pieces[dealt.piece];
            let place = layout::grid_cell(inside, columns, rows, index, 0).inset(1);
            self.tiles.piece(painter, place, piece, dealt.rotation, piece.color);
        }
    }

    /// A box of figures at the bottom of the left column.
    pub fn draw_left_figures(&mut self, painter: &mut Painter, figures: &[Figure]) {
        let scale = if self.left.w >= ROOMY_SIDE { 2 } else { 1 };
        draw_figures(painter, &mut self.left, figures, scale, self.tint);
    }

    /// At the bottom of the right column, and large if that leaves room for a box above it.
    pub fn draw_main_figure(&mut self, painter: &mut Painter, figure: Figure) {
        let scale = if self.right.h >= ROOMY_SIDE { 2 } else { 1 };
        draw_figures(painter, &mut self.right, &[figure], scale, self.tint);
    }
}

fn draw_figures(painter: &mut Painter, column: &mut Rect, figures: &[Figure], scale: i32, tint: Color) {
    let value_height = scale * bold::HEIGHT;
    let frame = column.cut_bottom(figures.len() as i32 * (TITLE_HEIGHT + value_height) + 2 * PADDING);
    column.cut_bottom(GAP);
    painter.card(frame, tint);
    let mut inside = frame.inset(PADDING);
    for figure in figures {
        painter.label(
            inside.cut_top(TITLE_HEIGHT),
            &figure.title,
            palette::MUTED,
            Align::Centre,
        );
        painter.big_label(
            inside.cut_top(value_height),
            &figure.value,
            figure.color,
            Align::Centre,
            scale,
        );
    }
}

/// Cuts a box with a title and this much inside from the top of a column.
fn cut_box(column: &mut Rect, height: i32) -> Rect {
    let frame = column.cut_top(TITLE_HEIGHT + height + 2 * PADDING);
    column.cut_top(GAP);
    frame
}

/// Draws a box, and gives its inside.
fn titled_box(painter: &mut Painter, frame: Rect, title: &Text, tint: Color) -> Rect {
    painter.card(frame, tint);
    let mut inside = frame.inset(1);
    let title_bar = inside.cut_top(TITLE_HEIGHT);
    painter.fill(title_bar, mix(tint, palette::BACKGROUND, 55));
    painter.label(title_bar, title, palette::TEXT, Align::Centre);
    inside.inset(1)
}
