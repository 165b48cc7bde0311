//! One board filling the screen: the well in the middle, the figures left of it, the next pieces right.

use super::effects::Effects;
use super::tiles::Tiles;
use super::well_view::WellView;
use crate::app::blocks::names;
use crate::app::screen::Context;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::setup::ULTRA_TICKS;
use crate::blocks::well::GARBAGE;
use crate::blocks::{Game, Mode};
use crate::game_loop::TICKS_PER_SECOND;
use crate::gfx::Rect;
use crate::text::Text;
use crate::tr;

const SIDE: i32 = 92;
const GAP: i32 = 12;
/// The side panels need this much, however low the well is.
const SIDE_HEIGHT: i32 = 290;

/// Whether the clock shows another second after this tick.
pub fn clock_changed(game: &Game) -> bool {
    game.ticks().is_multiple_of(TICKS_PER_SECOND)
}

pub fn draw(painter: &mut Painter, area: Rect, game: &Game, effects: &Effects, ctx: &Context) -> WellView {
    let fitting = WellView::largest_tile(game, area.w - 2 * (SIDE + GAP), area.h);
    let view = WellView::new(game, area, fitting.min(ctx.settings.block_size as i32), ctx);
    view.draw(painter, game, ctx);
    effects.draw(painter, &view, game, ctx);

    let sides = view.rect.inset(-2);
    let sides = sides.centred(sides.w, sides.h.max(SIDE_HEIGHT));
    let mut left = Rect::new(sides.x - GAP - SIDE + 2, sides.y, SIDE, 0);
    let right = Rect {
        x: sides.right() + GAP - 2,
        ..left
    };
    let tiles = Tiles::new(&ctx.settings, view.tiles.size.min(15));
    if game.rules().hold {
        let inside = titled_box(
            painter,
            &mut left,
            &tr!("Hold // the box that shows the held piece"),
            44,
        );
        draw_held(painter, inside, game, tiles);
    }
    draw_figures(painter, left, game);
    if ctx.settings.show_next {
        let each = if game.rules().previews > 1 { 42 } else { 72 };
        let inside = titled_box(
            painter,
            &mut { right },
            &tr!("Next"),
            each * game.rules().previews as i32,
        );
        draw_previews(painter, Rect { h: each, ..inside }, game, tiles);
    }
    let corner = Rect::new(right.x, sides.bottom() - 24, SIDE, 12);
    painter.label(corner, &names::rules(game.rules().set), palette::MUTED, Align::Centre);
    painter.label(
        corner.moved(0, 12),
        &names::mode(game.setup().mode),
        palette::MUTED,
        Align::Centre,
    );
    view
}

/// The held piece; grey while it cannot be swapped.
pub fn draw_held(painter: &mut Painter, rect: Rect, game: &Game, tiles: Tiles) {
    if let Some(piece) = game.held().map(|index| &game.setup().pieces[index]) {
        tiles.piece(
            painter,
            rect.inset(2),
            piece,
            0,
            if game.can_hold() { piece.color } else { GARBAGE },
        );
    }
}

/// The coming pieces, downwards from the box of the first.
pub fn draw_previews(painter: &mut Painter, first: Rect, game: &Game, tiles: Tiles) {
    for (place, dealt) in (0..).zip(game.previews()) {
        let piece = &game.setup().pieces[dealt.piece];
        tiles.piece(
            painter,
            first.moved(0, place * first.h).inset(2),
            piece,
            dealt.rotation,
            piece.color,
        );
    }
}

fn draw_figures(painter: &mut Painter, mut column: Rect, game: &Game) {
    let time = match game.setup().mode {
        Mode::Ultra => names::time(ULTRA_TICKS.saturating_sub(game.ticks()) + TICKS_PER_SECOND - 1),
        _ if game.is_over() => names::exact_time(game.ticks()),
        _ => names::time(game.ticks()),
    };
    // Over whole seconds, so that the figure changes only when the picture does anyway.
    let ticks = if game.is_over() {
        game.ticks()
    } else {
        game.ticks() - game.ticks() % TICKS_PER_SECOND
    };
    let pace =
        u64::from(game.pieces_locked()) * u64::from(100 * TICKS_PER_SECOND) / u64::from(ticks.max(TICKS_PER_SECOND));
    let rows = match game.rows_to_goal() {
        Some(left) => (tr!("Rows left"), Text::plain(left)),
        None => (names::ROWS, Text::plain(game.lines())),
    };
    let figures = [
        Some((names::SCORE, Text::plain(game.score()))),
        Some(rows),
        game.rules()
            .set
            .has_levels()
            .then(|| (names::LEVEL, Text::plain(game.level()))),
        Some((names::TIME, time)),
        Some((tr!("Pieces/s"), names::hundredths(pace))),
    ];
    for (index, (title, value)) in figures.iter().flatten().enumerate() {
        let inside = titled_box(painter, &mut column, title, 24);
        painter.big_label(
            inside.inset(2),
            value,
            if index == 0 { palette::ACCENT } else { palette::TEXT },
            Align::Centre,
            2,
        );
    }
}

/// Draws a box at the top of a column, moves the column past it, and gives the box's inside.
fn titled_box(painter: &mut Painter, column: &mut Rect, title: &Text, height: i32) -> Rect {
    const TITLE: i32 = 15;
    let frame = Rect {
        h: TITLE + height + 2,
        ..*column
    };
    painter.inset_panel(frame);
    painter.fill(Rect { h: TITLE, ..frame }, palette::PANEL);
    painter.label(Rect { h: TITLE, ..frame }, title, palette::MUTED, Align::Centre);
    column.y = frame.bottom() + 4;
    Rect {
        y: frame.y + TITLE,
        h: height,
        ..frame
    }
}
