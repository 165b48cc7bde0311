//! A graph of the player's results over time, for one score table.

use super::watch;
use crate::app::archive::{self, FINISHED, Figures, State, StoredGame, Summary};
use crate::app::names;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::cycle::cycle;
use crate::app::ui::graph::{self, Graph};
use crate::app::ui::layout::{self, GAP, MARGIN, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::high_scores::Category;
use crate::gfx::{Rect, bold, font};
use crate::input::Input;
use crate::os::folder::Folder;
use crate::text::Text;
use crate::{join, tr};

/// The average is of this many of the newest games.
const RECENT_GAMES: usize = 10;
const AXIS_WIDTH: i32 = 9 * font::WIDTH;
const FIGURES_HEIGHT: i32 = font::HEIGHT + bold::HEIGHT + MARGIN;

/// A game, with what its mode ranks by: a race's ticks, or the score.
type Played = (StoredGame, u64);

pub struct History {
    category: Category,
    /// Oldest first.
    games: Vec<Played>,
    /// The games from format 1 are in too.
    is_complete: bool,
    chosen: usize,
}

/// The games that count in a table. A name from format 1 lacks the figures, so its file has to be read, or left out.
fn games_in(category: Category, folder: &Folder, reads_files: bool) -> Vec<Played> {
    let mut games = Vec::new();
    for game in archive::list(folder, FINISHED).into_iter().rev() {
        let Summary::Blocks(summary) = game.summary else {
            continue;
        };
        if (summary.rules, summary.mode, summary.boards) != (category.rules, category.mode, 1) {
            continue;
        }
        let mut figures = summary.figures;
        if figures.is_none() && reads_files && !folder.stop.is_requested() {
            figures = archive::read_replay(folder, &game.file()).map(|replay| Figures::of(&replay));
        }
        if let Some(result) = figures.and_then(|figures| result_in(category, figures)) {
            games.push((game, result));
        }
    }
    games
}

/// `None` for a game that the table would not take.
fn result_in(category: Category, figures: Figures) -> Option<u64> {
    let hashes = [category.pieces_hash, category.map_hash].map(archive::short_hash);
    if figures.assisted || hashes != [figures.pieces_hash, figures.map_hash] {
        None
    } else if category.mode.is_race() {
        (figures.state == State::Cleared).then_some(figures.ticks.into())
    } else {
        Some(figures.score).filter(|&score| score > 0)
    }
}

struct Layout {
    figures: Rect,
    axis: Rect,
    graph: Rect,
    choice: Rect,
    buttons: Rect,
}

impl Layout {
    fn new(stage: Rect) -> Layout {
        let mut graph = layout::body(stage);
        let figures = graph.cut_top(FIGURES_HEIGHT);
        let buttons = graph.cut_bottom(Rows::HEIGHT);
        graph.cut_bottom(GAP);
        let choice = graph.cut_bottom(Rows::HEIGHT);
        graph = graph.centred(graph.w, graph.h - MARGIN);
        let axis = graph.cut_left(AXIS_WIDTH).inset(GAP);
        Layout {
            figures,
            axis,
            graph,
            choice,
            buttons,
        }
    }
}

impl History {
    pub fn new(category: Category) -> History {
        History {
            category,
            games: Vec::new(),
            is_complete: false,
            chosen: 0,
        }
    }

    /// First from the names alone, which is quick, and then with the old files.
    fn load(&self, reads_files: bool, ctx: &mut Context) {
        let category = self.category;
        ctx.load_in_background(
            move |folder| games_in(category, folder, reads_files),
            move |history: &mut History, ctx, games| {
                if games.len() != history.games.len() {
                    history.chosen = games.len().saturating_sub(1);
                }
                history.games = games;
                history.is_complete = reads_files;
                if !reads_files {
                    history.load(true, ctx);
                }
            },
        );
    }

    /// The places of the games that beat all before them.
    fn records(&self) -> Vec<usize> {
        let mut records: Vec<usize> = Vec::new();
        for (index, &(_, result)) in self.games.iter().enumerate() {
            let is_better = |&record: &usize| {
                let best = self.games[record].1;
                if self.category.mode.is_race() {
                    result < best
                } else {
                    result > best
                }
            };
            if records.last().is_none_or(is_better) {
                records.push(index);
            }
        }
        records
    }

    fn draw_figures(&self, painter: &mut Painter, rect: Rect, best: u64) {
        let Category { rules, mode, .. } = self.category;
        let recent = &self.games[self.games.len().saturating_sub(RECENT_GAMES)..];
        let sum = recent.iter().fold(0, |sum: u64, game| sum.saturating_add(game.1));
        let figures = [
            (names::rules(rules), names::mode(mode), palette::TEXT),
            (tr!("Your best"), names::result(mode, best), palette::ACCENT),
            (
                tr!("Last {}, on average"; recent.len()),
                names::result(mode, sum / recent.len() as u64),
                palette::TEXT,
            ),
        ];
        for ((title, value, color), card) in figures.iter().zip(layout::columns::<3>(rect)) {
            painter.inset_panel(card);
            let mut inside = card.inset(GAP);
            painter.label(inside.cut_top(font::HEIGHT + GAP), title, palette::MUTED, Align::Centre);
            painter.big_label(inside, value, *color, Align::Centre, 1);
        }
    }
}

impl Screen for History {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let at = Layout::new(ctx.stage());
        let [watch, back] = layout::columns(at.buttons);
        if let Some((game, result)) = self.games.get(self.chosen) {
            let which = tr!("Game {} of {}"; self.chosen + 1, self.games.len());
            let age = game.saved_millis.map(names::age).unwrap_or_default();
            let value = join!("{} · {} · {}"; which, names::result(self.category.mode, *result), age);
            page.choice(at.choice, Text::default(), value, |history, _, press| {
                history.chosen = cycle(history.chosen, press.step, history.games.len());
            });
            page.button(watch, names::WATCH_REPLAY, |history, ctx, _| {
                watch::open_file(ctx, ctx.store.home().join(history.games[history.chosen].0.file()));
            });
        }
        page.return_button(back);
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let graph = Layout::new(ctx.stage()).graph;
        if let Input::PointerDown(_, point) = *input
            && graph.contains(point)
        {
            self.chosen = graph::index_at(graph, self.games.len(), point.0);
        }
        false
    }

    fn shown(&mut self, ctx: &mut Context) {
        if !self.is_complete {
            self.load(false, ctx);
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let mut at = Layout::new(ctx.stage());
        painter.heading(ctx.stage(), &names::PROGRESS);
        let records = self.records();
        let Some(&best) = records.last() else {
            let note = if self.is_complete {
                tr!("No scores yet. Go and play!")
            } else {
                Text::fixed("…")
            };
            return painter.outlined_label(ctx.stage(), &note, palette::MUTED, Align::Centre);
        };
        self.draw_figures(painter, at.figures, self.games[best].1);
        let value = |game: &Played| Some(game.1.try_into().unwrap_or(i32::MAX));
        let values: Vec<Option<i32>> = self.games.iter().map(value).collect();
        let marks: Vec<_> = records.iter().map(|&index| (index, palette::ACCENT)).collect();
        let scale = graph::fitted_scale(&values);
        let ends = [
            (at.axis.cut_top(font::HEIGHT), *scale.end()),
            (at.axis.cut_bottom(font::HEIGHT), *scale.start()),
        ];
        for (place, end) in ends {
            painter.outlined_label(
                place,
                &names::result(self.category.mode, end as u64),
                palette::MUTED,
                Align::Right,
            );
        }
        let graph = Graph {
            values: &values,
            scale,
            marks: &marks,
            cursor: Some(self.chosen),
        };
        graph.draw(painter, at.graph);
    }
}
