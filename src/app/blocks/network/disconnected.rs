//! Says why a connection ended, and stays until it is read.

use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::gfx::Rect;
use crate::text::Text;

// Places are from the top left of the stage.
const PANEL: Rect = Rect::new(40, 96, 400, 88);
const PANEL_PADDING: i32 = 8;
const BUTTONS_LEFT: i32 = 160;
const BUTTONS_TOP: i32 = 200;
const BUTTONS_WIDTH: i32 = 160;

pub struct Disconnected {
    title: Text,
    cause: Text,
}

impl Disconnected {
    pub fn new(title: Text, cause: Text) -> Disconnected {
        Disconnected { title, cause }
    }
}

impl Screen for Disconnected {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let mut rows = Rows::new(ctx.stage().x + BUTTONS_LEFT, ctx.stage().y + BUTTONS_TOP, BUTTONS_WIDTH);
        page.return_button(rows.next());
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        painter.heading(stage, &self.title);
        let panel = PANEL.moved(stage.x, stage.y);
        painter.inset_panel(panel);
        let width = panel.w - 2 * PANEL_PADDING;
        let height = painter.paragraph_height(width, &self.cause).min(panel.h);
        painter.paragraph(panel.centred(width, height), &self.cause, palette::TEXT, Align::Centre);
    }
}
