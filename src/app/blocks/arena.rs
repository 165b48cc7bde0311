//! Two to ten boards on one screen.

use super::effects::Effects;
use super::solo_view;
use super::tiles::Tiles;
use super::well_view::{MARGIN_BELOW, WellView};
use crate::app::context::Context;
use crate::app::settings::Setting;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::versus::Outcome;
use crate::blocks::{Game, TICKS_PER_SECOND};
use crate::gfx::Rect;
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
    let spaces = [Rect { w: large_width, ..area }, Rect { x: area.x + large_width, w: area.w - large_width, ..area }];
    for (space, is_large) in spaces.into_iter().zip([true, false]) {
        let group: Vec<&Contestant> = contestants.iter().filter(|contestant| contestant.is_large == is_large).collect();
        draw_group(painter, space.inset(2), &group, ctx);
    }
}

/// Lays boards out in the grid that gives them the largest tiles.
fn draw_group(painter: &mut Painter, space: Rect, group: &[&Contestant], ctx: &Context) {
    let Some(&&Contestant { game, is_large, .. }) = group.first() else { return };
    let count = group.len() as i32;
    let tiles_wide = game.grid().width + if is_large { SIDE_TILES } else { 0 };
    let grid = |rows: i32| {
        let columns = (count + rows - 1) / rows;
        let by_height = WellView::largest_tile(game, i32::MAX, space.h / rows - HEADER);
        (by_height.min((space.w / columns - METER - 6) / tiles_wide).max(1), columns, rows)
    };
    let (tile, columns, rows) = (1..=count).rev().map(grid).max_by_key(|grid| grid.0).unwrap_or((1, 1, 1));
    let tile = tile.min(ctx.settings.get(Setting::BlockSize) as i32);
    let size = (tiles_wide * tile + METER + 4, WellView::rows(game) * tile + HEADER + MARGIN_BELOW + 4);
    let pitch = ((space.w / columns).min(size.0 * 3 / 2), (space.h / rows).min(size.1 + 8));
    let all = space.centred(columns * pitch.0, rows * pitch.1);
    for (index, contestant) in (0..).zip(group) {
        let place = Rect::new(all.x + index % columns * pitch.0, all.y + index / columns * pitch.1, pitch.0, pitch.1);
        draw_board(painter, place.centred(size.0, size.1), tile, contestant, ctx);
    }
}

fn draw_board(painter: &mut Painter, place: Rect, tile: i32, contestant: &Contestant, ctx: &Context) {
    let &Contestant { game, effects, ref name, wins, is_large } = contestant;
    let space = Rect::new(place.x + METER, place.y + HEADER, game.grid().width * tile, place.h - HEADER);
    let view = WellView::new(game, space, tile, ctx);
    view.draw(painter, game, ctx);
    view.draw_meter(painter, game);
    effects.draw(painter, &view, game, ctx);

    let header = Rect { h: HEADER, w: place.w - 2, ..place };
    let name_room = Rect { w: header.w - if wins > 0 { painter.width_of(&wins) + 4 } else { 0 }, ..header };
    painter.label(name_room, name, if game.is_over() { palette::GARBAGE } else { palette::TEXT }, Align::Left);
    if wins > 0 {
        painter.label(header, &wins, palette::ACCENT, Align::Right);
    }
    if is_large {
        let each = if game.rules().previews > 1 { 2 * tile + 1 } else { SIDE_TILES * tile };
        let slot = Rect::new(view.rect.right() + 4, view.rect.y - 2, SIDE_TILES * tile, each);
        let previews = Rect { h: each * game.rules().previews as i32, ..slot };
        let tiles = Tiles::new(&ctx.settings, (slot.w - 4) / 4);
        if ctx.settings.is_on(Setting::ShowNext) {
            painter.inset_panel(previews);
            solo_view::draw_previews(painter, slot, game, tiles);
        }
        if game.rules().hold {
            let hold = Rect { y: previews.bottom() + tile, ..slot };
            painter.inset_panel(hold);
            painter.outline(hold, palette::EDGE);
            solo_view::draw_held(painter, hold, game, tiles);
        }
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
    painter.big_label(plate, &ticks_left.div_ceil(TICKS_PER_SECOND), palette::ACCENT, Align::Centre, 6);
}

/// The title of a match's result; `name` gives a board's name.
pub fn verdict(outcome: Outcome, name: &dyn Fn(usize) -> Text) -> Text {
    match outcome {
        Outcome::Winner(board) => tr!("{} wins", "Vyhrává {}", "Vyhráva {}"; name(board)),
        Outcome::Draw => tr!("Draw", "Remíza", "Remíza"),
    }
}
