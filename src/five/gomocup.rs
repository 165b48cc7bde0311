//! The Gomocup line protocol, from both ends: a [`Brain`] follows a manager's
//! commands, and a [`Reply`] is what a manager makes of a brain's line.

use super::board::{Board, Cell, MAX_SIZE, MIN_SIZE, Rule, Side};
use super::numbers;

/// The first word in capitals, and the rest.
fn keyword(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim_start())
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Ok,
    Move(i64, i64),
    /// A move that the manager must confirm with `PLAY`.
    Suggest(i64, i64),
    Error(String),
    Unknown,
}

impl Reply {
    /// `None` for `MESSAGE`, `DEBUG` and any other chatter.
    pub fn parse(line: &str) -> Option<Reply> {
        let (word, rest) = keyword(line);
        match (&*word, numbers(line).as_deref(), numbers(rest).as_deref()) {
            (_, Some(&[x, y]), _) => Some(Reply::Move(x, y)),
            ("SUGGEST", _, Some(&[x, y])) => Some(Reply::Suggest(x, y)),
            ("OK", ..) => Some(Reply::Ok),
            ("ERROR", ..) => Some(Reply::Error(rest.into())),
            ("UNKNOWN", ..) => Some(Reply::Unknown),
            _ => None,
        }
    }
}

/// What a brain does about a line.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Silence,
    Say(&'static str),
    /// Find a move for [`OWN`] on this board, and pass it to [`Brain::moved`].
    Think(Board),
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
    rule: i64,
    timeout_turn: Option<i64>,
    timeout_match: Option<i64>,
    time_left: Option<i64>,
    max_memory: i64,
}

impl Brain {
    const BAD_CELL: Response = Response::Say("ERROR expected x,y of a cell on the board");

    pub fn hear(&mut self, line: &str) -> Response {
        let (word, rest) = keyword(line);
        match (&*word, self.receiving, &mut self.board) {
            ("END", ..) => Response::Exit,
            ("DONE", Some(valid), _) => {
                self.receiving = None;
                if valid {
                    self.think()
                } else {
                    Response::Say("ERROR BOARD takes x,y,1 or x,y,2, once for a cell")
                }
            }
            (_, Some(valid), board) => {
                self.receiving = Some(
                    board
                        .as_mut()
                        .is_none_or(|board| valid && add_stone(board, line).is_some()),
                );
                Response::Silence
            }
            ("INFO", ..) => self.note(rest),
            ("ABOUT", ..) => Response::Say(concat!("name=\"Kostky\", version=\"", env!("CARGO_PKG_VERSION"), "\"")),
            ("START" | "RECTSTART", ..) => self.start(rest),
            ("BOARD", _, board) => {
                board.iter_mut().for_each(clear);
                self.receiving = Some(true);
                Response::Silence
            }
            ("BEGIN", ..) | ("TURN" | "RESTART" | "TAKEBACK", _, None) => self.think(),
            ("RESTART", _, Some(board)) => {
                clear(board);
                self.time_left = None;
                Response::Say("OK")
            }
            ("TURN" | "TAKEBACK", _, Some(board)) => {
                let Some(&[x, y]) = numbers(rest).as_deref() else {
                    return Brain::BAD_CELL;
                };
                let Some(cell) = board.cell(x, y) else {
                    return Brain::BAD_CELL;
                };
                match (word == "TURN", board.get(cell)) {
                    (true, None) => board.set(cell, Some(OWN.other())),
                    (true, Some(_)) => return Response::Say("ERROR the cell is taken"),
                    (false, None) => return Response::Say("ERROR the cell is empty"),
                    (false, Some(_)) => board.set(cell, None),
                }
                if word == "TURN" {
                    self.think()
                } else {
                    Response::Say("OK")
                }
            }
            _ => Response::Say("UNKNOWN command"),
        }
    }

    fn start(&mut self, size: &str) -> Response {
        let size = numbers(size)
            .filter(|sides| sides.iter().all(|&side| side == sides[0]))
            .map(|sides| sides[0]);
        let size = size.filter(|size| (MIN_SIZE.into()..=MAX_SIZE.into()).contains(size));
        if self.board.is_some() {
            // It was the last game's clock.
            self.time_left = None;
        }
        self.board = size.map(|size| Board::new(size as u8, Rule::FiveOrMore));
        Response::Say(if size.is_some() {
            "OK"
        } else {
            "ERROR the board must be square, of size 5 to 20"
        })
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
            return Response::Say("ERROR START comes first");
        };
        let Some(rule) = Rule::numbered(self.rule) else {
            return Response::Say("ERROR the rule must be 0 (five or more) or 1 (exactly five)");
        };
        let mut board = Board::new(stones.size(), rule);
        stones.cells().for_each(|cell| board.set(cell, stones.get(cell)));
        Response::Think(board)
    }

    /// Records the brain's move and the time it took, for managers that send no `time_left`.
    pub fn moved(&mut self, cell: Cell, millis: u32) {
        self.board.iter_mut().for_each(|board| board.set(cell, Some(OWN)));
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
        let share = self.match_time().map_or(i64::MAX, |left| left / 16);
        self.timeout_turn.unwrap_or(1000).min(share).clamp(0, u32::MAX.into()) as u32
    }

    /// The limit on the whole process, in bytes.
    pub fn max_memory(&self) -> Option<u64> {
        (self.max_memory > 0).then_some(self.max_memory as u64)
    }
}

fn clear(board: &mut Board) {
    *board = Board::new(board.size(), board.rule());
}

fn add_stone(board: &mut Board, line: &str) -> Option<()> {
    let &[x, y, owner] = &numbers(line)?[..] else {
        return None;
    };
    let cell = board.cell(x, y).filter(|&cell| board.get(cell).is_none())?;
    board.set(cell, Some(Side::numbered(owner)?));
    Some(())
}
