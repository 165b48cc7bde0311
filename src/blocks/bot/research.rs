//! The game that published results use, and a player for it.
//!
//! The seven tetrominoes come uniformly, with no preview, and drop straight down. With nothing
//! in sight to search, the player averages its risk over the pieces that may come. Bad wells are
//! rare and are where games are lost, so it looks one piece further for each step of danger.

use super::feature::Weights;
use super::field::{Field, height};
use super::judge::Judge;
use super::moves::LANES;
use super::risk::{risk, score};
use super::shape::{Placement, Shape};
use super::weights::SURVIVE;
use crate::blocks::bitmap::MAX_WIDTH;
use crate::blocks::piece::tetrominoes;
use crate::blocks::score::Clear;
use crate::blocks::{Piece, Position, RuleSet};
use fastrand::Rng;

/// The most moves that get a deeper look.
const RIVALS: usize = 4;
/// For each piece further ahead: the score under which the player looks there, and how far
/// behind the best a rival may be. These fill about eight microseconds a move.
const LOOKS: [(i32, i32); 3] = [(6100, 220), (5600, 100), (4800, 100)];
/// Each point by which the best move leads is as reassuring as this many points of score.
const LEAD_WORTH: i32 = 6;
/// How far behind the best a rival may be, for a piece that is only imagined.
const IMAGINED_MARGIN: i32 = 60;
/// A move without a gap is good enough if it costs the well less than this.
const GOOD_ENOUGH: i32 = 30;
/// A loss one piece later counts for this many hundredths; without it, every game would be equally lost.
const DISCOUNT: u64 = 85;

#[derive(Clone, Copy)]
pub struct Choice {
    pub score: i32,
    pub at: Placement,
}

/// Best first.
pub type Rivals = [Option<Choice>; RIVALS];

/// Judges straight drops of pieces that are all equally likely.
pub struct Dropper {
    pub shapes: Vec<Shape>,
    judge: Judge,
    ceiling: u32,
}

/// A well, with what every piece needs to know of it.
pub struct Survey {
    field: Field,
    heights: [u8; MAX_WIDTH],
    score: i32,
}

impl Dropper {
    pub fn new(pieces: &[Piece], weights: &Weights, width: usize, height: usize) -> Dropper {
        let shapes = pieces
            .iter()
            .map(|piece| Shape::new(piece, &RuleSet::Classic.rules()))
            .collect();
        Dropper {
            shapes,
            judge: Judge::new(weights, width, height as i32),
            ceiling: height as u32,
        }
    }

    pub fn survey(&self, mut field: Field) -> Survey {
        let heights = field.columns.map(|column| height(column) as u8);
        Survey {
            field,
            heights,
            score: self.judge.field(&mut field, 0, false),
        }
    }

    /// Looks further ahead for as long as the well is bad enough and two moves are close.
    fn choose(&self, field: Field, shape: &Shape) -> Option<Placement> {
        let mut rivals = self.rivals(&self.survey(field), shape, LOOKS[0].1);
        let at_first_sight = rivals[0]?.score;
        for (foresight, (danger, margin)) in (0..).zip(LOOKS) {
            let [Some(best), Some(second), ..] = rivals else { break };
            let lead = best.score - second.score;
            if lead > margin || at_first_sight + LEAD_WORTH * lead > danger {
                break;
            }
            rivals = self.rejudged(&field, shape, &rivals, best.score - margin, foresight);
        }
        rivals[0].map(|best| best.at)
    }

    /// The rivals that score `least` or more, judged by their outlook.
    fn rejudged(&self, field: &Field, shape: &Shape, rivals: &Rivals, least: i32, foresight: u32) -> Rivals {
        let mut deeper = Rivals::default();
        for &Choice { at, .. } in rivals.iter().flatten().filter(|rival| rival.score >= least) {
            let mut next = *field;
            next.lock(shape.outline(at.rotation), at);
            enter(
                &mut deeper,
                Choice {
                    score: self.outlook(next, foresight, 0),
                    at,
                },
            );
        }
        deeper
    }

    /// The score of a well by its mean risk after the next piece, and `foresight` more where that one hurts.
    pub fn outlook(&self, field: Field, foresight: u32, care: i32) -> i32 {
        let survey = self.survey(field);
        let mut sum = 0;
        for shape in &self.shapes {
            let mut rivals = self.rivals(&survey, shape, care);
            if foresight > 0
                && let Some(best) = rivals[0]
                && best.score < survey.score
            {
                rivals = self.rejudged(&field, shape, &rivals, best.score - IMAGINED_MARGIN, foresight - 1);
            }
            sum += risk(rivals[0].map_or(0, |best| best.score));
        }
        score(sum / (100 * self.shapes.len() as u64) * DISCOUNT)
    }

    /// The moves that look best at once. A move that leaves a gap seldom improves a well,
    /// so those are judged only if no other is good enough, with `care` to spare.
    pub fn rivals(&self, survey: &Survey, shape: &Shape, care: i32) -> Rivals {
        let mut drops = [[Placement::default(); LANES]; 2];
        let mut counts = [0; 2];
        for (rotation, outline) in (0..)
            .zip(&shape.outlines)
            .filter(|(rotation, outline)| outline.twin == *rotation)
        {
            for left in 0..(survey.field.width + 1).saturating_sub(outline.width) {
                let (mut bottom, mut loosest) = (0, i32::MAX);
                for (&column, &stack) in outline.columns[..outline.width].iter().zip(&survey.heights[left..]) {
                    let touch = i32::from(stack) - column.trailing_zeros() as i32;
                    (bottom, loosest) = (bottom.max(touch), loosest.min(touch));
                }
                let has_gap = usize::from(loosest < bottom);
                let at = Placement {
                    left: left as u8,
                    bottom: bottom as u8,
                    rotation,
                    ..Placement::default()
                };
                drops[has_gap][counts[has_gap] % LANES] = at;
                counts[has_gap] += usize::from(bottom as u32 + outline.height <= self.ceiling);
            }
        }
        let mut rivals = Rivals::default();
        for (drops, count) in drops.iter().zip(counts) {
            for &at in &drops[..count] {
                let mut next = survey.field;
                next.lock(shape.outline(at.rotation), at);
                enter(
                    &mut rivals,
                    Choice {
                        score: self.judge.field(&mut next, 0, false),
                        at,
                    },
                );
            }
            if rivals[0].is_some_and(|best| best.score > survey.score - GOOD_ENOUGH + care) {
                break;
            }
        }
        rivals
    }
}

#[inline(always)]
fn enter(rivals: &mut Rivals, choice: Choice) {
    let mut place = RIVALS;
    while place > 0 && rivals[place - 1].is_none_or(|rival| rival.score < choice.score) {
        place -= 1;
        rivals[(place + 1).min(RIVALS - 1)] = rivals[place];
        rivals[place] = Some(choice);
    }
}

/// One game.
pub struct Research {
    dropper: Dropper,
    field: Field,
    rng: Rng,
    pub lines: u64,
    /// As in `classic`.
    pub attack: u64,
}

impl Research {
    pub fn new(width: usize, height: usize, seed: u64) -> Research {
        let dropper = Dropper::new(&tetrominoes(), &SURVIVE, width, height);
        Research {
            dropper,
            field: Field::empty(width),
            rng: Rng::with_seed(seed),
            lines: 0,
            attack: 0,
        }
    }

    /// Deals and places a piece; `None` if it has no room, which ends the game.
    pub fn play_piece(&mut self) -> Option<(&Piece, Position)> {
        let shapes = &self.dropper.shapes;
        let shape = &shapes[self.rng.u32(..shapes.len() as u32) as usize];
        let at = self.dropper.choose(self.field, shape)?;
        let rows = self.field.lock(shape.outline(at.rotation), at).count_ones();
        self.lines += u64::from(rows);
        self.attack += u64::from(
            Clear {
                rows,
                ..Clear::default()
            }
            .attack(RuleSet::Classic),
        );
        Some((&shape.piece, shape.position(at)))
    }
}
