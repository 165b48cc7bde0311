//! An evolution strategy for a noisy measure.
//!
//! Each generation tries mirrored pairs of random changes on the same seed, so that luck cancels
//! as far as it can, and moves towards the better half. The answer is the mean of the last
//! generations, which averages out the noise that is left.

use fastrand::Rng;
use kostky::blocks::bot::feature::{BASE, COUNT, FLOOR, HEIGHT, HOLE_DIG, HOLE_TOP, PEAK, Weights};

const PAIRS: usize = 16;

type Point = [f64; COUNT];

pub struct Schedule {
    pub generations: u32,
    /// The size of a change, relative to the weight. It falls to half by the end.
    pub spread: f64,
}

/// `measure` takes weights and a seed; more is better.
pub fn evolve(start: &Weights, schedule: &Schedule, rng: &mut Rng, measure: &dyn Fn(&Weights, u64) -> f64) -> Weights {
    let mut mean = start.map(f64::from);
    let size = |point: &Point| point.iter().map(|weight| weight.abs()).sum::<f64>();
    let start_size = size(&mean);
    let mut sum = [0.0; COUNT];
    let mut summed = 0.0;
    for generation in 0..schedule.generations {
        let spread = schedule.spread * (1.0 - 0.5 * f64::from(generation) / f64::from(schedule.generations));
        let seed = rng.u64(..);
        let mut trials = Vec::new();
        for _ in 0..PAIRS {
            let change: Point = std::array::from_fn(|feature| spread * unit(feature, mean[feature]) * normal(rng));
            for sign in [1.0, -1.0] {
                let point: Point = std::array::from_fn(|feature| mean[feature] + sign * change[feature]);
                trials.push((measure(&rounded(&point), seed), point));
            }
        }
        trials.sort_by(|a, b| b.0.total_cmp(&a.0));
        let shares: Vec<f64> = (1..=PAIRS)
            .map(|rank| ((PAIRS as f64 + 0.5) / rank as f64).ln())
            .collect();
        mean = std::array::from_fn(|feature| {
            trials
                .iter()
                .zip(&shares)
                .map(|(trial, share)| share * trial.1[feature])
                .sum()
        });
        // Only ratios matter to a choice, but the levels' noise and the search's margins assume a scale.
        let scale = start_size / size(&mean);
        mean = mean.map(|weight| weight * scale);
        if 4 * generation >= 3 * (schedule.generations - 1) {
            sum = std::array::from_fn(|feature| sum[feature] + mean[feature]);
            summed += 1.0;
        }
        eprintln!(
            "generation {}/{}: median {:.4}",
            generation + 1,
            schedule.generations,
            trials[PAIRS].0
        );
    }
    rounded(&sum.map(|weight| weight / summed))
}

/// A few features count in hundreds where the rest count in ones, so their weights are small.
fn unit(feature: usize, weight: f64) -> f64 {
    weight.abs() * 0.6
        + match feature {
            BASE => 0.0,
            HOLE_DIG => 5.0,
            _ if [HEIGHT, HEIGHT + 1, PEAK].contains(&feature) => 10.0,
            _ if [FLOOR, HOLE_TOP + 1, HOLE_TOP + 2, HOLE_TOP + 3].contains(&feature) => 25.0,
            _ => 80.0,
        }
}

fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos()
}

fn rounded(point: &Point) -> Weights {
    point.map(|weight| weight.round() as i16)
}
