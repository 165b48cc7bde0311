//! Letter notation, in which clubs exchange games: `h8i9j7`. Columns run from `a`,
//! with `i`, and rows count from the bottom. Files and protocols count from the top.

use super::board::{Board, Cell, Rule, Side};
use super::game::{Game, Move};
use crate::text::{Text, is_space};
use crate::{join, tr};

/// How much of an unreadable text its error quotes.
const QUOTED_CHARS: usize = 12;

pub fn column_letter(x: u8) -> char {
    char::from(b'a' + x)
}

pub fn row_number(y: u8, board: &Board) -> u8 {
    board.size() - y
}

pub fn cell_name(cell: Cell, board: &Board) -> String {
    format!("{}{}", column_letter(cell.x), row_number(cell.y, board))
}

pub fn write(game: &Game) -> String {
    let names = game.moves().iter().map(|step| cell_name(step.cell, game.board()));
    names.collect()
}

/// Reads a game that O starts. Any letter case, spaces, commas and move numbers are accepted.
///
/// ```
/// use kostky::five::{board::Rule, notation};
/// let game = notation::parse("1. H8, I9  2. J7", 15, Rule::ExactlyFive).unwrap();
/// assert_eq!(notation::write(&game), "h8i9j7");
/// ```
pub fn parse(text: &str, size: u8, rule: Rule) -> Result<Game, Text> {
    let mut game = Game::new(size, rule, Side::O);
    let mut rest = skip_separators(text);
    while !rest.is_empty() {
        let number = game.moves().len() + 1;
        let at_move = |cause: Text| tr!("move {}: {}"; number, cause);
        let (cell, after) = next_cell(skip_move_number(rest, number), &game).map_err(at_move)?;
        game.play(Move { cell, millis: 0 });
        rest = skip_separators(after);
    }
    Ok(game)
}

/// The legal cell whose name begins `text`, and what follows the name.
pub fn next_cell<'a>(text: &'a str, game: &Game) -> Result<(Cell, &'a str), Text> {
    let unreadable = || {
        let found = text.chars().take_while(|letter| !letter.is_control());
        let found: String = found.take(QUOTED_CHARS).collect();
        tr!("expected a cell like h8, not '{}'"; found)
    };
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic);
    let letter = letter.ok_or_else(unreadable)?.to_ascii_lowercase();
    let (row, after) = leading_number(&text[1..]).ok_or_else(unreadable)?;
    let y = i64::from(game.board().size()) - i64::from(row);
    match game.legal((letter - b'a').into(), y) {
        Ok(cell) => Ok((cell, after)),
        Err(cause) => Err(join!("{}{}: {}"; char::from(letter), row, cause)),
    }
}

/// Whether `word` is a letter and a number, and nothing else.
pub fn resembles_cell(word: &str) -> bool {
    let row = word.strip_prefix(|letter: char| letter.is_ascii_alphabetic());
    matches!(row.and_then(leading_number), Some((_, "")))
}

/// Stones are numbered singly or in pairs. Any other number stays, as it may be half of a broken row.
fn skip_move_number(text: &str, stone: usize) -> &str {
    match leading_number(text) {
        Some((number, after)) if [stone, stone.div_ceil(2)].contains(&(number as usize)) => skip_separators(after),
        _ => text,
    }
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(|letter| is_space(letter) || ",;.:)-".contains(letter))
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    Some((text[..digits].parse().ok()?, &text[digits..]))
}
