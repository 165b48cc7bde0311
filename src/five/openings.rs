//! Files of openings for matches: one a line, the starter's stone first, either as `x,y`
//! offsets from the centre of the board (`0,0, 1,-1, 2,0`) or in letters (`h8i9j8`).

use super::board::{Rule, Side};
use super::game::{Game, Move};
use super::{notation, numbers};
use crate::text::{ParseError, Text, is_space, numbered_lines};
use crate::{join, tr};

const COMMENT_MARKS: [&str; 3] = ["#", "%", "//"];

pub fn parse(text: &str, size: u8, rule: Rule) -> Result<Vec<Vec<Move>>, ParseError> {
    let mut openings = Vec::new();
    for (number, mut line) in numbered_lines(text) {
        for mark in COMMENT_MARKS {
            line = line.split(mark).next().unwrap_or_default();
        }
        let line = line.trim_matches(|letter| is_space(letter) || letter == ',' || letter == ';');
        // Every opening has a digit, so a line without one at the top is a title.
        let is_title = openings.is_empty() && !line.contains(|letter: char| letter.is_ascii_digit());
        if !line.is_empty() && !is_title {
            openings.push(opening(line, size, rule).map_err(|cause| ParseError::new(number, 1, cause))?);
        }
    }
    if openings.is_empty() {
        let cause = tr!("the file has no openings");
        return Err(ParseError::new(1, 1, cause));
    }
    Ok(openings)
}

fn opening(line: &str, size: u8, rule: Rule) -> Result<Vec<Move>, Text> {
    let game = if line.contains(char::is_alphabetic) {
        notation::parse(line, size, rule)?
    } else {
        from_offsets(line, size, rule)?
    };
    match game.outcome() {
        None => Ok(game.moves().to_vec()),
        Some(_) => Err(tr!("the opening ends the game")),
    }
}

fn from_offsets(line: &str, size: u8, rule: Rule) -> Result<Game, Text> {
    let expected_pairs = || tr!("expected pairs of numbers, like 0,0, 1,-1");
    let mut offsets = Vec::new();
    // People put spaces between the pairs, and spreadsheets tabs or semicolons.
    for word in line.split(|letter| is_space(letter) || letter == ';') {
        let word = word.trim_matches(',');
        if !word.is_empty() {
            offsets.extend(numbers(word).ok_or_else(expected_pairs)?);
        }
    }
    if !offsets.len().is_multiple_of(2) {
        return Err(expected_pairs());
    }
    let mut game = Game::new(size, rule, Side::O);
    let centre = i64::from(game.board().centre().x);
    for pair in offsets.chunks_exact(2) {
        let (x, y) = (pair[0], pair[1]);
        let cell = game
            .legal(centre + x, centre + y)
            .map_err(|cause| join!("{},{}: {}"; x, y, cause))?;
        game.play(Move { cell, millis: 0 });
    }
    Ok(game)
}
