//! A small network that turns a well's [inputs](super::inputs) into a [survival score](crate::blocks::bot::risk).
//!
//! Each site adds up the rows of weights that its inputs name, with those of the situation, and shrinks what is
//! negative. The sum over all sites goes through one more layer. All columns share their weights, so any width will do.

use super::inputs::{COLUMN_ROWS, Inputs, SITE_ROWS, SITUATION_ROWS};
use crate::blocks::bot::risk::HALVING;
use crate::vector::{Kernel, LANES, Lanes, Processor, Vector};
use std::ops::Range;

// The weights are rows of signed bytes. The sites' rows come first.
pub const SITUATION: usize = SITE_ROWS as usize;
/// A row for each lane of the sum over the sites.
pub const LAYER: usize = SITUATION + SITUATION_ROWS as usize;
pub const LAYER_BIAS: usize = LAYER + LANES;
pub const OUTPUT: usize = LAYER_BIAS + 1;
pub const ROWS: usize = OUTPUT + 1;

/// What 1.0 is in the file, and in a vector.
pub const FILE_UNIT: i16 = 64;
const UNIT: i16 = 256;
/// The second layer gets the sum over the sites divided by this, which is what [`Lanes::narrow`] does to such units.
pub const SUM_DIVISOR: i16 = 1024 / UNIT;

/// The lanes of a row that the file holds; the others are zero.
/// Columns and rows with holes each get half, which halves their bytes.
pub fn stored_lanes(row: usize) -> Range<usize> {
    match row {
        _ if row < COLUMN_ROWS.into() => 0..LANES / 2,
        ..SITUATION => LANES / 2..LANES,
        _ => 0..LANES,
    }
}

pub struct Network {
    rows: Vec<Vector>,
    processor: Processor,
}

impl Network {
    pub fn new(file: &[u8], processor: Processor) -> Network {
        let mut rows = vec![Vector::default(); ROWS];
        let mut bytes = file.iter();
        for (row, weights) in rows.iter_mut().enumerate() {
            for weight in &mut weights.0[stored_lanes(row)] {
                *weight = bytes
                    .next()
                    .map_or(0, |&byte| i16::from(byte as i8) * (UNIT / FILE_UNIT));
            }
        }
        Network { rows, processor }
    }

    pub fn score(&self, inputs: &Inputs) -> i32 {
        let rows = self.rows.first_chunk().expect("`new` makes all the rows");
        self.processor.run(Score { rows, inputs }) / (i32::from(UNIT).pow(2) / HALVING)
    }
}

struct Score<'a> {
    rows: &'a [Vector; ROWS],
    inputs: &'a Inputs,
}

impl Kernel for Score<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> i32 {
        let Score { rows, inputs } = self;
        let mut pooled = Vector::default();
        for part in 0..L::PARTS {
            let mut bias = L::zero();
            for &input in &inputs.situation {
                bias = bias.add(L::load(&rows[SITUATION + usize::from(input)], part));
            }
            let mut sum = L::zero();
            for site in inputs.sites() {
                let mut features = bias;
                for &input in site {
                    features = features.add(L::load(&rows[usize::from(input)], part));
                }
                sum = sum.add_saturating(leaky(features));
            }
            sum.store(&mut pooled, part);
        }
        let mut score = L::zero();
        for part in 0..L::PARTS {
            let (mut even, mut odd) = (L::zero(), L::zero());
            for lane in 0..LANES {
                let weights = L::load(&rows[LAYER + lane], part);
                even = even.add_products(weights, L::repeat([pooled.0[lane], 0]));
                odd = odd.add_products(weights, L::repeat([0, pooled.0[lane]]));
            }
            let hidden = leaky(L::narrow(even, odd).add(L::load(&rows[LAYER_BIAS], part)));
            score = score.add_products(hidden, L::load(&rows[OUTPUT], part));
        }
        score.total()
    }
}

/// Keeps a quarter of a negative number. If it kept none, many features would end at zero and never learn again.
#[inline(always)]
fn leaky<L: Lanes>(features: L) -> L {
    features.max(features.quarter())
}
