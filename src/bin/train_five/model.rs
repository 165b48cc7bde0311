//! The engine's network in floating point, from the groups of cells to the score and the ranks, with its gradient.

use crate::algebra::{Aligned, add_product, add_scaled, dot, gate, relu, row, row_mut, scaled, sigmoid, times, zip};
use crate::cells::{Cells, Features, Group};
use crate::example::Example;
use crate::optimiser::Optimiser;
use crate::parameters::{
    self, CLOSENESS, FEATURES, GATE, IMPORTANCE, JUDGEMENT, PARAMETERS, SCORE, SUMMARY, THRESHOLDS,
};
use kostky::five::engine::weights::{DISTANCES, GROUP_UNIT, GROUPS, LINES, POOLS, UNIT, VERDICTS};
use kostky::vector::LANES;
use std::array::from_fn;
use std::fmt::{self, Display};
use std::ops::Range;

/// The engine's whole numbers are simply added up, so a change of unit is a factor here.
const GROUPS_TO_BOARD: f32 = GROUP_UNIT as f32 / UNIT as f32;
/// Every cell lies on four lines and in four areas, but counts once in their sums.
const GROUPS_TO_SUM: f32 = GROUPS_TO_BOARD / 4.0;
/// How much the moves count beside the score.
const MOVES_WEIGHT: f32 = 0.15;
/// The same for the rise and the fall of the score.
const CHANGE_WEIGHT: f32 = 0.05;
/// Beyond these odds, as a logarithm, a change of the score is of no interest.
const DECIDED: f32 = 4.0;
/// Most moves are so unlikely that learning from them is not worth its time.
const LEAST_CHANCE: f32 = 5e-5;

/// The lines and the areas, each with its place in a pool and among the thresholds.
const GROUP_KINDS: [(Range<usize>, usize); 2] = [(0..LINES, 0), (LINES..GROUPS, LANES)];
const SUMS: usize = 0;
const EXCESSES: usize = FEATURES;
const PEAKS: usize = 2 * FEATURES;
type Pools = [f32; POOLS * LANES];
/// For a move's features, then for its context.
type Importance = [f32; FEATURES + LANES];

#[derive(Clone, Copy, Default)]
pub struct Loss {
    score: f64,
    change: f64,
    scores: f64,
    choice: f64,
    choices: f64,
}

impl Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (score, choice) = (self.score / self.scores, self.choice / self.choices);
        let change = self.change / self.scores;
        write!(
            f,
            "score error {score:.5}, change error {change:.4}, move surprise {choice:.4}"
        )
    }
}

pub struct Model {
    pub parameters: Vec<f32>,
    gradient: Vec<f32>,
    optimiser: Optimiser,
    cells: Cells,
    /// The rest is of the example in hand. Once pooled, a group holds only what passes its threshold.
    groups: Vec<Group>,
    group_slopes: Vec<Group>,
    features: Vec<Aligned<Features>>,
}

impl Model {
    pub fn new(parameters: Vec<f32>) -> Model {
        Model {
            gradient: vec![0.0; PARAMETERS],
            optimiser: Optimiser::new(),
            cells: Cells::new(&parameters),
            groups: vec![Aligned([0.0; LANES]); GROUPS],
            group_slopes: vec![Aligned([0.0; LANES]); GROUPS],
            features: Vec::new(),
            parameters,
        }
    }

    /// Adds the example's errors to `loss`, and, to `learn` from it, its gradient to the next step.
    pub fn evaluate(&mut self, example: &Example, loss: &mut Loss, learn: bool) {
        self.groups.fill(Aligned([0.0; LANES]));
        self.features.clear();
        for site in &example.sites {
            self.features.push(Aligned(self.cells.spread(site, &mut self.groups)));
        }
        let pools = self.pool();
        let summary: [f32; LANES] = relu(self.layer(SUMMARY, &pools));
        let judgement: [f32; LANES] = relu(self.layer(JUDGEMENT, &summary));
        let verdicts: [[f32; LANES]; VERDICTS] = from_fn(|index| *row(&self.parameters, SCORE + index * LANES));
        let [score, rise, fall] = verdicts.map(|weights| dot(&judgement, &weights));
        let error = sigmoid(score) - example.target;
        let change = example.searched.clamp(-DECIDED, DECIDED) - score.clamp(-DECIDED, DECIDED);
        let (rise_error, fall_error) = (rise - change.max(0.0), fall + change.min(0.0));
        loss.change += f64::from(rise_error * rise_error + fall_error * fall_error);
        loss.score += f64::from(error * error);
        loss.scores += 1.0;
        let importance = self.layer(IMPORTANCE, &summary);
        let rank_slopes = self.rank(example, &importance, loss);
        if !learn {
            return;
        }
        let importance_slope = self.rank_backward(example, &importance, &rank_slopes);
        let mut judgement_slope = [0.0; LANES];
        let slopes = [error, CHANGE_WEIGHT * rise_error, CHANGE_WEIGHT * fall_error];
        for (index, slope) in slopes.into_iter().enumerate() {
            add_scaled(row_mut(&mut self.gradient, SCORE + index * LANES), &judgement, slope);
            add_scaled(&mut judgement_slope, &verdicts[index], slope);
        }
        let judgement_slope = gate(judgement_slope, &judgement);
        let mut summary_slope = self.layer_backward(JUDGEMENT, &summary, &judgement_slope);
        let from_ranks = self.layer_backward(IMPORTANCE, &summary, &importance_slope);
        add_scaled(&mut summary_slope, &from_ranks, 1.0);
        let pool_slopes = self.layer_backward(SUMMARY, &pools, &gate(summary_slope, &summary));
        self.pool_backward(&pools, &pool_slopes);
        for (index, (site, Aligned(features))) in example.sites.iter().zip(&self.features).enumerate() {
            let mut slope = [0.0; FEATURES];
            if let Some(&rank_slope) = rank_slopes.get(index).filter(|slope| **slope != 0.0) {
                add_scaled(&mut slope, row(&importance, 0), rank_slope);
                let gated = times(&self.cells.context(site, &self.groups), row(&self.parameters, GATE));
                add_scaled(row_mut(&mut slope, LANES), &gated, rank_slope);
            }
            self.cells.spread_backward(site, features, &self.group_slopes, slope);
        }
    }

    pub fn step(&mut self, rate: f32) {
        self.cells.refresh_backward(&mut self.gradient);
        self.optimiser.step(&mut self.parameters, &self.gradient, rate);
        self.gradient.fill(0.0);
        parameters::limit(&mut self.parameters);
        self.cells.refresh(&self.parameters);
    }

    fn pool(&mut self) -> Pools {
        let mut pools = [0.0; _];
        for (groups, at) in GROUP_KINDS {
            let [mut sum, mut excess, mut peak] = [[0.0; LANES]; 3];
            for Aligned(group) in &mut self.groups[groups] {
                add_scaled(&mut sum, group, GROUPS_TO_SUM);
                add_scaled(group, row(&self.parameters, THRESHOLDS + at), -1.0);
                *group = relu(*group);
                add_scaled(&mut excess, group, GROUPS_TO_BOARD);
                peak = zip(peak, group, |peak, value| if value > peak { value } else { peak });
            }
            *row_mut(&mut pools, SUMS + at) = sum;
            *row_mut(&mut pools, EXCESSES + at) = excess;
            *row_mut(&mut pools, PEAKS + at) = scaled(&peak, GROUPS_TO_BOARD);
        }
        pools
    }

    /// Completes the groups' slopes.
    fn pool_backward(&mut self, pools: &Pools, slopes: &Pools) {
        for (groups, at) in GROUP_KINDS {
            let peak = scaled::<LANES>(row(pools, PEAKS + at), GROUPS_TO_BOARD.recip());
            let mut threshold_slope = [0.0; LANES];
            for group in groups {
                let (excess, slope) = (&self.groups[group].0, &mut self.group_slopes[group].0);
                let at_peak = zip(
                    peak,
                    excess,
                    |peak, value| if value == peak { GROUPS_TO_BOARD } else { 0.0 },
                );
                add_product(slope, &at_peak, row(slopes, PEAKS + at));
                add_scaled(slope, row(slopes, EXCESSES + at), GROUPS_TO_BOARD);
                *slope = gate(*slope, excess);
                add_scaled(&mut threshold_slope, slope, -1.0);
                add_scaled(slope, row(slopes, SUMS + at), GROUPS_TO_SUM);
            }
            add_scaled(row_mut(&mut self.gradient, THRESHOLDS + at), &threshold_slope, 1.0);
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
        let weights = &self.parameters[at..].as_chunks().0[..I];
        let rows = &mut self.gradient[at..].as_chunks_mut().0[..=I];
        let mut input_slopes = [0.0; I];
        for (index, &input) in inputs.iter().enumerate() {
            add_scaled(&mut rows[index], slope, input);
            input_slopes[index] = dot(&weights[index], slope);
        }
        add_scaled(&mut rows[I], slope, 1.0);
        input_slopes
    }

    /// The weights of what lies on a move's lines depend on what the move itself does.
    #[inline(always)]
    fn context_weights(&self, importance: &Importance, features: &Features) -> [f32; LANES] {
        let mut weights = *row(importance, FEATURES);
        add_product(&mut weights, row(features, LANES), row(&self.parameters, GATE));
        weights
    }

    /// The slope of the loss for each move's rank.
    fn rank(&self, example: &Example, importance: &Importance, loss: &mut Loss) -> Vec<f32> {
        let Some(best) = example.best else { return Vec::new() };
        let mut ranks = Vec::with_capacity(example.moves.len());
        for (([last, earlier], site), Aligned(features)) in example.moves.iter().zip(&example.sites).zip(&self.features)
        {
            let mut terms = times(features, row(importance, 0));
            let context = self.cells.context(site, &self.groups);
            add_product(
                row_mut(&mut terms, 0),
                &context,
                &self.context_weights(importance, features),
            );
            let closeness = self.parameters[CLOSENESS + last] + self.parameters[CLOSENESS + DISTANCES + earlier];
            ranks.push(dot(&terms, &[1.0; FEATURES]) + closeness);
        }
        let top = ranks.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<f32> = ranks.iter().map(|rank| (rank - top).max(-25.0).exp()).collect();
        let total: f32 = odds.iter().sum();
        loss.choice -= f64::from((odds[best] / total).ln());
        loss.choices += 1.0;
        let slope = |odds: f32| {
            if odds < LEAST_CHANCE * total {
                0.0
            } else {
                odds * MOVES_WEIGHT / total
            }
        };
        let mut slopes: Vec<f32> = odds.into_iter().map(slope).collect();
        // The slopes must add up to zero, or all ranks would creep upwards together.
        slopes[best] -= slopes.iter().sum::<f32>();
        slopes
    }

    /// Begins the groups' slopes, and returns that of the importance.
    fn rank_backward(&mut self, example: &Example, importance: &Importance, rank_slopes: &[f32]) -> Importance {
        self.group_slopes.fill(Aligned([0.0; LANES]));
        let mut importance_slope = [0.0; _];
        for (index, &slope) in rank_slopes.iter().enumerate().filter(|(_, slope)| **slope != 0.0) {
            let (site, features) = (&example.sites[index], &self.features[index].0);
            let weight_slopes = scaled(&self.cells.context(site, &self.groups), slope);
            add_scaled(row_mut(&mut importance_slope, 0), features, slope);
            add_scaled(row_mut(&mut importance_slope, FEATURES), &weight_slopes, 1.0);
            add_product(row_mut(&mut self.gradient, GATE), &weight_slopes, row(features, LANES));
            let context_slope = scaled(&self.context_weights(importance, features), slope);
            self.cells
                .context_backward(site, &self.groups, &context_slope, &mut self.group_slopes);
            self.gradient[CLOSENESS + example.moves[index][0]] += slope;
            self.gradient[CLOSENESS + DISTANCES + example.moves[index][1]] += slope;
        }
        importance_slope
    }
}
