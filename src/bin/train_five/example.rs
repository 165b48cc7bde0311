//! A sample in the form that the model reads: the cells that stones have affected, with their patterns.

use crate::games::{Sample, TrainingGame, TurnKind};
use fastrand::Rng;
use kostky::five::engine::cells::{SPOTS, Spot, cell_of};
use kostky::five::engine::position::Position;
use kostky::five::engine::search::PROVEN;
use kostky::five::engine::weights::{Groups, TILE, distance_kind, groups};
use kostky::vector::Processor;

/// The patterns on a cell's four lines, as the side to move sees them.
pub type Lines = [u16; 4];

pub struct Site {
    pub lines: Lines,
    /// Which of the blanks it was before any stone.
    pub blank: usize,
    pub groups: Groups,
}

#[derive(Default)]
pub struct Example {
    /// The distinct cells of the empty board.
    pub blanks: Vec<Lines>,
    /// The first of them are the moves.
    pub sites: Vec<Site>,
    /// For each move, its kind of distance from the last stone and from the one before.
    pub moves: Vec<[usize; 2]>,
    pub best: Option<usize>,
    pub target: f32,
}

struct EmptyBoard {
    position: Position,
    blanks: Vec<Lines>,
    blank_at: [usize; SPOTS],
}

#[derive(Default)]
pub struct Encoder {
    boards: Vec<EmptyBoard>,
    example: Example,
}

#[inline(always)]
fn lines(position: &Position, spot: Spot, side: usize) -> Lines {
    std::array::from_fn(|direction| (position.pattern(spot, direction) ^ side) as u16)
}

impl EmptyBoard {
    fn new(game: &TrainingGame) -> EmptyBoard {
        let mut position = Position::new(Processor::fastest());
        position.clear(&game.empty_board());
        let mut blanks = Vec::new();
        let mut blank_at = [0; SPOTS];
        for spot in position.empty() {
            let mut blank = lines(&position, spot, 0);
            blank.sort_unstable();
            blank_at[spot] = blanks.iter().position(|&known| known == blank).unwrap_or(blanks.len());
            if blank_at[spot] == blanks.len() {
                blanks.push(blank);
            }
        }
        EmptyBoard {
            position,
            blanks,
            blank_at,
        }
    }
}

impl Encoder {
    /// The index of the empty board of this game, which is made on first use.
    fn board_index(&mut self, game: &TrainingGame) -> usize {
        let fits = |position: &Position| position.size() == game.size && position.patterns.rule == game.rule;
        if let Some(index) = self.boards.iter().position(|board| fits(&board.position)) {
            return index;
        }
        self.boards.push(EmptyBoard::new(game));
        self.boards.len() - 1
    }

    pub fn encode(&mut self, game: &TrainingGame, sample: Sample, rng: &mut Rng) -> &Example {
        let index = self.board_index(game);
        let EmptyBoard {
            position,
            blanks,
            blank_at,
        } = &mut self.boards[index];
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
        example.blanks.clone_from(blanks);
        example.sites.clear();
        example.moves.clear();
        example.best = None;
        example.target = sample.target;
        // The areas are moved at random, so that nothing is learned from where their borders fall.
        let shift = [rng.u8(..TILE), rng.u8(..TILE)];
        let mut add_site = |position: &Position, spot: Spot| {
            example.sites.push(Site {
                lines: lines(position, spot, side),
                blank: blank_at[spot],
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
