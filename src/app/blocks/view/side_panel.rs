//! A well with Hold and Next, and a card on their right: the layout of review and of practice.

use super::hud::{self, GAP, Hud};
use super::well_view::{FRAME, WellView};
use crate::app::state::AppState;
use crate::app::ui::layout::{self, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Game;
use crate::gfx::{Rect, bold};
use crate::text::Text;

const NARROWEST_CARD: i32 = 138;
const WIDEST_CARD: i32 = 232;
/// The card needs this much, however low the well is.
const LEAST_HEIGHT: i32 = 276;
const PADDING: i32 = 5;
const TITLE_HEIGHT: i32 = bold::HEIGHT + 4;
/// Hold and Next are this many tiles wide, if there is room.
const SIDE_TILES: i32 = 4;

pub struct SidePanel {
    pub well: WellView,
    /// The card below its title.
    pub body: Rect,
    card: Rect,
    title: Rect,
    side_width: i32,
}

impl SidePanel {
    pub fn new(game: &Game, state: &AppState) -> SidePanel {
        let area = state.area();
        let sides = 1 + i32::from(game.rules().hold);
        let room = area.w - 3 * GAP;
        let widest_well = room - NARROWEST_CARD - sides * (hud::NARROWEST_SIDE + GAP);
        let tile = WellView::largest_tile(game, widest_well, area.h).min(state.largest_tile());
        let well_width = game.grid().width * tile + 2 * FRAME;
        let spare = (widest_well - well_width).max(0);
        // The card gets the larger part of what is spare.
        let side_width = (hud::NARROWEST_SIDE + spare / 5)
            .min(SIDE_TILES * tile)
            .max(hud::NARROWEST_SIDE);
        let board_width = well_width + sides * (side_width + GAP);
        let card_width = (room - board_width).min(WIDEST_CARD);

        let mut all = area.centred(board_width + GAP + card_width, area.h);
        all.cut_left((sides - 1) * (side_width + GAP));
        let well = WellView::new(game, all.cut_left(well_width), tile, state);
        let frame = well.interior().inset(-FRAME);
        let column = all.cut_right(card_width);
        let card = if frame.h >= LEAST_HEIGHT {
            Rect::new(column.x, frame.y, column.w, frame.h)
        } else {
            column.centred(column.w, LEAST_HEIGHT)
        };
        let mut body = card.inset(PADDING);
        SidePanel {
            well,
            card,
            title: body.cut_top(TITLE_HEIGHT),
            body,
            side_width,
        }
    }

    /// Hold, Next, and the card with its title. The well is left to the screen.
    pub fn draw(&self, painter: &mut Painter, game: &Game, title: &Text, state: &AppState) {
        Hud::new(&self.well, self.side_width, 0, self.card.h, state).draw_pieces(painter, game, false, state);
        painter.card(self.card, self.well.tint);
        painter.big_label(self.title.moved(0, -GAP), title, palette::TEXT, Align::Centre, 1);
    }

    /// Cuts the places of `count` buttons from the bottom of the body.
    pub fn cut_buttons(&mut self, count: usize) -> Rect {
        self.body.cut_bottom(count as i32 * Rows::PITCH).moved(0, layout::GAP)
    }
}
