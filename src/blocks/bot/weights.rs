//! The weights of the [features](super::feature), as `tune-blocks` printed them.
//! A feature that a set leaves out has the weight 0.

use super::feature::*;
use super::network::ATTACK_SCORE;

/// Staying alive with the tetrominoes.
pub const SURVIVE: Weights = by_feature(&[
    (BASE, &[5482]),
    (HOLE, &[59]),
    (HOLE_ROOF, &[-67]),
    (HOLE_WALL, &[-78]),
    (HOLE_OPEN, &[-33]),
    (HOLE_ROW, &[-187]),
    (HOLE_COVER, &[-14]),
    (HOLE_DIG, &[-5]),
    (HOLE_TOP, &[56, -55, 33, -43]),
    (STEP, &[-127, -67, -9, 56, 90, 71, 29, -6, -37]),
    (EDGE, &[-198, -127, -38, 49, 93, 102, 61, 30, 28]),
    (CLIFF, &[-46]),
    (PIT, &[-61, -132, -339, -224]),
    (PITS, &[-46, -3]),
    (FLATS, &[-56, -17]),
    (SEATS, &[-46, -17]),
    (HEIGHT, &[8, -24]),
    (FLOOR, &[-88]),
    (HEADROOM, &[-38, -58, -16, -6]),
    (ENTRY_HEIGHT, &[-14]),
]);

/// Staying alive with any other pieces. A [network](super::any_set) judges their wells, and no move earns anything.
pub const IMPROVISE: Weights = [0; COUNT];

/// Sending garbage under `modern`. The [network](super::network) judges the wells, so only the attack is left to weigh.
pub const LEARNED: Weights = by_feature(&[(ATTACK, &[ATTACK_SCORE])]);

/// Sending garbage with a short lookahead and no spins.
pub const STACK: Weights = by_feature(&[
    (HOLE, &[-89]),
    (HOLE_ROOF, &[-296]),
    (HOLE_WALL, &[-67]),
    (HOLE_OPEN, &[122]),
    (HOLE_ROW, &[-267]),
    (HOLE_COVER, &[-33]),
    (HOLE_DIG, &[-6]),
    (HOLE_TOP, &[4, -13, 10, -17]),
    (STEP, &[-206, -107, -84, -17, 29, -9, -46, -61, -112]),
    (EDGE, &[-130, -236, -80, 13, 28, -15, -58, -34, -133]),
    (CLIFF, &[-52]),
    (PIT, &[-42, -90, -272, -116]),
    (PITS, &[1, -110]),
    (FLATS, &[9, 46]),
    (SEATS, &[-44, -36]),
    (HEIGHT, &[2, -12]),
    (FLOOR, &[-11]),
    (HEADROOM, &[-133, -159, -39, -14]),
    (PEAK, &[-2]),
    (ENTRY_HEIGHT, &[-67]),
    (ATTACK, &[124]),
    (CLEAR, &[-641, -440, -267, -42]),
    (READY_ROW, &[50]),
    (SHAFT, &[218, 9, -7]),
]);

/// Puts each feature's weights at its index.
const fn by_feature(features: &[(usize, &[i16])]) -> Weights {
    let mut weights = [0; COUNT];
    // A `const fn` cannot use `for`.
    let mut line = 0;
    while line < features.len() {
        let (feature, entries) = features[line];
        let mut entry = 0;
        while entry < entries.len() {
            weights[feature + entry] = entries[entry];
            entry += 1;
        }
        line += 1;
    }
    weights
}
