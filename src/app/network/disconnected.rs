//! Says why a connection ended, and stays until it is read.

use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::layout::{self, Rows};
use crate::app::ui::painter::Painter;
use crate::app::ui::palette;
use crate::gfx::Rect;
use crate::text::Text;

const PANEL_WIDTH: i32 = 380;
const PANEL_HEIGHT: i32 = 88;
const PANEL_PADDING: i32 = 8;

pub struct Disconnected {
    title: Text,
    cause: Text,
}

impl Disconnected {
    pub fn new(title: Text, cause: Text) -> Disconnected {
        Disconnected { title, cause }
    }
}

fn panel(ctx: &Context) -> Rect {
    ctx.stage().centred(PANEL_WIDTH, PANEL_HEIGHT)
}

impl Screen for Disconnected {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let mut below = panel(ctx).moved(0, Rows::PITCH + PANEL_PADDING);
        page.return_button(layout::bottom_button(&mut below));
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        painter.heading(stage, &self.title);
        let panel = panel(ctx);
        painter.inset_panel(panel);
        painter.centred_paragraph(panel.inset(PANEL_PADDING), &self.cause, palette::TEXT);
    }
}
