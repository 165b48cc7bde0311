//! The main menu.

use super::blocks::library::archive;
use super::blocks::library::campaign::Campaign;
use super::blocks::library::load::Load;
use super::blocks::library::replays::{self, Replays};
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
use crate::gfx::font;
use crate::tr;

const COLUMNS_TOP: i32 = 80;
const BUTTONS_LEFT: i32 = 36;
const BUTTON_WIDTH: i32 = 180;
/// Without Continue, which is not always there.
const BUTTON_ROWS: i32 = 12;
const CHOICES_LEFT: i32 = 228;
const CHOICE_WIDTH: i32 = 216;
const CHOICES: [Setting; 3] = [Setting::Rules, Setting::Mode, Setting::Level];
const TITLE: &str = "KOSTKY";
/// The piece colour of each letter.
const TITLE_COLORS: [u8; TITLE.len()] = [4, 6, 1, 3, 0, 2];
const TITLE_TILE: i32 = 8;
/// Above the stage, because a glyph's top rows are kept for accents and are blank here.
const TITLE_TOP: i32 = -12;

#[derive(Default)]
pub struct Menu {
    unfinished: Vec<String>,
}

impl Menu {
    fn resume(&mut self, ctx: &mut Context) {
        match &self.unfinished[..] {
            [only] => replays::resume(ctx, only),
            _ => ctx.open(Replays::unfinished()),
        }
        self.shown(ctx);
    }
}

fn choice_rows(ctx: &Context) -> Rows {
    let stage = ctx.stage();
    Rows::new(stage.x + CHOICES_LEFT, stage.y + COLUMNS_TOP, CHOICE_WIDTH)
}

impl Screen for Menu {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        page.can_go_back = false;
        let stage = ctx.stage();
        let mut rows = Rows::new(stage.x + BUTTONS_LEFT, stage.y + COLUMNS_TOP, BUTTON_WIDTH);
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

        let mut rows = choice_rows(ctx);
        for setting in CHOICES {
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
        // The summary starts below the choices and ends level with the last button.
        let choices = CHOICES.len() as i32;
        let buttons = if self.unfinished.is_empty() {
            BUTTON_ROWS
        } else {
            BUTTON_ROWS + 1
        };
        let mut place = choice_rows(ctx).next().moved(0, choices * Rows::PITCH);
        place.h += (buttons - choices - 1) * Rows::PITCH;
        summary::draw(painter, place, ctx, &ctx.chosen_setup());
    }
}

/// The name, with a tile for each pixel of the font's letters.
fn draw_title(painter: &mut Painter, ctx: &Context) {
    let tiles = Tiles::new(&ctx.settings, TITLE_TILE);
    let stage = ctx.stage();
    // The last letter's blank column is not counted.
    let width = (font::width(TITLE) - 1) * tiles.size;
    let top = stage.y + TITLE_TOP;
    let mut left = stage.x + (stage.w - width) / 2;
    for (letter, color) in TITLE.chars().zip(TITLE_COLORS) {
        for (y, row) in (0..).zip(font::glyph(letter)) {
            for x in set_bits(row.into()) {
                tiles.tile(painter, left + x * tiles.size, top + y * tiles.size, color);
            }
        }
        left += font::WIDTH * tiles.size;
    }
}
