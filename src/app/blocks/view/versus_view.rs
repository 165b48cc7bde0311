//! Two to ten boards on one screen.

use super::effects::Effects;
use super::solo_view;
use super::tiles::Tiles;
use super::well_view::{FRAME, MARGIN_BELOW, WellView};
use crate::app::state::AppState;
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
const COUNTDOWN_WIDTH: i32 = 72;
const COUNTDOWN_HEIGHT: i32 = 80;
const COUNTDOWN_SCALE: i32 = 6;

/// Above a well, for the player's name and wins.
const HEADER_HEIGHT: i32 = 14;
/// Left of a well, for the garbage meter.
const METER_WIDTH: i32 = 8;
/// Around the large boards, and around the small ones.
const GROUP_MARGIN: i32 = 2;
/// The least room between two boards side by side.
const COLUMN_GAP: i32 = 2;
/// The most room between two rows of boards.
const ROW_GAP: i32 = 8;
/// Between the names of small boards, which may be wider than their wells.
const NAME_GAP: i32 = 6;
/// From a well's cells to the column of next pieces.
const SIDE_GAP: i32 = 4;
/// A large board's part of the width. All the small ones together get two to four shares.
const LARGE_SHARES: i32 = 3;
/// The column of next pieces is this many of the well's tiles wide.
const SIDE_TILES: i32 = 3;

/// What is shown of one board.
pub struct ShownBoard<'a> {
    pub game: &'a Game,
    pub effects: &'a Effects,
    pub name: Text,
    pub wins: u32,
    /// Large, with its next pieces. The others share what room is left.
    pub is_large: bool,
}

pub fn draw(painter: &mut Painter, area: Rect, boards: &[ShownBoard], state: &AppState) {
    let (large, small): (Vec<&ShownBoard>, Vec<&ShownBoard>) = boards.iter().partition(|board| board.is_large);
    let large_shares = LARGE_SHARES * large.len() as i32;
    let small_shares = if small.is_empty() {
        0
    } else {
        (small.len() as i32 / 2).clamp(2, 4)
    };
    let large_width = area.w * large_shares / (large_shares + small_shares).max(1);
    let large_space = Rect { w: large_width, ..area };
    let small_space = Rect::new(large_space.right(), area.y, area.w - large_width, area.h);

    let mut largest_tile = state.settings.block_size as i32;
    if !large.is_empty() {
        let tile = draw_group(painter, large_space.inset(GROUP_MARGIN), &large, largest_tile, state);
        // A lone opponent has room to spare, but must not be mistaken for one's own board.
        largest_tile = (tile * 3 / 4).max(1);
    }
    if !small.is_empty() {
        draw_group(painter, small_space.inset(GROUP_MARGIN), &small, largest_tile, state);
    }
}

/// A way to set boards out in a grid, and the largest tile that it has room for.
struct Arrangement {
    columns: i32,
    rows: i32,
    tile: i32,
}

impl Arrangement {
    /// Of `count` boards like this one, the arrangement with the largest tiles.
    fn best(space: Rect, board: &ShownBoard, count: i32) -> Arrangement {
        let mut best = Arrangement::with_rows(1, space, board, count);
        for rows in 2..=count {
            let other = Arrangement::with_rows(rows, space, board, count);
            // With equal tiles, large boards stay side by side, and small ones spread out to fit their names.
            let has_wider_names = !board.is_large && other.columns < best.columns;
            if other.tile > best.tile || (other.tile == best.tile && has_wider_names) {
                best = other;
            }
        }
        best
    }

    fn with_rows(rows: i32, space: Rect, board: &ShownBoard, count: i32) -> Arrangement {
        let columns = (count + rows - 1) / rows;
        let by_height = WellView::largest_tile(board.game, i32::MAX, space.h / rows - HEADER_HEIGHT);
        let by_width = (space.w / columns - METER_WIDTH - 2 * FRAME - COLUMN_GAP) / tiles_wide(board);
        Arrangement {
            columns,
            rows,
            tile: by_height.min(by_width).max(1),
        }
    }
}

fn tiles_wide(board: &ShownBoard) -> i32 {
    let side = if board.is_large { SIDE_TILES } else { 0 };
    board.game.grid().width + side
}

/// Draws one or more boards of the same kind, and gives the size of their tiles.
fn draw_group(painter: &mut Painter, space: Rect, group: &[&ShownBoard], largest_tile: i32, state: &AppState) -> i32 {
    let first = group[0];
    let Arrangement { columns, rows, tile } = Arrangement::best(space, first, group.len() as i32);
    let tile = tile.min(largest_tile);
    let board_width = tiles_wide(first) * tile + METER_WIDTH + 2 * FRAME;
    let board_height = WellView::rows(first.game) * tile + HEADER_HEIGHT + MARGIN_BELOW + 2 * FRAME;
    let place_width = (space.w / columns).min(board_width * 3 / 2);
    let place_height = (space.h / rows).min(board_height + ROW_GAP);
    let header_width = if first.is_large {
        board_width - COLUMN_GAP
    } else {
        place_width - NAME_GAP
    };
    let grid = space.centred(columns * place_width, rows * place_height);
    for (index, board) in (0..).zip(group) {
        let x = grid.x + index % columns * place_width;
        let y = grid.y + index / columns * place_height;
        let rect = Rect::new(x, y, place_width, place_height).centred(board_width, board_height);
        draw_board(painter, rect, tile, board, state);
        let top = Rect {
            h: HEADER_HEIGHT,
            ..rect
        };
        draw_header(painter, top.centred(header_width, HEADER_HEIGHT), board, state);
    }
    tile
}

fn draw_board(painter: &mut Painter, rect: Rect, tile: i32, board: &ShownBoard, state: &AppState) {
    let game = board.game;
    let width = game.grid().width * tile;
    let space = Rect::new(
        rect.x + METER_WIDTH,
        rect.y + HEADER_HEIGHT,
        width,
        rect.h - HEADER_HEIGHT,
    );
    let view = WellView::new(game, space, tile, state);
    view.draw(painter, game, state);
    view.draw_meter(painter, game);
    board.effects.draw(painter, &view, game, state);
    if game.ending() == Some(Ending::Forfeited) {
        let band = view.rect.centred(view.rect.w + 2 * FRAME, font::HEIGHT + 2);
        painter.fill(band, palette::BACKGROUND);
        painter.label(band, &tr!("gone"), palette::DANGER, Align::Centre);
    }
    if board.is_large {
        draw_side(painter, &view, game, state);
    }
}

/// The column right of a large board: its next pieces, then the held one.
fn draw_side(painter: &mut Painter, view: &WellView, game: &Game, state: &AppState) {
    // The tiles here are sized so that the longest standard piece fits between the paddings.
    const PIECE_TILES: i32 = 4;
    const PADDING: i32 = 2;
    let tile = view.tiles.size;
    let count = game.rules().previews as i32;
    let width = SIDE_TILES * tile;
    let each = if count > 1 { 2 * tile + 1 } else { width };
    let first = Rect::new(view.rect.right() + SIDE_GAP, view.rect.y - FRAME, width, each);
    let previews = Rect {
        h: each * count,
        ..first
    };
    let tiles = Tiles::new(&state.settings, (width - 2 * PADDING) / PIECE_TILES);
    if state.settings.show_next {
        painter.inset_panel(previews);
        solo_view::draw_previews(painter, first, game, tiles);
    }
    if game.rules().hold {
        let hold = Rect {
            y: previews.bottom() + tile,
            ..first
        };
        painter.inset_panel(hold);
        painter.outline(hold, palette::EDGE);
        solo_view::draw_held(painter, hold, game, tiles);
    }
}

fn draw_header(painter: &mut Painter, rect: Rect, board: &ShownBoard, state: &AppState) {
    const WINS_GAP: i32 = 4;
    let mut name_rect = rect;
    if board.wins > 0 {
        name_rect.w -= painter.width_of(&board.wins) + WINS_GAP;
    }
    let name = shortened(&board.name.get(state.language()), name_rect.w);
    let color = if board.game.is_over() {
        palette::GARBAGE
    } else {
        palette::TEXT
    };
    let align = if board.is_large { Align::Left } else { Align::Centre };
    painter.label(name_rect, &name, color, align);
    if board.wins > 0 {
        painter.label(rect, &board.wins, palette::ACCENT, Align::Right);
    }
}

/// Fits a name to a width. It keeps its last letter, as names often differ only there.
fn shortened(name: &str, width: i32) -> String {
    const FEWEST_LETTERS: i32 = 3;
    let most_letters = (width / font::WIDTH).max(FEWEST_LETTERS) as usize;
    if name.chars().count() <= most_letters {
        return name.into();
    }
    let mut short: String = name.chars().take(most_letters - 2).collect();
    short.push('…');
    short.extend(name.chars().last());
    short
}

/// Whether a meter turns red on this tick.
pub fn meter_changed(game: &Game) -> bool {
    game.waiting_garbage().any(|attack| attack.due == game.ticks())
}

/// Beeps and redraws on each second of a countdown with this many ticks left.
pub fn count_down(ticks_left: u32, state: &mut AppState) {
    if ticks_left.is_multiple_of(TICKS_PER_SECOND) {
        state.play(if ticks_left == 0 { Sound::Go } else { Sound::Countdown });
        state.redraw();
    }
}

pub fn draw_countdown(painter: &mut Painter, area: Rect, ticks_left: u32) {
    let plate = painter.modal(area, COUNTDOWN_WIDTH, COUNTDOWN_HEIGHT);
    let seconds = ticks_left.div_ceil(TICKS_PER_SECOND);
    painter.big_label(plate, &seconds, palette::ACCENT, Align::Centre, COUNTDOWN_SCALE);
}

/// The title of a match's result; `name` gives a board's name.
pub fn verdict(outcome: Outcome, name: &dyn Fn(usize) -> Text) -> Text {
    match outcome {
        Outcome::Winner(board) => tr!("{} wins"; name(board)),
        Outcome::Draw => tr!("Draw"),
    }
}
