//! Finesse: the fewest key presses that take a piece to its place.

use super::piece::{Piece, Position};
use super::rules::Rules;
use super::well::Grid;

/// The fewest presses from `entry` after which a drop covers the cells of `target`. A press is a
/// tap, a slide as far as the piece goes, or a turn that the rules have. Gravity is left out, so the
/// answer is `None` for a place under an overhang.
pub fn fewest_presses(rules: &Rules, grid: &Grid, piece: &Piece, entry: Position, target: Position) -> Option<u32> {
    // A breadth-first search: each position with its presses, in the order found.
    let mut found = vec![(entry, 0)];
    let mut next = 0;
    while let Some(&(at, presses)) = found.get(next) {
        next += 1;
        if piece.cells(grid.landing(piece, at)).eq(piece.cells(target)) {
            return Some(presses);
        }
        for to in after_one_press(rules, grid, piece, at).into_iter().flatten() {
            if found.iter().all(|&(known, _)| known != to) {
                found.push((to, presses + 1));
            }
        }
    }
    None
}

fn after_one_press(rules: &Rules, grid: &Grid, piece: &Piece, at: Position) -> [Option<Position>; 7] {
    let tap = |dx| Some(at.moved(dx, 0)).filter(|&to| grid.fits(piece, to));
    let slide = |dx| {
        let mut to = at;
        while grid.fits(piece, to.moved(dx, 0)) {
            to.x += dx;
        }
        Some(to)
    };
    let turn = |clockwise| grid.turn(piece, at, clockwise, rules.kicks).map(|(to, _)| to);
    [
        tap(-1),
        tap(1),
        slide(-1),
        slide(1),
        turn(true),
        turn(false).filter(|_| rules.turn_back),
        grid.half_turn(piece, at, rules.kicks).filter(|_| rules.half_turn),
    ]
}
