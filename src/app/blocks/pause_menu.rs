//! The box of buttons over a paused game.

use super::play_keys;
use crate::app::archive;
use crate::app::names;
use crate::app::screen::{Context, Handler, Page, Screen};
use crate::app::settings::settings_screen::{self, SettingsScreen};
use crate::app::state::AppState;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::tr;

const WIDTH: i32 = 168;
const HEIGHT: i32 = TITLE_HEIGHT + BUTTONS * Rows::PITCH + BOTTOM_MARGIN;
const BUTTONS: i32 = 5;
const TITLE_HEIGHT: i32 = 38;
const TITLE_PADDING: i32 = 4;
const TITLE_SCALE: i32 = 2;
const SIDE_MARGIN: i32 = 12;
const BOTTOM_MARGIN: i32 = 10;

pub fn draw(painter: &mut Painter, state: &AppState) {
    let title = painter
        .modal(state.area(), WIDTH, HEIGHT)
        .cut_top(TITLE_HEIGHT)
        .inset(TITLE_PADDING);
    painter.big_label(title, &tr!("Paused"), palette::ACCENT, Align::Centre, TITLE_SCALE);
}

/// Main Menu keeps the game for Continue.
pub fn add_buttons<S: Screen>(
    page: &mut Page<S>,
    state: &AppState,
    resume: Handler<S>,
    restart: Handler<S>,
    give_up: Handler<S>,
) {
    let mut column = state.area().centred(WIDTH - 2 * SIDE_MARGIN, HEIGHT);
    column.cut_top(TITLE_HEIGHT);
    let mut rows = Rows::inside(column);
    page.button(rows.next(), tr!("Resume"), resume);
    page.button(rows.next(), names::RESTART, restart);
    page.button(rows.next(), settings_screen::TITLE, |_, ctx, _| {
        ctx.open(SettingsScreen::default())
    });
    page.button(rows.next(), names::MAIN_MENU, |_, ctx, _| ctx.main_menu());
    page.button(rows.next(), names::GIVE_UP, give_up).warning(true);
    play_keys::add_resume(page, state, resume);
}

/// What the pause's Give Up does: it asks first.
pub fn ask_to_give_up<S: Screen>(ctx: &mut Context, give_up: fn(&mut S, &mut Context)) {
    ctx.confirm(archive::GIVE_UP_QUESTION, names::GIVE_UP, give_up);
}
