//! A page with the statistics of one board of a replay.

use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::layout::{self, MARGIN};
use crate::app::ui::painter::Painter;
use crate::app::ui::table;
use crate::gfx::Rect;
use crate::text::Text;
use crate::tr;

pub const TITLE: Text = tr!("Statistics");
const WIDTH: i32 = 280;

pub struct StatisticsScreen {
    pub rows: Vec<table::Row>,
}

/// The table's card, and the button under it.
fn places(ctx: &Context) -> (Rect, Rect) {
    let mut body = layout::body(ctx.stage());
    let button = layout::bottom_button(&mut body);
    (body.centred(WIDTH, body.h), button)
}

impl Screen for StatisticsScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        page.return_button(places(ctx).1);
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let (card, _) = places(ctx);
        painter.heading(ctx.stage(), &TITLE);
        painter.inset_panel(card);
        table::draw(painter, card.inset(MARGIN), &self.rows);
    }
}
