//! The box of buttons over a paused or finished game.

use crate::app::screen::{Context, Handler, Page, Screen};
use crate::app::settings::keys::{Command, SOLO};
use crate::app::settings::settings_screen::{self, SettingsScreen};
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::gfx::Rect;
use crate::input::Input;
use crate::text::Text;
use crate::tr;

/// A finished game ignores keys for this long, as the player may still be pressing them.
pub const SETTLE_TICKS: u32 = 24;
const WIDTH: i32 = 200;
const TITLE: i32 = 38;

#[derive(Clone, Copy)]
pub struct GameMenu {
    pub buttons: i32,
    /// Pixels between the title and the buttons, for the screen to fill.
    pub body: i32,
}

impl GameMenu {
    pub const PAUSE: GameMenu = GameMenu { buttons: 5, body: 0 };

    fn frame(self, ctx: &Context) -> Rect {
        ctx.area()
            .centred(WIDTH, TITLE + self.body + self.buttons * Rows::PITCH + 10)
    }

    /// The places of the buttons.
    pub fn rows(self, ctx: &Context) -> Rows {
        let frame = self.frame(ctx);
        Rows::new(frame.x + 12, frame.y + TITLE + self.body, frame.w - 24)
    }

    /// Draws the box, and gives its body.
    pub fn draw(self, painter: &mut Painter, title: &Text, ctx: &Context) -> Rect {
        let frame = painter.modal(ctx.area(), WIDTH, self.frame(ctx).h);
        painter.big_label(
            Rect { h: TITLE, ..frame }.inset(4),
            title,
            palette::ACCENT,
            Align::Centre,
            2,
        );
        Rect::new(frame.x + 12, frame.y + TITLE, frame.w - 24, self.body)
    }
}

pub fn draw_pause(painter: &mut Painter, ctx: &Context) {
    GameMenu::PAUSE.draw(painter, &tr!("Paused"), ctx);
}

/// The buttons of a pause. Return and End Game keep the game for Continue.
pub fn pause_buttons<S: Screen>(page: &mut Page<S>, ctx: &Context, resume: Handler<S>, give_up: Handler<S>) {
    let mut rows = GameMenu::PAUSE.rows(ctx);
    page.button(rows.next(), super::names::CONTINUE, resume);
    page.button(rows.next(), settings_screen::TITLE, |_, ctx, _| {
        ctx.open(SettingsScreen)
    });
    page.button(rows.next(), super::names::GIVE_UP, give_up);
    page.return_button(rows.next());
    page.end_button(rows.next());
    command_key(page, ctx, Command::Pause, resume);
}

/// Shows the first key of Pause or Hint at the bottom, where it can be clicked.
pub fn command_key<S: Screen>(page: &mut Page<S>, ctx: &Context, command: Command, handler: Handler<S>) {
    if let Some(key) = ctx.settings.keys[SOLO].first_key(command) {
        page.key(key, command.title(), handler);
    }
}

/// Whether the input is any of a command's keys going down.
pub fn is_command(input: &Input, command: Command, ctx: &Context) -> bool {
    matches!(*input, Input::KeyDown(key) if ctx.settings.keys[SOLO].command(key) == Some(command))
}
