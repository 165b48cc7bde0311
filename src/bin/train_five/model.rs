//! The engine's network in floating point, with its gradient and the Adam optimiser.
//!
//! Here a pattern's vector is a sum of parts that similar patterns share, so that rare patterns learn from common
//! ones. The sum is rounded as the engine will round it.

use crate::example::Example;
use crate::games::sigmoid;
use fastrand::Rng;
use kostky::five::board::Rule;
use kostky::five::engine::network::{DISTANCES, FEATURE_UNIT, LAYERS, UNIT, WEIGHT_UNIT};
use kostky::five::engine::patterns::{PATTERNS, Patterns, Ray, gaps};
use kostky::five::engine::vector::LANES;
use std::collections::HashMap;

const FEATURES: usize = 2 * LANES;
const HIDDEN: usize = LAYERS[0].1;
/// The engine reads the board's sum of features in the unit of its layers.
const BOARD_SCALE: f32 = FEATURE_UNIT as f32 / UNIT as f32;
/// How much the moves count beside the score.
const MOVES_WEIGHT: f32 = 0.15;
const DECAY: f32 = 0.02;
const PARTS: usize = 5;

// Where each kind of parameter begins. A layer has a row of weights for each input, then a row of biases.
const SUMMARY: usize = 0;
const JUDGEMENT: usize = SUMMARY + (FEATURES + 1) * HIDDEN;
const IMPORTANCE: usize = JUDGEMENT + (HIDDEN + 1) * LANES;
const SCORE: usize = IMPORTANCE + (HIDDEN + 1) * FEATURES;
const CLOSENESS: usize = SCORE + LANES;
const PART_VECTORS: usize = (CLOSENESS + 2 * DISTANCES).next_multiple_of(LANES);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Features([f32; FEATURES]);

const NOTHING: Features = Features([0.0; FEATURES]);

#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub score: f64,
    pub scores: f64,
    pub choice: f64,
    pub choices: f64,
}

pub struct Model {
    pub parameters: Vec<f32>,
    gradient: Vec<f32>,
    moments: Vec<[f32; 2]>,
    steps: i32,
    /// For each pattern, where its parts begin among the parameters.
    parts: Vec<[usize; PARTS]>,
    /// For each pattern, its vector and that with the sides swapped.
    vectors: Vec<Features>,
    vector_gradients: Vec<Features>,
    cells: Vec<Features>,
}

/// How many rows of five lack how many stones, for the two best kinds of row.
fn promise(rays: [Ray; 2]) -> [u8; 4] {
    let lacking: Vec<u32> = gaps(rays, Rule::FiveOrMore).map(u32::count_ones).collect();
    let least = lacking.iter().copied().min().unwrap_or(5);
    [least as u8, lacking.iter().filter(|&&count| count == least).count().min(3) as u8, 0, 0]
}

fn add_scaled<const N: usize>(sum: &mut [f32; N], term: &[f32; N], factor: f32) {
    *sum = std::array::from_fn(|index| term[index].mul_add(factor, sum[index]));
}

/// Sums in 16 lanes, an order that the compiler can vectorise.
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        sums = std::array::from_fn(|lane| a[lane].mul_add(b[lane], sums[lane]));
    }
    let eight: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

fn relu<const N: usize>(values: [f32; N]) -> [f32; N] {
    values.map(|value| if value > 0.0 { value } else { 0.0 })
}

/// The gradient before a ReLU, given its output.
fn gate<const N: usize>(gradient: [f32; N], output: &[f32; N]) -> [f32; N] {
    std::array::from_fn(|index| if output[index] > 0.0 { gradient[index] } else { 0.0 })
}

fn row<const N: usize>(numbers: &[f32], start: usize) -> &[f32; N] {
    &numbers[start..].as_chunks().0[0]
}

fn row_mut<const N: usize>(numbers: &mut [f32], start: usize) -> &mut [f32; N] {
    &mut numbers[start..].as_chunks_mut().0[0]
}

impl Model {
    pub fn new(rng: &mut Rng) -> Model {
        let mut starts = HashMap::new();
        let parts = (Patterns::new(Rule::FiveOrMore).shapes.iter())
            .map(|&[[a, b], [c, d]]| {
                let whole = [a, b, c, d].min([b, a, d, c]);
                let keys =
                    [promise([a, b]), promise([c, d]), [a.min(b), a.max(b), 0, 0], [c.min(d), c.max(d), 0, 0], whole];
                std::array::from_fn(|part| {
                    let next = PART_VECTORS + starts.len() * LANES;
                    *starts.entry((part, keys[part])).or_insert(next)
                })
            })
            .collect::<Vec<[usize; PARTS]>>();
        assert_eq!(parts.len(), PATTERNS);
        let mut parameters = vec![0.0; PART_VECTORS + starts.len() * LANES];
        parameters[..CLOSENESS].fill_with(|| (rng.f32() - 0.5) * 0.3);
        for start in parts.iter().flat_map(|parts| &parts[..2]) {
            parameters[*start..][..LANES].fill_with(|| (rng.f32() - 0.5) * 0.3);
        }
        let mut model = Model {
            gradient: vec![0.0; parameters.len()],
            moments: vec![[0.0; 2]; parameters.len()],
            parameters,
            steps: 0,
            parts,
            vectors: vec![NOTHING; PATTERNS],
            vector_gradients: vec![NOTHING; PATTERNS],
            cells: Vec::new(),
        };
        model.sum_parts();
        model
    }

    /// Must follow any change of the parameters. Patterns 0 and 1, those of a taken cell, stay zero.
    pub fn sum_parts(&mut self) {
        let unit = FEATURE_UNIT as f32;
        for (pattern, parts) in self.parts.iter().enumerate().skip(2) {
            let mut sum = [0.0; LANES];
            parts.iter().for_each(|&start| add_scaled(&mut sum, row(&self.parameters, start), unit));
            let rounded = sum.map(|value| value.round_ties_even().clamp(-127.0, 127.0) / unit);
            self.vectors[pattern].0[..LANES].copy_from_slice(&rounded);
            self.vectors[pattern ^ 1].0[LANES..].copy_from_slice(&rounded);
        }
    }

    fn layer<const I: usize, const O: usize>(&self, start: usize, inputs: &[f32; I]) -> [f32; O] {
        let rows = &self.parameters[start..].as_chunks().0[..=I];
        let mut outputs = rows[I];
        inputs.iter().zip(rows).for_each(|(&input, row)| add_scaled(&mut outputs, row, input));
        outputs
    }

    /// Adds to a layer's gradient, and returns that of its inputs.
    fn unlayer<const I: usize, const O: usize>(
        &mut self,
        start: usize,
        inputs: &[f32; I],
        slope: &[f32; O],
    ) -> [f32; I] {
        let rows = &mut self.gradient[start..].as_chunks_mut().0[..=I];
        inputs.iter().chain(&[1.0]).zip(rows).for_each(|(&input, row)| add_scaled(row, slope, input));
        std::array::from_fn(|input| dot(row(&self.parameters, start + input * O), slope))
    }

    /// Adds the example's errors to `loss`, and, to `learn` from it, its gradient to the next step.
    pub fn study(&mut self, example: &Example, loss: &mut Loss, learn: bool) {
        let mut board = [0.0; FEATURES];
        self.cells.clear();
        for (lines, count) in &example.cells {
            let [a, b, c, d] = lines.map(|pattern| &self.vectors[usize::from(pattern)].0);
            let features = relu(std::array::from_fn(|index| a[index] + b[index] + c[index] + d[index]));
            add_scaled(&mut board, &features, count * BOARD_SCALE);
            self.cells.push(Features(features));
        }
        let summary: [f32; HIDDEN] = relu(self.layer(SUMMARY, &board));
        let judgement: [f32; LANES] = relu(self.layer(JUDGEMENT, &summary));
        let importance: [f32; FEATURES] = self.layer(IMPORTANCE, &summary);
        let chance = sigmoid(dot(&judgement, row(&self.parameters, SCORE)));
        let error = chance - example.target;
        (loss.score, loss.scores) = (loss.score + f64::from(error * error), loss.scores + 1.0);

        let closeness = |distances: &[usize; 2]| [CLOSENESS + distances[0], CLOSENESS + DISTANCES + distances[1]];
        let mut rank_slopes = Vec::new();
        if let Some(best) = example.best {
            rank_slopes.extend(example.moves.iter().zip(&self.cells).map(|(distances, cell)| {
                dot(&cell.0, &importance) + closeness(distances).map(|at| self.parameters[at]).iter().sum::<f32>()
            }));
            let top = rank_slopes.iter().copied().fold(f32::MIN, f32::max);
            rank_slopes.iter_mut().for_each(|rank| *rank = (*rank - top).max(-25.0).exp());
            let total: f32 = rank_slopes.iter().sum();
            (loss.choice, loss.choices) =
                (loss.choice - f64::from((rank_slopes[best] / total).ln()), loss.choices + 1.0);
            rank_slopes[best] -= total;
            rank_slopes.iter_mut().for_each(|slope| *slope *= MOVES_WEIGHT / total);
        }
        if !learn {
            return;
        }

        let mut importance_slope = [0.0; FEATURES];
        for ((&slope, cell), distances) in rank_slopes.iter().zip(&self.cells).zip(&example.moves) {
            add_scaled(&mut importance_slope, &cell.0, slope);
            closeness(distances).iter().for_each(|&at| self.gradient[at] += slope);
        }
        add_scaled(row_mut(&mut self.gradient, SCORE), &judgement, error);
        let judgement_slope = gate(row(&self.parameters, SCORE).map(|weight| weight * error), &judgement);
        let mut summary_slope = self.unlayer(JUDGEMENT, &summary, &judgement_slope);
        add_scaled(&mut summary_slope, &self.unlayer(IMPORTANCE, &summary, &importance_slope), 1.0);
        let board_slope = self.unlayer(SUMMARY, &board, &gate(summary_slope, &summary));
        for (index, ((lines, count), cell)) in example.cells.iter().zip(&self.cells).enumerate() {
            let mut slope = board_slope.map(|slope| slope * count * BOARD_SCALE);
            add_scaled(&mut slope, &importance, rank_slopes.get(index).copied().unwrap_or(0.0));
            let slope = gate(slope, &cell.0);
            for &pattern in lines {
                add_scaled(&mut self.vector_gradients[usize::from(pattern)].0, &slope, 1.0);
            }
        }
    }

    pub fn step(&mut self, rate: f32) {
        for (pattern, parts) in self.parts.iter().enumerate().skip(2) {
            let mut slope: [f32; LANES] = *row(&self.vector_gradients[pattern].0, 0);
            add_scaled(&mut slope, row(&self.vector_gradients[pattern ^ 1].0, LANES), 1.0);
            parts.iter().for_each(|&start| add_scaled(row_mut(&mut self.gradient, start), &slope, 1.0));
        }
        self.vector_gradients.fill(NOTHING);
        self.steps += 1;
        let warmed_rate = rate * (1.0 - 0.998f32.powi(self.steps)).sqrt() * (self.steps as f32 / 50.0).min(1.0);
        for ((parameter, slope), [mean, square]) in
            self.parameters.iter_mut().zip(&mut self.gradient).zip(&mut self.moments)
        {
            // The tiny terms keep the numbers from turning subnormal, which is slow.
            *mean = 0.9 * *mean + 0.1 * *slope + 1e-20;
            *square = 0.998 * *square + 0.002 * *slope * *slope + 1e-20;
            *parameter -= warmed_rate * (*mean / (square.sqrt() + 1e-3) + DECAY * *parameter);
            *slope = 0.0;
        }
        self.sum_parts();
    }

    /// The bytes that the engine's `Network::new` reads.
    pub fn export(&self) -> Vec<u8> {
        let vectors = self.vectors.iter().flat_map(|vector| &vector.0[..LANES]);
        let mut bytes: Vec<u8> = vectors.map(|value| (value * FEATURE_UNIT as f32) as i8 as u8).collect();
        let mut put =
            |at: usize, unit: i32| bytes.extend(((self.parameters[at] * unit as f32).round() as i16).to_le_bytes());
        for (start, (inputs, outputs)) in [SUMMARY, JUDGEMENT, IMPORTANCE].into_iter().zip(LAYERS) {
            for output in 0..outputs {
                (0..inputs).for_each(|input| put(start + input * outputs + output, WEIGHT_UNIT));
                put(start + inputs * outputs + output, UNIT);
            }
        }
        (0..LANES).for_each(|index| put(SCORE + index, WEIGHT_UNIT));
        (0..2 * DISTANCES).for_each(|index| put(CLOSENESS + index, UNIT));
        bytes
    }
}
