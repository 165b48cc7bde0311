//! "Win in N" puzzles, and the defence against a player who tries one.

use super::board::{Cell, Rule, TOURNAMENT_SIZE};
use super::engine::prover::MOST_MOVES;
use super::engine::{Engine, Score};
use super::game::Game;
use super::notation;
use crate::record::{Reader, Writer};
use crate::text::ParseError;

/// There are so many puzzles for each length of win, from the shortest on.
pub const PER_LENGTH: usize = 12;
pub const SHORTEST: usize = 2;
pub const COUNT: usize = PER_LENGTH * (MOST_MOVES + 1 - SHORTEST);
/// As `train-five puzzles` prints them, easiest first: each is a game up to the first move of the shortest win.
/// Stored progress goes by their numbers, so the order must stay.
const PUZZLES: &str = include_str!("puzzles.txt");
/// For the search that looks for a slower win, or else for the refutation.
const DEFENCE_NODES: u64 = 300_000;

pub struct Puzzle {
    /// Whoever is to move wins.
    pub start: Game,
    /// The winner's stones in the shortest win, the fifth in the row included.
    pub moves: usize,
    /// A first move of such a win. There may be others.
    pub key: Cell,
}

/// The defender's answer to a move.
pub struct Reply {
    pub cell: Cell,
    /// Whether the attacker still has a proved win.
    pub still_wins: bool,
    /// How many more moves it takes, if that is within the limit.
    pub moves_left: Option<usize>,
}

impl Puzzle {
    /// Counted from 0.
    pub fn get(index: usize) -> Option<Puzzle> {
        let game = notation::parse(PUZZLES.lines().nth(index)?, TOURNAMENT_SIZE, Rule::FiveOrMore).ok()?;
        let (key, before) = game.moves().split_last()?;
        Some(Puzzle {
            start: game.after(before.len()),
            moves: SHORTEST + index / PER_LENGTH,
            key: key.cell,
        })
    }
}

/// The longest defence against a win within `limit` more moves. Past that, the search's best.
pub fn defend(game: &Game, limit: usize) -> Option<Reply> {
    let mut engine = Engine::new(usize::MAX, 0);
    let analysis = engine.analyse(game.board(), game.to_move(), DEFENCE_NODES, &|| false)?;
    let best = analysis.line[0];
    let mut prover = engine.prover(game.board(), game.to_move().other());
    let longest = prover.longest_defence(best, limit);
    Some(Reply {
        cell: longest.map_or(best, |(cell, _)| cell),
        moves_left: longest.map(|(_, moves)| moves),
        still_wins: longest.is_some() || matches!(analysis.score, Score::LosesIn(_)),
    })
}

/// A bit for each puzzle that is solved.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq)]
pub struct Solved(u64);

impl Solved {
    pub const FILE: &str = "puzzles.txt";

    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }

    pub fn with(self, index: usize) -> Solved {
        Solved(self.0 | 1 << index)
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn to_text(self) -> String {
        let mut writer = Writer::new("puzzles");
        for index in (0..COUNT).filter(|&index| self.has(index)) {
            writer.field("solved", &(index + 1));
        }
        writer.finish()
    }

    pub fn parse(text: &str) -> Result<Solved, ParseError> {
        let mut reader = Reader::new(text, "puzzles")?;
        let mut solved = Solved::default();
        while let Some(number) = reader.optional("solved") {
            solved = solved.with(reader.number_in(number, 1..=COUNT as u64)? as usize - 1);
        }
        reader.finish()?;
        Ok(solved)
    }
}
