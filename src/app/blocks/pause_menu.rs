//! The box of buttons over a paused or finished game.

use crate::app::archive;
use crate::app::names;
use crate::app::screen::{Context, Handler, Page, Screen};
use crate::app::settings::keys::{Command, SOLO};
use crate::app::settings::settings_screen::{self, SettingsScreen};
use crate::app::state::AppState;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::gfx::Rect;
use crate::input::{Input, Key};
use crate::text::Text;
use crate::tr;

const WIDTH: i32 = 168;
const TITLE_HEIGHT: i32 = 38;
const TITLE_PADDING: i32 = 4;
const TITLE_SCALE: i32 = 2;
const SIDE_MARGIN: i32 = 12;
const BOTTOM_MARGIN: i32 = 10;

#[derive(Clone, Copy)]
pub struct GameMenu {
    pub buttons: i32,
    /// Pixels between the title and the buttons, for the screen to fill.
    pub body: i32,
}

impl GameMenu {
    pub const PAUSE: GameMenu = GameMenu { buttons: 5, body: 0 };

    fn frame(self, state: &AppState) -> Rect {
        let height = TITLE_HEIGHT + self.body + self.buttons * Rows::PITCH + BOTTOM_MARGIN;
        state.area().centred(WIDTH, height)
    }

    /// The places of the buttons.
    pub fn rows(self, state: &AppState) -> Rows {
        let body = self.body_rect(self.frame(state));
        Rows::new(body.x, body.bottom(), body.w)
    }

    /// Draws the box, and gives its body.
    pub fn draw(self, painter: &mut Painter, title: &Text, state: &AppState) -> Rect {
        let frame = painter.modal(state.area(), WIDTH, self.frame(state).h);
        let title_rect = Rect {
            h: TITLE_HEIGHT,
            ..frame
        }
        .inset(TITLE_PADDING);
        painter.big_label(title_rect, title, palette::ACCENT, Align::Centre, TITLE_SCALE);
        self.body_rect(frame)
    }

    fn body_rect(self, frame: Rect) -> Rect {
        Rect::new(
            frame.x + SIDE_MARGIN,
            frame.y + TITLE_HEIGHT,
            frame.w - 2 * SIDE_MARGIN,
            self.body,
        )
    }
}

pub fn draw_pause(painter: &mut Painter, state: &AppState) {
    GameMenu::PAUSE.draw(painter, &tr!("Paused"), state);
}

/// The buttons of a pause. Main Menu keeps the game for Continue.
pub fn pause_buttons<S: Screen>(
    page: &mut Page<S>,
    state: &AppState,
    resume: Handler<S>,
    restart: Handler<S>,
    give_up: Handler<S>,
) {
    let mut rows = GameMenu::PAUSE.rows(state);
    page.button(rows.next(), tr!("Resume"), resume);
    page.button(rows.next(), names::RESTART, restart);
    page.button(rows.next(), settings_screen::TITLE, |_, ctx, _| {
        ctx.open(SettingsScreen::default())
    });
    page.button(rows.next(), names::MAIN_MENU, |_, ctx, _| ctx.main_menu());
    page.button(rows.next(), names::GIVE_UP, give_up).warning(true);
    command_key(page, state, Command::Pause, resume);
}

/// What the pause's Give Up does: it asks first.
pub fn ask_to_give_up<S: Screen>(ctx: &mut Context, give_up: fn(&mut S, &mut Context)) {
    ctx.confirm(archive::GIVE_UP_QUESTION, names::GIVE_UP, give_up);
}

/// Shows the first key of a command at the bottom, where it can be clicked. Esc comes first, since it no longer quits.
pub fn command_key<S: Screen>(page: &mut Page<S>, state: &AppState, command: Command, handler: Handler<S>) {
    let keys = &state.settings.keys[SOLO];
    let esc = Some(Key::Esc).filter(|&esc| keys.command(esc) == Some(command));
    if let Some(key) = esc.or(keys.first_key(command)) {
        page.key(key, command.title(), handler);
    }
}

/// Whether the input is any of a command's keys going down.
pub fn is_command(input: &Input, command: Command, state: &AppState) -> bool {
    matches!(*input, Input::KeyDown(key) if state.settings.keys[SOLO].command(key) == Some(command))
}
