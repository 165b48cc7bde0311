//! How much worse a placement is than the best.
//!
//! The search runs twice over the same pieces: once freely, and once with the player's move forced.
//! The forced move has the whole beam to itself, so doubt is in the player's favour.

use super::reason::{Reason, explain};
use crate::blocks::bot::feature::{ATTACK, Weights};
use crate::blocks::bot::hint::Hint;
use crate::blocks::bot::level::Level;
use crate::blocks::bot::question::Question;
use crate::blocks::bot::search::{FINISHED, Plan, SPARED_PIECE};
use crate::blocks::bot::shape::Shape;
use crate::blocks::bot::view::View;
use crate::blocks::bot::weights::{IMPROVISE, LEARNED};
use crate::blocks::score::Spin;
use crate::blocks::{Game, RuleSet};

/// The least [loss](Advice::loss) that counts as a mistake, and as a blunder.
pub const MISTAKE: u32 = 100;
pub const BLUNDER: u32 = 250;
/// The loss of a move that ends the game. No loss is greater.
pub const WORST: u32 = 1000;
/// A move is excused by another goal than the game's only if it is this much nearer the best for that goal.
const OTHER_GOAL_STRICTNESS: u32 = 3;

/// A better placement than the one that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub better: Hint,
    /// How much worse the one made is, from 1 to [`WORST`].
    pub loss: u32,
    /// What is wrong with the one made.
    pub reason: Reason,
}

/// `before` is the game as the piece entered.
pub(super) fn advise(before: &Game, played: Hint, spin: Spin, is_versus: bool) -> Option<Advice> {
    let shape = Shape::new(&before.setup().pieces[played.piece], before.rules());
    let played = Plan {
        hold: played.hold,
        target: shape.placement(played.at, spin),
    };
    let mut question = Question {
        view: View::new(before),
        level: Level {
            noise: 0,
            ..Level::STRONGEST
        },
        wait: Level::STRONGEST.reaction_ticks,
        noise_seed: 0,
    };
    let advice = compare(&question, played)?;
    if is_versus || before.rules().set != RuleSet::Original || question.weight_set()[ATTACK] == 0 {
        return Some(advice);
    }
    // Alone under `original` each row is a point, so the goal is to last.
    // Building for big clears while that is safe gains nothing, but is no mistake if it is done well.
    question.level.attacks = false;
    let lasting = compare(&question, played)?;
    Some(Advice {
        loss: lasting.loss.min(OTHER_GOAL_STRICTNESS * advice.loss),
        ..lasting
    })
}

fn compare(question: &Question, played: Plan) -> Option<Advice> {
    let best = question.outlook(None, &|| false)?;
    if best.plan == played || best.tops_out {
        return None;
    }
    let weights = question.weight_set();
    let in_losses = |score: i32| (score.max(0) as u32 * MISTAKE / mistake_score(weights)).min(WORST - 1);
    let (loss, reason) = match question.outlook(Some(played), &|| false) {
        // A race that is not finished within sight may be finished by the very next piece.
        Some(own) if best.score >= FINISHED => {
            let delay = best.score - own.score.max(FINISHED - SPARED_PIECE);
            (in_losses(delay), Reason::FinishesLater)
        }
        Some(own) if own.score >= FINISHED => return None,
        Some(own) if !own.tops_out => {
            let reason = explain(&question.view, played, best.plan, weights[ATTACK] != 0);
            // A fault that shows only pieces later is harder to see and to learn from, so it counts half.
            let share = if reason == Reason::NextPieces { 2 } else { 1 };
            (in_losses((best.score - own.score) / share), reason)
        }
        _ => (WORST, Reason::TopsOut),
    };
    let better = Hint::new(&question.view, best.plan);
    (loss > 0).then_some(Advice { better, loss, reason })
}

/// The difference of scores that makes a mistake. Each set of weights has a scale of its own, and
/// a search for attack finds clever lines that nobody should be blamed for missing.
fn mistake_score(weights: &Weights) -> u32 {
    if *weights == LEARNED {
        300
    } else if weights[ATTACK] != 0 {
        400
    } else if *weights == IMPROVISE {
        100
    } else {
        150
    }
}
