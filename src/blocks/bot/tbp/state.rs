//! A position and a move as TBP has them, which both sides keep in step.

use super::json::Json;
use crate::blocks::piece::{Tetromino, tetrominoes};
use crate::blocks::score::{Spin, Streak};
use crate::blocks::well::Grid;
use crate::blocks::{Position, RuleSet};

pub const WIDTH: i32 = 10;
/// The visible rows, and all the rows.
pub const HEIGHT: i32 = 20;
const ROWS: usize = 40;
const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];
const SPINS: [(Spin, &str); 3] = [(Spin::None, "none"), (Spin::Mini, "mini"), (Spin::Full, "full")];

pub fn read_piece(value: &Json) -> Option<Tetromino> {
    let is_named = |piece: &Tetromino| value.text().chars().eq([piece.letter()]);
    Tetromino::ALL.into_iter().find(is_named)
}

pub fn write_piece(piece: Tetromino) -> String {
    format!("\"{}\"", piece.letter())
}

pub fn write_list(items: &mut dyn Iterator<Item = String>) -> String {
    let mut list = String::from("[");
    for item in items {
        if list.len() > 1 {
            list.push(',');
        }
        list += &item;
    }
    list + "]"
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub piece: Tetromino,
    pub at: Position,
    pub spin: Spin,
}

impl Move {
    pub fn read(value: &Json) -> Option<Move> {
        let location = value.get("location");
        let piece = read_piece(location.get("type"))?;
        let orientation = location.get("orientation").text();
        let rotation = ORIENTATIONS.iter().position(|&name| name == orientation)? as u8;
        let coordinate = |name| i16::try_from(location.get(name).number()?).ok().map(i32::from);
        let (dx, dy) = centre(piece, rotation);
        let (x, y) = (coordinate("x")? - dx, coordinate("y")? - dy);
        let spin = SPINS.iter().find(|(_, name)| *name == value.get("spin").text());
        Some(Move {
            piece,
            at: Position { x, y, rotation },
            spin: spin.map_or(Spin::None, |(spin, _)| *spin),
        })
    }

    pub fn write(self) -> String {
        let (letter, orientation, x, y) = self.location();
        let (_, spin) = SPINS[self.spin as usize];
        format!(r#"{{"location":{{"type":"{letter}","orientation":"{orientation}","x":{x},"y":{y}}},"spin":"{spin}"}}"#)
    }

    /// For a message to the bot's author, such as `T north 4,0`.
    pub fn describe(self) -> String {
        let (letter, orientation, x, y) = self.location();
        format!("{letter} {orientation} {x},{y}")
    }

    fn location(self) -> (char, &'static str, i32, i32) {
        let Position { x, y, rotation } = self.at;
        let (dx, dy) = centre(self.piece, rotation);
        (self.piece.letter(), ORIENTATIONS[usize::from(rotation)], x + dx, y + dy)
    }
}

/// The cell by which TBP places a piece, from our [`Position`].
fn centre(piece: Tetromino, rotation: u8) -> (i32, i32) {
    let centres = match piece {
        Tetromino::I => [(1, 2), (2, 2), (2, 1), (1, 1)],
        Tetromino::O => [(0, 0), (0, 1), (1, 1), (1, 0)],
        _ => [(1, 1); 4],
    };
    centres[usize::from(rotation)]
}

#[derive(Clone, PartialEq, Eq)]
pub struct State {
    pub grid: Grid,
    pub hold: Option<Tetromino>,
    /// The piece in play comes first.
    pub queue: Vec<Tetromino>,
    pub streak: Streak,
}

impl State {
    /// From a `start` message. Missing rows at the top are empty.
    pub fn read(message: &Json) -> Option<State> {
        let mut grid = Grid::new(WIDTH, HEIGHT);
        for (y, row) in message.get("board").list()?.iter().enumerate() {
            let cells = row.list().filter(|cells| cells.len() == WIDTH as usize && y < ROWS)?;
            for (x, cell) in cells.iter().enumerate() {
                grid.rows[y] |= u16::from(*cell != Json::Null) << x;
            }
        }
        let mut queue = Vec::new();
        for piece in message.get("queue").list()? {
            queue.push(read_piece(piece)?);
        }
        let hold = match message.get("hold") {
            Json::Null => None,
            piece => Some(read_piece(piece)?),
        };
        let streak = Streak {
            clears: message.get("combo").number().unwrap_or(0).max(0) as u32,
            difficult: *message.get("back_to_back") == Json::Bool(true),
        };
        Some(State {
            grid,
            hold,
            queue,
            streak,
        })
    }

    /// The members of a `start` message. Every filled cell is called garbage.
    pub fn write(&self) -> String {
        let cell = |row: u16, x: i32| String::from(if row >> x & 1 == 1 { "\"G\"" } else { "null" });
        let row = |&row: &u16| write_list(&mut (0..WIDTH).map(|x| cell(row, x)));
        format!(
            r#""hold":{},"queue":{},"combo":{},"back_to_back":{},"board":{}"#,
            self.hold.map_or("null".into(), write_piece),
            write_list(&mut self.queue.iter().copied().map(write_piece)),
            self.streak.clears,
            self.streak.difficult,
            write_list(&mut self.grid.rows[..ROWS].iter().map(row)),
        )
    }

    /// Makes a move, holding first if it is not of the piece in play. `None` if the piece is not at hand
    /// or does not fit, and the state is then of no more use.
    pub fn play(&mut self, step: Move) -> Option<()> {
        let mut piece = self.take_next()?;
        if piece != step.piece {
            piece = self.hold.replace(piece).or_else(|| self.take_next())?;
        }
        let shape = &tetrominoes()[piece as usize];
        if piece != step.piece || !self.grid.fits(shape, step.at) {
            return None;
        }
        self.grid.place(shape, step.at);
        let rows = self.grid.clear_full_rows().count_ones();
        self.streak.advance(RuleSet::Modern, rows, step.spin, false);
        Some(())
    }

    fn take_next(&mut self) -> Option<Tetromino> {
        (!self.queue.is_empty()).then(|| self.queue.remove(0))
    }
}
