//! The network for any set in floating point, with its gradients and Adam's steps.
//!
//! It always computes with the weights rounded to the file's bytes, so that the game's network is the one that was fitted.

use fastrand::Rng;
use kostky::blocks::bot::any_set::inputs::Inputs;
use kostky::blocks::bot::any_set::network::{
    FILE_UNIT, LAYER, LAYER_BIAS, OUTPUT, ROWS, SITUATION, SUM_DIVISOR, stored_lanes,
};
use kostky::vector::LANES;

type Row = [f32; LANES];

const UNIT: f32 = FILE_UNIT as f32;
/// Keeps Adam's means from fading into the subnormal numbers, which are slow.
const TINY: f32 = 1e-9;

pub struct Model {
    /// In steps of the file's bytes.
    exact: Vec<Row>,
    rounded: Vec<Row>,
    gradient: Vec<Row>,
    /// Adam's running means of the gradient and of its square.
    means: Vec<[Row; 2]>,
}

/// What the layers made of one well.
pub struct Pass {
    bias: Row,
    pooled: Row,
    hidden: Row,
    /// In halvings of the risk.
    pub score: f32,
}

impl Model {
    pub fn file_length() -> usize {
        (0..ROWS).map(|row| stored_lanes(row).len()).sum()
    }

    /// Its scores start above 0, where a lost game is, or there would be nothing to learn from.
    pub fn random_file(rng: &mut Rng) -> Vec<u8> {
        let mut file: Vec<u8> = (0..Model::file_length()).map(|_| rng.i8(-6..=6) as u8).collect();
        let layer_bias = file.len() - 2 * LANES;
        for lane in 0..LANES / 2 {
            file[layer_bias + lane] = FILE_UNIT as u8;
            file[layer_bias + LANES + lane] = FILE_UNIT as u8 / 4;
        }
        file
    }

    pub fn new(file: &[u8]) -> Model {
        let mut exact = vec![[0.0; LANES]; ROWS];
        for ((row, lane), &byte) in stored().zip(file) {
            exact[row][lane] = f32::from(byte as i8);
        }
        Model {
            rounded: exact.iter().map(|row| row.map(|byte| byte / UNIT)).collect(),
            exact,
            gradient: vec![[0.0; LANES]; ROWS],
            means: vec![[[0.0; LANES]; 2]; ROWS],
        }
    }

    pub fn file(&self) -> Vec<u8> {
        stored()
            .map(|(row, lane)| (self.rounded[row][lane] * UNIT) as i8 as u8)
            .collect()
    }

    #[inline(always)]
    fn sum(&self, mut sum: Row, first_row: usize, inputs: &[u8]) -> Row {
        for &input in inputs {
            add(&mut sum, &self.rounded[first_row + usize::from(input)], 1.0);
        }
        sum
    }

    pub fn forward(&self, inputs: &Inputs) -> Pass {
        let bias = self.sum([0.0; LANES], SITUATION, &inputs.situation);
        let mut pooled = [0.0; LANES];
        for site in inputs.sites() {
            let features = self.sum(bias, 0, site);
            add(&mut pooled, &leaked(&features, &features), 1.0 / f32::from(SUM_DIVISOR));
        }
        let mut hidden = self.rounded[LAYER_BIAS];
        for (weights, &input) in self.rounded[LAYER..].iter().zip(&pooled) {
            add(&mut hidden, weights, input);
        }
        let hidden = leaked(&hidden, &hidden);
        Pass {
            bias,
            pooled,
            hidden,
            score: dot(&hidden, &self.rounded[OUTPUT]),
        }
    }

    /// Adds to the gradient. `excess` is how much too high the score is.
    pub fn backward(&mut self, inputs: &Inputs, pass: &Pass, excess: f32) {
        add(&mut self.gradient[OUTPUT], &pass.hidden, excess);
        let of_hidden = leaked(&self.rounded[OUTPUT].map(|weight| weight * excess), &pass.hidden);
        add(&mut self.gradient[LAYER_BIAS], &of_hidden, 1.0);
        let mut of_pooled = [0.0; LANES];
        for (lane, of_input) in of_pooled.iter_mut().enumerate() {
            add(&mut self.gradient[LAYER + lane], &of_hidden, pass.pooled[lane]);
            *of_input = dot(&of_hidden, &self.rounded[LAYER + lane]);
        }
        let mut of_bias = [0.0; LANES];
        for site in inputs.sites() {
            let of_site = leaked(&of_pooled, &self.sum(pass.bias, 0, site));
            add(&mut of_bias, &of_site, 1.0);
            for &input in site {
                add(&mut self.gradient[usize::from(input)], &of_site, 1.0);
            }
        }
        for input in inputs.situation {
            add(&mut self.gradient[SITUATION + usize::from(input)], &of_bias, 1.0);
        }
    }

    /// Moves each weight against the gradient gathered so far, by about `rate` of a byte's step at most.
    pub fn step(&mut self, rate: f32) {
        for row in 0..ROWS {
            let gradient = std::mem::take(&mut self.gradient[row]);
            let [mean, square] = &mut self.means[row];
            for lane in stored_lanes(row) {
                let slope = gradient[lane] + TINY;
                mean[lane] = 0.9 * mean[lane] + 0.1 * slope;
                square[lane] = 0.995 * square[lane] + 0.005 * slope * slope;
                // The constant keeps the weights of rare inputs from following each example.
                let byte = self.exact[row][lane] - rate * mean[lane] / (square[lane].sqrt() + 0.01);
                self.exact[row][lane] = byte.clamp(-127.0, 127.0);
            }
            self.rounded[row] = self.exact[row].map(|byte| byte.round_ties_even() / UNIT);
        }
    }
}

/// The row and lane of each byte of the file.
fn stored() -> impl Iterator<Item = (usize, usize)> {
    (0..ROWS).flat_map(|row| stored_lanes(row).map(move |lane| (row, lane)))
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row, factor: f32) {
    for lane in 0..LANES {
        sums[lane] += factor * row[lane];
    }
}

/// In eight running sums, which the compiler can make one vector.
#[inline(always)]
fn dot(a: &Row, b: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for lane in 0..LANES {
        sums[lane % 8] += a[lane] * b[lane];
    }
    (sums[0] + sums[4]) + (sums[1] + sums[5]) + ((sums[2] + sums[6]) + (sums[3] + sums[7]))
}

/// `row`, with a quarter of each lane in which `signs` is negative.
#[inline(always)]
fn leaked(row: &Row, signs: &Row) -> Row {
    let mut kept = *row;
    for lane in 0..LANES {
        kept[lane] = if signs[lane] > 0.0 { row[lane] } else { row[lane] / 4.0 };
    }
    kept
}

#[test]
fn the_games_network_agrees_with_the_model() {
    use kostky::blocks::bot::any_set::network::Network;
    let file = include_bytes!("../../../blocks/bot/any_set/network.bin");
    let model = Model::new(file);
    assert_eq!(model.file(), file);
    let network = Network::new(file, kostky::vector::Processor::fastest());
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let game = super::game::Game::random(rng);
        let inputs = game.inputs(&game.first_well(rng));
        let halvings = network.score(&inputs) as f32 / kostky::blocks::bot::risk::HALVING as f32;
        assert!((halvings - model.forward(&inputs).score).abs() < 0.05, "{halvings}");
    }
}
