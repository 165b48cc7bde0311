//! A well on the screen: its stack, the falling piece and its shadow, and the garbage meter.

use super::map_picture;
use super::tiles::Tiles;
use crate::app::settings::values::Shadow;
use crate::app::state::AppState;
use crate::app::ui::palette;
use crate::blocks::library;
use crate::blocks::well::GARBAGE;
use crate::blocks::{Ending, Game, Piece, Position};
use crate::gfx::{Canvas, Color, Rect, mix};

/// Pixels below the well, for its frame and the shadow bar.
pub const MARGIN_BELOW: i32 = 8;
/// The thickness of the well's frame.
pub const FRAME: i32 = 2;
/// From the cells to anything outside the frame: the meter, the shadow bar, or the top of the space.
const CLEARANCE: i32 = FRAME + 1;
/// Of the garbage meter and the shadow bar.
const BAR_THICKNESS: i32 = 4;
/// What the garbage meter adds to the left of the frame.
pub const METER_WIDTH: i32 = BAR_THICKNESS + 1;
/// Smaller tiles get no grid lines.
const SMALLEST_GRID_TILE: i32 = 6;
/// A piece shows in at most this many rows above those of [`WellView::rows`].
const EXTRA_ROWS_SHOWN: i32 = 2;
const OUTLINE_FILL_PERCENT: i32 = 12;
// How far these fade into the well, in percent.
const GHOST_FADE: i32 = 25;
const TOP_LINE_FADE: i32 = 55;
/// The frame of a well that is nearly full is as red as the Z.
const DANGER_FRAME: Color = palette::PIECES[4];

pub struct WellView {
    /// The visible cells.
    pub rect: Rect,
    pub tiles: Tiles,
    /// The top of the space in which hidden rows may show.
    ceiling: i32,
    /// The rows above the well in which pieces enter, in pixels.
    entry_height: i32,
    /// The colour of the frame, from the scene.
    pub tint: Color,
    /// The colour of a built-in map's cells.
    map_color: Option<Color>,
}

/// Whether the stack is near the top.
pub fn is_in_danger(game: &Game) -> bool {
    !game.is_over() && game.grid().stack_height() > game.grid().height * 4 / 5
}

impl WellView {
    /// The rows that a game needs on screen: where pieces enter above the well, one more.
    pub fn rows(game: &Game) -> i32 {
        game.grid().height + i32::from(game.rules().hidden_rows > 0)
    }

    /// The largest tile with which the well fits a box.
    pub fn largest_tile(game: &Game, width: i32, height: i32) -> i32 {
        let by_width = (width - 2 * FRAME) / game.grid().width;
        let by_height = (height - MARGIN_BELOW - 2 * FRAME) / WellView::rows(game);
        by_width.min(by_height).max(1)
    }

    /// A well in the middle of `space`.
    pub fn new(game: &Game, space: Rect, tile: i32, state: &AppState) -> WellView {
        let tiles = Tiles::new(&state.settings, tile);
        let room = Rect::new(
            space.x,
            space.y + CLEARANCE,
            space.w,
            space.h - MARGIN_BELOW - CLEARANCE,
        );
        let all_rows = room.centred(game.grid().width * tiles.size, WellView::rows(game) * tiles.size);
        let height = game.grid().height * tiles.size;
        WellView {
            rect: Rect::new(all_rows.x, all_rows.bottom() - height, all_rows.w, height),
            tiles,
            ceiling: space.y.max(all_rows.y - EXTRA_ROWS_SHOWN * tiles.size),
            entry_height: all_rows.h - height,
            tint: map_picture::scene(game).tint(),
            map_color: library::map_index(game.setup()).map(map_picture::color),
        }
    }

    pub fn cell(&self, x: i32, y: i32) -> Rect {
        let size = self.tiles.size;
        Rect::new(self.rect.x + x * size, self.rect.bottom() - (y + 1) * size, size, size)
    }

    /// All that is inside the frame: the cells, and the row in which pieces enter.
    pub fn interior(&self) -> Rect {
        Rect::new(
            self.rect.x,
            self.rect.y - self.entry_height,
            self.rect.w,
            self.rect.h + self.entry_height,
        )
    }

    /// Moves the well down by this many tenths of a tile.
    pub fn bounce(&mut self, tenths: i32) {
        let pixels = (tenths * self.tiles.size / 10).min(MARGIN_BELOW - FRAME);
        self.rect.y += pixels;
        self.ceiling += pixels;
    }

    /// The frame, the grid and the locked cells.
    pub fn draw_stack(&self, canvas: &mut Canvas, game: &Game) {
        self.draw_empty(canvas, game);
        self.draw_cells(canvas, game);
    }

    /// The frame and the grid.
    pub fn draw_empty(&self, canvas: &mut Canvas, game: &Game) {
        let rect = self.rect;
        let grid = game.grid();
        let frame_color = if is_in_danger(game) { DANGER_FRAME } else { self.tint };
        let frame = self.interior().inset(-FRAME);
        canvas.outline(frame.inset(-1), palette::BACKGROUND);
        canvas.outline(frame, frame_color);
        canvas.outline(frame.inset(1), frame_color);
        canvas.fill(self.interior(), palette::HOLLOW);
        if self.entry_height > 0 {
            canvas.fill(Rect { h: 1, ..rect }, mix(frame_color, palette::HOLLOW, TOP_LINE_FADE));
        }
        if self.tiles.size >= SMALLEST_GRID_TILE {
            for x in 1..grid.width {
                canvas.fill(Rect::new(self.cell(x, 0).x, rect.y, 1, rect.h), palette::GRID);
            }
            for y in 1..grid.height {
                canvas.fill(Rect::new(rect.x, self.cell(0, y).bottom(), rect.w, 1), palette::GRID);
            }
        }
    }

    pub fn draw_cells(&self, canvas: &mut Canvas, game: &Game) {
        let lost = game.ending().is_some_and(|ending| ending != Ending::Finished);
        for (x, y, color) in game.well().cells() {
            match self.map_color {
                Some(map_color) if color == GARBAGE && y < game.grid().height => {
                    let cell = self.cell(x, y);
                    self.tiles.brick(canvas, cell.x, cell.y, map_color);
                }
                _ => self.draw_tile(canvas, x, y, if lost { GARBAGE } else { color }),
            }
        }
    }

    /// The piece in play and its shadow.
    pub fn draw_falling(&self, canvas: &mut Canvas, game: &Game, state: &AppState) {
        if game.is_over() {
            return;
        }
        let piece = game.piece();
        let at = game.falling().at;
        let color = self.tiles.color(piece.color);
        match state.settings.shadow {
            Shadow::Off => {}
            Shadow::Bar => {
                let top = self.rect.bottom() + CLEARANCE;
                for (x, _) in piece.cells(at) {
                    canvas.fill(Rect::new(self.cell(x, 0).x, top, self.tiles.size, BAR_THICKNESS), color);
                }
            }
            Shadow::Ghost => {
                let landing = game.grid().landing(piece, at);
                self.draw_outline(canvas, piece, landing, mix(color, palette::HOLLOW, GHOST_FADE));
            }
        }
        self.draw_piece(canvas, piece, at);
    }

    pub fn draw_piece(&self, canvas: &mut Canvas, piece: &Piece, at: Position) {
        for (x, y) in piece.cells(at) {
            self.draw_tile(canvas, x, y, piece.color);
        }
    }

    /// The line around a piece's shape.
    pub fn draw_outline(&self, canvas: &mut Canvas, piece: &Piece, at: Position, color: Color) {
        let form = piece.form(at.rotation);
        let is_filled = |x: i32, y: i32| {
            if x < 0 || y < 0 {
                return false;
            }
            let row = form.rows().get(y as usize).copied().unwrap_or(0);
            u32::from(row) >> x & 1 == 1
        };
        for (x, y) in form.cells() {
            let cell = self.cell(at.x + form.x + x, at.y + form.y + y);
            if cell.y < self.ceiling {
                continue;
            }
            canvas.blend(cell, color, OUTLINE_FILL_PERCENT);
            // A side is drawn where the piece has no neighbouring cell.
            if !is_filled(x - 1, y) {
                canvas.fill(Rect::new(cell.x, cell.y, 1, cell.h), color);
            }
            if !is_filled(x + 1, y) {
                canvas.fill(Rect::new(cell.right() - 1, cell.y, 1, cell.h), color);
            }
            if !is_filled(x, y + 1) {
                canvas.fill(Rect::new(cell.x, cell.y, cell.w, 1), color);
            }
            if !is_filled(x, y - 1) {
                canvas.fill(Rect::new(cell.x, cell.bottom() - 1, cell.w, 1), color);
            }
        }
    }

    /// A bar left of the well, a cell high for each row that is coming: red once it can rise.
    pub fn draw_meter(&self, canvas: &mut Canvas, game: &Game) {
        let track = Rect {
            x: self.rect.x - FRAME - METER_WIDTH,
            w: BAR_THICKNESS,
            ..self.rect
        };
        canvas.fill(track.inset(-1), palette::BACKGROUND);
        let mut bottom = track.bottom();
        for attack in game.waiting_garbage().take(game.grid().height as usize) {
            let height = attack.rows as i32 * self.tiles.size;
            let color = if attack.due <= game.ticks() {
                palette::DANGER
            } else {
                palette::ACCENT
            };
            bottom -= height;
            // A pixel short, so that attacks can be told apart.
            let bar = Rect::new(track.x, bottom + 1, track.w, height - 1);
            canvas.fill(bar.intersect(track), color);
        }
    }

    fn draw_tile(&self, canvas: &mut Canvas, x: i32, y: i32, color: u8) {
        let cell = self.cell(x, y);
        if cell.y >= self.ceiling {
            self.tiles.tile(canvas, cell.x, cell.y, color);
        }
    }
}
