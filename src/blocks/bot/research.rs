//! The game that published results use, and a player for it.
//!
//! The seven tetrominoes come uniformly, with no preview, and drop straight down. With nothing
//! in sight to search, the player averages its risk over the pieces that may come. Bad wells are
//! rare and are where games are lost, so it looks one piece further for each step of danger.

use super::evaluation::Evaluator;
use super::feature::Weights;
use super::field::{Field, height};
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
const CANDIDATES: usize = 4;
/// For each piece further ahead: the score under which the player looks there, and how far
/// behind the best a candidate may be. These fill about eight microseconds a move.
const DEEPENING: [(i32, i32); 3] = [(6100, 220), (5600, 100), (4800, 100)];
/// Each point by which the best move leads is as reassuring as this many points of score.
const LEAD_WORTH: i32 = 6;
/// How far behind the best a candidate may be, for a piece that has not been dealt yet.
const LOOKAHEAD_MARGIN: i32 = 60;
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
pub type Candidates = [Option<Choice>; CANDIDATES];

/// Evaluates straight drops of pieces that are all equally likely.
pub struct DropSearch {
    pub shapes: Vec<Shape>,
    evaluator: Evaluator,
    ceiling: u32,
}

/// A well, with what every piece needs to know of it.
pub struct ScoredField {
    field: Field,
    heights: [u8; MAX_WIDTH],
    score: i32,
}

impl DropSearch {
    pub fn new(pieces: &[Piece], weights: &Weights, width: usize, height: usize) -> DropSearch {
        let shapes = pieces
            .iter()
            .map(|piece| Shape::new(piece, &RuleSet::Classic.rules()))
            .collect();
        DropSearch {
            shapes,
            evaluator: Evaluator::new(weights, width, height as i32),
            ceiling: height as u32,
        }
    }

    pub fn scored(&self, field: Field) -> ScoredField {
        let heights = field.columns.map(|column| height(column) as u8);
        ScoredField {
            field,
            heights,
            score: self.evaluator.evaluate(&field, 0),
        }
    }

    /// Looks further ahead for as long as the well is bad enough and two moves are close.
    fn choose(&self, field: Field, shape: &Shape) -> Option<Placement> {
        let mut candidates = self.candidates(&self.scored(field), shape, DEEPENING[0].1);
        let at_first_sight = candidates[0]?.score;
        for (depth, (danger, margin)) in (0..).zip(DEEPENING) {
            let [Some(best), Some(second), ..] = candidates else {
                break;
            };
            let lead = best.score - second.score;
            if lead > margin || at_first_sight + LEAD_WORTH * lead > danger {
                break;
            }
            candidates = self.reevaluated(&field, shape, &candidates, best.score - margin, depth);
        }
        candidates[0].map(|best| best.at)
    }

    /// The candidates that score `least` or more, evaluated by their expected score.
    fn reevaluated(&self, field: &Field, shape: &Shape, candidates: &Candidates, least: i32, depth: u32) -> Candidates {
        let mut deeper = Candidates::default();
        for &Choice { at, .. } in candidates.iter().flatten().filter(|candidate| candidate.score >= least) {
            let mut next = *field;
            next.lock(shape.outline(at.rotation), at);
            enter(
                &mut deeper,
                Choice {
                    score: self.expected_score(next, depth, 0),
                    at,
                },
            );
        }
        deeper
    }

    /// The score of a well by its mean risk after the next piece, and `depth` more where that one hurts.
    pub fn expected_score(&self, field: Field, depth: u32, margin: i32) -> i32 {
        let scored = self.scored(field);
        let mut sum = 0;
        for shape in &self.shapes {
            let mut candidates = self.candidates(&scored, shape, margin);
            if depth > 0
                && let Some(best) = candidates[0]
                && best.score < scored.score
            {
                candidates = self.reevaluated(&field, shape, &candidates, best.score - LOOKAHEAD_MARGIN, depth - 1);
            }
            sum += risk(candidates[0].map_or(0, |best| best.score));
        }
        score(sum / (100 * self.shapes.len() as u64) * DISCOUNT)
    }

    /// The moves that look best at once. A move that leaves a gap seldom improves a well,
    /// so those are evaluated only if no other is good enough, with `margin` to spare.
    pub fn candidates(&self, scored: &ScoredField, shape: &Shape, margin: i32) -> Candidates {
        // Two lists, of the drops without a gap and with one. Indexing spares a branch that is hard to predict.
        let mut drops = const { [[Placement::CORNER; LANES]; 2] };
        let mut counts = [0; 2];
        for (rotation, outline) in (0..).zip(&shape.outlines) {
            if outline.twin != rotation {
                continue;
            }
            for left in 0..(scored.field.width + 1).saturating_sub(outline.width) {
                let mut bottom = 0;
                let mut loosest = i32::MAX;
                for x in 0..outline.width {
                    let (column, stack) = (outline.columns[x % MAX_WIDTH], scored.heights[(left + x) % MAX_WIDTH]);
                    let touch = i32::from(stack) - column.trailing_zeros() as i32;
                    bottom = bottom.max(touch);
                    loosest = loosest.min(touch);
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
        let mut candidates = Candidates::default();
        for (drops, &count) in drops.iter().zip(&counts) {
            for &at in &drops[..count] {
                let mut next = scored.field.copied();
                next.lock(shape.outline(at.rotation), at);
                enter(
                    &mut candidates,
                    Choice {
                        score: self.evaluator.evaluate(&next, 0),
                        at,
                    },
                );
            }
            if candidates[0].is_some_and(|best| best.score > scored.score - GOOD_ENOUGH + margin) {
                break;
            }
        }
        candidates
    }
}

/// Inserts `choice` in order of score; the worst candidate drops out.
#[inline(always)]
fn enter(candidates: &mut Candidates, choice: Choice) {
    let mut place = CANDIDATES;
    while place > 0 && candidates[place - 1].is_none_or(|candidate| candidate.score < choice.score) {
        place -= 1;
        candidates[(place + 1).min(CANDIDATES - 1)] = candidates[place];
        candidates[place] = Some(choice);
    }
}

/// One game.
pub struct Research {
    search: DropSearch,
    field: Field,
    rng: Rng,
    pub lines: u64,
    /// As in `classic`.
    pub attack: u64,
}

impl Research {
    pub fn new(width: usize, height: usize, seed: u64) -> Research {
        let search = DropSearch::new(&tetrominoes(), &SURVIVE, width, height);
        Research {
            search,
            field: Field::empty(width),
            rng: Rng::with_seed(seed),
            lines: 0,
            attack: 0,
        }
    }

    /// Deals and places a piece; `None` if it has no room, which ends the game.
    pub fn play_piece(&mut self) -> Option<(&Piece, Position)> {
        let shapes = &self.search.shapes;
        let shape = &shapes[self.rng.u32(..shapes.len() as u32) as usize];
        let at = self.search.choose(self.field, shape)?;
        let rows = self.field.lock(shape.outline(at.rotation), at).count_ones();
        self.lines += u64::from(rows);
        let clear = Clear {
            rows,
            ..Clear::default()
        };
        self.attack += u64::from(clear.attack(RuleSet::Classic));
        Some((&shape.piece, shape.position(at)))
    }
}
