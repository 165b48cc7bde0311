//! Survival scores as risks. Scores cannot be averaged: one deadly piece in seven matters more
//! than six pleasant ones. Risks can.

/// With survival weights, a score of 0 is a lost game, and this much more halves the risk of losing soon.
pub const HALVING: i32 = 256;
/// A risk of one, in fixed point, is two to this power.
const CERTAIN: u32 = 48;

/// Halves for each [`HALVING`] of score, along a straight line in between.
pub fn risk(score: i32) -> u64 {
    let score = score.clamp(0, 32 * HALVING);
    let whole = 1u64 << CERTAIN >> (score / HALVING);
    whole - whole / (2 * HALVING as u64) * (score % HALVING) as u64
}

/// The inverse of [`risk`].
pub fn score(risk: u64) -> i32 {
    let power = risk.max(1).ilog2();
    (CERTAIN - power + 1) as i32 * HALVING - ((risk * HALVING as u64) >> power) as i32
}
