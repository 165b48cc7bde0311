//! Recorded games, and the lessons that their positions hold.
//!
//! A file has a game a line: the size, the starting side, and `spot,score,kind` for each stone.

use crate::algebra::sigmoid;
use kostky::five::engine::cells::Spot;
use kostky::five::engine::weights::UNIT;
use std::error::Error;
use std::fmt::{self, Display};

/// How much of a position's target comes from the searches after it rather than from its own.
const HINDSIGHT: f32 = 0.55;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Placed without a search.
    Opening,
    /// The only answer to a four.
    Forced,
    /// The search's best move.
    Best,
    /// Played instead of the best move, to see positions that good play avoids.
    Stray,
}

#[derive(Clone, Copy)]
pub struct Turn {
    pub spot: Spot,
    /// The search's score before the move, for the side that makes it.
    pub score: i32,
    pub kind: Kind,
}

pub struct Game {
    pub size: u8,
    pub starter: usize,
    pub turns: Vec<Turn>,
}

/// A position to learn from: the one before a turn of a game.
#[derive(Clone, Copy)]
pub struct Lesson {
    pub game: u32,
    pub turn: u16,
    /// The chance that the side to move wins.
    pub target: f32,
}

impl Game {
    pub fn side(&self, turn: usize) -> usize {
        (self.starter + turn) % 2
    }

    pub fn lessons(&self, game: usize) -> Vec<Lesson> {
        let (mut lessons, mut later) = (Vec::new(), None);
        for (index, turn) in self.turns.iter().enumerate().rev() {
            let own = sigmoid(turn.score as f32 / UNIT as f32);
            let target = match (turn.kind, later) {
                (Kind::Opening, _) => break,
                (Kind::Forced, None) => continue,
                (Kind::Forced, Some(later)) => later,
                (Kind::Best, Some(later)) if own > 0.0 && own < 1.0 => own + HINDSIGHT * (later - own),
                _ => own,
            };
            later = Some(1.0 - target);
            if turn.kind != Kind::Forced {
                lessons.push(Lesson {
                    game: game as u32,
                    turn: index as u16,
                    target,
                });
            }
        }
        lessons
    }

    pub fn parse(line: &str) -> Result<Game, Box<dyn Error>> {
        let numbers: Vec<i32> = line.split([' ', ',']).map(str::parse).collect::<Result<_, _>>()?;
        let [size, starter, turns @ ..] = &numbers[..] else {
            return Err("a game lacks its size or starter".into());
        };
        let kinds = [Kind::Opening, Kind::Forced, Kind::Best, Kind::Stray];
        let turns = turns.as_chunks().0.iter().map(|&[spot, score, kind]| {
            Ok(Turn {
                spot: spot.try_into()?,
                score,
                kind: *kinds.get(kind as usize).ok_or("unknown kind of turn")?,
            })
        });
        let turns = turns.collect::<Result<_, Box<dyn Error>>>()?;
        Ok(Game {
            size: u8::try_from(*size)?,
            starter: usize::try_from(*starter)?,
            turns,
        })
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.size, self.starter)?;
        self.turns
            .iter()
            .try_for_each(|turn| write!(f, " {},{},{}", turn.spot, turn.score, turn.kind as u8))
    }
}
