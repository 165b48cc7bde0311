//! Choosing the rules, the mode and the level of a game alone.

use crate::app::blocks::names;
use crate::app::blocks::practice::screen::PracticeScreen;
use crate::app::blocks::solo::demo::Demo;
use crate::app::blocks::solo::screen::Solo;
use crate::app::blocks::view::summary;
use crate::app::screen::{Context, Page, Screen};
use crate::app::settings::settings_screen;
use crate::app::settings::values::Setting;
use crate::app::ui::layout::{self, MARGIN, Rows};
use crate::app::ui::painter::Painter;
use crate::blocks::{Game, RuleSet};
use crate::gfx::Rect;
use crate::text::Text;
use crate::tr;

pub const TITLE: Text = tr!("Game Modes");
const PLAY_HEIGHT: i32 = 34;

pub struct Modes;

/// Starts the game that the player has chosen, or says why it cannot start.
pub fn play(ctx: &mut Context) {
    let setup = ctx.chosen_setup();
    if ctx.accepts(&setup) {
        ctx.open(Solo::new(setup));
    }
}

pub fn practise(ctx: &mut Context) {
    let setup = ctx.chosen_setup();
    if ctx.accepts(&setup) {
        ctx.open(PracticeScreen::new(Game::new(setup.into())));
    }
}

fn demo(ctx: &mut Context) {
    let setup = ctx.chosen_setup();
    if ctx.accepts(&setup) {
        ctx.open(Demo::new(setup));
    }
}

/// The three rule sets side by side.
pub fn rules_tabs<S: Screen>(page: &mut Page<S>, rect: Rect, ctx: &Context) {
    let labels = RuleSet::ALL.map(names::rules).into();
    page.tabs(rect, labels, ctx.settings.rules as usize, |_, ctx, press| {
        ctx.change_setting(Setting::Rules, press.step)
    });
}

/// The column of choices, and the picture beside it.
fn columns(ctx: &Context) -> (Rect, Rect) {
    let mut body = layout::body(ctx.stage());
    let picture = body.cut_right(body.w / 2 - MARGIN);
    body.cut_right(MARGIN);
    (body, picture)
}

impl Screen for Modes {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let (mut column, _) = columns(ctx);
        page.button(column.cut_top(PLAY_HEIGHT), names::PLAY, |_, ctx, _| play(ctx))
            .bold();
        column.cut_top(MARGIN);
        let mut rows = Rows::inside(column);
        for setting in [Setting::Rules, Setting::Mode, Setting::Level] {
            settings_screen::choice(page, rows.next(), setting, ctx);
        }
        rows.skip(MARGIN);
        page.button(rows.next(), names::PRACTICE, |_, ctx, _| practise(ctx));
        page.button(rows.next(), names::DEMO, |_, ctx, _| demo(ctx));
        rows.skip(MARGIN);
        page.return_button(rows.next());
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        painter.heading(ctx.stage(), &TITLE);
        summary::draw(painter, columns(ctx).1, ctx, &ctx.chosen_setup());
    }
}
