//! The board as squared paper, with noughts and crosses on it.

use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::five::board::{Board, Cell, Side};
use crate::five::game::{Game, Outcome};
use crate::five::notation;
use crate::gfx::{Color, Rect, font, mix};
use crate::input::Point;

const POP_TICKS: u32 = 5;
const LINE_TICKS: u32 = 20;
/// The age of a move from which its picture no longer changes.
pub const SETTLED: u32 = POP_TICKS + LINE_TICKS;
/// By how much a new stone is smaller than a settled one, tick by tick.
const POP_INSETS: [i32; POP_TICKS as usize] = [2, 0, -1, -1, 0];

// How far one colour is mixed towards another, in percent.
const WINNING_CELL_TINT: i32 = 45;
const WINNING_STONE_WHITE: i32 = 75;
const NEW_STONE_WHITE: i32 = 80;
const NEW_STONE_WHITE_LOST_PER_TICK: i32 = 15;
const OTHER_STONE_FADE: i32 = 35;
const GHOST_FADE: i32 = 65;

/// The limits of the distance from one grid line to the next.
const LEAST_PITCH: i32 = 4;
const MOST_PITCH: i32 = 40;
const ROW_NUMBER_GAP: i32 = 2;
pub const BORDER: i32 = 2;
/// The room for the border and the coordinates, to the left and below.
pub const MARGIN: i32 = 18;

/// Cyan and orange, which differ for the colour-blind too.
pub fn color(side: Side) -> Color {
    let [cyan, _, _, _, _, _, orange, ..] = palette::PIECES;
    match side {
        Side::O => cyan,
        Side::X => orange,
    }
}

fn column_letter(x: u8) -> char {
    notation::column_letter(x).to_ascii_uppercase()
}

/// Such as `J10`. The rows count from the bottom.
pub fn cell_name(cell: Cell, board: &Board) -> String {
    notation::cell_name(cell, board).to_ascii_uppercase()
}

/// A stone that fills the square `rect`.
pub fn draw_stone(painter: &mut Painter, rect: Rect, side: Side, color: Color) {
    let thickness = ((rect.w + 2) / 6).max(1);
    if side == Side::O {
        return painter.ring(rect, thickness, color);
    }
    // A cross looks larger than a ring of the same width.
    let rect = rect.inset((rect.w + 2) / 12);
    for step in 0..=rect.w - thickness {
        painter.fill(Rect::new(rect.x + step, rect.y + step, thickness, thickness), color);
        painter.fill(
            Rect::new(rect.right() - thickness - step, rect.y + step, thickness, thickness),
            color,
        );
    }
}

/// Where a board's cells are on the canvas. Each has a grid line along its top and left.
#[derive(Clone, Copy)]
pub struct Grid {
    pub rect: Rect,
    pitch: i32,
}

impl Grid {
    /// The largest that fits in the middle of `room`.
    pub fn within(room: Rect, board: &Board) -> Grid {
        let size = i32::from(board.size());
        let pitch = ((room.w.min(room.h) - 1) / size).clamp(LEAST_PITCH, MOST_PITCH);
        Grid {
            rect: room.centred(pitch * size + 1, pitch * size + 1),
            pitch,
        }
    }

    pub fn cell_at(&self, board: &Board, point: Point) -> Option<Cell> {
        let index = |along: i32, start: i32| (i64::from(along) - i64::from(start)).div_euclid(self.pitch.into());
        board.cell(index(point.0, self.rect.x), index(point.1, self.rect.y))
    }

    /// The inside of a cell.
    pub fn square(&self, cell: Cell) -> Rect {
        let first = Rect::new(self.rect.x + 1, self.rect.y + 1, self.pitch - 1, self.pitch - 1);
        first.moved(i32::from(cell.x) * self.pitch, i32::from(cell.y) * self.pitch)
    }

    fn stone_rect(&self, cell: Cell) -> Rect {
        self.square(cell).inset((self.pitch + 4) / 12)
    }

    /// The game, `age` ticks after its last move.
    pub fn draw(&self, painter: &mut Painter, game: &Game, age: u32) {
        let board = game.board();
        let last = game.moves().last().map(|step| step.cell);
        let (line, glow) = match game.outcome() {
            Some(Outcome::Five(winner, line)) => (&line[..], mix(palette::HOLLOW, color(*winner), WINNING_CELL_TINT)),
            _ => (&[][..], 0),
        };
        // Once the last stone has landed, the winning line lights up from one end.
        let line_age = age.clamp(POP_TICKS, SETTLED) - POP_TICKS;
        let lit = &line[..line.len() * line_age as usize / LINE_TICKS as usize];
        painter.panel(self.rect.inset(-BORDER), palette::EDGE);
        painter.fill(self.rect, palette::PANEL);
        for cell in board.cells() {
            let is_lit = lit.contains(&cell);
            let paper = if last == Some(cell) {
                palette::EDGE
            } else {
                palette::HOLLOW
            };
            painter.fill(self.square(cell), if is_lit { glow } else { paper });
            let Some(side) = board.get(cell) else { continue };
            let mut rect = self.stone_rect(cell);
            let mut ink = color(side);
            if is_lit {
                ink = mix(ink, palette::WHITE, WINNING_STONE_WHITE);
            } else if last == Some(cell) && age < POP_TICKS {
                rect = rect.inset(POP_INSETS[age as usize]);
                ink = mix(
                    ink,
                    palette::WHITE,
                    NEW_STONE_WHITE - NEW_STONE_WHITE_LOST_PER_TICK * age as i32,
                );
            } else if !lit.is_empty() {
                ink = mix(ink, palette::HOLLOW, OTHER_STONE_FADE);
            }
            draw_stone(painter, rect, side, ink);
        }
    }

    /// The letters and numbers along the edges, with those of `marked` lit.
    pub fn draw_coordinates(&self, painter: &mut Painter, board: &Board, marked: Option<Cell>) {
        let ink = |is_marked| if is_marked { palette::ACCENT } else { palette::GARBAGE };
        for index in 0..board.size() {
            let square = self.square(Cell { x: index, y: index });
            let below = Rect {
                y: self.rect.bottom() + BORDER,
                h: font::HEIGHT,
                ..square
            };
            let beside = Rect {
                x: self.rect.x - MARGIN,
                w: MARGIN - BORDER - ROW_NUMBER_GAP,
                ..square
            };
            painter.label(
                below,
                &column_letter(index),
                ink(marked.is_some_and(|at| at.x == index)),
                Align::Centre,
            );
            painter.label(
                beside,
                &notation::row_number(index, board),
                ink(marked.is_some_and(|at| at.y == index)),
                Align::Right,
            );
        }
    }

    /// A stone that is not played yet.
    pub fn draw_ghost(&self, painter: &mut Painter, cell: Cell, side: Side) {
        draw_stone(
            painter,
            self.stone_rect(cell),
            side,
            mix(color(side), palette::HOLLOW, GHOST_FADE),
        );
    }

    pub fn draw_frame(&self, painter: &mut Painter, cell: Cell, color: Color) {
        painter.outline(self.square(cell).inset(-1), color);
    }
}
