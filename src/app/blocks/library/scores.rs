//! The high-score screen.

use super::history::History;
use super::{content, saves, watch};
use crate::app::archive;
use crate::app::blocks::view::thumbnail;
use crate::app::names;
use crate::app::screen::{Context, Page, Screen};
use crate::app::state::AppState;
use crate::app::ui::cycle::cycle;
use crate::app::ui::layout::{self, GAP, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Setup;
use crate::blocks::high_scores::{Category, Entry, HighScores, PLACES, Table};
use crate::gfx::{Color, Rect, font};
use crate::play::recording::Recording;
use crate::text::Text;
use crate::{join, tr};

const PICTURE_WIDTH: i32 = 104;
const PADDING: i32 = 4;
// The widths of the columns. The name takes what is left.
const PLACE_WIDTH: i32 = 3 * font::WIDTH + PADDING;
const RESULT_WIDTH: i32 = 62;
const LESSER_WIDTH: i32 = 46;

/// Reads the tables again, since another running copy may have added to them, and then calls `update`.
pub fn reload<S: Screen>(ctx: &mut Context, update: fn(&mut S, &mut Context)) {
    ctx.load_in_background(
        |folder| {
            let mut scores = folder.load(HighScores::FILE, HighScores::parse)?;
            saves::count_old_digs(&mut scores, &folder.path(archive::FINISHED));
            Some(scores)
        },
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
    /// The best game of the table that is shown, once it has been read.
    best_game: Option<Recording>,
}

impl Scores {
    pub fn for_setup(setup: &Setup) -> Scores {
        Scores {
            tables: Vec::new(),
            shown: 0,
            wanted: Category::of(setup),
            best_game: None,
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.tables = ctx.scores.tables.clone();
        self.tables.retain(|table| !table.entries.is_empty());
        let wanted = self.tables.iter().position(|table| table.category == self.wanted);
        self.shown = wanted.unwrap_or(0);
    }

    fn read_best_game(&mut self, ctx: &mut Context) {
        self.best_game = None;
        let Some(best) = self.entries().first() else { return };
        let file = format!("{}/{}", archive::FINISHED, best.replay);
        ctx.load_in_background(
            move |folder| Recording::load(&folder.path(&file)).ok(),
            |scores: &mut Scores, _, recording| scores.best_game = recording,
        );
    }

    fn entries(&self) -> &[Entry] {
        self.tables.get(self.shown).map_or(&[], |table| &table.entries)
    }
}

struct Layout {
    choice: Rect,
    played_with: Rect,
    picture: Rect,
    /// A row for the header, and one for each place.
    table: Rect,
    buttons: Rect,
}

impl Layout {
    fn new(state: &AppState) -> Layout {
        let mut table = layout::body(state.stage());
        let buttons = layout::bottom_row(&mut table);
        let choice = table.cut_top(Rows::HEIGHT);
        let played_with = table.cut_top(font::HEIGHT + 2 * GAP);
        let picture = table.cut_left(PICTURE_WIDTH.max(table.w / 4));
        table.cut_left(PADDING);
        Layout {
            choice,
            played_with,
            picture,
            table,
            buttons,
        }
    }

    fn row(&self, row: usize) -> Rect {
        layout::grid_cell(self.table, 1, PLACES as i32 + 1, row, 1)
    }
}

/// A row's place, name, result and lesser figure.
fn draw_cells(painter: &mut Painter, mut row: Rect, [place, name, result, lesser]: [Text; 4], color: Color) {
    row.cut_right(PADDING);
    painter.label(row.cut_left(PLACE_WIDTH), &place, color, Align::Right);
    row.cut_left(PADDING);
    let (lesser_place, result_place) = (row.cut_right(LESSER_WIDTH), row.cut_right(RESULT_WIDTH));
    painter.label(row, &name, color, Align::Left);
    painter.label(result_place, &result, color, Align::Right);
    painter.label(lesser_place, &lesser, palette::MUTED, Align::Right);
}

impl Screen for Scores {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let at = Layout::new(ctx);
        if let Some(Table { category, .. }) = self.tables.get(self.shown) {
            let rules = names::rules(category.rules);
            let mode = names::mode(category.mode);
            let name = join!("{} · {}  ({}/{})"; rules, mode, self.shown + 1, self.tables.len());
            page.choice(at.choice, Text::default(), name, |scores, ctx, press| {
                scores.shown = cycle(scores.shown, press.step, scores.tables.len());
                scores.wanted = scores.tables[scores.shown].category;
                scores.read_best_game(ctx);
            });
        }
        for index in 0..self.entries().len() {
            let watch = page.row(at.row(index + 1), |scores, ctx, press| {
                let replay = &scores.entries()[press.tag].replay;
                let path = ctx.store.home().join(archive::FINISHED).join(replay);
                watch::open_file(ctx, path);
            });
            watch.tag(index);
        }
        let [progress, back] = layout::columns(at.buttons);
        page.button(progress, names::PROGRESS, |scores, ctx, _| {
            ctx.open(History::new(scores.tables[scores.shown].category))
        })
        .enabled(!self.tables.is_empty());
        page.return_button(back);
    }

    fn shown(&mut self, ctx: &mut Context) {
        self.update(ctx);
        reload(ctx, |scores: &mut Scores, ctx| {
            scores.update(ctx);
            scores.read_best_game(ctx);
        });
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        painter.heading(ctx.stage(), &names::HIGH_SCORES);
        let Some(table) = self.tables.get(self.shown) else {
            let none = tr!("No scores yet. Go and play!");
            return painter.label(ctx.stage(), &none, palette::MUTED, Align::Centre);
        };
        let played_with =
            join!("{} · {}"; content::pieces_title(&table.pieces_name), content::map_title(&table.map_name));
        let at = Layout::new(ctx);
        painter.label(at.played_with, &played_with, palette::MUTED, Align::Centre);
        painter.inset_panel(at.picture);
        if let Some(recording) = &self.best_game {
            thumbnail::draw(painter, at.picture.inset(PADDING), recording, ctx);
        }

        let is_race = table.category.mode.is_race();
        let (result, lesser) = if is_race {
            (names::TIME, tr!("Pieces"))
        } else {
            (names::SCORE, names::ROWS)
        };
        draw_cells(
            painter,
            at.row(0),
            [Text::default(), tr!("Name"), result, lesser],
            palette::MUTED,
        );
        for index in 0..PLACES {
            let row = at.row(index + 1);
            painter.fill(row, palette::HOLLOW);
            let mut cells = [
                join!("{}."; index + 1),
                Text::default(),
                Text::default(),
                Text::default(),
            ];
            let mut color = palette::GARBAGE;
            if let Some(entry) = table.entries.get(index) {
                color = if index == 0 { palette::ACCENT } else { palette::TEXT };
                cells[1] = Text::plain(if entry.name.is_empty() { "-" } else { &entry.name });
                if is_race {
                    cells[2] = names::exact_time(entry.ticks);
                    cells[3] = entry.pieces.map(Text::plain).unwrap_or_default();
                } else {
                    cells[2] = Text::plain(entry.score);
                    cells[3] = Text::plain(entry.lines);
                }
            }
            draw_cells(painter, row, cells, color);
        }
    }
}
