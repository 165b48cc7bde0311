//! A lesson in the form that the model reads: the patterns of each cell that a stone has affected.

use crate::games::{Game, Kind, Lesson};
use kostky::five::board::{Board, Rule};
use kostky::five::engine::cells::{SPOTS, Spot, cell_of};
use kostky::five::engine::network::distance_kind;
use kostky::five::engine::position::Position;
use kostky::five::engine::search::PROVEN;
use kostky::five::engine::vector::Processor;

/// The patterns on a cell's four lines, as the side to move sees them.
pub type Lines = [u16; 4];

#[derive(Default)]
pub struct Example {
    /// With how often each counts in the board's sum. The first of them are the moves.
    pub cells: Vec<(Lines, f32)>,
    /// For each move, its kind of distance from the last stone and from the one before.
    pub moves: Vec<[usize; 2]>,
    pub best: Option<usize>,
    pub target: f32,
}

/// An empty board of one size.
struct Blank {
    position: Position,
    /// Its distinct cells, and which of them each spot is.
    cells: Vec<Lines>,
    cell_at: [usize; SPOTS],
}

#[derive(Default)]
pub struct Reader {
    blanks: Vec<Blank>,
    example: Example,
}

fn lines(position: &Position, spot: Spot, side: usize) -> Lines {
    [0, 1, 2, 3].map(|direction| (position.pattern(spot, direction) ^ side) as u16)
}

impl Blank {
    fn new(size: u8) -> Blank {
        let mut position = Position::new(Processor::fastest());
        position.clear(&Board::new(size, Rule::FiveOrMore));
        let (mut cells, mut cell_at) = (Vec::new(), [0; SPOTS]);
        for spot in position.empty() {
            let mut cell = lines(&position, spot, 0);
            cell.sort_unstable();
            cell_at[spot] = cells.iter().position(|&known| known == cell).unwrap_or(cells.len());
            if cell_at[spot] == cells.len() {
                cells.push(cell);
            }
        }
        Blank { position, cells, cell_at }
    }
}

impl Reader {
    pub fn read(&mut self, game: &Game, lesson: Lesson) -> &Example {
        let index = self.blanks.iter().position(|blank| blank.position.size() == game.size).unwrap_or_else(|| {
            self.blanks.push(Blank::new(game.size));
            self.blanks.len() - 1
        });
        let (Blank { position, cells: blank_cells, cell_at }, example) = (&mut self.blanks[index], &mut self.example);
        let (stones, side) = (usize::from(lesson.turn), game.side(lesson.turn.into()));
        let turn = game.turns[stones];
        let mut touched = [false; SPOTS];
        for (index, earlier) in game.turns[..stones].iter().enumerate() {
            position.play(earlier.spot, game.side(index));
            position.changes(index + 1).iter().for_each(|change| touched[usize::from(change.spot) % SPOTS] = true);
        }
        example.cells.clear();
        example.moves.clear();
        (example.best, example.target) = (None, lesson.target);
        let mut replaced = vec![0.0; blank_cells.len()];
        let recent = [1, 2].map(|age| cell_of(game.turns[stones - age].spot));
        // In a lost position no move is better than another.
        if turn.kind == Kind::Best && turn.score > -PROVEN {
            for spot in position.moves(side) {
                if spot == turn.spot {
                    example.best = Some(example.moves.len());
                }
                let cell = cell_of(spot);
                let distance = |stone: usize| {
                    distance_kind(cell.x.abs_diff(recent[stone].x).into(), cell.y.abs_diff(recent[stone].y).into())
                };
                example.moves.push([distance(0), distance(1)]);
                example.cells.push((lines(position, spot, side), 1.0));
                replaced[cell_at[spot]] += 1.0;
                touched[spot] = false;
            }
        }
        for spot in position.empty().filter(|&spot| touched[spot]) {
            example.cells.push((lines(position, spot, side), 1.0));
            replaced[cell_at[spot]] += 1.0;
        }
        for earlier in &game.turns[..stones] {
            replaced[cell_at[earlier.spot]] += 1.0;
            position.undo();
        }
        example.cells.extend(blank_cells.iter().zip(replaced).map(|(&cell, count)| (cell, -count)));
        example
    }
}
