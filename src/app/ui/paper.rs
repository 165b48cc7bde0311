//! Five in a row as it is played at school: squared paper, a blue pen's O and a red pen's X.

use crate::gfx::{Canvas, Color, Rect};
use crate::input::Point;

pub const PAPER: Color = 0xF7F3E6;
const RULING: Color = 0xBCD0E4;
pub const BLUE_PEN: Color = 0x1F46B4;
pub const RED_PEN: Color = 0xC0232E;

/// Fills `sheet` with squares of `size`, whose lines pass through `corner`.
pub fn squares(canvas: &mut Canvas, sheet: Rect, corner: Point, size: i32, [paper, ruling]: [Color; 2]) {
    canvas.fill(sheet, paper);
    for x in (sheet.x + (corner.0 - sheet.x).rem_euclid(size)..sheet.right()).step_by(size as usize) {
        canvas.fill(Rect::new(x, sheet.y, 1, sheet.h), ruling);
    }
    for y in (sheet.y + (corner.1 - sheet.y).rem_euclid(size)..sheet.bottom()).step_by(size as usize) {
        canvas.fill(Rect::new(sheet.x, y, sheet.w, 1), ruling);
    }
}

/// How thick a pen writes in a square of this size.
pub fn pen_width(size: i32) -> i32 {
    (size + 12) / 12
}

/// Where a mark goes in its square. No two are quite alike, as if drawn by hand; `variant` picks one.
fn hand_drawn(square: Rect, variant: u64) -> Rect {
    let mut rng = fastrand::Rng::with_seed(variant);
    let slack = square.w / 14;
    let mark = Rect::new(square.x + 1, square.y + 1, square.w - 1, square.h - 1).inset(square.w / 7);
    let (dx, dy) = (rng.i32(0..=slack), rng.i32(0..=slack));
    Rect::new(
        mark.x + rng.i32(0..=dx),
        mark.y + rng.i32(0..=dy),
        mark.w - dx,
        mark.h - dy,
    )
}

pub fn nought(canvas: &mut Canvas, square: Rect, variant: u64, ink: Color) {
    canvas.ring(hand_drawn(square, variant), pen_width(square.w), ink);
}

pub fn cross(canvas: &mut Canvas, square: Rect, variant: u64, ink: Color) {
    let width = pen_width(square.w);
    let mark = hand_drawn(square, variant);
    let (left, top) = (mark.x + width / 2, mark.y + width / 2);
    let (right, bottom) = (left + mark.w - width, top + mark.h - width);
    // One stroke is a little steeper than the other.
    let lean = (variant % 3) as i32 * square.w / 20;
    stroke(canvas, (left, top), (right, bottom), width, ink);
    stroke(
        canvas,
        (right - lean, top - lean / 2),
        (left + lean, bottom),
        width,
        ink,
    );
}

/// A straight line of a pen.
pub fn stroke(canvas: &mut Canvas, from: Point, to: Point, width: i32, ink: Color) {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
    for step in 0..=steps {
        let nearest = |from: i32, to: i32| from + (2 * (to - from) * step + steps).div_euclid(2 * steps);
        let (x, y) = (nearest(from.0, to.0), nearest(from.1, to.1));
        canvas.fill(Rect::new(x - width / 2, y - width / 2, width, width), ink);
    }
}

/// A picture of the game, for a menu.
pub fn sample_game(canvas: &mut Canvas, rect: Rect) {
    // The crosses have five on the diagonal.
    const SHEET: [&[u8; 7]; 7] = [
        b".......", b"..o..x.", b"..oox..", b".xoxo..", b"..xoox.", b".xo.x..", b".......",
    ];
    let side = SHEET.len() as i32;
    let size = rect.w.min(rect.h) / side;
    let board = rect.centred(side * size, side * size);
    let square = |x: i32, y: i32| Rect::new(board.x + x * size, board.y + y * size, size, size);
    squares(canvas, rect, (board.x, board.y), size, [PAPER, RULING]);
    for (y, row) in (0..).zip(SHEET) {
        for (x, &mark) in (0..).zip(row) {
            let variant = (y * side + x) as u64;
            match mark {
                b'o' => nought(canvas, square(x, y), variant, BLUE_PEN),
                b'x' => cross(canvas, square(x, y), variant, RED_PEN),
                _ => {}
            }
        }
    }
    let (first, last) = (square(1, 5), square(5, 1));
    stroke(
        canvas,
        (first.x - 2, first.bottom()),
        (last.right() + 2, last.y),
        1,
        RED_PEN,
    );
}
