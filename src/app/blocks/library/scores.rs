//! The high-score screen.

use super::{content, watch};
use crate::app::archive;
use crate::app::blocks::names;
use crate::app::screen::{Context, Page, Screen};
use crate::app::state::AppState;
use crate::app::ui::focus::cycle;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Setup;
use crate::blocks::high_scores::{Category, Entry, HighScores, PLACES, Table};
use crate::gfx::{Color, Rect};
use crate::text::Text;
use crate::{join, tr};

// Places are from the top left of the stage.
const LEFT: i32 = 30;
const WIDTH: i32 = 420;
const CHOICE_TOP: i32 = 46;
const PLAYED_WITH_TOP: i32 = CHOICE_TOP + Rows::PITCH;
const HEADER_TOP: i32 = 82;
const ENTRIES_TOP: i32 = HEADER_TOP + Rows::PITCH;
const RETURN_TOP: i32 = ENTRIES_TOP + PLACES as i32 * Rows::PITCH + 10;
const RETURN_WIDTH: i32 = 160;

/// Each column's offset in a row, its width and its alignment.
const COLUMNS: [(i32, i32, Align); 6] = [
    (4, 20, Align::Right),   // place
    (32, 126, Align::Left),  // name
    (160, 78, Align::Right), // score
    (240, 48, Align::Right), // rows
    (292, 96, Align::Right), // time
    (396, 16, Align::Right), // the sign for a replay
];

/// Reads the tables again, since another running copy may have added to them, and then calls `update`.
pub fn reload<S: Screen>(ctx: &mut Context, update: fn(&mut S, &mut Context)) {
    ctx.load_in_background(
        |folder| folder.load(HighScores::FILE, HighScores::parse),
        move |screen, ctx, on_disk| {
            // While saves fail, the disk lacks this copy's newest entries.
            if let Some(scores) = on_disk
                && !ctx.store.has_unsaved()
            {
                ctx.scores = scores;
                update(screen, ctx);
            }
        },
    );
}

pub struct Scores {
    tables: Vec<Table>,
    shown: usize,
    /// The table to show, if there is one.
    wanted: Category,
}

impl Scores {
    pub fn for_setup(setup: &Setup) -> Scores {
        Scores {
            tables: Vec::new(),
            shown: 0,
            wanted: Category::of(setup),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.tables = ctx.scores.tables.clone();
        self.tables.retain(|table| !table.entries.is_empty());
        let wanted = self.tables.iter().position(|table| table.category == self.wanted);
        self.shown = wanted.unwrap_or(0);
    }

    fn entries(&self) -> &[Entry] {
        self.tables.get(self.shown).map_or(&[], |table| &table.entries)
    }
}

fn row_at(top: i32, state: &AppState) -> Rect {
    Rows::new(state.stage().x + LEFT, state.stage().y + top, WIDTH).next()
}

fn entry_row(index: usize, state: &AppState) -> Rect {
    row_at(ENTRIES_TOP + index as i32 * Rows::PITCH, state)
}

/// Fills the columns from the left with as many cells as there are.
fn draw_cells(painter: &mut Painter, row: Rect, cells: &[Text], color: Color) {
    for (cell, (x, width, align)) in cells.iter().zip(COLUMNS) {
        painter.label(Rect::new(row.x + x, row.y, width, row.h), cell, color, align);
    }
}

impl Screen for Scores {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        if let Some(Table { category, .. }) = self.tables.get(self.shown) {
            let rules = names::rules(category.rules);
            let mode = names::mode(category.mode);
            let name = join!("{} · {}  ({}/{})"; rules, mode, self.shown + 1, self.tables.len());
            page.choice(row_at(CHOICE_TOP, ctx), Text::default(), name, |scores, _, press| {
                scores.shown = cycle(scores.shown, press.step, scores.tables.len());
                scores.wanted = scores.tables[scores.shown].category;
            });
        }
        for index in 0..self.entries().len() {
            let watch = page.row(entry_row(index, ctx), |scores, ctx, press| {
                let replay = &scores.entries()[press.tag].replay;
                let path = ctx.store.home().join(archive::FINISHED).join(replay);
                watch::open_file(ctx, path);
            });
            watch.tag(index);
        }
        let last_row = row_at(RETURN_TOP, ctx);
        page.return_button(last_row.centred(RETURN_WIDTH, last_row.h));
    }

    fn shown(&mut self, ctx: &mut Context) {
        self.update(ctx);
        reload(ctx, Scores::update);
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        painter.heading(ctx.stage(), &names::HIGH_SCORES);
        let Some(table) = self.tables.get(self.shown) else {
            let none = tr!("No scores yet. Go and play!");
            return painter.label(entry_row(3, ctx), &none, palette::MUTED, Align::Centre);
        };
        let played_with =
            join!("{} · {}"; content::pieces_title(&table.pieces_name), content::map_title(&table.map_name));
        painter.label(
            row_at(PLAYED_WITH_TOP, ctx),
            &played_with,
            palette::MUTED,
            Align::Centre,
        );

        let header = [Text::default(), tr!("Name"), names::SCORE, names::ROWS, names::TIME];
        draw_cells(painter, row_at(HEADER_TOP, ctx), &header, palette::MUTED);
        for index in 0..PLACES {
            let row = entry_row(index, ctx);
            painter.fill(row, palette::HOLLOW);
            let place = join!("{}."; index + 1);
            let Some(entry) = table.entries.get(index) else {
                draw_cells(painter, row, &[place], palette::EDGE);
                continue;
            };
            let name = if entry.name.is_empty() { "-" } else { &entry.name };
            let cells = [
                place,
                Text::plain(name),
                Text::plain(entry.score),
                Text::plain(entry.lines),
                names::exact_time(entry.ticks),
                Text::fixed("▶"),
            ];
            let color = if index == 0 { palette::ACCENT } else { palette::TEXT };
            draw_cells(painter, row, &cells, color);
        }
    }
}
