//! Two to ten boards on one screen.

use super::effects::Effects;
use super::solo_view;
use super::tiles::Tiles;
use super::well_view::{MARGIN_BELOW, WellView};
use crate::app::screen::Context;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::versus::Outcome;
use crate::blocks::{Ending, Game};
use crate::game_loop::TICKS_PER_SECOND;
use crate::gfx::{Rect, font};
use crate::sound::Sound;
use crate::text::Text;
use crate::tr;

pub const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
const HEADER: i32 = 14;
const METER: i32 = 8;
/// The column of next pieces is this many of the well's tiles wide.
const SIDE_TILES: i32 = 3;

pub struct Contestant<'a> {
    pub game: &'a Game,
    pub effects: &'a Effects,
    pub name: Text,
    pub wins: u32,
    /// Large, with its next pieces. The others share what room is left.
    pub is_large: bool,
}

pub fn draw(painter: &mut Painter, area: Rect, contestants: &[Contestant], ctx: &Context) {
    let large = contestants.iter().filter(|contestant| contestant.is_large).count() as i32;
    let small = contestants.len() as i32 - large;
    // A large board counts for three shares of the width, and all the small ones for two to four.
    let small_shares = if small == 0 { 0 } else { (small / 2).clamp(2, 4) };
    let large_width = area.w * 3 * large / (3 * large + small_shares).max(1);
    let spaces = [
        Rect { w: large_width, ..area },
        Rect {
            x: area.x + large_width,
            w: area.w - large_width,
            ..area
        },
    ];
    let mut most = ctx.settings.block_size as i32;
    for (space, is_large) in spaces.into_iter().zip([true, false]) {
        let group: Vec<&Contestant> = contestants
            .iter()
            .filter(|contestant| contestant.is_large == is_large)
            .collect();
        if let Some(tile) = draw_group(painter, space.inset(2), &group, most, ctx) {
            // A lone opponent has room to spare, but must not be mistaken for one's own board.
            most = (tile * 3 / 4).max(1);
        }
    }
}

/// Lays boards out in the grid that gives them the largest tiles, of at most `most` pixels. The answer is their size.
fn draw_group(painter: &mut Painter, space: Rect, group: &[&Contestant], most: i32, ctx: &Context) -> Option<i32> {
    let &&Contestant { game, is_large, .. } = group.first()?;
    let count = group.len() as i32;
    let tiles_wide = game.grid().width + if is_large { SIDE_TILES } else { 0 };
    let grid = |rows: i32| {
        let columns = (count + rows - 1) / rows;
        let by_height = WellView::largest_tile(game, i32::MAX, space.h / rows - HEADER);
        (
            by_height.min((space.w / columns - METER - 6) / tiles_wide).max(1),
            columns,
            rows,
        )
    };
    // Among equals, large boards stand side by side, and small ones take the rows that leave room for their names.
    let merit = |&(tile, columns, rows): &(i32, i32, i32)| (tile, if is_large { -rows } else { -columns }, -rows);
    let (tile, columns, rows) = (1..=count).map(grid).max_by_key(merit)?;
    let tile = tile.min(most);
    let size = (
        tiles_wide * tile + METER + 4,
        WellView::rows(game) * tile + HEADER + MARGIN_BELOW + 4,
    );
    let pitch = (
        (space.w / columns).min(size.0 * 3 / 2),
        (space.h / rows).min(size.1 + 8),
    );
    let all = space.centred(columns * pitch.0, rows * pitch.1);
    for (index, contestant) in (0..).zip(group) {
        let place = Rect::new(
            all.x + index % columns * pitch.0,
            all.y + index / columns * pitch.1,
            pitch.0,
            pitch.1,
        );
        let board = place.centred(size.0, size.1);
        draw_board(painter, board, tile, contestant, ctx);
        let width = if is_large { board.w - 2 } else { place.w - 6 };
        draw_header(
            painter,
            Rect { h: HEADER, ..board }.centred(width, HEADER),
            contestant,
            ctx,
        );
    }
    Some(tile)
}

fn draw_board(painter: &mut Painter, place: Rect, tile: i32, contestant: &Contestant, ctx: &Context) {
    let &Contestant {
        game,
        effects,
        is_large,
        ..
    } = contestant;
    let space = Rect::new(
        place.x + METER,
        place.y + HEADER,
        game.grid().width * tile,
        place.h - HEADER,
    );
    let view = WellView::new(game, space, tile, ctx);
    view.draw(painter, game, ctx);
    view.draw_meter(painter, game);
    effects.draw(painter, &view, game, ctx);
    if game.ending() == Some(Ending::Forfeited) {
        let band = view.rect.centred(view.rect.w + 4, font::HEIGHT + 2);
        painter.fill(band, palette::BACKGROUND);
        painter.label(band, &tr!("gone"), palette::DANGER, Align::Centre);
    }
    if is_large {
        let each = if game.rules().previews > 1 {
            2 * tile + 1
        } else {
            SIDE_TILES * tile
        };
        let slot = Rect::new(view.rect.right() + 4, view.rect.y - 2, SIDE_TILES * tile, each);
        let previews = Rect {
            h: each * game.rules().previews as i32,
            ..slot
        };
        let tiles = Tiles::new(&ctx.settings, (slot.w - 4) / 4);
        if ctx.settings.show_next {
            painter.inset_panel(previews);
            solo_view::draw_previews(painter, slot, game, tiles);
        }
        if game.rules().hold {
            let hold = Rect {
                y: previews.bottom() + tile,
                ..slot
            };
            painter.inset_panel(hold);
            painter.outline(hold, palette::EDGE);
            solo_view::draw_held(painter, hold, game, tiles);
        }
    }
}

fn draw_header(painter: &mut Painter, rect: Rect, contestant: &Contestant, ctx: &Context) {
    let &Contestant {
        game,
        ref name,
        wins,
        is_large,
        ..
    } = contestant;
    let room = Rect {
        w: rect.w - if wins > 0 { painter.width_of(&wins) + 4 } else { 0 },
        ..rect
    };
    // A long name loses its middle, as names often differ only in their last letter.
    let mut letters: Vec<char> = name.get(ctx.language()).chars().collect();
    let most = (room.w / font::WIDTH).max(3) as usize;
    if letters.len() > most {
        letters.drain(most - 1..letters.len() - 1);
        letters[most - 2] = '…';
    }
    let color = if game.is_over() {
        palette::GARBAGE
    } else {
        palette::TEXT
    };
    painter.label(
        room,
        &String::from_iter(letters),
        color,
        if is_large { Align::Left } else { Align::Centre },
    );
    if wins > 0 {
        painter.label(rect, &wins, palette::ACCENT, Align::Right);
    }
}

/// Whether a meter turns red on this tick.
pub fn meter_changed(game: &Game) -> bool {
    game.waiting_garbage().any(|attack| attack.due == game.ticks())
}

/// Beeps and redraws on each second of a countdown with this many ticks left.
pub fn count_down(ticks_left: u32, ctx: &mut Context) {
    if ticks_left.is_multiple_of(TICKS_PER_SECOND) {
        ctx.play(if ticks_left == 0 { Sound::Go } else { Sound::Countdown });
        ctx.redraw();
    }
}

pub fn draw_countdown(painter: &mut Painter, area: Rect, ticks_left: u32) {
    let plate = painter.modal(area, 72, 80);
    painter.big_label(
        plate,
        &ticks_left.div_ceil(TICKS_PER_SECOND),
        palette::ACCENT,
        Align::Centre,
        6,
    );
}

/// The title of a match's result; `name` gives a board's name.
pub fn verdict(outcome: Outcome, name: &dyn Fn(usize) -> Text) -> Text {
    match outcome {
        Outcome::Winner(board) => tr!("{} wins"; name(board)),
        Outcome::Draw => tr!("Draw"),
    }
}
