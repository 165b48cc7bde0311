//! A small network that says what a `modern` well is worth: the garbage that it will send soon, less the risk of losing.
//!
//! Each [site](super::inputs) adds up the rows of weights that its inputs name, with those of the situation, and keeps
//! the positive part: 32 features. The sum and the largest of each feature over all sites go through one more layer.
//! All sites share their weights, so a T-slot that is learned in one column is known in all.

use super::field::Field;
use super::inputs::{SITE_ROWS, SITUATION_ROWS, Situation, for_each_site};
use crate::vector::{Kernel, LANES, Lanes, Processor, Vector};
use std::sync::LazyLock;

/// The score of a row of garbage sent.
pub const ATTACK_SCORE: i16 = 256;
/// An attack that comes a piece later is worth one part in this many less.
pub const PATIENCE: i32 = 32;

// The weights are rows of `LANES` signed bytes. The sites' rows come first.
/// Two rows for each input of the situation: one for the sites, and one for the second layer.
pub const SITUATION: usize = SITE_ROWS;
/// A row for each sum of a feature, then for each largest one.
pub const LAYER: usize = SITUATION + 2 * SITUATION_ROWS;
pub const OUTPUT: usize = LAYER + 2 * LANES;
pub const ROWS: usize = OUTPUT + 1;

/// What 1.0 is in a row of the weights.
pub fn unit(row: usize) -> i16 {
    match row {
        ..LAYER => 64,
        OUTPUT => 32,
        _ => 128,
    }
}

pub static WEIGHTS: &[u8] = include_bytes!("network.bin");
pub static TRAINED: LazyLock<Network> = LazyLock::new(|| Network::new(WEIGHTS, Processor::fastest()));

pub struct Network {
    rows: Box<[Vector; ROWS]>,
    processor: Processor,
}

/// What the queue adds to each site, and to the second layer.
#[derive(Default)]
pub struct QueueBias([Vector; 2]);

impl Network {
    pub fn new(file: &[u8], processor: Processor) -> Network {
        let mut rows = Box::new([Vector::default(); ROWS]);
        for (index, &byte) in file.iter().enumerate() {
            let (row, lane, weight) = (index / LANES, index % LANES, i16::from(byte as i8));
            // The second layer's outputs are four times as fine as its inputs.
            match row {
                SITUATION..LAYER if (row - SITUATION) % 2 == 1 => rows[row].0[lane] = 4 * weight,
                // Each pair of rows is rearranged into one for the even outputs and one for the odd.
                LAYER..OUTPUT => {
                    let input = row - LAYER;
                    rows[LAYER + input / 2 * 2 + lane % 2].0[lane / 2 * 2 + input % 2] = 32 * weight;
                }
                _ => rows[row].0[lane] = weight,
            }
        }
        Network { rows, processor }
    }

    pub fn queue_bias(&self, inputs: &[usize]) -> QueueBias {
        let mut bias = QueueBias::default();
        for input in inputs {
            for (sums, row) in bias.0.iter_mut().zip(&self.rows[SITUATION + 2 * input..]) {
                for (sum, weight) in sums.0.iter_mut().zip(&row.0) {
                    *sum += weight;
                }
            }
        }
        bias
    }

    #[inline(always)]
    pub fn evaluate(&self, field: &Field, situation: &Situation, queue: &QueueBias) -> i32 {
        self.processor.run(Evaluate {
            rows: &self.rows,
            field,
            situation,
            queue,
        })
    }
}

struct Evaluate<'a> {
    rows: &'a [Vector; ROWS],
    field: &'a Field,
    situation: &'a Situation,
    queue: &'a QueueBias,
}

impl Evaluate<'_> {
    #[inline(always)]
    fn bias<L: Lanes>(&self, layer: usize, part: usize) -> L {
        let [a, b, c] = self.situation.inputs();
        let rows = &self.rows[SITUATION + layer..];
        L::load(&self.queue.0[layer], part)
            .add(L::load(&rows[2 * a], part))
            .add(L::load(&rows[2 * b], part))
            .add(L::load(&rows[2 * c], part))
    }

    /// Three rows, added up.
    #[inline(always)]
    fn sum<L: Lanes>(&self, [a, b, c]: [usize; 3], part: usize) -> L {
        L::load(&self.rows[a], part)
            .add(L::load(&self.rows[b], part))
            .add(L::load(&self.rows[c], part))
    }
}

impl Kernel for Evaluate<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> i32 {
        let mut pooled = [Vector::default(); 2];
        for part in 0..L::PARTS {
            let bias: L = self.bias(0, part);
            let (mut sum, mut largest) = (L::zero(), L::zero());
            for_each_site(
                self.field,
                self.situation.lift,
                // Spelled out, as a build for size would keep a loop.
                #[inline(always)]
                |[a, b, c, d, e, f, g, h, i, j]| {
                    let features = (bias.add(L::load(&self.rows[a], part)))
                        .add(self.sum([b, c, d], part))
                        .add(self.sum([e, f, g], part))
                        .add(self.sum([h, i, j], part))
                        .relu();
                    sum = sum.add_saturating(features);
                    largest = largest.max(features);
                },
            );
            sum.store(&mut pooled[0], part);
            largest.store(&mut pooled[1], part);
        }
        let mut score = L::zero();
        for part in 0..L::PARTS {
            let (mut even, mut odd) = (L::zero(), L::zero());
            for (inputs, weights) in pooled.iter().zip(self.rows[LAYER..OUTPUT].as_chunks::<LANES>().0) {
                for (&[a, b, c, d], weights) in inputs.0.as_chunks().0.iter().zip(weights.as_chunks::<4>().0) {
                    let (first, second) = (L::repeat([a, b]), L::repeat([c, d]));
                    even = even
                        .add_products(first, L::load(&weights[0], part))
                        .add_products(second, L::load(&weights[2], part));
                    odd = odd
                        .add_products(first, L::load(&weights[1], part))
                        .add_products(second, L::load(&weights[3], part));
                }
            }
            let hidden = L::narrow(even, odd).add(self.bias(1, part)).relu();
            score = score.add_products(hidden, L::load(&self.rows[OUTPUT], part));
        }
        score.total() / i32::from(unit(OUTPUT))
    }
}
