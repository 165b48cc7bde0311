//! `pole.dat`, through which Pisq talks to its players: 361 raw bytes, row by
//! row, each 0 for an empty cell or the number of a player.

use super::board::{Board, Cell, Rule, Side, USUAL_SIZE};
use crate::text::Text;
use crate::tr;

pub const FILE_NAME: &str = "pole.dat";

pub fn write(board: &Board) -> Vec<u8> {
    board
        .cells()
        .map(|cell| board.get(cell).map_or(0, Side::number))
        .collect()
}

pub fn parse(bytes: &[u8]) -> Result<Board, Text> {
    let mut board = Board::new(USUAL_SIZE, Rule::FiveOrMore);
    if bytes.len() != board.cells().count() {
        return Err(tr!("pole.dat has {} bytes, not 361"; bytes.len()));
    }
    for (cell, &byte) in board.cells().zip(bytes) {
        if byte > 2 {
            return Err(tr!("pole.dat holds the byte {}, not 0, 1 or 2"; byte));
        }
        board.set(cell, Side::numbered(byte.into()));
    }
    Ok(board)
}

/// The one stone that `side` added, or how it cheated.
pub fn added_stone(before: &Board, after: &Board, side: Side) -> Result<Cell, Text> {
    let changed: Vec<Cell> = before
        .cells()
        .filter(|&cell| before.get(cell) != after.get(cell))
        .collect();
    if changed.iter().any(|&cell| before.get(cell).is_some()) {
        return Err(tr!("changed a stone on the board"));
    }
    match changed[..] {
        [cell] if after.get(cell) == Some(side) => Ok(cell),
        [_] => Err(tr!("placed the opponent's stone")),
        [] => Err(tr!("placed no stone")),
        _ => Err(tr!("placed more than one stone")),
    }
}
