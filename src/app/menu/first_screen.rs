//! The first screen: a card for each game.

use super::more::More;
use super::{modes, pictures};
use crate::app::archive::{self, StoredGame};
use crate::app::blocks::library::campaign::Campaign;
use crate::app::blocks::library::load::Load;
use crate::app::five;
use crate::app::names;
use crate::app::network;
use crate::app::replays::{self, Replays};
use crate::app::scenery::{Backdrop, Scene};
use crate::app::screen::{Context, Page, Screen};
use crate::app::settings::settings_screen::{self, SettingsScreen};
use crate::app::ui::layout::{self, GAP, MARGIN};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::{palette, paper};
use crate::blocks::Mode;
use crate::blocks::library::document::Kind;
use crate::gfx::{Rect, font};
use crate::input::Key;
use crate::{join, tr};

const LARGEST_WIDTH: i32 = 448;
const LARGEST_HEIGHT: i32 = 336;
const CARD_PADDING: i32 = 5;
const FIVE_BUTTON_HEIGHT: i32 = 24;
const CARD_TITLE_HEIGHT: i32 = 18;
const TABS_HEIGHT: i32 = 18;
const BOTTOM_ROW_HEIGHT: i32 = 22;

#[derive(Default)]
pub struct Menu {
    unfinished: Vec<StoredGame>,
}

impl Menu {
    fn resume(&mut self, ctx: &mut Context) {
        match &self.unfinished[..] {
            [only] => replays::resume(ctx, only.clone()),
            _ => ctx.open(Replays::unfinished()),
        }
        self.shown(ctx);
    }
}

struct Layout {
    logo: Rect,
    blocks_card: Rect,
    blocks_title: Rect,
    rules: Rect,
    rules_in_words: Rect,
    blocks_picture: Rect,
    play: Rect,
    /// Load Objects, Load Map and the campaign.
    other_buttons: Rect,
    five_card: Rect,
    more: Rect,
    end: Rect,
}

impl Layout {
    fn new(stage: Rect) -> Layout {
        let mut whole = stage
            .centred(stage.w.min(LARGEST_WIDTH), stage.h.min(LARGEST_HEIGHT))
            .inset(MARGIN);
        let logo = whole.cut_top(whole.h / 5);
        whole.cut_top(MARGIN / 2);
        let mut bottom_row = whole.cut_bottom(BOTTOM_ROW_HEIGHT);
        whole.cut_bottom(MARGIN - GAP);
        let five_width = whole.w * 3 / 10;
        let five_card = whole.cut_right(five_width);
        whole.cut_right(MARGIN - GAP);
        let end = bottom_row.cut_right(five_width);
        bottom_row.cut_right(MARGIN - GAP);

        let mut inside = whole.inset(CARD_PADDING);
        let blocks_title = inside.cut_top(CARD_TITLE_HEIGHT);
        let rules = inside.cut_top(TABS_HEIGHT);
        let rules_in_words = inside.cut_top(2 * font::HEIGHT + 2 * GAP);
        let blocks_picture = inside.cut_left(inside.w * 3 / 8);
        inside.cut_left(CARD_PADDING);
        let play = inside.cut_top(inside.h / 3);
        inside.cut_top(GAP);
        Layout {
            logo,
            blocks_card: whole,
            blocks_title,
            rules,
            rules_in_words,
            blocks_picture,
            play,
            other_buttons: inside,
            five_card,
            more: bottom_row,
            end,
        }
    }
}

impl Screen for Menu {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let mut at = Layout::new(ctx.stage());
        page.can_go_back = false;
        modes::rules_tabs(page, at.rules, ctx);
        let resume = (!self.unfinished.is_empty()).then(|| at.play.cut_right(at.play.w * 4 / 9));
        let play = page.button(at.play, names::PLAY, |_, ctx, _| modes::play(ctx));
        play.bold().first();
        if let Some(mut place) = resume {
            place.cut_left(GAP);
            page.button(place, names::CONTINUE, |menu, ctx, _| menu.resume(ctx));
        }
        let row = |index| layout::grid_cell(at.other_buttons, 1, 3, index, GAP);
        page.button(row(0), names::LOAD_PIECES, |_, ctx, _| {
            ctx.open(Load::new(Kind::Pieces))
        })
        .icon('⋯', palette::PIECES[0]);
        page.button(row(1), names::LOAD_MAP, |_, ctx, _| ctx.open(Load::new(Kind::Map)))
            .icon('⌂', palette::PIECES[3]);
        page.button(row(2), names::CAMPAIGN, |_, ctx, _| ctx.open(Campaign::default()))
            .icon('★', palette::ACCENT);
        page.row(at.five_card, |_, ctx, _| five::open(ctx));
        page.button(at.more, tr!("Editor, Versus, Network and More"), |_, ctx, _| {
            ctx.open(More)
        })
        .icon('✎', palette::PIECES[2]);
        page.end_button(at.end);
        page.key(Key::S, settings_screen::TITLE, |_, ctx, _| {
            ctx.open(SettingsScreen::default())
        });
        page.key(Key::H, tr!("Host"), |_, ctx, _| network::host(ctx));
        page.key(Key::J, tr!("Join"), |_, ctx, _| network::join(ctx));
    }

    fn shown(&mut self, ctx: &mut Context) {
        // Input waits for it, since Continue moves the other buttons.
        ctx.use_disk(archive::unfinished, |menu: &mut Self, ctx, unfinished| {
            if unfinished.is_empty() != menu.unfinished.is_empty() {
                ctx.refocus();
            }
            menu.unfinished = unfinished;
        });
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::Bright(Scene::Town)
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let at = Layout::new(ctx.stage());
        pictures::logo(painter, at.logo, ctx);

        painter.card(at.blocks_card, Scene::Town.tint());
        let mut title = names::FALLING_BLOCKS;
        if ctx.settings.mode != Mode::Endless {
            title = join!("{}: {}"; title, names::mode(ctx.settings.mode));
        }
        painter.big_label(at.blocks_title.moved(0, -GAP), &title, palette::TEXT, Align::Centre, 1);
        let in_words = names::rules_in_words(ctx.settings.rules);
        painter.paragraph(at.rules_in_words.inset(GAP), &in_words, palette::MUTED, Align::Centre);
        pictures::falling_blocks(painter, at.blocks_picture, ctx);

        painter.card(at.five_card, Scene::Town.tint());
        let mut inside = at.five_card.inset(CARD_PADDING);
        let title = inside.cut_top(CARD_TITLE_HEIGHT).moved(0, -GAP);
        painter.big_label(title, &names::FIVE_IN_A_ROW, palette::TEXT, Align::Centre, 1);
        // The whole card is the button; this says so.
        let play = inside.cut_bottom(FIVE_BUTTON_HEIGHT);
        painter.panel(play, palette::EDGE);
        painter.big_label(play.moved(0, -1), &tr!("New Game"), palette::TEXT, Align::Centre, 1);
        inside.cut_bottom(GAP);
        paper::sample_game(painter, inside);
    }
}
