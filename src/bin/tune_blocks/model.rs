//! The network in floating point, with its gradients and Adam's steps.
//!
//! It always computes with the weights rounded to the file's bytes, so that the game's network is the one that was fitted.

use crate::duels::Example;
use fastrand::Rng;
use kostky::blocks::bot::inputs::{IN_SIGHT, SITE_INPUTS, for_each_site, queue_inputs};
use kostky::blocks::bot::network::{LAYER, OUTPUT, ROWS, SITUATION, unit};
use kostky::vector::LANES;

type Row = [f32; LANES];

/// Wells worse than this have such uncertain ends that their errors count less, or they would drown out the rest.
const CALM_VALUE: f32 = 5.0;

pub struct Model {
    exact: Vec<Row>,
    rounded: Vec<Row>,
    gradient: Vec<Row>,
    /// Adam's running means of the gradient and of its square.
    means: Vec<[Row; 2]>,
    sites: Vec<([usize; SITE_INPUTS], Row)>,
}

impl Model {
    pub fn random_file(rng: &mut Rng) -> Vec<u8> {
        (0..ROWS * LANES).map(|_| rng.i8(-10..=10) as u8).collect()
    }

    pub fn new(file: &[u8]) -> Model {
        let row = |row: usize| by_lane(|lane| f32::from(file[row * LANES + lane] as i8) / f32::from(unit(row)));
        Model {
            exact: (0..ROWS).map(row).collect(),
            rounded: (0..ROWS).map(row).collect(),
            gradient: vec![[0.0; LANES]; ROWS],
            means: vec![[[0.0; LANES]; 2]; ROWS],
            sites: Vec::new(),
        }
    }

    pub fn file(&self) -> Vec<u8> {
        let bytes = |row: usize| self.rounded[row].map(|weight| (weight * f32::from(unit(row))) as i8 as u8);
        (0..ROWS).flat_map(bytes).collect()
    }

    /// Adds the example's gradient, as seen with `known` of its coming pieces in sight. The answer is its value.
    pub fn study(&mut self, example: &Example, known: usize) -> f32 {
        let Model {
            rounded: weights,
            gradient,
            sites,
            ..
        } = self;
        let queue = queue_inputs(&example.pieces[known..][..IN_SIGHT], IN_SIGHT - known, example.is_fast);
        let situation = queue.into_iter().chain(example.situation.inputs());
        let situation = situation.map(|input| SITUATION + 2 * input);
        let (mut bias, mut hidden) = ([0.0; LANES], [0.0; LANES]);
        for row in situation.clone() {
            add(&mut bias, &weights[row], 1.0);
            add(&mut hidden, &weights[row + 1], 1.0);
        }
        let (mut sum, mut largest) = ([0.0; LANES], [0.0; LANES]);
        sites.clear();
        for_each_site(&example.field, example.situation.lift, |inputs| {
            let mut features = bias;
            for row in inputs {
                add(&mut features, &weights[row], 1.0);
            }
            features = by_lane(|lane| features[lane].max(0.0));
            add(&mut sum, &features, 1.0);
            largest = by_lane(|lane| features[lane].max(largest[lane]));
            sites.push((inputs, features));
        });
        let pooled = [sum, largest];
        for (row, &input) in (LAYER..).zip(pooled.as_flattened()) {
            add(&mut hidden, &weights[row], input);
        }
        hidden = by_lane(|lane| hidden[lane].max(0.0));
        let value = dot(&hidden, &weights[OUTPUT]);

        let error = (value - example.target) / (1.0 + (value.min(0.0) / CALM_VALUE).powi(2)).sqrt();
        add(&mut gradient[OUTPUT], &hidden, error);
        let of_hidden = where_positive(&hidden, &weights[OUTPUT].map(|weight| weight * error));
        let mut of_pooled = [[0.0; LANES]; 2];
        for (input, of_input) in of_pooled.as_flattened_mut().iter_mut().enumerate() {
            add(&mut gradient[LAYER + input], &of_hidden, pooled.as_flattened()[input]);
            *of_input = dot(&of_hidden, &weights[LAYER + input]);
        }
        let mut of_bias = [0.0; LANES];
        for (inputs, features) in sites.iter() {
            let is_largest = |lane: usize| f32::from(features[lane] == largest[lane]);
            let of_features = by_lane(|lane| of_pooled[0][lane] + is_largest(lane) * of_pooled[1][lane]);
            let of_site = where_positive(features, &of_features);
            add(&mut of_bias, &of_site, 1.0);
            for &row in inputs {
                add(&mut gradient[row], &of_site, 1.0);
            }
        }
        for row in situation {
            add(&mut gradient[row], &of_bias, 1.0);
            add(&mut gradient[row + 1], &of_hidden, 1.0);
        }
        value
    }

    /// Moves each weight against the gradient gathered so far, by about `rate` of a byte's step at most.
    pub fn step(&mut self, rate: f32) {
        for row in 0..ROWS {
            let unit = f32::from(unit(row));
            let gradient = std::mem::take(&mut self.gradient[row]);
            let [mean, square] = &mut self.means[row];
            *mean = by_lane(|lane| 0.9 * mean[lane] + 0.1 * gradient[lane] + TINY);
            *square = by_lane(|lane| 0.999 * square[lane] + 0.001 * gradient[lane] * gradient[lane] + TINY);
            let exact = &mut self.exact[row];
            // The constant keeps the weights of rare inputs from following each example.
            let moved = |lane: usize| exact[lane] * unit - rate * mean[lane] / (square[lane].sqrt() + 0.1);
            let bytes: Row = by_lane(|lane| moved(lane).clamp(-127.0, 127.0));
            *exact = bytes.map(|byte| byte / unit);
            self.rounded[row] = bytes.map(|byte| byte.round_ties_even() / unit);
        }
    }
}

/// Keeps a mean from fading into the subnormal numbers, which are slow.
const TINY: f32 = 1e-20;

#[inline(always)]
fn add(sums: &mut Row, row: &Row, factor: f32) {
    *sums = by_lane(|lane| sums[lane] + factor * row[lane]);
}

/// In eight running sums, which the compiler can make one vector.
#[inline(always)]
fn dot(a: &Row, b: &Row) -> f32 {
    let sums: [f32; 8] = by_lane(|lane| (0..4).map(|part| a[8 * part + lane] * b[8 * part + lane]).sum());
    (sums[0] + sums[4]) + (sums[1] + sums[5]) + ((sums[2] + sums[6]) + (sums[3] + sums[7]))
}

#[inline(always)]
fn where_positive(signs: &Row, row: &Row) -> Row {
    by_lane(|lane| if signs[lane] > 0.0 { row[lane] } else { 0.0 })
}

/// Like `array::from_fn`, but sure to be inlined, and so to be made a vector operation.
#[inline(always)]
fn by_lane<const N: usize>(make: impl Fn(usize) -> f32) -> [f32; N] {
    let mut lanes = [0.0; N];
    for (lane, number) in lanes.iter_mut().enumerate() {
        *number = make(lane);
    }
    lanes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duels::{Duel, Effort};
    use kostky::blocks::bot::network::{ATTACK_SCORE, TRAINED, WEIGHTS};

    fn examples() -> Vec<Example> {
        let rng = &mut Rng::with_seed(1);
        Duel::new(rng).play(&TRAINED, Effort { beam: 2, depth: 2 }, 200, rng).0
    }

    #[test]
    fn the_game_computes_what_the_model_does() {
        let mut model = Model::new(WEIGHTS);
        assert_eq!(model.file(), WEIGHTS);
        for example in examples() {
            let bias = TRAINED.queue_bias(&queue_inputs(&example.pieces[2..8], 4, example.is_fast));
            let score = TRAINED.evaluate(&example.field, &example.situation, &bias);
            let difference = model.study(&example, 2) - score as f32 / f32::from(ATTACK_SCORE);
            assert!(difference.abs() < 0.1, "{difference}");
        }
    }

    #[test]
    fn study_lowers_the_error() {
        let (mut model, examples) = (Model::new(&Model::random_file(&mut Rng::with_seed(2))), examples());
        let mut errors = Vec::new();
        for _ in 0..150 {
            let error = |example: &Example| (model.study(example, 0) - example.target).abs();
            errors.push(examples.iter().map(error).sum::<f32>());
            model.step(0.2);
        }
        assert!(errors[149] < errors[0] / 2.0, "{errors:?}");
    }
}
