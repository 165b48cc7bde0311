//! A sample in the form that the model reads: the cells that stones have affected, with their patterns.

use crate::games::{Sample, TrainingGame, TurnKind};
use fastrand::Rng;
use kostky::five::board::{Board, Cell, Rule};
use kostky::five::engine::cells::{SPOTS, Spot, cell_of};
use kostky::five::engine::position::Position;
use kostky::five::engine::search::PROVEN;
use kostky::five::engine::weights::{Groups, TILE, UNIT, distance_kind, groups};
use kostky::vector::Processor;

const BLANKS_ACROSS: u8 = 9;

/// The patterns on a cell's four lines, as the side to move sees them.
pub type Lines = [u16; 4];

pub struct Site {
    pub lines: Lines,
    /// Which of the [`blanks`] it was before any stone.
    pub blank: usize,
    pub groups: Groups,
}

#[derive(Default)]
pub struct Example {
    /// The first of them are the moves.
    pub sites: Vec<Site>,
    /// For each move, its kind of distance from the last stone and from the one before.
    pub moves: Vec<[usize; 2]>,
    pub best: Option<usize>,
    pub target: f32,
    /// What the search made of this very position, as a logarithm of odds.
    pub searched: f32,
}

#[derive(Default)]
pub struct Encoder {
    /// An empty board for each size and rule met so far.
    boards: Vec<Position>,
    example: Example,
}

#[inline(always)]
fn lines(position: &Position, spot: Spot, side: usize) -> Lines {
    std::array::from_fn(|direction| (position.pattern(spot, direction) ^ side) as u16)
}

fn empty_position(board: &Board) -> Position {
    let mut position = Position::new(Processor::fastest());
    position.clear(board);
    position
}

/// The cells of the smallest empty board whose middle sees no edge. Each cell of a larger one is like one of them.
pub fn blanks() -> Vec<Lines> {
    let position = empty_position(&Board::new(BLANKS_ACROSS, Rule::FiveOrMore));
    position.empty().map(|spot| lines(&position, spot, 0)).collect()
}

fn blank_number(cell: Cell, size: u8) -> usize {
    let fold = |at: u8| at.min(BLANKS_ACROSS / 2).max((at + BLANKS_ACROSS).saturating_sub(size));
    usize::from(fold(cell.y) * BLANKS_ACROSS + fold(cell.x))
}

impl Encoder {
    /// The index of the empty board of this game, which is made on first use.
    fn board_index(&mut self, game: &TrainingGame) -> usize {
        let fits = |position: &Position| position.size() == game.size && position.patterns.rule == game.rule;
        if let Some(index) = self.boards.iter().position(fits) {
            return index;
        }
        self.boards.push(empty_position(&game.empty_board()));
        self.boards.len() - 1
    }

    pub fn encode(&mut self, game: &TrainingGame, sample: Sample, rng: &mut Rng) -> &Example {
        let index = self.board_index(game);
        let position = &mut self.boards[index];
        let example = &mut self.example;
        let stones = usize::from(sample.turn);
        let side = game.side(stones);
        let turn = game.turns[stones];
        let mut touched = [false; SPOTS];
        for (index, earlier) in game.turns[..stones].iter().enumerate() {
            position.play(earlier.spot, game.side(index));
            for change in position.changes(index + 1) {
                touched[usize::from(change.spot) % SPOTS] = true;
            }
        }
        example.sites.clear();
        example.moves.clear();
        example.best = None;
        example.target = sample.target;
        example.searched = turn.score as f32 / UNIT as f32;
        // The areas are moved at random, so that nothing is learned from where their borders fall.
        let shift = [rng.u8(..TILE), rng.u8(..TILE)];
        let mut add_site = |position: &Position, spot: Spot| {
            example.sites.push(Site {
                lines: lines(position, spot, side),
                blank: blank_number(cell_of(spot), game.size),
                groups: groups(cell_of(spot), shift),
            });
        };
        let recent = [1, 2].map(|age| cell_of(game.turns[stones - age].spot));
        // In a lost position no move is better than another.
        if turn.kind == TurnKind::Best && turn.score > -PROVEN {
            for spot in position.moves(side) {
                if spot == turn.spot {
                    example.best = Some(example.moves.len());
                }
                let cell = cell_of(spot);
                let distance = |age: usize| {
                    distance_kind(
                        cell.x.abs_diff(recent[age].x).into(),
                        cell.y.abs_diff(recent[age].y).into(),
                    )
                };
                example.moves.push([distance(0), distance(1)]);
                add_site(position, spot);
                touched[spot] = false;
            }
        }
        for spot in (0..SPOTS).filter(|&spot| touched[spot]) {
            add_site(position, spot);
        }
        for _ in 0..stones {
            position.undo();
        }
        example
    }
}
