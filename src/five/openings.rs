//! Files of openings for matches: one a line, as `x,y` offsets from the centre
//! of the board, the starter's stone first: `0,0, 1,-1, 2,0`.

use super::board::{Rule, Side};
use super::game::{Game, Move};
use super::numbers;
use crate::text::{ParseError, Text, numbered_lines};
use crate::{join, tr};

pub fn parse(text: &str, size: u8) -> Result<Vec<Vec<Move>>, ParseError> {
    let mut openings = Vec::new();
    for (number, line) in numbered_lines(text) {
        if !line.is_empty() {
            openings.push(opening(line, size).map_err(|cause| ParseError::new(number, 1, cause))?);
        }
    }
    if openings.is_empty() {
        let cause = tr!("the file has no openings");
        return Err(ParseError::new(1, 1, cause));
    }
    Ok(openings)
}

fn opening(line: &str, size: u8) -> Result<Vec<Move>, Text> {
    let offsets = numbers(line.trim_end_matches(',')).filter(|offsets| offsets.len().is_multiple_of(2));
    let offsets = offsets.ok_or(tr!("expected pairs of numbers, like 0,0, 1,-1"))?;
    let mut game = Game::new(size, Rule::FiveOrMore, Side::O);
    let centre = i64::from(game.board().centre().x);
    for pair in offsets.chunks_exact(2) {
        let (x, y) = (pair[0], pair[1]);
        let cell = game
            .legal(centre + x, centre + y)
            .map_err(|cause| join!("{},{}: {}"; x, y, cause))?;
        game.play(Move { cell, millis: 0 });
    }
    match game.outcome() {
        None => Ok(game.moves().to_vec()),
        Some(_) => Err(tr!("the opening ends the game")),
    }
}
