//! Pictures of what a game will be played with: its pieces, its well and its rules.

use super::tiles::Tiles;
use super::well_view::WellView;
use crate::app::blocks::library::content;
use crate::app::screen::Context;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::{Game, Mode, Piece, RuleSet, Setup};
use crate::gfx::Rect;
use crate::{join, tr};

/// A box at least 216 by 170 with the rules in words, the well, and the loaded pieces.
pub fn draw(painter: &mut Painter, rect: Rect, ctx: &Context, setup: &Setup) {
    let rules = match setup.rules.set {
        RuleSet::Original => tr!("A wide well, one way to turn, a point a row."),
        RuleSet::Classic => tr!("As in KSirtet: levels, hard drops, no kicks."),
        RuleSet::Modern => tr!("Hold, five previews, wall kicks and T-spins."),
    };
    let goal = match setup.mode {
        Mode::Endless => tr!("Last as long as you can."),
        Mode::Sprint => tr!("Clear 40 rows against the clock."),
        Mode::Ultra => {
            tr!("Score all you can in 2 minutes.")
        }
        Mode::Dig => tr!("Clear every grey cell."),
    };
    painter.inset_panel(rect);
    let inner = rect.inset(8);
    painter.paragraph(
        Rect {
            y: inner.y - 2,
            h: 36,
            ..inner
        },
        &join!("{} {}"; rules, goal),
        palette::MUTED,
        Align::Left,
    );
    let pictures = Rect {
        y: inner.y + 40,
        h: inner.h - 52,
        ..inner
    };
    let well = Rect { w: 88, ..pictures };
    let pieces = Rect {
        x: well.right() + 6,
        w: pictures.w - well.w - 6,
        ..pictures
    };
    draw_start(painter, well, ctx, setup);
    draw_pieces(painter, pieces.inset(2), ctx, &setup.pieces);
    for (above, name) in [
        (well, content::map_title(&ctx.content.map_name)),
        (pieces, content::pieces_title(&ctx.content.pieces_name)),
    ] {
        painter.label(
            Rect {
                y: above.bottom(),
                h: 12,
                ..above
            },
            &name,
            palette::TEXT,
            Align::Centre,
        );
    }
}

/// The well as a game would start.
pub fn draw_start(painter: &mut Painter, rect: Rect, ctx: &Context, setup: &Setup) {
    // A fixed seed, or generated garbage would change with every frame.
    let game = Game::new(setup.with_seed(0).into());
    WellView::new(&game, rect, WellView::largest_tile(&game, rect.w, rect.h).min(15), ctx).draw_stack(painter, &game);
}

/// As many of the pieces as can be made out, in a grid.
pub fn draw_pieces(painter: &mut Painter, rect: Rect, ctx: &Context, pieces: &[Piece]) {
    let largest = |side: fn(&Piece) -> i32| pieces.iter().map(side).max().unwrap_or(1) + 1;
    let (width, height) = (
        largest(|piece| piece.form(0).width),
        largest(|piece| piece.form(0).height),
    );
    let places = |tile: i32| ((rect.w / (width * tile)).max(1), (rect.h / (height * tile)).max(1));
    let has_room = |&tile: &i32| {
        width * tile <= rect.w && height * tile <= rect.h && places(tile).0 * places(tile).1 >= pieces.len() as i32
    };
    let tile = (2..=15).rev().find(has_room).unwrap_or(2);
    let (columns, rows) = places(tile);
    let (columns, rows) = (
        columns.min(pieces.len() as i32),
        rows.min((pieces.len() as i32 + columns - 1) / columns),
    );
    let grid = rect.centred(columns * width * tile, rows * height * tile);
    for (index, piece) in (0..columns * rows).zip(pieces) {
        let place = Rect::new(
            index % columns * width * tile,
            index / columns * height * tile,
            width * tile,
            height * tile,
        );
        let place = place.moved(grid.x, grid.y);
        if index + 1 == columns * rows && pieces.len() as i32 > columns * rows {
            painter.label(place, &"…", palette::MUTED, Align::Centre);
        } else {
            Tiles::new(&ctx.settings, tile).piece(painter, place, piece, 0, piece.color);
        }
    }
}
