//! The network's numbers as one list of floats: where each lies, and the way to and from the engine's file.
//!
//! Here the vector of a side's view is a sum of two parts, one of which all views of its kind share, so that rare
//! patterns learn from common ones.

use crate::algebra::{add_scaled, row, row_mut};
use kostky::five::board::Rule;
use kostky::five::engine::patterns::Patterns;
use kostky::five::engine::weights::{
    DISTANCES, FEATURE_UNIT, GATE_UNIT, GROUP_UNIT, HALF, INTEREST_UNIT, KINDS, LINK_FEATURES, POOLS, SHARE_UNIT, UNIT,
    VERDICTS, VIEWS, WEIGHT_UNIT, kind_of_view, view_number,
};
use kostky::vector::LANES;

/// A cell's features: those that its lines collect, then those that its areas do.
pub const FEATURES: usize = 2 * LANES;
/// The most that a byte of the file can hold.
pub const MAX_FEATURE: f32 = 127.0;
const MAX_GATE: f32 = 3.9;
/// The engine can scale only by an interest below 2, and that is the sum of two of these.
const MAX_INTEREST: f32 = 0.99;
/// For one side's half of a link's share, bias and interest.
const LINK_UNITS: [i32; 3] = [SHARE_UNIT, GROUP_UNIT, INTEREST_UNIT];

// Where each kind of parameter begins. A layer has a row of weights for each input, then a row of biases.
pub const SUMMARY: usize = 0;
pub const JUDGEMENT: usize = SUMMARY + (POOLS * LANES + 1) * LANES;
pub const IMPORTANCE: usize = JUDGEMENT + (LANES + 1) * LANES;
pub const SCORE: usize = IMPORTANCE + (LANES + 1) * 3 * LANES;
pub const THRESHOLDS: usize = SCORE + VERDICTS * LANES;
pub const GATE: usize = THRESHOLDS + FEATURES;
pub const CLOSENESS: usize = GATE + LANES;
const LINK_PARTS: usize = (CLOSENESS + 2 * DISTANCES).next_multiple_of(LANES);
const KIND_PARTS: usize = LINK_PARTS + 2 * KINDS * LINK_FEATURES;
const VIEW_PARTS: usize = KIND_PARTS + 2 * KINDS * LANES;
pub const PARAMETERS: usize = VIEW_PARTS + 2 * VIEWS * LANES;

/// Each layer's start, inputs and outputs.
pub const LAYERS: [(usize, usize, usize); 3] = [
    (SUMMARY, POOLS * LANES, LANES),
    (JUDGEMENT, LANES, LANES),
    (IMPORTANCE, LANES, 3 * LANES),
];

/// Where the parameters of one side's view begin.
#[derive(Clone, Copy)]
pub struct View {
    pub part: usize,
    pub shared_part: usize,
    pub link_part: usize,
}

impl View {
    /// In the file's unit, and rounded as it will be there.
    pub fn vector(self, parameters: &[f32]) -> [f32; LANES] {
        let mut vector = *row(parameters, self.part);
        add_scaled(&mut vector, row(parameters, self.shared_part), 1.0);
        for value in &mut vector {
            *value = (*value * FEATURE_UNIT as f32)
                .round_ties_even()
                .clamp(-MAX_FEATURE, MAX_FEATURE);
        }
        vector
    }

    /// Its part of a link, rounded as it will be in the file.
    pub fn link(self, parameters: &[f32]) -> [f32; LINK_FEATURES] {
        std::array::from_fn(|index| {
            let unit = LINK_UNITS[index / HALF] as f32;
            (parameters[self.link_part + index] * unit).round_ties_even() / unit
        })
    }

    /// Where the file has its vector.
    fn offset(self) -> usize {
        self.part - VIEW_PARTS
    }
}

/// For each pattern, the own side's view and the other's.
pub fn pattern_views() -> Vec<[View; 2]> {
    let view = |side: usize, rays| View {
        part: VIEW_PARTS + (side * VIEWS + view_number(rays)) * LANES,
        shared_part: KIND_PARTS + (side * KINDS + kind_of_view(rays)) * LANES,
        link_part: LINK_PARTS + (side * KINDS + kind_of_view(rays)) * LINK_FEATURES,
    };
    let shapes = Patterns::new(Rule::FiveOrMore).shapes;
    shapes
        .iter()
        .map(|&[own, other]| [view(0, own), view(1, other)])
        .collect()
}

fn distinct_views() -> Vec<View> {
    let mut views = pattern_views().into_flattened();
    views.sort_by_key(|view| view.part);
    views.dedup_by_key(|view| view.part);
    views
}

/// Every link starts by passing on all that it is given.
pub fn random() -> Vec<f32> {
    let mut parameters = vec![0.0; PARAMETERS];
    for random in [SUMMARY..THRESHOLDS, KIND_PARTS..VIEW_PARTS] {
        parameters[random].fill_with(|| (fastrand::f32() - 0.5) * 0.25);
    }
    parameters[THRESHOLDS..GATE].fill(0.2);
    for part in parameters[LINK_PARTS..KIND_PARTS].chunks_mut(LINK_FEATURES) {
        part[..HALF].fill(0.5);
        part[2 * HALF..].fill(0.25);
    }
    parameters
}

/// Brings the parameters back within what the engine can use.
pub fn limit(parameters: &mut [f32]) {
    // An empty group must count for nothing, whatever the size of the board.
    for threshold in &mut parameters[THRESHOLDS..GATE] {
        *threshold = threshold.max(0.0);
    }
    for weight in &mut parameters[GATE..CLOSENESS] {
        *weight = weight.clamp(-MAX_GATE, MAX_GATE);
    }
    for part in parameters[LINK_PARTS..KIND_PARTS].chunks_mut(LINK_FEATURES) {
        for interest in &mut part[2 * HALF..] {
            *interest = interest.clamp(-MAX_INTEREST, MAX_INTEREST);
        }
    }
}

/// The bytes that the engine's `Weights::new` reads.
pub fn export(parameters: &[f32]) -> Vec<u8> {
    let mut bytes = vec![0; 2 * VIEWS * LANES];
    for view in distinct_views() {
        bytes[view.offset()..][..LANES].copy_from_slice(&view.vector(parameters).map(|value| value as i8 as u8));
    }
    for (at, unit) in wide_numbers() {
        bytes.extend(((parameters[at] * unit as f32).round() as i16).to_le_bytes());
    }
    bytes
}

/// The inverse of [`export`]. The part that views share is taken to be their mean.
pub fn import(file: &[u8]) -> Vec<f32> {
    let mut parameters = vec![0.0; PARAMETERS];
    let (vectors, rest) = file.split_at(2 * VIEWS * LANES);
    for ((at, unit), &bytes) in wide_numbers().into_iter().zip(rest.as_chunks().0) {
        parameters[at] = f32::from(i16::from_le_bytes(bytes)) / unit as f32;
    }
    for (part, &byte) in parameters[VIEW_PARTS..].iter_mut().zip(vectors) {
        *part = f32::from(byte as i8) / FEATURE_UNIT as f32;
    }
    let views = distinct_views();
    for view in &views {
        let sharers = views.iter().filter(|other| other.shared_part == view.shared_part);
        let vector: [f32; LANES] = *row(&parameters, view.part);
        add_scaled(
            row_mut(&mut parameters, view.shared_part),
            &vector,
            1.0 / sharers.count() as f32,
        );
    }
    for view in &views {
        let mean: [f32; LANES] = *row(&parameters, view.shared_part);
        add_scaled(row_mut(&mut parameters, view.part), &mean, -1.0);
    }
    parameters
}

/// The parameters that the file holds in 16 bits, in its order, each with its unit.
fn wide_numbers() -> Vec<(usize, i32)> {
    let mut numbers = Vec::new();
    numbers.extend((0..KIND_PARTS - LINK_PARTS).map(|at| (LINK_PARTS + at, LINK_UNITS[at % LINK_FEATURES / HALF])));
    for (start, inputs, outputs) in LAYERS {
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
