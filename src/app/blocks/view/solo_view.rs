//! One board filling the screen: the well in the middle, the figures left of it, the next pieces right.

use super::effects::Effects;
use super::tiles::Tiles;
use super::well_view::{FRAME, WellView};
use crate::app::blocks::names;
use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::setup::ULTRA_TICKS;
use crate::blocks::well::GARBAGE;
use crate::blocks::{Game, Mode};
use crate::game_loop::TICKS_PER_SECOND;
use crate::gfx::{Rect, font};
use crate::text::Text;
use crate::tr;

/// Of the column on each side of the well.
const SIDE_WIDTH: i32 = 92;
/// Between the well's cells and a column.
const GAP: i32 = 12;
/// The columns need this much, however low the well is.
const SIDE_HEIGHT: i32 = 290;
const LARGEST_SIDE_TILE: i32 = 15;
const BOX_TITLE_HEIGHT: i32 = 15;
/// Between two boxes of a column.
const BOX_GAP: i32 = 4;
/// Between a box's edge and what it holds.
const BOX_PADDING: i32 = 2;
const HOLD_HEIGHT: i32 = 44;
const FIGURE_HEIGHT: i32 = 24;
const FIGURE_SCALE: i32 = 2;
/// Of one next piece among several.
const PREVIEW_HEIGHT: i32 = 42;
const ONLY_PREVIEW_HEIGHT: i32 = 72;
/// The note stands this far above the bottom of the well, clear of the rules and the mode.
const NOTE_RISE: i32 = 40;
/// From the top of the stage: beside a low well, the note is placed as if the well ended here.
const NOTE_FLOOR: i32 = 314;

/// Whether the clock shows another second after this tick.
pub fn clock_changed(game: &Game) -> bool {
    game.ticks().is_multiple_of(TICKS_PER_SECOND)
}

pub fn draw(painter: &mut Painter, area: Rect, game: &Game, effects: &Effects, state: &AppState) -> WellView {
    let fitting = WellView::largest_tile(game, area.w - 2 * (SIDE_WIDTH + GAP), area.h);
    let view = WellView::new(game, area, fitting.min(state.settings.block_size as i32), state);
    view.draw(painter, game, state);
    effects.draw(painter, &view, game, state);

    let frame = view.rect.inset(-FRAME);
    let sides = frame.centred(frame.w, frame.h.max(SIDE_HEIGHT));
    let mut left = Rect::new(view.rect.x - GAP - SIDE_WIDTH, sides.y, SIDE_WIDTH, 0);
    let mut right = Rect::new(view.rect.right() + GAP, sides.y, SIDE_WIDTH, 0);
    let tiles = Tiles::new(&state.settings, view.tiles.size.min(LARGEST_SIDE_TILE));
    if game.rules().hold {
        let title = tr!("Hold // the box that shows the held piece");
        let inside = titled_box(painter, &mut left, &title, HOLD_HEIGHT);
        draw_held(painter, inside, game, tiles);
    }
    draw_figures(painter, left, game);
    if state.settings.show_next {
        let previews = game.rules().previews as i32;
        let each = if previews > 1 {
            PREVIEW_HEIGHT
        } else {
            ONLY_PREVIEW_HEIGHT
        };
        let inside = titled_box(painter, &mut right, &tr!("Next"), each * previews);
        draw_previews(painter, Rect { h: each, ..inside }, game, tiles);
    }
    let mode_line = Rect::new(right.x, sides.bottom() - font::HEIGHT, SIDE_WIDTH, font::HEIGHT);
    let rules_line = mode_line.moved(0, -font::HEIGHT);
    painter.label(
        rules_line,
        &names::rules(game.rules().set),
        palette::MUTED,
        Align::Centre,
    );
    painter.label(
        mode_line,
        &names::mode(game.setup().mode),
        palette::MUTED,
        Align::Centre,
    );
    view
}

/// A few words in the right column, such as "Slow motion".
pub fn draw_note(painter: &mut Painter, view: &WellView, note: &Text, state: &AppState) {
    let bottom = view.rect.bottom().max(state.stage().y + NOTE_FLOOR);
    let line = Rect::new(view.rect.right() + GAP, bottom - NOTE_RISE, SIDE_WIDTH, font::HEIGHT);
    painter.label(line, note, palette::ACCENT, Align::Centre);
}

/// The held piece; grey while it cannot be swapped.
pub fn draw_held(painter: &mut Painter, rect: Rect, game: &Game, tiles: Tiles) {
    let Some(index) = game.held() else { return };
    let piece = &game.setup().pieces[index];
    let color = if game.can_hold() { piece.color } else { GARBAGE };
    tiles.piece(painter, rect.inset(BOX_PADDING), piece, 0, color);
}

/// The coming pieces, downwards from the box of the first.
pub fn draw_previews(painter: &mut Painter, first: Rect, game: &Game, tiles: Tiles) {
    let mut place = first;
    for dealt in game.previews() {
        let piece = &game.setup().pieces[dealt.piece];
        tiles.piece(painter, place.inset(BOX_PADDING), piece, dealt.rotation, piece.color);
        place.y += place.h;
    }
}

fn draw_figures(painter: &mut Painter, mut column: Rect, game: &Game) {
    let mut figure = |title: Text, value: Text, color| {
        let inside = titled_box(painter, &mut column, &title, FIGURE_HEIGHT);
        painter.big_label(inside.inset(BOX_PADDING), &value, color, Align::Centre, FIGURE_SCALE);
    };
    figure(names::SCORE, Text::plain(game.score()), palette::ACCENT);
    match game.rows_to_goal() {
        Some(left) => figure(tr!("Rows left"), Text::plain(left), palette::TEXT),
        None => figure(names::ROWS, Text::plain(game.lines()), palette::TEXT),
    }
    if game.rules().set.has_levels() {
        figure(names::LEVEL, Text::plain(game.level()), palette::TEXT);
    }
    figure(names::TIME, clock(game), palette::TEXT);
    figure(tr!("Pieces/s"), pieces_per_second(game), palette::TEXT);
}

fn clock(game: &Game) -> Text {
    if game.setup().mode == Mode::Ultra {
        // It counts down, and rounds up so that 0:00 is the very end.
        let ticks_left = ULTRA_TICKS.saturating_sub(game.ticks());
        names::time(ticks_left.next_multiple_of(TICKS_PER_SECOND))
    } else if game.is_over() {
        names::exact_time(game.ticks())
    } else {
        names::time(game.ticks())
    }
}

fn pieces_per_second(game: &Game) -> Text {
    let mut ticks = game.ticks();
    if !game.is_over() {
        // Whole seconds only, so that the figure changes with the clock and needs no redraw of its own.
        ticks -= ticks % TICKS_PER_SECOND;
    }
    let ticks = u64::from(ticks.max(TICKS_PER_SECOND));
    names::hundredths(100 * u64::from(game.pieces_locked()) * u64::from(TICKS_PER_SECOND) / ticks)
}

/// Draws a box at the top of a column, moves the column past it, and gives the box's inside.
fn titled_box(painter: &mut Painter, column: &mut Rect, title: &Text, height: i32) -> Rect {
    let title_bar = Rect::new(column.x, column.y, column.w, BOX_TITLE_HEIGHT);
    let inside = Rect::new(column.x, title_bar.bottom(), column.w, height);
    let frame = Rect {
        h: title_bar.h + inside.h + BOX_PADDING,
        ..title_bar
    };
    painter.inset_panel(frame);
    painter.fill(title_bar, palette::PANEL);
    painter.label(title_bar, title, palette::MUTED, Align::Centre);
    column.y = frame.bottom() + BOX_GAP;
    inside
}
