//! Piskvork's `.psq` games: a header, one-based `x,y,milliseconds` lines, and an optional
//! footer: the names of O and X, a status code, and Gomocup's `RESULT,League`.

use super::board::{MAX_SIZE, MIN_SIZE, Rule, Side};
use super::game::{Game, Move, Outcome};
use super::{notation, numbers};
use crate::text::{ParseError, Text, is_space, numbered_lines};
use crate::{join, tr};

const HEADER_WORD: &str = "piskvorky";
/// The header may follow this many lines of a title or a greeting.
const MOST_TITLE_LINES: usize = 30;
/// More than the largest board's moves with a title, a footer and a signature.
const MOST_LINES: usize = 1000;
const MAX_NAME_CHARS: usize = 80;

/// Gomocup's leagues and their rules. We write the first that fits, after [`OUR_LEAGUE`].
const LEAGUES: [(&str, Rule); 5] = [
    ("Freestyle", Rule::FiveOrMore),
    ("Fastgame", Rule::FiveOrMore),
    ("Standard", Rule::ExactlyFive),
    ("Renju", Rule::Renju),
    ("Caro", Rule::Caro),
];
const OUR_LEAGUE: &str = "Kostky";
/// What we add to the league when the loser did not resign.
const BY_FORFEIT: &str = " forfeit";
const ON_TIME: &str = " time";

const UNFINISHED: i64 = -1;
const DRAWN: i64 = 0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    /// Of O and X; empty where the file has none.
    pub names: [String; 2],
}

/// A line that is not blank, with its number.
type Line<'a> = (usize, &'a str);

/// The `RESULT,League` line.
struct ResultLine {
    code: i64,
    /// In lower case.
    league: String,
}

impl ResultLine {
    fn parse(line: &str) -> Option<ResultLine> {
        let (code, league) = line.split_once(',')?;
        let code = *numbers(code)?.first()?;
        let league = league.trim_start_matches(is_space).to_ascii_lowercase();
        // `2,x` and `2,x,0` are damaged moves.
        let is_word = league.chars().take_while(|letter| letter.is_alphabetic()).count() > 1;
        let is_result = (UNFINISHED..=2).contains(&code) && is_word;
        is_result.then_some(ResultLine { code, league })
    }

    fn mentions(&self, word: &str) -> bool {
        self.league.contains(&word.to_ascii_lowercase())
    }

    fn rule(&self) -> Option<Rule> {
        let league = LEAGUES.iter().find(|(league, _)| self.mentions(league));
        league.map(|&(_, rule)| rule)
    }

    /// Gomocup's player 1 moved first after the opening, which is the leading moves of 0 ms. Ours had the first stone.
    fn winner(&self, starter: Side, moves: &[Line]) -> Option<Side> {
        let is_opening = |(_, line): &&Line| matches!(numbers(line).as_deref(), Some([_, _, 0]));
        let opening = moves.iter().take_while(is_opening).count();
        let player_1 = if self.mentions(OUR_LEAGUE) || opening.is_multiple_of(2) {
            starter
        } else {
            starter.other()
        };
        match self.code {
            1 => Some(player_1),
            2 => Some(player_1.other()),
            _ => None,
        }
    }
}

/// Whether `text` has the header of a `.psq` game.
pub fn has_header(text: &str) -> bool {
    let mut first_lines = numbered_lines(text).take(MOST_TITLE_LINES);
    first_lines.any(|(_, line)| header_fields(line).is_some())
}

pub fn parse(text: &str) -> Result<Record, ParseError> {
    let mut lines: Vec<Line> = Vec::new();
    for (number, line) in numbered_lines(text).filter(|(_, line)| !line.is_empty()) {
        if lines.len() == MOST_LINES {
            return Err(ParseError::new(number, 1, tr!("too many lines for one game")));
        }
        lines.push((number, line.trim_start_matches(is_space)));
    }
    let title_lines = lines.iter().position(|(_, line)| header_fields(line).is_some());
    let lines = &lines[title_lines.unwrap_or(0)..];
    let (&(number, first), body) = lines.split_first().unwrap_or((&(1, ""), &[]));
    let (size, starter) = header(first).map_err(|cause| ParseError::new(number, 1, cause))?;
    let (moves, footer) = body.split_at(body.iter().take_while(|(_, line)| resembles_move(line)).count());
    let names = read_names(footer)?;
    let result = footer.iter().find_map(|(_, line)| ResultLine::parse(line));

    let play_under = |rule| play(Game::new(size, rule, starter), moves, result.as_ref());
    let game = match result.as_ref().and_then(ResultLine::rule) {
        Some(rule) => play_under(rule)?,
        // With no rule named, it was exactly five if the game went on after a six.
        None => match play_under(Rule::FiveOrMore) {
            // Version 0.1 wrote a result only for a game that was given up.
            Ok(game) if ends_in_overline(&game) && result.as_ref().is_some_and(|line| line.mentions(OUR_LEAGUE)) => {
                play_under(Rule::ExactlyFive)?
            }
            Ok(game) => game,
            Err(error) => play_under(Rule::ExactlyFive).map_err(|_| error)?,
        },
    };
    Ok(Record { game, names })
}

fn ends_in_overline(game: &Game) -> bool {
    matches!(game.outcome(), Some(Outcome::Five(_, line)) if line.len() > 5)
}

/// Plays the moves. A five on the board outranks the result.
fn play(mut game: Game, moves: &[Line], result: Option<&ResultLine>) -> Result<Game, ParseError> {
    let winner = result.and_then(|result| result.winner(game.starter(), moves));
    let mentions = |word| result.is_some_and(|result| result.mentions(word));
    for (index, &(number, line)) in moves.iter().enumerate() {
        match read_move(&game, line) {
            Ok(step) => game.play(step),
            Err(cause) => {
                // Gomocup writes down the illegal move that lost a game.
                let is_last = index + 1 == moves.len() && game.outcome().is_none();
                match winner {
                    Some(winner) if is_last && move_fields(line).is_some() && !mentions(OUR_LEAGUE) => {
                        game.end(Outcome::Forfeited(winner));
                    }
                    _ => return Err(ParseError::new(number, 1, cause)),
                }
            }
        }
    }
    match winner {
        Some(winner) if mentions(BY_FORFEIT) => game.end(Outcome::Forfeited(winner)),
        Some(winner) if mentions(ON_TIME) => game.end(Outcome::OutOfTime(winner)),
        Some(winner) => game.end(Outcome::Conceded(winner)),
        None if result.is_some_and(|result| result.code == DRAWN) => game.end(Outcome::Draw),
        None => {}
    }
    Ok(game)
}

/// The names come before the first code. What cannot be a footer began with a damaged move.
fn read_names(footer: &[Line]) -> Result<[String; 2], ParseError> {
    let is_name = |(_, line): &&Line| numbers(line).is_none() && ResultLine::parse(line).is_none();
    let names = &footer[..footer.iter().take_while(is_name).count()];
    let is_whole = names.len() == 2 && footer.len() > 2;
    let starts_with_cell = names.first().is_some_and(|(_, line)| notation::resembles_cell(line));
    let has_move = footer.iter().any(|(_, line)| move_fields(line).is_some());
    if names.len() > 2 || has_move || (starts_with_cell && !is_whole) {
        return Err(ParseError::new(footer[0].0, 1, expected_move()));
    }
    Ok([0, 1].map(|index| {
        let name = names.get(index).map_or("", |&(_, line)| line);
        name.chars().take(MAX_NAME_CHARS).collect()
    }))
}

/// What follows the header's word, if a size does.
fn header_fields(line: &str) -> Option<&str> {
    let (word, fields) = line.trim_start_matches(is_space).split_at_checked(HEADER_WORD.len())?;
    let fields = fields.trim_start_matches(is_space);
    let has_size = fields.starts_with(|letter: char| letter.is_ascii_digit()) && fields.contains(['x', 'X']);
    (word.eq_ignore_ascii_case(HEADER_WORD) && has_size).then_some(fields)
}

/// `Piskvorky 20x20, 11:11, 0`: the size, the players' levels, and 1 if X starts.
fn header(line: &str) -> Result<(u8, Side), Text> {
    let mut fields = header_fields(line).unwrap_or_default().split(',');
    let size = fields.next().and_then(|size| numbers(&size.replace(['x', 'X'], ",")));
    let starter = if fields.nth(1).is_some_and(|field| field.trim() == "1") {
        Side::X
    } else {
        Side::O
    };
    match size.as_deref() {
        Some(&[width, height]) if width == height && (MIN_SIZE.into()..=MAX_SIZE.into()).contains(&width) => {
            Ok((width as u8, starter))
        }
        Some(&[width, height]) => Err(tr!("the board is {}x{}, but must be square, 5x5 to 20x20"; width, height)),
        _ => Err(tr!("a .psq game starts with a line like {}"; "'Piskvorky 20x20, 11:11, 0'")),
    }
}

/// True of damaged moves too, which must not pass for a player's name.
fn resembles_move(line: &str) -> bool {
    let has_number = line.split(',').any(|field| numbers(field).is_some());
    let only_numbers = line.contains(|letter: char| letter.is_ascii_digit()) && !line.contains(char::is_alphabetic);
    let is_code = (!line.contains(',') && has_number) || ResultLine::parse(line).is_some();
    !is_code && (has_number || only_numbers)
}

fn move_fields(line: &str) -> Option<(i64, i64, u32)> {
    match numbers(line)?[..] {
        [x, y] => Some((x, y, 0)),
        [x, y, millis] => Some((x, y, millis.max(0) as u32)),
        _ => None,
    }
}

/// One `x,y,milliseconds` line, checked against the game so far.
pub fn read_move(game: &Game, line: &str) -> Result<Move, Text> {
    let (x, y, millis) = move_fields(line).ok_or_else(expected_move)?;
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
        // No longer time can be read back, and a network's host may claim any.
        let millis = (*millis).min(i32::MAX as u32);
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
    let code = match game.winner() {
        Some(winner) if winner == game.starter() => 1,
        Some(_) => 2,
        None if game.outcome().is_some() => DRAWN,
        None => UNFINISHED,
    };
    let league = LEAGUES.iter().find(|&&(_, rule)| rule == game.board().rule());
    let league = league.map_or("", |&(league, _)| league);
    let manner = match game.outcome() {
        Some(Outcome::Forfeited(_)) => BY_FORFEIT,
        Some(Outcome::OutOfTime(_)) => ON_TIME,
        _ => "",
    };
    text + &format!("-1\n{code},{OUR_LEAGUE} {league}{manner}\n")
}
