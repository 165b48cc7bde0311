//! How the coach's verdict on a piece looks: in the well, and in words and pictures beside it.

use crate::app::blocks::view::tiles::Tiles;
use crate::app::blocks::view::well_view::WellView;
use crate::app::state::AppState;
use crate::app::ui::layout::{self, GAP};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Game;
use crate::blocks::bot::Hint;
use crate::blocks::bot::coach::{BLUNDER, Verdict};
use crate::gfx::{Color, Rect, bold, font};
use crate::text::Text;
use crate::tr;
use std::ops::Range;

/// Not green, which some players cannot tell from a blunder's red.
const BETTER: Color = palette::WHITE;
/// A reason has room for this many letters, with what is lost at the ends of its lines.
const REASON_LETTERS: i32 = 56;
/// How far the stack in a small picture is faded, so that the piece stands out, in percent.
const FADING: i32 = 55;

/// The word for a placement, and its colour.
pub fn grade(verdict: &Verdict) -> (Text, Color) {
    match verdict.mistake() {
        Some(advice) if advice.loss >= BLUNDER => (tr!("Blunder"), palette::DANGER),
        Some(_) => (tr!("Mistake"), palette::ACCENT),
        None => (tr!("Good"), palette::GOOD),
    }
}

/// The piece where it was put, and the outline of a better placement.
pub fn draw_in_well(painter: &mut Painter, well: &WellView, game: &Game, verdict: &Verdict) {
    let pieces = &game.setup().pieces;
    let played = &pieces[verdict.played.piece];
    well.draw_piece(painter, played, verdict.played.at);
    for (x, y) in played.cells(verdict.played.at) {
        let cell = well.cell(x, y);
        let dot = cell.centred(cell.w / 3, cell.h / 3);
        painter.fill(dot.intersect(well.interior()), palette::BACKGROUND);
    }
    if let Some(advice) = verdict.mistake() {
        well.draw_outline(painter, &pieces[advice.better.piece], advice.better.at, BETTER);
    }
}

/// The grade and its reason, over a picture of the placement and one of the better.
pub fn draw_beside(painter: &mut Painter, mut rect: Rect, game: &Game, verdict: &Verdict, state: &AppState) {
    let (grade, color) = grade(verdict);
    let scale = if rect.h >= 12 * bold::HEIGHT { 2 } else { 1 };
    painter.big_label(
        rect.cut_top(scale * bold::HEIGHT + GAP),
        &grade,
        color,
        Align::Centre,
        scale,
    );
    let reason = rect.cut_top((1 + REASON_LETTERS * font::WIDTH / rect.w.max(1)) * font::HEIGHT);
    rect.cut_top(GAP);
    let [left, right] = layout::columns(rect);
    let Some(advice) = verdict.mistake() else {
        painter.paragraph(
            reason,
            &tr!("Nothing much better was in sight."),
            palette::MUTED,
            Align::Centre,
        );
        let excerpt = Excerpt::new(game, [verdict.played; 2], left, state);
        return excerpt.draw(painter, rect, verdict.played, &tr!("Played"), color);
    };
    painter.paragraph(
        reason,
        &tr!("It {}."; advice.reason.text()),
        palette::TEXT,
        Align::Centre,
    );
    let excerpt = Excerpt::new(game, [verdict.played, advice.better], left, state);
    excerpt.draw(painter, left, verdict.played, &tr!("Played"), color);
    excerpt.draw(painter, right, advice.better, &tr!("Better"), BETTER);
}

/// The rows that a placed piece covers.
fn rows_of(game: &Game, placement: Hint) -> Range<i32> {
    let form = game.setup().pieces[placement.piece].form(placement.at.rotation);
    let bottom = placement.at.y + form.y;
    bottom..bottom + form.height
}

/// The rows around two placements, drawn small. Both pictures show the same rows, so that they compare.
struct Excerpt<'a> {
    game: &'a Game,
    tiles: Tiles,
    lowest: i32,
    rows: i32,
}

impl<'a> Excerpt<'a> {
    /// `place` has room for one picture, with a line of words above it and one below.
    fn new(game: &'a Game, placements: [Hint; 2], place: Rect, state: &AppState) -> Excerpt<'a> {
        let grid = game.grid();
        let room = place.centred(place.w, place.h - 2 * font::HEIGHT).inset(1);
        let [first, second] = placements.map(|placement| rows_of(game, placement));
        let (bottom, top) = (first.start.min(second.start), first.end.max(second.end));
        let tiles = Tiles::new(&state.settings, (room.w / grid.width).min(room.h / (top - bottom)));
        let rows = (room.h / tiles.size).min(grid.height.max(top - bottom));
        // Most of the spare rows go below, where the stack is.
        let spare = (rows - (top - bottom)).max(0);
        let lowest = (bottom - spare + spare / 4).max(0);
        Excerpt {
            game,
            tiles,
            lowest,
            rows,
        }
    }

    fn draw(&self, painter: &mut Painter, mut place: Rect, placement: Hint, title: &Text, color: Color) {
        let size = self.tiles.size;
        painter.label(place.cut_top(font::HEIGHT).moved(0, -1), title, color, Align::Centre);
        let frame = place.cut_top(self.rows * size + 2);
        let picture = frame.centred(self.game.grid().width * size, self.rows * size);
        let draw_tile = |painter: &mut Painter, x: i32, y: i32, color: u8| {
            let row = y - self.lowest;
            if (0..self.rows).contains(&row) {
                self.tiles.tile(
                    painter,
                    picture.x + x * size,
                    picture.bottom() - (row + 1) * size,
                    color,
                );
            }
        };
        for (x, y, color) in self.game.well().cells() {
            draw_tile(painter, x, y, color);
        }
        painter.blend(picture, palette::BACKGROUND, FADING);
        let piece = &self.game.setup().pieces[placement.piece];
        for (x, y) in piece.cells(placement.at) {
            draw_tile(painter, x, y, piece.color);
        }
        painter.outline(picture.inset(-1), color);
        if placement.hold {
            painter.label(
                place.cut_top(font::HEIGHT),
                &tr!("with Hold"),
                palette::MUTED,
                Align::Centre,
            );
        }
    }
}
