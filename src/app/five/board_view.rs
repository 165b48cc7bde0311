//! The board as squared paper with noughts and crosses on it, and the marks that a screen can add.

use super::inks::Inks;
use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::paper;
use crate::five::board::{Board, Cell, Side};
use crate::five::game::{Game, Outcome};
use crate::five::notation;
use crate::gfx::{Color, Rect, font, mix};
use crate::input::{Button, Input, Key, Point};
use crate::text::Words;

const WRITING_TICKS: u32 = 5;
const STROKE_TICKS: u32 = 16;
/// The age of a move from which its picture no longer changes.
pub const SETTLED: u32 = WRITING_TICKS + STROKE_TICKS;

// How far one colour is mixed towards another, in percent.
const GHOST_FADE: i32 = 60;
const NUMBERED_STONE_FADE: i32 = 70;
const NUMBER_DARKENING: i32 = 55;
const CENTRE_SHADE: i32 = 40;

/// The least distance from one line to the next.
const LEAST_PITCH: i32 = 4;
/// The room for the row numbers, to the left of the board.
pub const ROW_NUMBERS_WIDTH: i32 = 2 * font::WIDTH + 4;

/// Such as `J10`. The rows count from the bottom.
pub fn cell_name(cell: Cell, board: &Board) -> String {
    notation::cell_name(cell, board).to_ascii_uppercase()
}

/// A stone in a square of the paper. Each `variant` is drawn a little differently.
pub fn draw_stone(painter: &mut Painter, square: Rect, side: Side, variant: u64, ink: Color) {
    match side {
        Side::O => paper::nought(painter, square, variant, ink),
        Side::X => paper::cross(painter, square, variant, ink),
    }
}

/// Whether an input that [`BoardView::target`] took also asks for a stone.
pub fn is_placing(input: &Input) -> bool {
    matches!(
        input,
        Input::PointerDown(..) | Input::KeyDown(Key::Space | Key::Enter | Key::PadEnter)
    )
}

/// Where a board is on the canvas, and how it looks. Each cell has a line along its top and left.
#[derive(Clone, Copy)]
pub struct BoardView {
    pub rect: Rect,
    pub pitch: i32,
    pub inks: &'static Inks,
    /// Each stone has the number of its move. It starts as the player has set it.
    pub shows_numbers: bool,
    is_animated: bool,
}

impl BoardView {
    /// The largest that fits in the middle of `room`.
    pub fn within(room: Rect, board: &Board, state: &AppState) -> BoardView {
        let size = i32::from(board.size());
        let pitch = ((room.w.min(room.h) - 1) / size).max(LEAST_PITCH);
        BoardView {
            rect: room.centred(pitch * size + 1, pitch * size + 1),
            pitch,
            inks: Inks::of(state),
            shows_numbers: state.settings.move_numbers,
            is_animated: state.settings.animations,
        }
    }

    pub fn cell_at(&self, board: &Board, point: Point) -> Option<Cell> {
        let index = |along: i32, start: i32| (i64::from(along) - i64::from(start)).div_euclid(self.pitch.into());
        board.cell(index(point.0, self.rect.x), index(point.1, self.rect.y))
    }

    /// Where the pointer or a key leads a cursor. See also [`is_placing`].
    pub fn target(&self, board: &Board, cursor: Cell, input: &Input) -> Option<Cell> {
        let (x, y) = (i64::from(cursor.x), i64::from(cursor.y));
        match *input {
            Input::PointerMove(point) | Input::PointerDown(Button::Left, point) => self.cell_at(board, point),
            Input::KeyDown(Key::Space | Key::Enter | Key::PadEnter) => Some(cursor),
            Input::KeyDown(key) | Input::KeyRepeat(key) => match key {
                Key::Left => board.cell(x - 1, y),
                Key::Right => board.cell(x + 1, y),
                Key::Up => board.cell(x, y - 1),
                Key::Down => board.cell(x, y + 1),
                _ => None,
            },
            _ => None,
        }
    }

    /// The inside of a cell.
    pub fn square(&self, cell: Cell) -> Rect {
        let first = Rect::new(self.rect.x + 1, self.rect.y + 1, self.pitch - 1, self.pitch - 1);
        first.moved(i32::from(cell.x) * self.pitch, i32::from(cell.y) * self.pitch)
    }

    /// The game, `age` ticks after its last move.
    pub fn draw(&self, painter: &mut Painter, game: &Game, age: u32) {
        let age = if self.is_animated { age.min(SETTLED) } else { SETTLED };
        let inks = self.inks;
        let corner = (self.rect.x, self.rect.y);
        paper::squares(painter, self.rect, corner, self.pitch, [inks.background, inks.ruling]);
        painter.outline(self.rect, inks.muted);
        let centre = game.board().centre();
        let dot = self.square(centre);
        painter.fill(dot, mix(inks.background, inks.ruling, CENTRE_SHADE));
        if game.board().get(centre).is_none() {
            painter.disc(dot.inset(dot.w * 2 / 5), inks.muted);
        }
        let five = match game.outcome() {
            Some(Outcome::Five(_, line)) if age > WRITING_TICKS => &line[..],
            _ => &[],
        };
        let mut side = game.starter();
        for (number, step) in (1..).zip(game.moves()) {
            let is_last = number == game.moves().len();
            if is_last || five.contains(&step.cell) {
                painter.fill(self.square(step.cell), inks.highlight);
            }
            self.draw_move(painter, step.cell, side, number);
            if is_last && age < WRITING_TICKS {
                // The stone is written from left to right.
                let mut unwritten = self.square(step.cell);
                unwritten.cut_left(unwritten.w * (age as i32 + 2) / (WRITING_TICKS as i32 + 2));
                painter.fill(unwritten, inks.highlight);
            }
            side = side.other();
        }
        if let [first, .., last] = *five {
            let percent = 100 * (age - WRITING_TICKS) / STROKE_TICKS;
            self.draw_stroke(painter, first, last, percent as i32, inks.pen(side.other()));
        }
    }

    fn draw_move(&self, painter: &mut Painter, cell: Cell, side: Side, number: usize) {
        if self.shows_numbers {
            // As in printed games, the hundreds are left out where they have no room.
            let has_room = self.pitch > 3 * font::WIDTH;
            self.draw_numbered(painter, cell, side, if has_room { number } else { number % 100 });
        } else {
            self.draw_stone(painter, cell, side, 0);
        }
    }

    /// `fade` is how far its ink has turned to the paper's colour, in percent.
    pub fn draw_stone(&self, painter: &mut Painter, cell: Cell, side: Side, fade: i32) {
        let inside = self.square(cell);
        let square = Rect::new(inside.x - 1, inside.y - 1, self.pitch, self.pitch);
        let variant = u16::from_be_bytes([cell.x, cell.y]).into();
        let ink = mix(self.inks.pen(side), self.inks.background, fade);
        draw_stone(painter, square, side, variant, ink);
    }

    /// A pale stone with a number on it, as for a move of a variation.
    pub fn draw_numbered(&self, painter: &mut Painter, cell: Cell, side: Side, number: usize) {
        self.draw_stone(painter, cell, side, NUMBERED_STONE_FADE);
        let ink = mix(self.inks.pen(side), self.inks.text, NUMBER_DARKENING);
        self.draw_label(painter, cell, &number, ink);
    }

    /// A stone that is not played yet.
    pub fn draw_ghost(&self, painter: &mut Painter, cell: Cell, side: Side) {
        self.draw_stone(painter, cell, side, GHOST_FADE);
    }

    /// Two letters fit on any board that fills the window. For a colour behind them, fill the cell's square first.
    pub fn draw_label(&self, painter: &mut Painter, cell: Cell, words: &dyn Words, ink: Color) {
        painter.label(self.square(cell), words, ink, Align::Centre);
    }

    /// A box around a cell, as for the cursor.
    pub fn draw_frame(&self, painter: &mut Painter, cell: Cell, ink: Color) {
        painter.outline(self.square(cell).inset(-1), ink);
        painter.outline(self.square(cell).inset(-2), ink);
    }

    /// The first `percent` of a pen's stroke through a row of cells. It overshoots both ends, as a hand does.
    pub fn draw_stroke(&self, painter: &mut Painter, first: Cell, last: Cell, percent: i32, ink: Color) {
        let [from, to] = [first, last].map(|cell| self.square(cell).centred(1, 1));
        let overshoot = self.pitch * 2 / 3;
        let (dx, dy) = (
            (to.x - from.x).signum() * overshoot,
            (to.y - from.y).signum() * overshoot,
        );
        // Nor is it quite in line with the row, which keeps it apart from the arms of the crosses.
        let (slant_x, slant_y) = (-dy / 5, dx / 5);
        let start = (from.x - dx + slant_x, from.y - dy + slant_y);
        let end = (to.x + dx - slant_x, to.y + dy - slant_y);
        let reached = |start: i32, end: i32| start + (end - start) * percent / 100;
        let tip = (reached(start.0, end.0), reached(start.1, end.1));
        let width = if self.shows_numbers {
            1
        } else {
            paper::pen_width(self.pitch)
        };
        paper::stroke(painter, start, tip, width, ink);
    }

    /// The letters and numbers along the edges, with those of `marked` highlighted.
    pub fn draw_coordinates(&self, painter: &mut Painter, board: &Board, marked: Option<Cell>) {
        let mut write = |place: Rect, words: &dyn Words, is_marked: bool, align: Align| {
            if is_marked {
                painter.rounded(place, self.inks.highlight);
            }
            let ink = if is_marked { self.inks.text } else { self.inks.muted };
            painter.label(place, words, ink, align);
        };
        for index in 0..board.size() {
            let square = self.square(Cell { x: index, y: index });
            let below = Rect::new(square.x, self.rect.bottom(), square.w, font::HEIGHT);
            let beside = Rect::new(
                self.rect.x - ROW_NUMBERS_WIDTH + 1,
                square.y,
                2 * font::WIDTH + 1,
                square.h,
            );
            let letter = notation::column_letter(index).to_ascii_uppercase();
            write(below, &letter, marked.is_some_and(|at| at.x == index), Align::Centre);
            let number = notation::row_number(index, board);
            write(beside, &number, marked.is_some_and(|at| at.y == index), Align::Right);
        }
    }
}

/// A scrap of paper that fills `rect`, with the part of the board that was played on.
pub fn draw_picture(painter: &mut Painter, rect: Rect, game: &Game, state: &AppState) {
    /// With fewer cells across, the stones would look like icons.
    const LEAST_SPAN: i32 = 9;
    let board = game.board();
    let first = game.moves().first().map_or(board.centre(), |step| step.cell);
    let (mut least, mut most) = (first, first);
    for step in game.moves() {
        (least.x, least.y) = (least.x.min(step.cell.x), least.y.min(step.cell.y));
        (most.x, most.y) = (most.x.max(step.cell.x), most.y.max(step.cell.y));
    }
    let span = |least: u8, most: u8| (i32::from(most - least) + 3).max(LEAST_SPAN);
    let pitch = (rect.w / span(least.x, most.x)).min(rect.h / span(least.y, most.y));
    let side = pitch * i32::from(board.size()) + 1;
    let middle = |least: u8, most: u8| (i32::from(least + most) + 1) * pitch / 2;
    let room = Rect::new(rect.x + rect.w / 2, rect.y + rect.h / 2, side, side);
    let room = room.moved(-middle(least.x, most.x), -middle(least.y, most.y));
    let mut view = BoardView::within(room, board, state);
    view.shows_numbers = false;
    let bounds = painter.bounds();
    painter.set_clip(rect);
    painter.fill(rect, view.inks.background);
    view.draw(painter, game, SETTLED);
    painter.set_clip(bounds);
}
