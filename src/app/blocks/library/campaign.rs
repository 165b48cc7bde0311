//! The dig campaign: a card for each built-in map.

use super::scores;
use crate::app::blocks::names;
use crate::app::blocks::solo::screen::Solo;
use crate::app::blocks::view::map_picture;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::library::MAPS;
use crate::blocks::library::campaign::{self, Progress};
use crate::gfx::{Rect, font};
use crate::{join, tr};

const COLUMNS: i32 = 5;
const CARDS_LEFT: i32 = 12;
const CARDS_TOP: i32 = 44;
const CARD_SIZE: i32 = 88;
const CARD_GAP: i32 = 4;
const CARD_PITCH: i32 = CARD_SIZE + CARD_GAP;
const CARD_PADDING: i32 = 4;
const PICTURE_HEIGHT: i32 = 55;
/// From the top of a card.
const CAPTION_TOP: i32 = 61;
const LOCKED_DIMMING: i32 = 62;
const BOTTOM_ROW_TOP: i32 = 322;
const BOTTOM_ROW_HEIGHT: i32 = 18;

#[derive(Default)]
pub struct Campaign {
    progress: Vec<Progress>,
}

impl Campaign {
    /// The first map that is not cleared.
    fn next(&self) -> Option<usize> {
        self.progress.iter().position(|&progress| progress == Progress::Open)
    }

    fn update(&mut self, ctx: &mut Context) {
        let before = self.next();
        self.progress = campaign::progress(&ctx.scores);
        if self.next() != before {
            ctx.refocus();
        }
    }
}

fn card(index: usize, ctx: &Context) -> Rect {
    let stage = ctx.stage();
    let column = index as i32 % COLUMNS;
    let row = index as i32 / COLUMNS;
    let first = Rect::new(stage.x + CARDS_LEFT, stage.y + CARDS_TOP, CARD_SIZE, CARD_SIZE);
    first.moved(column * CARD_PITCH, row * CARD_PITCH)
}

/// The part of the bottom row that lies under `count` columns of cards.
fn bottom_row(first_column: usize, count: i32, ctx: &Context) -> Rect {
    let top = ctx.stage().y + BOTTOM_ROW_TOP;
    Rect::new(
        card(first_column, ctx).x,
        top,
        count * CARD_PITCH - CARD_GAP,
        BOTTOM_ROW_HEIGHT,
    )
}

impl Screen for Campaign {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        for (index, &progress) in self.progress.iter().enumerate() {
            let play = page.row(card(index, ctx), |_, ctx, press| {
                ctx.open(Solo::new(campaign::setup(press.tag, fastrand::u64(..))));
            });
            play.tag(index).enabled(progress != Progress::Locked);
            play.is_first = self.next() == Some(index);
        }
        page.return_button(bottom_row(0, 1, ctx));
    }

    fn shown(&mut self, ctx: &mut Context) {
        self.update(ctx);
        scores::reload(ctx, Campaign::update);
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        painter.heading(ctx.stage(), &names::CAMPAIGN);
        let mut cleared = 0;
        let mut total_ticks = 0u32;
        for (index, &progress) in self.progress.iter().enumerate() {
            draw_card(painter, index, progress, ctx);
            if let Progress::Cleared(ticks) = progress {
                cleared += 1;
                total_ticks = total_ticks.saturating_add(ticks);
            }
            cleared += usize::from(progress == Progress::ClearedWithHelp);
        }
        let line = bottom_row(1, COLUMNS - 1, ctx);
        if self.next().is_some() || self.progress.contains(&Progress::ClearedWithHelp) {
            let words = tr!("Clear every grey cell. Maps cleared: {}/{}"; cleared, MAPS.len());
            painter.label(line, &words, palette::MUTED, Align::Right);
        } else {
            let words = tr!("Every map is cleared! Total time: {}"; names::exact_time(total_ticks));
            painter.label(line, &words, palette::GOOD, Align::Right);
        }
    }
}

fn draw_card(painter: &mut Painter, index: usize, progress: Progress, ctx: &Context) {
    let card = card(index, ctx);
    let map = &MAPS[index];
    let (tile_color, status, status_color) = match progress {
        Progress::Cleared(ticks) => (
            map_picture::color(index),
            join!("✓ {}"; names::exact_time(ticks)),
            palette::GOOD,
        ),
        Progress::ClearedWithHelp => (
            map_picture::color(index),
            join!("✓ {}"; tr!("with help")),
            palette::MUTED,
        ),
        Progress::Open => (palette::GARBAGE, names::PLAY, palette::ACCENT),
        Progress::Locked => (palette::GARBAGE, tr!("Locked"), palette::MUTED),
    };
    let picture = Rect {
        h: PICTURE_HEIGHT,
        ..card.inset(CARD_PADDING)
    };
    let caption = Rect::new(card.x, card.y + CAPTION_TOP, card.w, font::HEIGHT);
    let title = join!("{}. {}"; index + 1, map.title);
    painter.inset_panel(card);
    map_picture::draw(painter, picture, index, tile_color, ctx);
    painter.label(caption, &title, palette::TEXT, Align::Centre);
    painter.label(caption.moved(0, font::HEIGHT), &status, status_color, Align::Centre);
    if progress == Progress::Locked {
        painter.blend(card, palette::BACKGROUND, LOCKED_DIMMING);
    }
}
