//! Piskvork's `.psq` games: a header, one-based `x,y,milliseconds` lines, and
//! an optional footer with the names of O and X and result codes.

use super::board::{MAX_SIZE, MIN_SIZE, Rule, Side};
use super::game::{Game, Move, Outcome};
use super::numbers;
use crate::text::{ParseError, Text, is_space, numbered_lines};
use crate::{join, tr};

/// Two names and two codes, with room for what other programs add.
const FOOTER_LINES: usize = 8;
const MAX_NAME_CHARS: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    /// Of O and X; empty where the file has none.
    pub names: [String; 2],
}

/// The format does not state the rule. A game that goes on after a six was
/// played to exactly five.
pub fn parse(text: &str) -> Result<Record, ParseError> {
    parse_under(text, Rule::FiveOrMore).or_else(|error| parse_under(text, Rule::ExactlyFive).map_err(|_| error))
}

/// Reads a game whose rule is known.
pub fn parse_under(text: &str, rule: Rule) -> Result<Record, ParseError> {
    let lines = numbered_lines(text).map(|(number, line)| (number, line.trim_start_matches(is_space)));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    let (number, line) = lines.next().unwrap_or((1, ""));
    let mut game = header(line, rule).map_err(|cause| ParseError::new(number, 1, cause))?;
    while let Some((number, line)) = lines.next_if(|(_, line)| resembles_move(line)) {
        let step = read_move(&game, line).map_err(|cause| ParseError::new(number, 1, cause))?;
        game.play(step);
    }

    let footer_start = lines.peek().map_or(0, |&(number, _)| number);
    let mut names = Vec::new();
    for (index, (_, line)) in lines.enumerate() {
        if index == FOOTER_LINES || numbers(line).is_some_and(|fields| fields.len() > 1) {
            // What looked like the start of the footer was a damaged move.
            return Err(ParseError::new(footer_start, 1, expected_move()));
        }
        match line.split_once(',') {
            // The Gomocup result: only it tells who won a game that has no five.
            Some(("1", _)) if index > 1 => game.concede(game.starter().other()),
            Some(("2", _)) if index > 1 => game.concede(game.starter()),
            _ if numbers(line).is_none() => names.push(line.chars().take(MAX_NAME_CHARS).collect()),
            _ => {}
        }
    }
    let mut names = names.into_iter();
    Ok(Record {
        game,
        names: [names.next().unwrap_or_default(), names.next().unwrap_or_default()],
    })
}

/// `Piskvorky 20x20, 11:11, 0`: the size, the players' levels, and 1 if X starts.
fn header(line: &str, rule: Rule) -> Result<Game, Text> {
    let mut fields = line.strip_prefix("Piskvorky").unwrap_or_default().split(',');
    let size = fields.next().and_then(|size| numbers(&size.replace('x', ",")));
    let starter = if fields.nth(1).is_some_and(|field| field.trim() == "1") {
        Side::X
    } else {
        Side::O
    };
    match size.as_deref() {
        Some(&[width, height]) if width == height && (MIN_SIZE.into()..=MAX_SIZE.into()).contains(&width) => {
            Ok(Game::new(width as u8, rule, starter))
        }
        Some(&[width, height]) => Err(tr!("the board is {}x{}, but must be square, 5x5 to 20x20"; width, height)),
        _ => Err(tr!("a .psq game starts with a line like {}"; "'Piskvorky 20x20, 11:11, 0'")),
    }
}

/// True of damaged moves too, which must not pass for a player's name.
fn resembles_move(line: &str) -> bool {
    let has_number = line.split(',').any(|field| numbers(field).is_some());
    let only_numbers = line.contains(|letter: char| letter.is_ascii_digit()) && !line.contains(char::is_alphabetic);
    let is_code = !line.contains(',') && has_number;
    !is_code && (has_number || only_numbers)
}

/// One `x,y,milliseconds` line, checked against the game so far.
pub fn read_move(game: &Game, line: &str) -> Result<Move, Text> {
    let (x, y, millis) = match numbers(line).as_deref() {
        Some(&[x, y]) => (x, y, 0),
        Some(&[x, y, millis]) => (x, y, millis.max(0) as u32),
        _ => return Err(expected_move()),
    };
    let cell = game
        .legal(x - 1, y - 1)
        .map_err(|cause| join!("{},{}: {}"; x, y, cause))?;
    Ok(Move { cell, millis })
}

fn expected_move() -> Text {
    tr!("expected a move: x,y,milliseconds")
}

pub fn write(Record { game, names }: &Record) -> String {
    let size = game.board().size();
    let mut text = format!("Piskvorky {size}x{size}, 0:0, {}\n", game.starter() as u8);
    for Move { cell, millis } in game.moves() {
        text += &format!("{},{},{millis}\n", cell.x + 1, cell.y + 1);
    }
    for (name, side) in names.iter().zip(Side::BOTH) {
        // A name must not read as a move or a code.
        let mut name = name.replace(|letter: char| letter == ',' || letter.is_control(), " ");
        if !name.contains(char::is_alphabetic) {
            name.push(side.letter());
        }
        text += &format!("{name}\n");
    }
    text += "-1\n";
    if let Some(&Outcome::Conceded(winner)) = game.outcome() {
        text += if winner == game.starter() {
            "1,Kostky\n"
        } else {
            "2,Kostky\n"
        };
    }
    text
}
