//! A game beside the player's best, row by row: by time in a race, and by score in a marathon.

use crate::app::blocks::view::hud::Figure;
use crate::app::names;
use crate::app::ui::palette;
use crate::app::ui::table;
use crate::blocks::Mode;
use crate::blocks::statistics::{ROWS_PER_SPLIT, Statistics};
use crate::gfx::Color;
use crate::text::Text;
use crate::{join, tr};

const TITLE: Text = tr!("To best // the difference from the best game; eleven letters at most");
/// The result page has room for this many.
const MOST_SPLITS: usize = 10;

/// What the mode ranks by, when this many rows had been cleared.
fn figure_at(rows: usize, mode: Mode, game: &Statistics) -> Option<u64> {
    let row = rows.checked_sub(1)?;
    if mode.is_race() {
        game.row_ticks.get(row).map(|&ticks| ticks.into())
    } else {
        game.row_scores.get(row).copied()
    }
}

/// Green when the game is ahead of the best, and red when it is behind.
fn difference(rows: usize, mode: Mode, game: &Statistics, best: &Statistics) -> Option<(Text, Color)> {
    let (ours, theirs) = (figure_at(rows, mode, game)?, figure_at(rows, mode, best)?);
    let gap = ours.abs_diff(theirs);
    let gap = if mode.is_race() {
        names::seconds(gap)
    } else {
        Text::plain(gap)
    };
    let is_behind = if mode.is_race() { ours > theirs } else { ours < theirs };
    let sign = if ours < theirs { "-" } else { "+" };
    Some((
        join!("{}{}"; sign, gap),
        if is_behind { palette::DANGER } else { palette::GOOD },
    ))
}

/// For the HUD: the difference at the last row that was cleared.
pub fn live(mode: Mode, game: &Statistics, best: &Statistics) -> Figure {
    let (value, color) =
        difference(game.row_ticks.len(), mode, game, best).unwrap_or((Text::fixed("-"), palette::MUTED));
    Figure {
        title: TITLE,
        value,
        color,
    }
}

/// For the result page: a header, and a line for every ten rows and for the last.
pub fn table(mode: Mode, game: &Statistics, best: Option<&Statistics>) -> Vec<table::Row> {
    let mut header = vec![names::ROWS, names::ranked_by(mode)];
    header.extend(best.map(|_| TITLE));
    let mut lines = vec![(header, palette::MUTED)];
    let cleared = game.row_ticks.len().min(
        mode.goal()
            .filter(|_| mode != Mode::Dig)
            .map_or(usize::MAX, |goal| goal as usize),
    );
    let step = cleared.div_ceil(MOST_SPLITS).max(1).next_multiple_of(ROWS_PER_SPLIT);
    for split in 1..=cleared.div_ceil(step) {
        let rows = cleared.min(split * step);
        let figure = figure_at(rows, mode, game).unwrap_or(0);
        let mut cells = vec![Text::plain(rows), names::result(mode, figure)];
        let mut color = palette::TEXT;
        if let Some((gap, gap_color)) = best.and_then(|best| difference(rows, mode, game, best)) {
            cells.push(gap);
            color = gap_color;
        }
        lines.push((cells, color));
    }
    lines
}
