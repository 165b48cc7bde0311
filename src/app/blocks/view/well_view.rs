//! A well on the screen: its stack, the falling piece and its shadow, and the garbage meter.

use super::tiles::Tiles;
use crate::app::screen::Context;
use crate::app::settings::values::Shadow;
use crate::app::ui::palette;
use crate::blocks::well::GARBAGE;
use crate::blocks::{Ending, Game, Piece, Position};
use crate::gfx::{Canvas, Color, Rect, mix};

/// Pixels below the well, for its frame and the shadow bar.
pub const MARGIN_BELOW: i32 = 8;

pub struct WellView {
    /// The visible cells.
    pub rect: Rect,
    pub tiles: Tiles,
    /// The top of the space in which hidden rows may show.
    ceiling: i32,
}

impl WellView {
    /// The rows that a game needs on screen: where pieces enter above the well, one more.
    pub fn rows(game: &Game) -> i32 {
        game.grid().height + i32::from(game.rules().hidden_rows > 0)
    }

    /// The largest tile with which the well fits a box.
    pub fn largest_tile(game: &Game, width: i32, height: i32) -> i32 {
        ((width - 4) / game.grid().width)
            .min((height - MARGIN_BELOW - 4) / WellView::rows(game))
            .max(1)
    }

    /// A well in the middle of `space`.
    pub fn new(game: &Game, space: Rect, tile: i32, ctx: &Context) -> WellView {
        let tiles = Tiles::new(&ctx.settings, tile);
        let all = Rect {
            y: space.y + 3,
            h: space.h - MARGIN_BELOW - 3,
            ..space
        };
        let all = all.centred(game.grid().width * tiles.size, WellView::rows(game) * tiles.size);
        let height = game.grid().height * tiles.size;
        WellView {
            rect: Rect {
                y: all.bottom() - height,
                h: height,
                ..all
            },
            tiles,
            ceiling: space.y.max(all.y - 2 * tiles.size),
        }
    }

    pub fn cell(&self, x: i32, y: i32) -> Rect {
        let size = self.tiles.size;
        Rect::new(self.rect.x + x * size, self.rect.bottom() - (y + 1) * size, size, size)
    }

    /// The frame, the grid and the locked cells.
    pub fn draw_stack(&self, canvas: &mut Canvas, game: &Game) {
        let (rect, grid) = (self.rect, game.grid());
        let in_danger = !game.is_over() && grid.stack_height() > grid.height * 4 / 5;
        canvas.fill(
            rect.inset(-2),
            if in_danger {
                mix(palette::EDGE, palette::DANGER, 60)
            } else {
                palette::EDGE
            },
        );
        canvas.fill(rect, palette::HOLLOW);
        if self.tiles.size >= 6 {
            (1..grid.width).for_each(|x| {
                canvas.fill(
                    Rect {
                        x: self.cell(x, 0).x,
                        w: 1,
                        ..rect
                    },
                    palette::GRID,
                )
            });
            (1..grid.height).for_each(|y| {
                canvas.fill(
                    Rect {
                        y: self.cell(0, y).bottom(),
                        h: 1,
                        ..rect
                    },
                    palette::GRID,
                )
            });
        }
        let lost = game.ending().is_some_and(|ending| ending != Ending::Finished);
        for (x, y, color) in game.well().cells() {
            self.draw_tile(canvas, x, y, if lost { GARBAGE } else { color });
        }
    }

    /// The stack and the piece in play.
    pub fn draw(&self, canvas: &mut Canvas, game: &Game, ctx: &Context) {
        self.draw_stack(canvas, game);
        if game.is_over() {
            return;
        }
        let (piece, at) = (game.piece(), game.falling().at);
        let color = self.tiles.color(piece.color);
        match ctx.settings.shadow {
            Shadow::Off => {}
            Shadow::Bar => {
                for (x, _) in piece.cells(at) {
                    canvas.fill(
                        Rect {
                            y: self.rect.bottom() + 3,
                            h: 4,
                            ..self.cell(x, 0)
                        },
                        color,
                    );
                }
            }
            Shadow::Ghost => self.draw_outline(
                canvas,
                piece,
                game.grid().landing(piece, at),
                mix(color, palette::HOLLOW, 25),
            ),
        }
        piece
            .cells(at)
            .for_each(|(x, y)| self.draw_tile(canvas, x, y, piece.color));
    }

    /// The line around a piece's shape.
    pub fn draw_outline(&self, canvas: &mut Canvas, piece: &Piece, at: Position, color: Color) {
        let form = piece.form(at.rotation);
        let filled = |x: i32, y: i32| {
            x >= 0
                && form
                    .rows()
                    .get(y as usize)
                    .is_some_and(|&row| u32::from(row) >> x & 1 == 1)
        };
        for (x, y) in form.cells() {
            let cell = self.cell(at.x + form.x + x, at.y + form.y + y);
            let sides = [
                (filled(x - 1, y), Rect { w: 1, ..cell }),
                (
                    filled(x + 1, y),
                    Rect {
                        x: cell.right() - 1,
                        w: 1,
                        ..cell
                    },
                ),
                (filled(x, y + 1), Rect { h: 1, ..cell }),
                (
                    filled(x, y - 1),
                    Rect {
                        y: cell.bottom() - 1,
                        h: 1,
                        ..cell
                    },
                ),
            ];
            if cell.y >= self.ceiling {
                canvas.blend(cell, color, 12);
                sides
                    .iter()
                    .filter(|side| !side.0)
                    .for_each(|side| canvas.fill(side.1, color));
            }
        }
    }

    /// A bar left of the well, a cell high for each row that is coming: red once it can rise.
    pub fn draw_meter(&self, canvas: &mut Canvas, game: &Game) {
        let track = Rect {
            x: self.rect.x - 7,
            w: 4,
            ..self.rect
        };
        canvas.fill(track, palette::GRID);
        let mut bottom = track.bottom();
        for attack in game.waiting_garbage().take(game.grid().height as usize) {
            let height = attack.rows as i32 * self.tiles.size;
            let color = if attack.due <= game.ticks() {
                palette::DANGER
            } else {
                palette::ACCENT
            };
            bottom -= height;
            canvas.fill(
                Rect {
                    y: bottom + 1,
                    h: height - 1,
                    ..track
                }
                .intersect(track),
                color,
            );
        }
    }

    fn draw_tile(&self, canvas: &mut Canvas, x: i32, y: i32, color: u8) {
        let cell = self.cell(x, y);
        if cell.y >= self.ceiling {
            self.tiles.tile(canvas, cell.x, cell.y, color);
        }
    }
}
