//! Says why a connection ended, and stays until it is read.

use crate::app::blocks::game_menu::SETTLE_TICKS;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::game_loop::Pace;
use crate::gfx::Rect;
use crate::input::Input;
use crate::text::Text;

/// Longer than after a match that ends by itself, as this comes without warning.
const INTERRUPTED_SETTLE_TICKS: u32 = 3 * SETTLE_TICKS;

// Places are from the top left of the stage.
const PANEL: Rect = Rect::new(40, 96, 400, 88);
const PANEL_PADDING: i32 = 8;
const BUTTONS_LEFT: i32 = 160;
const BUTTONS_TOP: i32 = 200;
const BUTTONS_WIDTH: i32 = 160;

pub struct Disconnected {
    title: Text,
    cause: Text,
    /// The ticks for which keys are ignored: it may have cut into a match.
    settling: u32,
}

impl Disconnected {
    pub fn new(title: Text, cause: Text, was_playing: bool) -> Disconnected {
        Disconnected {
            title,
            cause,
            settling: if was_playing { INTERRUPTED_SETTLE_TICKS } else { 0 },
        }
    }
}

impl Screen for Disconnected {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let mut rows = Rows::new(ctx.stage().x + BUTTONS_LEFT, ctx.stage().y + BUTTONS_TOP, BUTTONS_WIDTH);
        page.return_button(rows.next());
        page.end_button(rows.next());
    }

    fn handle(&mut self, input: &Input, _: &mut Context) -> bool {
        self.settling > 0 && matches!(input, Input::KeyDown(_) | Input::KeyRepeat(_))
    }

    fn tick(&mut self, _: &mut Context) {
        self.settling = self.settling.saturating_sub(1);
    }

    fn pace(&self) -> Pace {
        if self.settling > 0 { Pace::Normal } else { Pace::Resting }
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
