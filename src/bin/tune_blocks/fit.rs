//! Survival weights, by least squares.
//!
//! A well's score should equal its expected score: the score of the mean risk after one more piece.
//! Each round plays a careless game, so that bad wells come up, and fits the weights to the
//! expected scores under the weights before. What a choice needs is the *difference* between candidate
//! moves, so differences count for much more than levels.

use fastrand::Rng;
use kostky::blocks::bot::evaluation::Evaluator;
use kostky::blocks::bot::feature::{COUNT, SURVIVAL_COUNT, Weights};
use kostky::blocks::bot::field::Field;
use kostky::blocks::bot::research::{Choice, DropSearch};
use kostky::blocks::piece::tetrominoes;

/// The well's width and height.
const SIDE: usize = 10;
/// In a round: games, and decisions sampled in each.
const GAMES: usize = 10;
const DECISIONS: usize = 200;
/// The share of decisions that are sampled, and of those in which any candidate move is played.
const SAMPLED: f64 = 0.3;
const CARELESS: f64 = 0.4;
const LEVEL_SHARE: f64 = 0.1;
/// Keeps the weights of rare and redundant features small.
const RIDGE: f64 = 2.0;
/// A weight at which no feature is rounded.
const UNIT: i16 = 160;
/// Evaluates every move, gap or not.
const EVERY_MOVE: i32 = 100_000;

/// The features of a well, then its expected score.
type Sample = [f64; SURVIVAL_COUNT + 1];
/// The normal equations, each with its right side last.
type Equations = [Sample; SURVIVAL_COUNT];

pub fn fit(start: &Weights, rounds: u32, rng: &mut Rng) -> Weights {
    // A score is linear in the weights, so an evaluator with one weight measures one feature.
    let only = |feature| std::array::from_fn(|other| if other == feature { UNIT } else { 0 });
    let single_features: Vec<_> = (0..SURVIVAL_COUNT)
        .map(|feature| Evaluator::new(&only(feature), SIDE, SIDE as i32))
        .collect();
    let mut weights = *start;
    let mut equations = [[0.0; SURVIVAL_COUNT + 1]; SURVIVAL_COUNT];
    for round in 0..rounds {
        // Early rounds forget fast, to move; late ones remember, to settle.
        let memory = if 3 * round < 2 * rounds { 0.3 } else { 0.9 };
        for sum in equations.iter_mut().flatten() {
            *sum *= memory;
        }
        let search = DropSearch::new(&tetrominoes(), &weights, SIDE, SIDE);
        for _ in 0..GAMES {
            sample_game(&search, &single_features, rng, &mut equations);
        }
        weights = solve(equations);
        eprintln!("round {}/{rounds}", round + 1);
    }
    weights
}

fn sample_game(search: &DropSearch, single_features: &[Evaluator], rng: &mut Rng, equations: &mut Equations) {
    let mut field = Field::empty(SIDE);
    let mut sampled = 0;
    while sampled < DECISIONS {
        let shape = &search.shapes[rng.usize(..search.shapes.len())];
        let after = |Choice { at, .. }| {
            let mut next = field;
            next.lock(shape.outline(at.rotation), at);
            next
        };
        let candidates: Vec<Field> = search
            .candidates(&search.scored(field), shape, EVERY_MOVE)
            .into_iter()
            .flatten()
            .map(after)
            .collect();
        if candidates.is_empty() {
            field = Field::empty(SIDE);
            continue;
        }
        if rng.f64() < SAMPLED {
            let sample = |&candidate: &Field| {
                std::array::from_fn(|feature| match single_features.get(feature) {
                    Some(single_feature) => f64::from(single_feature.evaluate(&candidate, 0)) / f64::from(UNIT),
                    None => search.expected_score(candidate, 0, EVERY_MOVE).into(),
                })
            };
            add_decision(&candidates.iter().map(sample).collect::<Vec<_>>(), equations);
            sampled += 1;
        }
        let played = if rng.f64() < CARELESS {
            rng.usize(..candidates.len())
        } else {
            0
        };
        field = candidates[played];
    }
}

fn add_decision(candidates: &[Sample], equations: &mut Equations) {
    let mut add = |sample: &Sample, share: f64| {
        for (equation, &factor) in equations.iter_mut().zip(sample).filter(|(_, factor)| **factor != 0.0) {
            for (sum, term) in equation.iter_mut().zip(sample) {
                *sum += share * factor * term;
            }
        }
    };
    let mean: Sample = std::array::from_fn(|term| {
        candidates.iter().map(|candidate| candidate[term]).sum::<f64>() / candidates.len() as f64
    });
    add(&mean, LEVEL_SHARE);
    for candidate in candidates {
        add(&std::array::from_fn(|term| candidate[term] - mean[term]), 1.0);
    }
}

/// Gauss-Jordan elimination; the equations are positive definite, so it needs no pivoting.
fn solve(mut equations: Equations) -> Weights {
    // The first weight is the constant, which is large by nature.
    for (feature, equation) in equations.iter_mut().enumerate().skip(1) {
        equation[feature] += RIDGE;
    }
    for feature in 0..SURVIVAL_COUNT {
        let pivot = equations[feature].map(|term| term / equations[feature][feature]);
        for equation in &mut equations {
            *equation = std::array::from_fn(|term| equation[term] - equation[feature] * pivot[term]);
        }
        equations[feature] = pivot;
    }
    let mut weights = [0; COUNT];
    for (weight, equation) in weights.iter_mut().zip(equations) {
        *weight = equation[SURVIVAL_COUNT].round() as i16;
    }
    weights
}
