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
            settling: if was_playing { 3 * SETTLE_TICKS } else { 0 },
        }
    }
}

impl Screen for Disconnected {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let mut rows = Rows::new(ctx.stage().x + 160, ctx.stage().y + 200, 160);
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
        let panel = Rect::new(stage.x + 40, stage.y + 96, 400, 88);
        painter.inset_panel(panel);
        let height = painter.paragraph_height(panel.w - 16, &self.cause).min(panel.h);
        painter.paragraph(
            panel.centred(panel.w - 16, height),
            &self.cause,
            palette::TEXT,
            Align::Centre,
        );
    }
}
