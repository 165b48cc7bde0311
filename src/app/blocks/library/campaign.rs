//! The dig campaign: a card for each built-in map.

use super::scores;
use crate::app::blocks::names;
use crate::app::blocks::solo::screen::Solo;
use crate::app::blocks::view::tiles::Tiles;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::bitmap::set_bits;
use crate::blocks::library::campaign::{self, Progress};
use crate::blocks::library::{BuiltIn, MAPS};
use crate::blocks::well::GARBAGE;
use crate::gfx::Rect;
use crate::{join, tr};

const COLUMNS: i32 = 5;

#[derive(Default)]
pub struct Campaign {
    progress: Vec<Progress>,
}

impl Campaign {
    /// The first map that is not cleared.
    fn next(&self) -> Option<usize> {
        self.progress.iter().position(|&progress| progress == Progress::Open)
    }
}

fn card(index: usize, ctx: &Context) -> Rect {
    let (stage, index) = (ctx.stage(), index as i32);
    Rect::new(
        stage.x + 12 + index % COLUMNS * 92,
        stage.y + 44 + index / COLUMNS * 92,
        88,
        88,
    )
}

impl Screen for Campaign {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        for (index, &progress) in self.progress.iter().enumerate() {
            let play = page.row(card(index, ctx), |_, ctx, press| {
                ctx.open(Solo::new(campaign::setup(press.tag, fastrand::u64(..))));
            });
            play.tag(index).enabled(progress != Progress::Locked).is_first = self.next() == Some(index);
        }
        page.return_button(Rect {
            y: ctx.stage().y + 322,
            h: 18,
            ..card(0, ctx)
        });
    }

    fn shown(&mut self, ctx: &mut Context) {
        let before = self.next();
        self.progress = campaign::progress(&scores::load(ctx));
        if self.next() != before {
            ctx.refocus();
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        painter.heading(ctx.stage(), &crate::app::blocks::names::CAMPAIGN);
        let (mut cleared, mut total_ticks) = (0, 0u32);
        for (index, (map, &progress)) in MAPS.iter().zip(&self.progress).enumerate() {
            let card = card(index, ctx);
            painter.inset_panel(card);
            let (color, status, ink) = match progress {
                Progress::Cleared(ticks) => {
                    (cleared, total_ticks) = (cleared + 1, total_ticks.saturating_add(ticks));
                    (map_color(index), join!("✓ {}"; names::exact_time(ticks)), palette::GOOD)
                }
                Progress::Open => (GARBAGE, names::PLAY, palette::ACCENT),
                Progress::Locked => (GARBAGE, tr!("Locked"), palette::MUTED),
            };
            draw_map(
                painter,
                Rect::new(card.x + 4, card.y + 4, card.w - 8, 55),
                map,
                color,
                ctx,
            );
            let line = Rect {
                y: card.y + 61,
                h: 12,
                ..card
            };
            painter.label(
                line,
                &join!("{}. {}"; index + 1, map.title),
                palette::TEXT,
                Align::Centre,
            );
            painter.label(line.moved(0, 12), &status, ink, Align::Centre);
            if progress == Progress::Locked {
                painter.blend(card, palette::BACKGROUND, 62);
            }
        }
        let words = match self.next() {
            Some(_) => tr!("Clear every grey cell. Maps cleared: {}/{}";
                cleared, MAPS.len()
            ),
            None => tr!("Every map is cleared! Total time: {}";
                names::exact_time(total_ticks)
            ),
        };
        let line = Rect {
            y: ctx.stage().y + 322,
            w: 4 * 92 - 4,
            h: 18,
            ..card(1, ctx)
        };
        painter.label(
            line,
            &words,
            if self.next().is_some() {
                palette::MUTED
            } else {
                palette::GOOD
            },
            Align::Right,
        );
    }
}

/// The piece colour that suits each of [`MAPS`].
pub fn map_color(index: usize) -> u8 {
    const COLORS: [u8; MAPS.len()] = [0, 3, 2, 6, 1, 4, 5, 3, 4, 0, 2, 1, 6, 5, 3];
    COLORS[index]
}

/// The filled part of a built-in map, standing on the box's floor.
pub fn draw_map(painter: &mut Painter, rect: Rect, map: &BuiltIn, color: u8, ctx: &Context) {
    let Some(mut map) = map.map() else { return };
    map.rows.retain(|&row| row != 0);
    let (width, height) = (map.width as i32, map.height() as i32);
    let tiles = Tiles::new(&ctx.settings, (rect.w / width).min(rect.h / height.max(1)));
    let picture = Rect {
        y: rect.bottom() - height * tiles.size,
        ..rect.centred(width * tiles.size, 0)
    };
    for (y, &row) in (0..).zip(&map.rows) {
        for x in set_bits(row.into()) {
            tiles.tile(painter, picture.x + x * tiles.size, picture.y + y * tiles.size, color);
        }
    }
}
