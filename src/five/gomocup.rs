//! The Gomocup line protocol, from both ends: a [`Brain`] follows a manager's
//! commands, and a [`Reply`] is what a manager makes of a brain's line.

use super::board::{Board, Cell, MAX_SIZE, MIN_SIZE, Rule, Side};
use super::game::{Game, Move};
use super::match_game::{Action, FINAL_CHOICE_STONES, FIRST_CHOICE_STONES, Phase};
use super::numbers;
use crate::text::Text;
use crate::tr;

/// For a manager that sets no limit on a turn.
const DEFAULT_TURN_MILLIS: i64 = 1000;
/// A move may take one part in so many of what is left of the game's time.
pub const TIME_SHARES: u32 = 16;

/// The first word in capitals, and the rest.
fn keyword(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim_start())
}

/// The words of a `MESSAGE` line.
pub fn message(line: &str) -> Option<&str> {
    let (word, rest) = keyword(line);
    (word == "MESSAGE").then_some(rest)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Ok,
    Move(i64, i64),
    /// Two or three stones, in swap2's opening.
    Stones(Vec<(i64, i64)>),
    Swap,
    /// A move that the manager must confirm with `PLAY`.
    Suggest(i64, i64),
    Error(String),
    Unknown,
}

impl Reply {
    /// `None` for `MESSAGE`, `DEBUG` and any other chatter.
    pub fn parse(line: &str) -> Option<Reply> {
        let (word, rest) = keyword(line);
        if let Some(&[x, y]) = numbers(line).as_deref() {
            return Some(Reply::Move(x, y));
        }
        match &*word {
            "SUGGEST" => match numbers(rest)?[..] {
                [x, y] => Some(Reply::Suggest(x, y)),
                _ => None,
            },
            "OK" => Some(Reply::Ok),
            "ERROR" => Some(Reply::Error(rest.into())),
            "UNKNOWN" => Some(Reply::Unknown),
            "SWAP" if rest.is_empty() => Some(Reply::Swap),
            _ => {
                let stone = |word| match numbers(word)?[..] {
                    [x, y] => Some((x, y)),
                    _ => None,
                };
                let stones: Option<Vec<_>> = line.split_ascii_whitespace().map(stone).collect();
                stones.filter(|stones| stones.len() > 1).map(Reply::Stones)
            }
        }
    }

    /// What the answer to a request for a move means in this phase, or why it is no legal turn.
    pub fn actions(self, game: &Game, phase: Phase) -> Result<Vec<Action>, Text> {
        let is_choice = matches!(phase, Phase::FirstChoice | Phase::FinalChoice);
        let stones = match self {
            Reply::Swap if is_choice => return Ok(vec![Action::TakeFirst]),
            Reply::Move(x, y) => vec![(x, y)],
            Reply::Stones(stones) => stones,
            Reply::Error(cause) => return Err(tr!("gave no move: {}"; cause)),
            Reply::Swap => return Err(tr!("gave no move: {}"; "SWAP")),
            _ => return Err(tr!("gave no move: {}"; "SUGGEST")),
        };
        let mut actions = match (phase, stones.len(), game.moves().len() + stones.len()) {
            (Phase::Play, 1, _) => Vec::new(),
            (Phase::PlaceThree, _, FIRST_CHOICE_STONES) | (Phase::PlaceTwo, _, FINAL_CHOICE_STONES) => Vec::new(),
            (_, 1, _) if is_choice => vec![Action::TakeSecond],
            (Phase::FirstChoice, 2, _) => vec![Action::AddTwo],
            (_, count, _) => return Err(tr!("gave the wrong number of stones: {}"; count)),
        };
        let mut game = game.clone();
        for (x, y) in stones {
            let cell = game.legal(x, y).map_err(|cause| tr!("played {},{}: {}"; x, y, cause))?;
            game.play(Move { cell, millis: 0 });
            actions.push(Action::Place(cell));
        }
        Ok(actions)
    }
}

/// A brain's answer for its whole turn: its stones, or `SWAP` if it placed none.
pub fn answer(actions: &[Action]) -> String {
    let cells = actions.iter().filter_map(|action| action.cell());
    let stones: Vec<String> = cells.map(|cell| format!("{},{}", cell.x, cell.y)).collect();
    if stones.is_empty() {
        "SWAP".into()
    } else {
        stones.join(" ")
    }
}

/// What a brain does about a line.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Silence,
    Say(&'static str),
    /// Find a move for [`OWN`] on this board, and pass it to [`Brain::moved`].
    Think(Board),
    /// Take a turn in this phase of swap2, and pass its time to [`Brain::spent`].
    Open(Game, Phase),
    Exit,
}

/// The brain's own stones, numbered 1 in `BOARD` as O is.
pub const OWN: Side = Side::O;

/// The position and the limits, as a manager has set them.
#[derive(Default)]
pub struct Brain {
    board: Option<Board>,
    /// Between `BOARD` and `DONE`: whether every stone so far was valid.
    receiving: Option<bool>,
    /// Between `SWAP2BOARD` and `DONE`: the lines so far.
    opening: Option<Vec<String>>,
    rule: i64,
    timeout_turn: Option<i64>,
    timeout_match: Option<i64>,
    time_left: Option<i64>,
    max_memory: i64,
}

impl Brain {
    const BAD_CELL: Response = Response::Say("ERROR expected x,y of a cell on the board");

    const NOT_STARTED: Response = Response::Say("ERROR START comes first");

    const BAD_RULE: Response = Response::Say("ERROR the rule must be 0 (five or more) or 1 (exactly five)");

    const BAD_OPENING: Response = Response::Say("ERROR SWAP2BOARD takes x,y of 0, 3 or 5 different cells");

    pub fn hear(&mut self, line: &str) -> Response {
        let (word, rest) = keyword(line);
        if word == "END" {
            return Response::Exit;
        }
        if let Some(valid) = self.receiving {
            return if word == "DONE" {
                self.finish_board(valid)
            } else {
                self.receive_stone(line, valid)
            };
        }
        if let Some(mut lines) = self.opening.take() {
            if word == "DONE" {
                return self.finish_opening(&lines);
            }
            // One line too many is enough to refuse them.
            lines.truncate(FINAL_CHOICE_STONES);
            lines.push(line.into());
            self.opening = Some(lines);
            return Response::Silence;
        }
        match &*word {
            "SWAP2BOARD" => {
                self.opening = Some(Vec::new());
                Response::Silence
            }
            "INFO" => self.note(rest),
            "ABOUT" => Response::Say(concat!("name=\"Kostky\", version=\"", env!("CARGO_PKG_VERSION"), "\"")),
            "START" | "RECTSTART" => self.start(rest),
            "RESTART" => self.restart(),
            "BOARD" => self.begin_board(),
            "BEGIN" => self.think(),
            "TURN" => self.turn(rest),
            "TAKEBACK" => self.take_back(rest),
            _ => Response::Say("UNKNOWN command"),
        }
    }

    fn start(&mut self, size: &str) -> Response {
        if self.board.is_some() {
            // It was the last game's clock.
            self.time_left = None;
        }
        self.board = square_size(size).map(|size| Board::new(size, Rule::FiveOrMore));
        match self.board {
            Some(_) => Response::Say("OK"),
            None => Response::Say("ERROR the board must be square, of size 5 to 20"),
        }
    }

    fn restart(&mut self) -> Response {
        let Some(board) = &mut self.board else {
            return Brain::NOT_STARTED;
        };
        clear(board);
        self.time_left = None;
        Response::Say("OK")
    }

    fn begin_board(&mut self) -> Response {
        if let Some(board) = &mut self.board {
            clear(board);
        }
        self.receiving = Some(true);
        Response::Silence
    }

    /// Errors wait for `DONE`, as the manager reads no answer before it.
    fn receive_stone(&mut self, line: &str, valid_so_far: bool) -> Response {
        if valid_so_far && let Some(board) = &mut self.board {
            self.receiving = Some(add_stone(board, line).is_some());
        }
        Response::Silence
    }

    fn finish_board(&mut self, valid: bool) -> Response {
        self.receiving = None;
        if valid {
            self.think()
        } else {
            Response::Say("ERROR BOARD takes x,y,1 or x,y,2, once for a cell")
        }
    }

    fn finish_opening(&mut self, lines: &[String]) -> Response {
        let Some(board) = &self.board else {
            return Brain::NOT_STARTED;
        };
        let Some(rule) = Rule::numbered(self.rule) else {
            return Brain::BAD_RULE;
        };
        let phase = match lines.len() {
            0 => Phase::PlaceThree,
            FIRST_CHOICE_STONES => Phase::FirstChoice,
            FINAL_CHOICE_STONES => Phase::FinalChoice,
            _ => return Brain::BAD_OPENING,
        };
        let mut game = Game::new(board.size(), rule, Side::O);
        for line in lines {
            let Some(&[x, y, ..]) = numbers(line).as_deref() else {
                return Brain::BAD_OPENING;
            };
            let Ok(cell) = game.legal(x, y) else {
                return Brain::BAD_OPENING;
            };
            game.play(Move { cell, millis: 0 });
        }
        Response::Open(game, phase)
    }

    fn turn(&mut self, coordinates: &str) -> Response {
        let Some(board) = &mut self.board else {
            return Brain::NOT_STARTED;
        };
        let Some(cell) = read_cell(board, coordinates) else {
            return Brain::BAD_CELL;
        };
        if board.get(cell).is_some() {
            return Response::Say("ERROR the cell is taken");
        }
        board.set(cell, Some(OWN.other()));
        self.think()
    }

    fn take_back(&mut self, coordinates: &str) -> Response {
        let Some(board) = &mut self.board else {
            return Brain::NOT_STARTED;
        };
        let Some(cell) = read_cell(board, coordinates) else {
            return Brain::BAD_CELL;
        };
        if board.get(cell).is_none() {
            return Response::Say("ERROR the cell is empty");
        }
        board.set(cell, None);
        Response::Say("OK")
    }

    fn note(&mut self, info: &str) -> Response {
        let (key, value) = keyword(info);
        if let Ok(value) = value.parse() {
            match &*key {
                "RULE" => self.rule = value,
                "TIMEOUT_TURN" => self.timeout_turn = Some(value),
                "TIMEOUT_MATCH" => self.timeout_match = Some(value),
                "TIME_LEFT" => self.time_left = Some(value),
                "MAX_MEMORY" => self.max_memory = value,
                _ => {}
            }
        }
        Response::Silence
    }

    fn think(&self) -> Response {
        let Some(stones) = &self.board else {
            return Brain::NOT_STARTED;
        };
        let Some(rule) = Rule::numbered(self.rule) else {
            return Brain::BAD_RULE;
        };
        let mut board = Board::new(stones.size(), rule);
        for cell in stones.cells() {
            board.set(cell, stones.get(cell));
        }
        Response::Think(board)
    }

    /// Records the brain's move and the time it took.
    pub fn moved(&mut self, cell: Cell, millis: u32) {
        if let Some(board) = &mut self.board {
            board.set(cell, Some(OWN));
        }
        self.spent(millis);
    }

    /// Runs the brain's own clock, for managers that send no `time_left`.
    pub fn spent(&mut self, millis: u32) {
        self.time_left = self.match_time().map(|left| left.saturating_sub(millis.into()));
    }

    fn match_time(&self) -> Option<i64> {
        if self.timeout_match == Some(0) {
            None
        } else {
            self.time_left.or(self.timeout_match)
        }
    }

    /// The milliseconds for this move: the turn's limit, or a share of what is left of the game's.
    pub fn move_millis(&self) -> u32 {
        let share = self.match_time().map_or(i64::MAX, |left| left / i64::from(TIME_SHARES));
        self.timeout_turn
            .unwrap_or(DEFAULT_TURN_MILLIS)
            .min(share)
            .clamp(0, u32::MAX.into()) as u32
    }

    /// The limit on the whole process, in bytes.
    pub fn max_memory(&self) -> Option<u64> {
        if self.max_memory > 0 {
            Some(self.max_memory as u64)
        } else {
            None
        }
    }
}

/// Reads `15` or `15,15`, if it is a size that we play.
fn square_size(text: &str) -> Option<u8> {
    let sides = numbers(text)?;
    let size = u8::try_from(sides[0]).ok()?;
    let is_square = sides.iter().all(|&side| side == sides[0]);
    if is_square && (MIN_SIZE..=MAX_SIZE).contains(&size) {
        Some(size)
    } else {
        None
    }
}

fn read_cell(board: &Board, text: &str) -> Option<Cell> {
    match numbers(text)?[..] {
        [x, y] => board.cell(x, y),
        _ => None,
    }
}

fn clear(board: &mut Board) {
    *board = Board::new(board.size(), board.rule());
}

fn add_stone(board: &mut Board, line: &str) -> Option<()> {
    let &[x, y, owner] = &numbers(line)?[..] else {
        return None;
    };
    let cell = board.cell(x, y)?;
    if board.get(cell).is_some() {
        return None;
    }
    board.set(cell, Some(Side::numbered(owner)?));
    Some(())
}
