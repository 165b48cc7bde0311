//! The high-score screen, and the way into the tables' file.

use super::{archive, content, watch};
use crate::app::blocks::names;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::focus::cycle;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::high_scores::{Category, Entry, HighScores, PLACES, Table};
use crate::blocks::{RuleSet, Setup, library};
use crate::gfx::Rect;
use crate::text::Text;
use crate::{join, tr};

const FILE: &str = "scores.txt";

pub fn load(ctx: &mut Context) -> HighScores {
    ctx.store.load(FILE, HighScores::parse).unwrap_or_default()
}

/// Merges entries into the file as it is on the disk, where another running copy may have added its own.
pub fn store(table: Table, ctx: &mut Context) {
    ctx.store.update(FILE, HighScores::parse, |on_disk| {
        let mut scores = on_disk.unwrap_or_default();
        scores.enter(table);
        scores.to_text()
    });
}

/// A table with one entry. Pieces and maps that are neither loaded nor built in are named by their hash.
pub fn table_for(setup: &Setup, entry: Entry, ctx: &Context) -> Table {
    let category = Category::of(setup);
    let (plain, loaded) = (
        Category::of(&Setup::standard(RuleSet::Original, 0)),
        Category::of(&ctx.chosen_setup()),
    );
    let name = |hash: fn(&Category) -> u64, loaded_name: &str| match hash(&category) {
        ours if ours == hash(&plain) => String::new(),
        ours if ours == hash(&loaded) => loaded_name.into(),
        ours => library::name_of(ours).map_or_else(|| format!("#{:04x}", ours >> 48), String::from),
    };
    let pieces_name = name(|category| category.pieces_hash, &ctx.content.pieces_name);
    let map_name = name(|category| category.map_hash, &ctx.content.map_name);
    Table {
        category,
        pieces_name,
        map_name,
        entries: vec![entry],
    }
}

pub struct Scores {
    tables: Vec<Table>,
    shown: usize,
    /// The table to open on.
    wanted: Option<Category>,
}

impl Scores {
    pub fn for_setup(setup: &Setup) -> Scores {
        Scores {
            tables: Vec::new(),
            shown: 0,
            wanted: Some(Category::of(setup)),
        }
    }

    fn entries(&self) -> &[Entry] {
        self.tables.get(self.shown).map_or(&[], |table| &table.entries)
    }
}

fn row(ctx: &Context, index: i32) -> Rect {
    Rows::new(ctx.stage().x + 30, ctx.stage().y + 102 + index * Rows::PITCH, 420).next()
}

impl Screen for Scores {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        if let Some(Table { category, .. }) = self.tables.get(self.shown) {
            let name = join!("{} · {}  ({}/{})"; names::rules(category.rules), names::mode(category.mode), self.shown + 1, self.tables.len());
            page.choice(row(ctx, -3).moved(0, 4), Text::default(), name, |scores, _, press| {
                scores.shown = cycle(scores.shown, press.step, scores.tables.len());
            });
        }
        for index in 0..self.entries().len() {
            let watch = page.row(row(ctx, index as i32), |scores, ctx, press| {
                watch::open_file(
                    ctx,
                    &ctx.store
                        .path(archive::FINISHED)
                        .join(&scores.entries()[press.tag].replay),
                );
            });
            watch.tag(index);
        }
        page.return_button(row(ctx, PLACES as i32).moved(0, 10).centred(160, 18));
    }

    fn shown(&mut self, ctx: &mut Context) {
        if let Some(wanted) = self.wanted.take() {
            self.tables = load(ctx).tables;
            self.shown = self
                .tables
                .iter()
                .position(|table| table.category == wanted)
                .unwrap_or(0);
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        painter.heading(ctx.stage(), &names::HIGH_SCORES);
        let Some(table) = self.tables.get(self.shown) else {
            let none = tr!("No scores yet. Go and play!");
            return painter.label(row(ctx, 3), &none, palette::MUTED, Align::Centre);
        };
        let played_with =
            join!("{} · {}"; content::pieces_title(&table.pieces_name), content::map_title(&table.map_name));
        painter.label(row(ctx, -2).moved(0, 4), &played_with, palette::MUTED, Align::Centre);
        let mut draw_row = |index: i32, cells: [Text; 6], color| {
            let rect = row(ctx, index);
            if index >= 0 {
                painter.fill(rect, palette::HOLLOW);
            }
            for (cell, (x, w)) in cells
                .iter()
                .zip([(4, 20), (32, 126), (160, 78), (240, 48), (292, 96), (396, 16)])
            {
                painter.label(
                    Rect {
                        x: rect.x + x,
                        w,
                        ..rect
                    },
                    cell,
                    color,
                    if x == 32 { Align::Left } else { Align::Right },
                );
            }
        };
        let blank = Text::default;
        draw_row(
            -1,
            [blank(), tr!("Name"), names::SCORE, names::ROWS, names::TIME, blank()],
            palette::MUTED,
        );
        for index in 0..PLACES {
            let mut cells = [join!("{}."; index + 1), blank(), blank(), blank(), blank(), blank()];
            let mut color = palette::EDGE;
            if let Some(Entry {
                score,
                lines,
                ticks,
                name,
                ..
            }) = table.entries.get(index)
            {
                let name = Text::plain(if name.is_empty() { "-" } else { name });
                cells = [
                    cells[0].clone(),
                    name,
                    Text::plain(score),
                    Text::plain(lines),
                    names::exact_time(*ticks),
                    Text::fixed("▶"),
                ];
                color = if index == 0 { palette::ACCENT } else { palette::TEXT };
            }
            draw_row(index as i32, cells, color);
        }
    }
}
