//! The engine's network in floating point, with its gradient and the Adam optimiser.
//!
//! Here the vector of a side's view is a sum of two parts, one of which all similar views share, so that rare
//! patterns learn from common ones. The sum is rounded as it will be in the file.

use crate::algebra::{add_scaled, dot, gate, relu, row, row_mut, sigmoid, times};
use crate::example::{Example, Lines};
use kostky::five::board::Rule;
use kostky::five::engine::patterns::{FIRST_PATTERN, PATTERNS, Patterns, gaps};
use kostky::five::engine::weights::{
    DISTANCES, FEATURE_UNIT, GATE_UNIT, GROUP_UNIT, GROUPS, LINES, UNIT, VIEWS, WEIGHT_UNIT, lane, view_number,
};
use kostky::vector::LANES;
use std::array::from_fn;
use std::fmt::{self, Display};

/// A cell's features: those that its lines collect, then those that its areas do.
const FEATURES: usize = 2 * LANES;
/// The engine's whole numbers are simply added up, so a change of unit is a factor here.
const CELLS_TO_BOARD: f32 = FEATURE_UNIT as f32 / UNIT as f32;
const CELLS_TO_GROUP: f32 = FEATURE_UNIT as f32 / GROUP_UNIT as f32;
const GROUPS_TO_BOARD: f32 = GROUP_UNIT as f32 / UNIT as f32;
/// How much the moves count beside the score.
const MOVES_WEIGHT: f32 = 0.15;
const WEIGHT_DECAY: f32 = 0.02;
/// Adam's running means of the slopes and of their squares: how much of each is kept at a step, and how much is new.
const MEAN_KEPT: f32 = 0.9;
const MEAN_NEW: f32 = 0.1;
const SQUARE_KEPT: f32 = 0.998;
const SQUARE_NEW: f32 = 0.002;
const EPSILON: f32 = 1e-3;
/// The rate rises from zero over this many steps.
const WARM_UP_STEPS: f32 = 50.0;
/// Keeps the means from turning subnormal, which is slow.
const TINY: f32 = 1e-20;
/// The most that the file can hold: a feature in a byte, and a gate's weight in 16 bits.
const MAX_FEATURE: f32 = 127.0;
const MAX_GATE: f32 = 3.9;
/// How many kinds of view `kind_of_view` tells apart.
const KINDS: usize = 24;

// Where each kind of parameter begins. A layer has a row of weights for each input, then a row of biases.
const SUMMARY: usize = 0;
const JUDGEMENT: usize = SUMMARY + (2 * FEATURES + 1) * LANES;
const IMPORTANCE: usize = JUDGEMENT + (LANES + 1) * LANES;
const SCORE: usize = IMPORTANCE + (LANES + 1) * 3 * LANES;
const THRESHOLDS: usize = SCORE + LANES;
const GATE: usize = THRESHOLDS + FEATURES;
const CLOSENESS: usize = GATE + LANES;
const KIND_PARTS: usize = (CLOSENESS + 2 * DISTANCES).next_multiple_of(LANES);
const VIEW_PARTS: usize = KIND_PARTS + 2 * KINDS * LANES;
const PARAMETERS: usize = VIEW_PARTS + 2 * VIEWS * LANES;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<const N: usize>([f32; N]);

#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub score: f64,
    pub scores: f64,
    pub choice: f64,
    pub choices: f64,
}

impl Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (score, choice) = (self.score / self.scores, self.choice / self.choices);
        write!(f, "score error {score:.5}, move surprise {choice:.4}")
    }
}

/// Numbers for each step of the way from patterns to groups: their values, or the slopes of the loss.
struct Stages {
    patterns: Vec<Aligned<FEATURES>>,
    blanks: Vec<Aligned<FEATURES>>,
    groups: Vec<Aligned<LANES>>,
}

impl Stages {
    fn new() -> Stages {
        let groups = vec![Aligned([0.0; LANES]); GROUPS];
        Stages {
            patterns: vec![Aligned([0.0; FEATURES]); PATTERNS],
            blanks: Vec::new(),
            groups,
        }
    }

    #[inline(always)]
    fn features(&self, lines: Lines) -> Aligned<FEATURES> {
        let [a, b, c, d] = from_fn(|line| &self.patterns[usize::from(lines[line])].0);
        Aligned(relu(from_fn(|index| a[index] + b[index] + c[index] + d[index])))
    }

    #[inline(always)]
    fn spread_over_patterns(&mut self, lines: Lines, slope: &[f32; FEATURES]) {
        for pattern in lines {
            add_scaled(&mut self.patterns[usize::from(pattern)].0, slope, 1.0);
        }
    }

    #[inline(always)]
    fn sum_of_groups(&self, groups: [u8; 4]) -> [f32; LANES] {
        let [a, b, c, d] = from_fn(|index| &self.groups[usize::from(groups[index])].0);
        from_fn(|index| a[index] + b[index] + c[index] + d[index])
    }

    #[inline(always)]
    fn spread_over_groups(&mut self, groups: [u8; 4], term: &[f32; LANES], factor: f32) {
        for group in groups {
            add_scaled(&mut self.groups[usize::from(group)].0, term, factor);
        }
    }
}

pub struct Model {
    parameters: Vec<f32>,
    gradient: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
    /// For each pattern, the rows of `views` for the own and for the other side.
    pattern_views: Vec<[usize; 2]>,
    /// For each row of `views`, where the part that it shares begins.
    shared_parts: Vec<usize>,
    /// In the file's unit.
    views: Vec<[f32; LANES]>,
    values: Stages,
    slopes: Stages,
    sites: Vec<Aligned<FEATURES>>,
}

/// By how many stones its best rows of five lack, and how many such rows there are.
fn kind_of_view(rays: [u8; 2]) -> usize {
    let lacking: Vec<usize> = gaps(rays, Rule::FiveOrMore)
        .map(|gap| gap.count_ones() as usize)
        .collect();
    let least = lacking.iter().copied().min().unwrap_or(5);
    4 * least + lacking.iter().filter(|&&count| count == least).count().min(3)
}

/// Which half of the features a group collects.
fn half_of(group: usize) -> usize {
    if group < LINES { 0 } else { LANES }
}

impl Model {
    pub fn random() -> Model {
        let mut pattern_views = Vec::new();
        let mut shared_parts = vec![KIND_PARTS; 2 * VIEWS];
        for shape in Patterns::new(Rule::FiveOrMore).shapes {
            let views = [0, 1].map(|side| side * VIEWS + view_number(shape[side]));
            for side in 0..2 {
                shared_parts[views[side]] = KIND_PARTS + (side * KINDS + kind_of_view(shape[side])) * LANES;
            }
            pattern_views.push(views);
        }
        let zeros = vec![0.0; PARAMETERS];
        let mut parameters = zeros.clone();
        for random in [SUMMARY..THRESHOLDS, KIND_PARTS..VIEW_PARTS] {
            parameters[random].fill_with(|| (fastrand::f32() - 0.5) * 0.25);
        }
        parameters[THRESHOLDS..GATE].fill(0.2);
        let mut model = Model {
            parameters,
            gradient: zeros.clone(),
            means: zeros.clone(),
            squares: zeros,
            steps: 0,
            pattern_views,
            shared_parts,
            views: vec![[0.0; LANES]; 2 * VIEWS],
            values: Stages::new(),
            slopes: Stages::new(),
            sites: Vec::new(),
        };
        model.sum_parts();
        model
    }

    /// Must follow any change of the parameters. Patterns 0 and 1, those of a taken cell, stay zero.
    fn sum_parts(&mut self) {
        let unit = FEATURE_UNIT as f32;
        for (view, vector) in self.views.iter_mut().enumerate() {
            *vector = *row(&self.parameters, VIEW_PARTS + view * LANES);
            add_scaled(vector, row(&self.parameters, self.shared_parts[view]), 1.0);
            *vector = vector.map(|value| (value * unit).round_ties_even().clamp(-MAX_FEATURE, MAX_FEATURE));
        }
        for (pattern, &[own, other]) in self.pattern_views.iter().enumerate().skip(FIRST_PATTERN) {
            for feature in 0..LANES {
                let value =
                    (self.views[own][feature] + self.views[other][feature]).clamp(-MAX_FEATURE, MAX_FEATURE) / unit;
                self.values.patterns[pattern].0[lane(feature, 0)] = value;
                self.values.patterns[pattern ^ 1].0[lane(feature, 1)] = value;
            }
        }
    }

    fn layer<const I: usize, const O: usize>(&self, start: usize, inputs: &[f32; I]) -> [f32; O] {
        let rows = &self.parameters[start..].as_chunks().0[..=I];
        let mut outputs = rows[I];
        for (&input, row) in inputs.iter().zip(rows) {
            add_scaled(&mut outputs, row, input);
        }
        outputs
    }

    /// Adds to a layer's gradient, and returns that of its inputs.
    fn layer_backward<const I: usize, const O: usize>(
        &mut self,
        at: usize,
        inputs: &[f32; I],
        slope: &[f32; O],
    ) -> [f32; I] {
        let rows = &mut self.gradient[at..].as_chunks_mut().0[..=I];
        // The biases are the weights of an input that is always 1.
        for (&input, row) in inputs.iter().chain(&[1.0]).zip(rows) {
            add_scaled(row, slope, input);
        }
        from_fn(|input| {
            if inputs[input] == 0.0 {
                0.0
            } else {
                dot(row(&self.parameters, at + input * O), slope)
            }
        })
    }

    /// Fills in the sites and the groups, and returns the sums of both over the board.
    fn gather(&mut self, example: &Example) -> [f32; 2 * FEATURES] {
        self.values.blanks = example
            .blanks
            .iter()
            .map(|&lines| self.values.features(lines))
            .collect();
        for (group, sum) in self.values.groups.iter_mut().enumerate() {
            sum.0 = row(&self.parameters, THRESHOLDS + half_of(group)).map(|threshold| -threshold);
        }
        self.sites.clear();
        let mut board = [0.0; 2 * FEATURES];
        for site in &example.sites {
            let mut gain = self.values.features(site.lines);
            self.sites.push(gain);
            add_scaled(&mut gain.0, &self.values.blanks[site.blank].0, -1.0);
            add_scaled(row_mut(&mut board, 0), &gain.0, CELLS_TO_BOARD);
            self.values
                .spread_over_groups(site.groups[0], row(&gain.0, 0), CELLS_TO_GROUP);
            self.values
                .spread_over_groups(site.groups[1], row(&gain.0, LANES), CELLS_TO_GROUP);
        }
        for (group, sum) in self.values.groups.iter_mut().enumerate() {
            sum.0 = relu(sum.0);
            add_scaled(row_mut(&mut board, FEATURES + half_of(group)), &sum.0, GROUPS_TO_BOARD);
        }
        board
    }

    /// The weights of what lies on a move's lines depend on what the move itself does.
    #[inline(always)]
    fn context_weights(&self, importance: &[f32; 3 * LANES], features: &[f32; FEATURES]) -> [f32; LANES] {
        let mut weights = times(row(features, LANES), row(&self.parameters, GATE));
        add_scaled(&mut weights, row(importance, FEATURES), 1.0);
        weights
    }

    /// The slope of the loss for each move's rank.
    fn rank(&self, example: &Example, importance: &[f32; 3 * LANES], loss: &mut Loss) -> Vec<f32> {
        let Some(best) = example.best else { return Vec::new() };
        let mut ranks = Vec::with_capacity(example.moves.len());
        for (([last, earlier], site), Aligned(features)) in example.moves.iter().zip(&example.sites).zip(&self.sites) {
            let mut terms = times(features, row(importance, 0));
            let context = times(
                &self.values.sum_of_groups(site.groups[0]),
                &self.context_weights(importance, features),
            );
            add_scaled(row_mut(&mut terms, 0), &context, 1.0);
            let closeness = self.parameters[CLOSENESS + last] + self.parameters[CLOSENESS + DISTANCES + earlier];
            ranks.push(dot(&terms, &[1.0; FEATURES]) + closeness);
        }
        let top = ranks.iter().copied().fold(f32::MIN, f32::max);
        let mut odds: Vec<f32> = ranks.iter().map(|rank| (rank - top).max(-25.0).exp()).collect();
        let total: f32 = odds.iter().sum();
        loss.choice -= f64::from((odds[best] / total).ln());
        loss.choices += 1.0;
        odds[best] -= total;
        odds.into_iter().map(|odds| odds * MOVES_WEIGHT / total).collect()
    }

    /// Adds the example's errors to `loss`, and, to `learn` from it, its gradient to the next step.
    pub fn evaluate(&mut self, example: &Example, loss: &mut Loss, learn: bool) {
        let board = self.gather(example);
        let summary: [f32; LANES] = relu(self.layer(SUMMARY, &board));
        let judgement: [f32; LANES] = relu(self.layer(JUDGEMENT, &summary));
        let error = sigmoid(dot(&judgement, row(&self.parameters, SCORE))) - example.target;
        loss.score += f64::from(error * error);
        loss.scores += 1.0;
        let importance = self.layer(IMPORTANCE, &summary);
        let rank_slopes = self.rank(example, &importance, loss);
        if !learn {
            return;
        }
        let importance_slope = self.rank_backward(example, &importance, &rank_slopes);
        add_scaled(row_mut(&mut self.gradient, SCORE), &judgement, error);
        let judgement_slope = gate(row(&self.parameters, SCORE).map(|weight| weight * error), &judgement);
        let mut summary_slope = self.layer_backward(JUDGEMENT, &summary, &judgement_slope);
        add_scaled(
            &mut summary_slope,
            &self.layer_backward(IMPORTANCE, &summary, &importance_slope),
            1.0,
        );
        let board_slope = self.layer_backward(SUMMARY, &board, &gate(summary_slope, &summary));
        self.gather_backward(example, &board_slope, &importance, &rank_slopes);
    }

    /// Begins the groups' slopes, and returns that of the importance.
    fn rank_backward(
        &mut self,
        example: &Example,
        importance: &[f32; 3 * LANES],
        rank_slopes: &[f32],
    ) -> [f32; 3 * LANES] {
        self.slopes.groups.fill(Aligned([0.0; LANES]));
        let mut importance_slope = [0.0; 3 * LANES];
        for (index, &slope) in rank_slopes.iter().enumerate() {
            let lines = example.sites[index].groups[0];
            let features = &self.sites[index].0;
            let context = self.values.sum_of_groups(lines);
            add_scaled(row_mut(&mut importance_slope, 0), features, slope);
            add_scaled(row_mut(&mut importance_slope, FEATURES), &context, slope);
            add_scaled(
                row_mut(&mut self.gradient, GATE),
                &times(&context, row(features, LANES)),
                slope,
            );
            let weights = self.context_weights(importance, features);
            self.slopes.spread_over_groups(lines, &weights, slope);
            self.gradient[CLOSENESS + example.moves[index][0]] += slope;
            self.gradient[CLOSENESS + DISTANCES + example.moves[index][1]] += slope;
        }
        importance_slope
    }

    fn gather_backward(
        &mut self,
        example: &Example,
        board: &[f32; 2 * FEATURES],
        importance: &[f32],
        rank_slopes: &[f32],
    ) {
        for (group, (slope, value)) in self.slopes.groups.iter_mut().zip(&self.values.groups).enumerate() {
            add_scaled(&mut slope.0, row(board, FEATURES + half_of(group)), GROUPS_TO_BOARD);
            slope.0 = gate(slope.0, &value.0);
            add_scaled(row_mut(&mut self.gradient, THRESHOLDS + half_of(group)), &slope.0, -1.0);
        }
        self.slopes.blanks = vec![Aligned([0.0; FEATURES]); example.blanks.len()];
        let everywhere: [f32; FEATURES] = row(board, 0).map(|slope| slope * CELLS_TO_BOARD);
        for (index, (site, features)) in example.sites.iter().zip(&self.sites).enumerate() {
            let mut slope = everywhere;
            add_scaled(
                row_mut(&mut slope, 0),
                &self.slopes.sum_of_groups(site.groups[0]),
                CELLS_TO_GROUP,
            );
            add_scaled(
                row_mut(&mut slope, LANES),
                &self.slopes.sum_of_groups(site.groups[1]),
                CELLS_TO_GROUP,
            );
            add_scaled(&mut self.slopes.blanks[site.blank].0, &slope, -1.0);
            if let Some(&rank_slope) = rank_slopes.get(index) {
                add_scaled(&mut slope, row(importance, 0), rank_slope);
                let gated = times(&self.values.sum_of_groups(site.groups[0]), row(&self.parameters, GATE));
                add_scaled(row_mut(&mut slope, LANES), &gated, rank_slope);
            }
            self.slopes.spread_over_patterns(site.lines, &gate(slope, &features.0));
        }
        for (index, &lines) in example.blanks.iter().enumerate() {
            let slope = gate(self.slopes.blanks[index].0, &self.values.blanks[index].0);
            self.slopes.spread_over_patterns(lines, &slope);
        }
    }

    pub fn step(&mut self, rate: f32) {
        for (pattern, views) in self.pattern_views.iter().enumerate().skip(FIRST_PATTERN) {
            let [plain, swapped] = [pattern, pattern ^ 1].map(|pattern| &self.slopes.patterns[pattern].0);
            let slope: [f32; LANES] = from_fn(|feature| plain[lane(feature, 0)] + swapped[lane(feature, 1)]);
            for &view in views {
                add_scaled(row_mut(&mut self.gradient, VIEW_PARTS + view * LANES), &slope, 1.0);
                add_scaled(row_mut(&mut self.gradient, self.shared_parts[view]), &slope, 1.0);
            }
        }
        self.slopes.patterns.fill(Aligned([0.0; FEATURES]));
        self.steps += 1;
        let bias_correction = (1.0 - SQUARE_KEPT.powi(self.steps)).sqrt();
        let warm_up = (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let rate = rate * bias_correction * warm_up;
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((parameter, slope), (mean, square)) in self.parameters.iter_mut().zip(&mut self.gradient).zip(moments) {
            *mean = MEAN_KEPT * *mean + MEAN_NEW * *slope + TINY;
            *square = SQUARE_KEPT * *square + SQUARE_NEW * *slope * *slope + TINY;
            *parameter -= rate * (*mean / (square.sqrt() + EPSILON) + WEIGHT_DECAY * *parameter);
            *slope = 0.0;
        }
        // An empty group must count for nothing, whatever the size of the board.
        for threshold in &mut self.parameters[THRESHOLDS..GATE] {
            *threshold = threshold.max(0.0);
        }
        for weight in &mut self.parameters[GATE..CLOSENESS] {
            *weight = weight.clamp(-MAX_GATE, MAX_GATE);
        }
        self.sum_parts();
    }

    /// The bytes that the engine's `Weights::new` reads.
    pub fn export(&self) -> Vec<u8> {
        let views = self.views.as_flattened().iter().map(|&value| value as i8 as u8);
        let mut bytes: Vec<u8> = views.collect();
        for (at, unit) in wide_numbers() {
            bytes.extend(((self.parameters[at] * unit as f32).round() as i16).to_le_bytes());
        }
        bytes
    }

    /// The inverse of `export`.
    pub fn import(file: &[u8]) -> Model {
        let mut model = Model::random();
        model.read(file);
        model
    }

    /// The part that views share is taken to be their mean.
    fn read(&mut self, file: &[u8]) {
        let (views, rest) = file.split_at(self.views.len() * LANES);
        for ((at, unit), &bytes) in wide_numbers().into_iter().zip(rest.as_chunks().0) {
            self.parameters[at] = f32::from(i16::from_le_bytes(bytes)) / unit as f32;
        }
        self.parameters[KIND_PARTS..VIEW_PARTS].fill(0.0);
        for (view, bytes) in views.as_chunks::<LANES>().0.iter().enumerate() {
            let vector = bytes.map(|byte| f32::from(byte as i8) / FEATURE_UNIT as f32);
            let shared = self.shared_parts[view];
            let sharers = self.shared_parts.iter().filter(|&&other| other == shared).count();
            add_scaled(row_mut(&mut self.parameters, shared), &vector, 1.0 / sharers as f32);
            *row_mut(&mut self.parameters, VIEW_PARTS + view * LANES) = vector;
        }
        for (view, &shared) in self.shared_parts.iter().enumerate() {
            let mean: [f32; LANES] = *row(&self.parameters, shared);
            add_scaled(row_mut(&mut self.parameters, VIEW_PARTS + view * LANES), &mean, -1.0);
        }
        self.sum_parts();
    }
}

/// The parameters that the file holds in 16 bits, in its order, each with its unit.
fn wide_numbers() -> Vec<(usize, i32)> {
    let mut numbers = Vec::new();
    for (start, inputs, outputs) in [
        (SUMMARY, 2 * FEATURES, LANES),
        (JUDGEMENT, LANES, LANES),
        (IMPORTANCE, LANES, 3 * LANES),
    ] {
        for output in 0..outputs {
            numbers.extend((0..inputs).map(|input| (start + input * outputs + output, WEIGHT_UNIT)));
            numbers.push((start + inputs * outputs + output, UNIT));
        }
    }
    for (range, unit) in [
        (SCORE..THRESHOLDS, WEIGHT_UNIT),
        (THRESHOLDS..GATE, GROUP_UNIT),
        (GATE..CLOSENESS, GATE_UNIT),
        (CLOSENESS..CLOSENESS + 2 * DISTANCES, UNIT),
    ] {
        numbers.extend(range.map(|at| (at, unit)));
    }
    numbers
}
