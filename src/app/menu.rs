//! The main menu.

use super::blocks::library::archive;
use super::blocks::library::campaign::Campaign;
use super::blocks::library::load::Load;
use super::blocks::library::replays::Replays;
use super::blocks::library::scores::Scores;
use super::blocks::solo::demo::Demo;
use super::blocks::solo::screen::Solo;
use super::blocks::versus::versus_setup::VersusSetup;
use super::blocks::view::summary;
use super::blocks::view::tiles::Tiles;
use super::blocks::{names, network};
use super::five;
use super::screen::{Context, Page, Screen};
use super::settings::settings_screen::{self, SettingsScreen};
use super::settings::values::Setting;
use super::ui::layout::{self, Rows};
use super::ui::painter::Painter;
use crate::blocks::bitmap::set_bits;
use crate::blocks::library::document::Kind;
use crate::gfx::{Rect, font};
use crate::tr;

#[derive(Default)]
pub struct Menu {
    unfinished: Vec<String>,
}

impl Menu {
    fn resume(&mut self, ctx: &mut Context) {
        match &self.unfinished[..] {
            [only] => archive::resume(ctx, only),
            _ => ctx.open(Replays::unfinished()),
        }
        self.shown(ctx);
    }
}

/// The top of both columns, and the left of each.
fn columns(ctx: &Context) -> (i32, i32, i32) {
    let stage = ctx.stage();
    (stage.y + 80, stage.x + 36, stage.x + 228)
}

impl Screen for Menu {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        page.can_go_back = false;
        let (top, left, right) = columns(ctx);
        let mut rows = Rows::new(left, top, 180);
        if !self.unfinished.is_empty() {
            page.button(rows.next(), names::CONTINUE, |menu, ctx, _| menu.resume(ctx));
        }
        let play = page.button(rows.next(), names::PLAY, |_, ctx, _| {
            let setup = ctx.chosen_setup();
            if ctx.accepts(&setup) {
                ctx.open(Solo::new(setup));
            }
        });
        play.first();
        page.button(rows.next(), names::LOAD_PIECES, |_, ctx, _| {
            ctx.open(Load::new(Kind::Pieces))
        });
        page.button(rows.next(), names::LOAD_MAP, |_, ctx, _| ctx.open(Load::new(Kind::Map)));
        page.button(rows.next(), names::CAMPAIGN, |_, ctx, _| ctx.open(Campaign::default()));
        page.button(rows.next(), names::VERSUS, |_, ctx, _| ctx.open(VersusSetup::default()));
        let [host, join] = layout::columns(rows.next());
        page.button(host, tr!("Host"), |_, ctx, _| network::host(ctx));
        page.button(join, tr!("Join"), |_, ctx, _| network::join(ctx));
        page.button(rows.next(), tr!("Five in a Row"), |_, ctx, _| five::open(ctx));
        page.button(rows.next(), names::DEMO, |_, ctx, _| {
            let setup = ctx.chosen_setup();
            if ctx.accepts(&setup) {
                ctx.open(Demo::new(setup));
            }
        });
        page.button(rows.next(), names::HIGH_SCORES, |_, ctx, _| {
            ctx.open(Scores::for_setup(&ctx.chosen_setup()))
        });
        page.button(rows.next(), names::REPLAYS, |_, ctx, _| ctx.open(Replays::finished()));
        page.button(rows.next(), settings_screen::TITLE, |_, ctx, _| {
            ctx.open(SettingsScreen)
        });
        page.end_button(rows.next());

        let mut rows = Rows::new(right, top, 216);
        for setting in [Setting::Rules, Setting::Mode, Setting::Level] {
            settings_screen::choice(page, rows.next(), setting, ctx);
        }
    }

    fn shown(&mut self, ctx: &mut Context) {
        let unfinished = ctx.store.list(archive::UNFINISHED);
        if unfinished.is_empty() != self.unfinished.is_empty() {
            ctx.refocus();
        }
        self.unfinished = unfinished;
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        draw_title(painter, ctx);
        let (top, _, right) = columns(ctx);
        let rows = 12 + i32::from(!self.unfinished.is_empty()) - 3;
        summary::draw(
            painter,
            Rect::new(right, top + 3 * Rows::PITCH, 216, rows * Rows::PITCH - 2),
            ctx,
            &ctx.chosen_setup(),
        );
    }
}

/// The name, with a tile for each pixel of the font's letters.
fn draw_title(painter: &mut Painter, ctx: &Context) {
    let tiles = Tiles::new(&ctx.settings, 8);
    let stage = ctx.stage();
    let left = stage.x + (stage.w - (font::width("KOSTKY") - 1) * tiles.size) / 2;
    for ((place, letter), color) in (0..).zip("KOSTKY".chars()).zip([4, 6, 1, 3, 0, 2]) {
        for (y, row) in (0..).zip(font::glyph(letter)) {
            for x in set_bits(row.into()) {
                tiles.tile(
                    painter,
                    left + (place * font::WIDTH + x) * tiles.size,
                    stage.y - 12 + y * tiles.size,
                    color,
                );
            }
        }
    }
}
