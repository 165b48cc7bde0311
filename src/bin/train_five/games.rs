//! Recorded games, and the samples that their positions hold.
//!
//! A file has a game a line: the size, the rule, the starting side, and `spot,score,kind` for each stone.

use crate::algebra::sigmoid;
use crate::error::Fallible;
use kostky::five::board::{Board, Rule};
use kostky::five::engine::cells::Spot;
use kostky::five::engine::weights::UNIT;
use std::fmt::{self, Display};

/// How much of a position's target comes from the searches after it rather than from its own.
const LATER_SHARE: f32 = 0.8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TurnKind {
    /// Placed without a search.
    Opening,
    /// The only answer to a four.
    Forced,
    /// The search's best move.
    Best,
    /// Played instead of the best move, to see positions that good play avoids.
    Exploring,
}

#[derive(Clone, Copy)]
pub struct Turn {
    pub spot: Spot,
    /// The search's score before the move, for the side that makes it.
    pub score: i32,
    pub kind: TurnKind,
}

pub struct TrainingGame {
    pub size: u8,
    pub rule: Rule,
    pub starter: usize,
    pub turns: Vec<Turn>,
}

/// A position to learn from: the one before a turn of a game.
#[derive(Clone, Copy)]
pub struct Sample {
    pub game: u32,
    pub turn: u16,
    /// The chance that the side to move wins.
    pub target: f32,
}

impl TrainingGame {
    pub fn empty_board(&self) -> Board {
        Board::new(self.size, self.rule)
    }

    pub fn side(&self, turn: usize) -> usize {
        (self.starter + turn) % 2
    }

    pub fn samples(&self, game: usize) -> Vec<Sample> {
        let mut samples = Vec::new();
        // The target of the turn after this one, as this turn's side sees it.
        let mut later = None;
        for (index, turn) in self.turns.iter().enumerate().rev() {
            let own = sigmoid(turn.score as f32 / UNIT as f32);
            let target = match (turn.kind, later) {
                (TurnKind::Opening, _) => break,
                (TurnKind::Forced, None) => continue,
                (TurnKind::Forced, Some(later)) => later,
                (TurnKind::Best, Some(later)) if own > 0.0 && own < 1.0 => own + LATER_SHARE * (later - own),
                _ => own,
            };
            later = Some(1.0 - target);
            if turn.kind != TurnKind::Forced {
                samples.push(Sample {
                    game: game as u32,
                    turn: index as u16,
                    target,
                });
            }
        }
        samples
    }

    pub fn parse(line: &str) -> Fallible<TrainingGame> {
        let numbers: Vec<i32> = line.split([' ', ',']).map(str::parse).collect::<Result<_, _>>()?;
        let [size, rule, starter, fields @ ..] = &numbers[..] else {
            return Err("a game lacks its size, rule or starter".into());
        };
        let kinds = [TurnKind::Opening, TurnKind::Forced, TurnKind::Best, TurnKind::Exploring];
        let mut turns = Vec::new();
        for &[spot, score, kind] in fields.as_chunks().0 {
            turns.push(Turn {
                spot: spot.try_into()?,
                score,
                kind: *kinds.get(kind as usize).ok_or("unknown kind of turn")?,
            });
        }
        Ok(TrainingGame {
            size: u8::try_from(*size)?,
            rule: *Rule::PLAYED.get(*rule as usize).ok_or("unknown rule")?,
            starter: usize::try_from(*starter)?,
            turns,
        })
    }
}

impl Display for TrainingGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.size, self.rule as u8, self.starter)?;
        for turn in &self.turns {
            write!(f, " {},{},{}", turn.spot, turn.score, turn.kind as u8)?;
        }
        Ok(())
    }
}
