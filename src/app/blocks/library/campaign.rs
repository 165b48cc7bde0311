//! The dig campaign: a card for each built-in map.

use super::scores;
use crate::app::blocks::solo::screen::Solo;
use crate::app::blocks::view::map_picture;
use crate::app::names;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::layout::{self};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::library::MAPS;
use crate::blocks::library::campaign::{self, Progress};
use crate::gfx::{Rect, font, mix};
use crate::{join, tr};

const COLUMNS: i32 = 5;
const CARD_GAP: i32 = 3;
const CARD_PADDING: i32 = 2;
const LOCKED_DIMMING: i32 = 68;
/// The stars take one half of a status line, and the time the other.
const STATUS_HALF: i32 = 34;
const RETURN_WIDTH: i32 = 90;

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

/// The cards' part of the screen, and the row under them.
fn parts(ctx: &Context) -> (Rect, Rect) {
    let mut body = layout::body(ctx.stage());
    let bottom_row = layout::bottom_row(&mut body);
    (body, bottom_row)
}

fn card(index: usize, ctx: &Context) -> Rect {
    layout::grid_cell(parts(ctx).0, COLUMNS, MAPS.len() as i32 / COLUMNS, index, CARD_GAP)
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
        page.return_button(parts(ctx).1.cut_left(RETURN_WIDTH));
    }

    fn shown(&mut self, ctx: &mut Context) {
        self.update(ctx);
        scores::reload(ctx, Campaign::update);
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        painter.heading(ctx.stage(), &names::CAMPAIGN);
        for (index, &progress) in self.progress.iter().enumerate() {
            draw_card(painter, index, progress, ctx);
        }
        let is_cleared = |progress: &&Progress| !matches!(progress, Progress::Locked | Progress::Open);
        let cleared = self.progress.iter().filter(is_cleared).count();
        let (stars, most) = campaign::all_stars(&ctx.scores);
        let words = tr!("Maps cleared: {}/{}. Stars: {}/{}"; cleared, MAPS.len(), stars, most);
        let color = if cleared == MAPS.len() {
            palette::GOOD
        } else {
            palette::MUTED
        };
        painter.label(parts(ctx).1, &words, color, Align::Right);
    }
}

fn draw_card(painter: &mut Painter, index: usize, progress: Progress, ctx: &Context) {
    let card = card(index, ctx);
    let is_locked = progress == Progress::Locked;
    let color = map_picture::color(index);
    painter.card(
        card,
        if is_locked {
            palette::PANEL
        } else {
            mix(color, palette::HOLLOW, 50)
        },
    );
    let mut inside = card.inset(CARD_PADDING);
    let mut status = inside.cut_bottom(font::HEIGHT);
    let title_color = if is_locked { palette::MUTED } else { palette::TEXT };
    painter.label(
        inside.cut_bottom(font::HEIGHT),
        &MAPS[index].title,
        title_color,
        Align::Centre,
    );
    let shade = if is_locked {
        mix(color, palette::HOLLOW, LOCKED_DIMMING)
    } else {
        color
    };
    map_picture::draw(painter, inside.inset(1), index, shade, ctx);
    let stars = campaign::earned_stars(index, &ctx.scores);
    match progress {
        Progress::Cleared(ticks) => {
            status = status.centred(2 * STATUS_HALF, status.h);
            map_picture::draw_stars(painter, status.cut_left(STATUS_HALF), stars, 1);
            painter.label(status, &names::time(ticks), palette::GOOD, Align::Centre);
        }
        Progress::ClearedWithHelp => {
            painter.label(status, &join!("✓ {}"; tr!("with help")), palette::MUTED, Align::Centre)
        }
        Progress::Open => painter.label(status, &names::PLAY, palette::ACCENT, Align::Centre),
        Progress::Locked => painter.label(status, &tr!("Locked"), palette::GARBAGE, Align::Centre),
    }
}
