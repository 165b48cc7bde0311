//! What stands beside a well in every kind of game: Hold on the left, Next on the right, and figures under them.

use super::tiles::Tiles;
use super::well_view::{FRAME, WellView};
use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Game;
use crate::blocks::well::GARBAGE;
use crate::gfx::{Color, Rect, bold, font, mix};
use crate::text::Text;
use crate::tr;

/// A column has room for a title of five letters.
pub const NARROWEST_SIDE: i32 = 5 * font::WIDTH + 2 * PADDING;
/// Between two boxes, and between the well's frame and a column.
pub const GAP: i32 = 3;
const PADDING: i32 = 2;
const TITLE_HEIGHT: i32 = font::HEIGHT + 2;
/// With this much room, figures are written at twice the size.
const ROOMY_SIDE: i32 = 104;
/// The longest of the usual pieces, in tiles.
const PIECE_LENGTH: i32 = 4;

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
        let tile = well.tiles.size.min((width - 4 * PADDING) / PIECE_LENGTH).min(h / 22);
        Hud {
            left: Rect::new(frame.x - meter - GAP - width, y, width, h),
            right: Rect::new(frame.right() + GAP, y, width, h),
            tiles: Tiles::new(&state.settings, tile),
            tint: well.tint,
        }
    }

    /// The held piece, which is grey while it cannot be swapped, and the coming ones.
    pub fn draw_pieces(&mut self, painter: &mut Painter, game: &Game, is_hidden: bool, state: &AppState) {
        let pieces = &game.setup().pieces;
        let each = self.tiles.size * 5 / 2;
        if game.rules().hold {
            let title = tr!("Hold // the box that shows the held piece; five letters at most");
            let inside = titled_box(painter, &mut self.left, &title, each + self.tiles.size / 2, self.tint);
            if let Some(piece) = game.held().filter(|_| !is_hidden).map(|index| &pieces[index]) {
                let color = if game.can_hold() { piece.color } else { GARBAGE };
                self.tiles.piece(painter, inside.inset(PADDING), piece, 0, color);
            }
        }
        if state.settings.show_next {
            let count = game.rules().previews as i32;
            // A lone preview may stand upright.
            let each = if count == 1 { 2 * each } else { each };
            let title = tr!("Next // the box that shows the coming pieces; five letters at most");
            let mut inside = titled_box(painter, &mut self.right, &title, each * count, self.tint);
            for dealt in game.previews().filter(|_| !is_hidden) {
                let piece = &pieces[dealt.piece];
                self.tiles.piece(
                    painter,
                    inside.cut_top(each).inset(1),
                    piece,
                    dealt.rotation,
                    piece.color,
                );
            }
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

/// Cuts a box from the top of a column, draws it, and gives its inside.
fn titled_box(painter: &mut Painter, column: &mut Rect, title: &Text, height: i32, tint: Color) -> Rect {
    let frame = column.cut_top(TITLE_HEIGHT + height + 2 * PADDING);
    column.cut_top(GAP);
    painter.card(frame, tint);
    let mut inside = frame.inset(1);
    let title_bar = inside.cut_top(TITLE_HEIGHT);
    painter.fill(title_bar, mix(tint, palette::BACKGROUND, 55));
    painter.label(title_bar, title, palette::TEXT, Align::Centre);
    inside.inset(1)
}
