//! Two to ten boards on one screen.

use super::countdown;
use super::effects::Effects;
use super::hud::{self, Figure, Hud, NARROWEST_SIDE};
use super::well_view::{FRAME, MARGIN_BELOW, METER_WIDTH, WellView};
use crate::app::names;
use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter, shortened};
use crate::app::ui::{layout, palette};
use crate::blocks::terms::Handicap;
use crate::blocks::versus::{self, Outcome};
use crate::blocks::{Ending, Game};
use crate::gfx::{Color, Rect, font, mix};
use crate::text::Text;
use crate::tr;

/// Above a well, for the player's name and wins.
const HEADER_HEIGHT: i32 = 14;
/// The least room between two boards side by side.
const COLUMN_GAP: i32 = 2;
/// The most room between two rows of boards.
const ROW_GAP: i32 = 8;
/// A large board's part of the width. All the small ones together get two to four shares.
const LARGE_SHARES: i32 = 3;
/// A column beside a large board is at most this many tiles wide.
const SIDE_TILES: i32 = 5;
/// Left of the cells, for the longest line of a callout.
const LEAST_CALLOUT_ROOM: i32 = 96;
/// How much darker a board's frames are than its player's name, in percent.
const FRAME_SHADE: i32 = 30;
const SENT_ICON_WIDTH: i32 = 12;

/// What is shown of one board.
pub struct ShownBoard<'a> {
    pub game: &'a Game,
    pub effects: &'a Effects,
    pub name: Text,
    pub wins: u32,
    pub handicap: Handicap,
    /// Large, with its next pieces. The others share what room is left.
    pub is_large: bool,
}

pub fn draw(painter: &mut Painter, area: Rect, boards: &[ShownBoard], state: &AppState) {
    let mut placed = place(area, boards, state);
    for (index, PlacedBoard { board, view, .. }) in placed.iter().enumerate() {
        board.effects.draw_around(painter, view, board.game);
        if let Some(victim) = versus::next_in_ring(index, boards.len(), &|other| !boards[other].game.is_over()) {
            let well = placed[victim].view.rect;
            board
                .effects
                .draw_attack(painter, view, (well.x - FRAME - METER_WIDTH, well.bottom()));
        }
    }
    for board in &mut placed {
        if board.board.is_large {
            draw_hud(painter, board, false, state);
        }
        board.view.bounce(board.board.effects.bounce());
        draw_well(painter, board, state);
        // Where the column is too narrow for a callout, that takes the place of the name.
        if board.has_callout_beside() || !board.board.effects.draw_callout_in_line(painter, board.header) {
            draw_header(painter, board);
        }
    }
}

/// With empty wells and queues, so that a pause gives no time to think.
pub fn draw_hidden(painter: &mut Painter, area: Rect, boards: &[ShownBoard], state: &AppState) {
    for placed in place(area, boards, state) {
        if placed.board.is_large {
            draw_hud(painter, &placed, true, state);
        }
        placed.view.draw_empty(painter, placed.board.game);
        draw_header(painter, &placed);
    }
}

/// The places of the boards, in their order: the large ones on the left and the small ones on the right.
fn place<'a>(area: Rect, boards: &'a [ShownBoard], state: &AppState) -> Vec<PlacedBoard<'a>> {
    let (large, small): (Vec<&ShownBoard>, Vec<&ShownBoard>) = boards.iter().partition(|board| board.is_large);
    let large_shares = LARGE_SHARES * large.len() as i32;
    let small_shares = if small.is_empty() {
        0
    } else {
        (small.len() as i32 / 2).clamp(2, 4)
    };
    let mut space = area;
    let large_space = space.cut_left(area.w * large_shares / (large_shares + small_shares).max(1));
    let large = place_group(large_space, &large, state.largest_tile(), state);
    // A lone opponent has room to spare, but must not be mistaken for one's own board.
    let largest_small = large
        .first()
        .map_or(state.largest_tile(), |placed| (placed.view.tiles.size * 3 / 4).max(1));
    let mut small = place_group(space, &small, largest_small, state).into_iter();
    let mut large = large.into_iter();
    let mut placed = Vec::new();
    for (index, board) in boards.iter().enumerate() {
        placed.extend(if board.is_large { large.next() } else { small.next() });
        placed[index].color = palette::player(index);
        placed[index].view.tint = mix(palette::player(index), palette::HOLLOW, FRAME_SHADE);
    }
    placed
}

/// A way to set boards out in a grid, and the largest tile that it has room for.
struct Arrangement {
    columns: i32,
    rows: i32,
    tile: i32,
    /// Hold and Next stand above the well, and not beside it.
    is_narrow: bool,
}

impl Arrangement {
    /// Of `count` boards like this one, the arrangement with the largest tiles.
    /// The narrow one shows less, so it is chosen only where it gains much.
    fn best(space: Rect, board: &ShownBoard, count: i32) -> Arrangement {
        let wide = Arrangement::best_of_kind(space, board, count, false);
        let narrow = Arrangement::best_of_kind(space, board, count, board.is_large);
        let has_room_above = narrow.tile * board.game.grid().width >= hud::LEAST_STRIP_WIDTH;
        if count > 2 && has_room_above && narrow.tile * 3 >= wide.tile * 4 {
            narrow
        } else {
            wide
        }
    }

    fn best_of_kind(space: Rect, board: &ShownBoard, count: i32, is_narrow: bool) -> Arrangement {
        let mut best = Arrangement::with_rows(1, space, board, count, is_narrow);
        for rows in 2..=count {
            let other = Arrangement::with_rows(rows, space, board, count, is_narrow);
            // With equal tiles, large boards stay side by side, and small ones spread out to fit their names.
            let has_wider_names = !board.is_large && other.columns < best.columns;
            if other.tile > best.tile || (other.tile == best.tile && has_wider_names) {
                best = other;
            }
        }
        best
    }

    fn with_rows(rows: i32, space: Rect, board: &ShownBoard, count: i32, is_narrow: bool) -> Arrangement {
        let columns = (count + rows - 1) / rows;
        let by_height = WellView::largest_tile(board.game, i32::MAX, space.h / rows - height_above(is_narrow));
        let by_width = (space.w / columns - width_beside(board.is_large && !is_narrow)) / board.game.grid().width;
        Arrangement {
            columns,
            rows,
            tile: by_height.min(by_width).max(1),
            is_narrow,
        }
    }
}

fn height_above(is_narrow: bool) -> i32 {
    HEADER_HEIGHT + if is_narrow { hud::STRIP_HEIGHT } else { 0 }
}

/// The least width that a board needs beside its cells.
fn width_beside(has_columns: bool) -> i32 {
    let sides = if has_columns {
        2 * (NARROWEST_SIDE + hud::GAP)
    } else {
        0
    };
    sides + METER_WIDTH + 2 * FRAME + COLUMN_GAP
}

/// A board, and where its parts go.
struct PlacedBoard<'a> {
    board: &'a ShownBoard<'a>,
    view: WellView,
    header: Rect,
    /// For Hold and Next in a narrow arrangement, and empty in any other.
    strip: Rect,
    side_width: i32,
    color: Color,
}

impl PlacedBoard<'_> {
    fn has_callout_beside(&self) -> bool {
        self.board.is_large && self.view.rect.x - self.header.x >= LEAST_CALLOUT_ROOM
    }
}

/// Sets out one or more boards of the same kind.
fn place_group<'a>(space: Rect, group: &[&'a ShownBoard], largest_tile: i32, state: &AppState) -> Vec<PlacedBoard<'a>> {
    let Some(first) = group.first() else { return Vec::new() };
    let Arrangement {
        columns,
        rows,
        tile,
        is_narrow,
    } = Arrangement::best(space, first, group.len() as i32);
    let tile = tile.min(largest_tile);
    let well_width = first.game.grid().width * tile;
    let has_columns = first.is_large && !is_narrow;
    let least_width = well_width + width_beside(has_columns);
    // Columns beside a large board grow into any room that is left.
    let spare = (space.w / columns - least_width) / 2;
    let side_width = (NARROWEST_SIDE + spare).min(SIDE_TILES * tile).max(NARROWEST_SIDE);
    let board_width = if has_columns {
        least_width + 2 * (side_width - NARROWEST_SIDE)
    } else {
        least_width
    };
    let board_height = WellView::rows(first.game) * tile + height_above(is_narrow) + MARGIN_BELOW + 2 * FRAME;
    let place_width = (space.w / columns).min(board_width * 4 / 3);
    let place_height = (space.h / rows).min(board_height + ROW_GAP);
    let grid = space.centred(columns * place_width, rows * place_height);
    let mut placed = Vec::new();
    for (index, &board) in group.iter().enumerate() {
        let mut rect = layout::grid_cell(grid, columns, rows, index, 0).centred(place_width - COLUMN_GAP, board_height);
        if is_narrow {
            rect = rect.centred(rect.w.min(least_width + METER_WIDTH), rect.h);
        }
        let header = rect.cut_top(HEADER_HEIGHT);
        rect.cut_left(METER_WIDTH);
        let strip = rect.cut_top(height_above(is_narrow) - HEADER_HEIGHT);
        let view = WellView::new(board.game, rect, tile, state);
        placed.push(PlacedBoard {
            board,
            view,
            header,
            strip: strip.centred(well_width + 2 * FRAME, strip.h),
            side_width,
            color: palette::TEXT,
        });
    }
    placed
}

fn draw_hud(painter: &mut Painter, placed: &PlacedBoard, is_hidden: bool, state: &AppState) {
    let game = placed.board.game;
    let mut hud = Hud::new(&placed.view, placed.side_width, METER_WIDTH, 0, state);
    if placed.strip.h > 0 {
        // Narrow boards stand so close that the scene would show as slivers between them.
        let height = placed.view.rect.bottom() + FRAME + MARGIN_BELOW - placed.header.y;
        let slab = Rect {
            h: height,
            ..placed.header
        };
        painter.rounded(slab.inset(-COLUMN_GAP / 2), palette::BACKGROUND);
        return hud.draw_strip(painter, placed.strip, game, is_hidden, state);
    }
    hud.draw_pieces(painter, game, is_hidden, state);
    let sent = Figure::main(
        tr!("Sent // rows of garbage; five letters at most"),
        Text::plain(game.attack()),
    );
    hud.draw_left_figures(painter, &[sent]);
    if placed.has_callout_beside() && !is_hidden {
        let room = Rect::new(
            placed.header.x,
            hud.left.y,
            hud.left.right() - placed.header.x,
            hud.left.h,
        );
        placed.board.effects.draw_callout(painter, room);
    }
}

fn draw_well(painter: &mut Painter, PlacedBoard { board, view, .. }: &PlacedBoard, state: &AppState) {
    board.effects.draw_well(painter, view, board.game, state);
    view.draw_meter(painter, board.game);
    if board.game.ending() == Some(Ending::Forfeited) {
        let band = view.rect.centred(view.rect.w + 2 * FRAME, font::HEIGHT + 2);
        painter.fill(band, palette::BACKGROUND);
        painter.label(band, &tr!("gone"), palette::DANGER, Align::Centre);
    }
}

/// The player's name, handicap and wins.
fn draw_header(painter: &mut Painter, placed: &PlacedBoard) {
    let (board, mut rect) = (placed.board, placed.header);
    if placed.strip.h > 0 {
        let sent = board.game.attack();
        let number = rect.cut_right(painter.width_of(&sent) + COLUMN_GAP);
        painter.outlined_label(number, &sent, palette::ACCENT, Align::Left);
        painter.icon(rect.cut_right(SENT_ICON_WIDTH), '⚔', palette::ACCENT, 1);
    }
    let handicap = painter.in_language(&names::handicap(board.handicap));
    // In brackets, since a name may end in a number too.
    let wins = if board.wins > 0 {
        format!(" ({})", board.wins)
    } else {
        String::new()
    };
    let after_name = font::width(&handicap) + font::width(&wins);
    let name = shortened(&painter.in_language(&board.name), rect.w - after_name);
    let name_color = if board.game.is_over() {
        palette::MUTED
    } else {
        placed.color
    };
    let mut line = rect.centred(font::width(&name) + after_name, rect.h);
    painter.rounded(line.centred(line.w + 2 * COLUMN_GAP, font::HEIGHT), palette::BACKGROUND);
    for (words, color) in [(name, name_color), (handicap, palette::DANGER), (wins, palette::ACCENT)] {
        if !words.is_empty() {
            painter.outlined_label(
                line.cut_left(font::width(&words)),
                &words.trim_start(),
                color,
                Align::Right,
            );
        }
    }
}

/// Whether a meter turns red on this tick.
pub fn meter_changed(game: &Game) -> bool {
    game.waiting_garbage().any(|attack| attack.due == game.ticks())
}

/// In the middle of each large well, where it hides neither the piece nor the queue.
pub fn draw_countdowns(painter: &mut Painter, boards: &[ShownBoard], ticks_left: u32, state: &AppState) {
    for placed in place(state.area(), boards, state) {
        if placed.board.is_large {
            countdown::draw(painter, placed.view.rect, ticks_left);
        }
    }
}

/// The title of a match's result.
pub fn verdict(outcome: Outcome, boards: &[ShownBoard]) -> Text {
    match outcome {
        Outcome::Winner(board) => tr!("{} wins"; boards[board].name),
        Outcome::Draw => tr!("Draw"),
    }
}
