//! Turns gradients into steps: by Muon (Jordan and others, 2024) for the layers' weights, and by Adam for the rest.

use crate::algebra::{add_scaled, dot};
use crate::parameters::{LAYERS, PARAMETERS, SCORE};
use kostky::vector::LANES;
use std::array::from_fn;
use std::ops::Range;

const WEIGHT_DECAY: f32 = 0.02;
/// The rate rises from zero over this many steps.
const WARM_UP_STEPS: f32 = 50.0;
/// How much of Adam's running means of the slopes and of their squares is kept at a step, and of Muon's momentum.
const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.998;
const MOMENTUM_KEPT: f32 = 0.95;
const EPSILON: f32 = 1e-3;
/// Keeps the means from turning subnormal, which is slow.
const TINY: f32 = 1e-15;
/// The typical change of a weight by Muon, as a share of the rate.
const MUON_STEP: f32 = 0.3;
/// An odd polynomial that, applied a few times, takes any number between 0 and 1 close to 1.
const NEWTON_SCHULZ: [f32; 3] = [3.4445, -4.775, 2.0315];
const NEWTON_SCHULZ_ROUNDS: usize = 5;

type Row = [f32; LANES];

pub struct Optimiser {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Optimiser {
    pub fn new() -> Optimiser {
        Optimiser {
            means: vec![0.0; PARAMETERS],
            squares: vec![0.0; PARAMETERS],
            steps: 0,
        }
    }

    pub fn step(&mut self, parameters: &mut [f32], gradient: &[f32], rate: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        for parameter in &mut *parameters {
            *parameter *= 1.0 - rate * WEIGHT_DECAY;
        }
        for (start, inputs, outputs) in LAYERS {
            let biases = start + inputs * outputs;
            self.muon(start..biases, parameters, gradient, rate);
            self.adam(biases..biases + outputs, parameters, gradient, rate);
        }
        self.adam(SCORE..parameters.len(), parameters, gradient, rate);
    }

    fn adam(&mut self, range: Range<usize>, parameters: &mut [f32], gradient: &[f32], rate: f32) {
        let rate = rate * (1.0 - SQUARE_KEPT.powi(self.steps)).sqrt();
        let slopes = parameters[range.clone()].iter_mut().zip(&gradient[range.clone()]);
        let moments = self.means[range.clone()].iter_mut().zip(&mut self.squares[range]);
        for ((parameter, slope), (mean, square)) in slopes.zip(moments) {
            *mean = MEAN_KEPT * *mean + (1.0 - MEAN_KEPT) * slope + TINY;
            *square = SQUARE_KEPT * *square + (1.0 - SQUARE_KEPT) * slope * slope + TINY;
            *parameter -= rate * *mean / (square.sqrt() + EPSILON);
        }
    }

    /// Steps equally far in every direction of a matrix, so that its weak directions learn as fast as its strong ones.
    fn muon(&mut self, range: Range<usize>, parameters: &mut [f32], gradient: &[f32], rate: f32) {
        let mut direction = Vec::new();
        for (mean, slope) in self.means[range.clone()].iter_mut().zip(&gradient[range.clone()]) {
            *mean = MOMENTUM_KEPT * *mean + slope + TINY;
            direction.push(MOMENTUM_KEPT * *mean + slope);
        }
        let rows = direction.as_chunks_mut().0;
        orthogonalise(rows);
        let factor = -rate * MUON_STEP * (rows.len() as f32).sqrt();
        for (weights, row) in parameters[range].as_chunks_mut().0.iter_mut().zip(rows) {
            add_scaled(weights, row, factor);
        }
    }
}

/// Brings all of a matrix's singular values near 1.
fn orthogonalise(rows: &mut [Row]) {
    let norm = rows.iter().map(|row| dot(row, row)).sum::<f32>().sqrt() + EPSILON;
    rows.as_flattened_mut().iter_mut().for_each(|value| *value /= norm);
    let [linear, cubic, quintic] = NEWTON_SCHULZ;
    for _ in 0..NEWTON_SCHULZ_ROUNDS {
        let gram: [Row; LANES] = from_fn(|column| combination(rows.iter().map(|row| row[column]), rows));
        let polynomial: [Row; LANES] = from_fn(|index| {
            let mut row = combination(gram[index].iter().map(|value| quintic * value), &gram);
            add_scaled(&mut row, &gram[index], cubic);
            row[index] += linear;
            row
        });
        for row in &mut *rows {
            *row = combination(row.iter().copied(), &polynomial);
        }
    }
}

/// The sum of the rows, each times its factor.
fn combination(factors: impl Iterator<Item = f32>, rows: &[Row]) -> Row {
    let mut sum = [0.0; LANES];
    for (factor, row) in factors.zip(rows) {
        add_scaled(&mut sum, row, factor);
    }
    sum
}
