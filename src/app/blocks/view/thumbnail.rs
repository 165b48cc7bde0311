//! A small picture of a stored game of either kind, for a list.

use super::map_picture;
use super::tiles::Tiles;
use crate::app::state::AppState;
use crate::app::ui::painter::Painter;
use crate::app::ui::{palette, paper};
use crate::blocks::well::GARBAGE;
use crate::blocks::{Ending, Game, Mode, library};
use crate::five::board::{Board, Side};
use crate::gfx::Rect;
use crate::play::recording::Recording;

pub fn draw(painter: &mut Painter, rect: Rect, recording: &Recording, state: &AppState) {
    match recording {
        Recording::Blocks(replay) => {
            let game = replay.boards[0].game();
            // A finished dig has nothing left to tell it by, so it is shown as it began.
            if game.setup().mode.kind() == Mode::Dig && game.ending() == Some(Ending::Finished) {
                draw_well(painter, rect, &Game::new(game.setup().clone()), state);
            } else {
                draw_well(painter, rect, game, state);
            }
        }
        Recording::Five(record) => draw_sheet(painter, rect, record.game.board()),
    }
}

pub fn draw_well(painter: &mut Painter, rect: Rect, game: &Game, state: &AppState) {
    let grid = game.grid();
    let tiles = Tiles::new(&state.settings, (rect.w / grid.width).min(rect.h / grid.height));
    let size = tiles.size;
    let well = rect.centred(grid.width * size, grid.height * size);
    let map_color = library::map_index(game.setup()).map(map_picture::color);
    painter.fill(well.inset(-1), map_picture::scene(game).tint());
    painter.fill(well, palette::BACKGROUND);
    for (x, y, color) in game.well().cells().filter(|&(_, y, _)| y < grid.height) {
        let (left, top) = (well.x + x * size, well.bottom() - (y + 1) * size);
        match map_color {
            Some(map_color) if color == GARBAGE => tiles.brick(painter, left, top, map_color),
            _ => tiles.tile(painter, left, top, color),
        }
    }
}

fn draw_sheet(painter: &mut Painter, rect: Rect, board: &Board) {
    let side = i32::from(board.size());
    let size = (rect.w.min(rect.h) / side).max(1);
    let sheet = rect.centred(side * size, side * size);
    painter.fill(sheet.inset(-1), paper::PAPER);
    for cell in board.cells() {
        if let Some(stone) = board.get(cell) {
            let ink = if stone == Side::O {
                paper::BLUE_PEN
            } else {
                paper::RED_PEN
            };
            let dot = Rect::new(sheet.x, sheet.y, size, size);
            painter.fill(dot.moved(i32::from(cell.x) * size, i32::from(cell.y) * size), ink);
        }
    }
}
