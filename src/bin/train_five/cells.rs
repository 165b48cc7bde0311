//! The first half of the network in floating point: from a cell's patterns to what it gives its lines and areas.
//!
//! Every step has a twin that passes the slopes of the loss back. Values are rounded as the engine rounds them.

use crate::algebra::{Aligned, add_product, add_scaled, gate, relu, row, row_mut, scaled, zip};
use crate::example::{Lines, Site, blanks};
use crate::parameters::{FEATURES, MAX_FEATURE, View, pattern_views};
use kostky::five::engine::patterns::FIRST_PATTERN;
use kostky::five::engine::weights::{FEATURE_UNIT, GROUP_UNIT, HALF, LINK_FEATURES, lane};
use kostky::vector::LANES;

/// The engine's whole numbers are simply added up, so a change of unit is a factor here.
const CELLS_TO_GROUP: f32 = FEATURE_UNIT as f32 / GROUP_UNIT as f32;

// A pattern's numbers: its features, then the three vectors of its link.
const SHARE: usize = FEATURES;
const BIAS: usize = SHARE + LANES;
const INTEREST: usize = BIAS + LANES;
type Pattern = Aligned<[f32; INTEREST + LANES]>;

pub type Features = [f32; FEATURES];
pub type Group = Aligned<[f32; LANES]>;
/// What a cell gives to each of its four lines, then to every one of its areas.
type Outputs = [[f32; LANES]; 5];

pub struct Cells {
    views: Vec<[View; 2]>,
    patterns: Vec<Pattern>,
    pattern_slopes: Vec<Pattern>,
    /// The groups count only what a cell gives beyond what it gave on the empty board.
    blanks: Vec<Lines>,
    blank_outputs: Vec<Aligned<Outputs>>,
    blank_slopes: Vec<Aligned<Outputs>>,
}

/// A product, rounded down to the unit of features.
#[inline(always)]
fn rounded_product(a: &[f32; LANES], b: &[f32; LANES]) -> [f32; LANES] {
    let unit = FEATURE_UNIT as f32;
    zip(*a, b, |a, b| (a * b * unit).floor() / unit)
}

impl Cells {
    pub fn new(parameters: &[f32]) -> Cells {
        let (views, blanks) = (pattern_views(), blanks());
        let mut cells = Cells {
            patterns: vec![Aligned([0.0; _]); views.len()],
            pattern_slopes: vec![Aligned([0.0; _]); views.len()],
            blank_outputs: Vec::new(),
            blank_slopes: vec![Aligned(Outputs::default()); blanks.len()],
            views,
            blanks,
        };
        cells.refresh(parameters);
        cells
    }

    /// Must follow any change of the parameters. The patterns of a taken cell have a link, but no features.
    pub fn refresh(&mut self, parameters: &[f32]) {
        for (pattern, &[own, other]) in self.views.iter().enumerate() {
            let mut numbers = [0.0; LANES + LINK_FEATURES];
            if pattern >= FIRST_PATTERN {
                let sum = |own: f32, other: f32| (own + other).clamp(-MAX_FEATURE, MAX_FEATURE) / FEATURE_UNIT as f32;
                *row_mut(&mut numbers, 0) = zip(own.vector(parameters), &other.vector(parameters), sum);
            }
            for view in [own, other] {
                add_scaled::<LINK_FEATURES>(row_mut(&mut numbers, LANES), &view.link(parameters), 1.0);
            }
            for (index, half) in numbers.as_chunks::<HALF>().0.iter().enumerate() {
                for side in 0..2 {
                    *row_mut(&mut self.patterns[pattern ^ side].0, lane(index * HALF, side)) = *half;
                }
            }
        }
        let outputs = |&lines: &Lines| Aligned(self.outputs(lines, &self.features(lines)));
        self.blank_outputs = self.blanks.iter().map(outputs).collect();
    }

    /// Adds the slopes that have been passed back to the gradient, and forgets them.
    pub fn refresh_backward(&mut self, gradient: &mut [f32]) {
        for blank in 0..self.blanks.len() {
            let (lines, slopes) = (self.blanks[blank], std::mem::take(&mut self.blank_slopes[blank].0));
            self.outputs_backward(lines, &self.features(lines), &slopes, [0.0; FEATURES]);
        }
        for (pattern, views) in self.views.iter().enumerate() {
            let mut slopes = [0.0; LANES + LINK_FEATURES];
            for (index, half) in slopes.as_chunks_mut::<HALF>().0.iter_mut().enumerate() {
                for side in 0..2 {
                    add_scaled(
                        half,
                        row(&self.pattern_slopes[pattern ^ side].0, lane(index * HALF, side)),
                        1.0,
                    );
                }
            }
            for view in views {
                add_scaled::<LINK_FEATURES>(row_mut(gradient, view.link_part), row(&slopes, LANES), 1.0);
                if pattern >= FIRST_PATTERN {
                    add_scaled::<LANES>(row_mut(gradient, view.part), row(&slopes, 0), 1.0);
                    add_scaled::<LANES>(row_mut(gradient, view.shared_part), row(&slopes, 0), 1.0);
                }
            }
        }
        self.pattern_slopes.fill(Aligned([0.0; _]));
    }

    #[inline(always)]
    fn vector<const N: usize>(&self, pattern: u16, start: usize) -> &[f32; N] {
        row(&self.patterns[usize::from(pattern)].0, start)
    }

    #[inline(always)]
    fn slope<const N: usize>(&mut self, pattern: u16, start: usize) -> &mut [f32; N] {
        row_mut(&mut self.pattern_slopes[usize::from(pattern)].0, start)
    }

    #[inline(always)]
    fn features(&self, lines: Lines) -> Features {
        let mut sum = *self.vector(lines[0], 0);
        for &pattern in &lines[1..] {
            add_scaled(&mut sum, self.vector(pattern, 0), 1.0);
        }
        relu(sum)
    }

    #[inline(always)]
    fn outputs(&self, lines: Lines, features: &Features) -> Outputs {
        let mut outputs = [scaled(row(features, LANES), CELLS_TO_GROUP); 5];
        for (output, pattern) in outputs.iter_mut().zip(lines) {
            let share = rounded_product(row(features, 0), self.vector(pattern, SHARE));
            *output = *self.vector(pattern, BIAS);
            add_scaled(output, &share, CELLS_TO_GROUP);
        }
        outputs
    }

    /// `slope` is what the features have got from elsewhere.
    #[inline(always)]
    fn outputs_backward(&mut self, lines: Lines, features: &Features, slopes: &Outputs, mut slope: Features) {
        add_scaled(row_mut(&mut slope, LANES), &slopes[4], CELLS_TO_GROUP);
        for (line_slope, pattern) in slopes.iter().zip(lines) {
            let share_slope = scaled(line_slope, CELLS_TO_GROUP);
            add_product(row_mut(&mut slope, 0), &share_slope, self.vector(pattern, SHARE));
            add_product(self.slope(pattern, SHARE), &share_slope, row(features, 0));
            add_scaled(self.slope(pattern, BIAS), line_slope, 1.0);
        }
        let slope = gate(slope, features);
        for pattern in lines {
            add_scaled(self.slope(pattern, 0), &slope, 1.0);
        }
    }

    /// Adds a cell to its groups, and returns its features.
    #[inline(always)]
    pub fn spread(&self, site: &Site, groups: &mut [Group]) -> Features {
        let features = self.features(site.lines);
        let mut outputs = self.outputs(site.lines, &features);
        for (output, blank) in outputs.iter_mut().zip(&self.blank_outputs[site.blank].0) {
            add_scaled(output, blank, -1.0);
        }
        let [lines, areas] = site.groups;
        for index in 0..4 {
            add_scaled(&mut groups[usize::from(lines[index])].0, &outputs[index], 1.0);
            add_scaled(&mut groups[usize::from(areas[index])].0, &outputs[4], 1.0);
        }
        features
    }

    #[inline(always)]
    pub fn spread_backward(&mut self, site: &Site, features: &Features, group_slopes: &[Group], slope: Features) {
        let mut slopes = [[0.0; LANES]; 5];
        let [lines, areas] = site.groups;
        for index in 0..4 {
            slopes[index] = group_slopes[usize::from(lines[index])].0;
            add_scaled(&mut slopes[4], &group_slopes[usize::from(areas[index])].0, 1.0);
        }
        for (blank, slope) in self.blank_slopes[site.blank].0.iter_mut().zip(&slopes) {
            add_scaled(blank, slope, -1.0);
        }
        self.outputs_backward(site.lines, features, &slopes, slope);
    }

    /// What a cell's lines hold that is of interest to it.
    #[inline(always)]
    pub fn context(&self, site: &Site, groups: &[Group]) -> [f32; LANES] {
        let mut context = [0.0; LANES];
        for (line, pattern) in site.groups[0].into_iter().zip(site.lines) {
            let interest = rounded_product(&groups[usize::from(line)].0, self.vector(pattern, INTEREST));
            add_scaled(&mut context, &interest, 1.0);
        }
        context
    }

    #[inline(always)]
    pub fn context_backward(
        &mut self,
        site: &Site,
        groups: &[Group],
        slope: &[f32; LANES],
        group_slopes: &mut [Group],
    ) {
        for (line, pattern) in site.groups[0].into_iter().zip(site.lines) {
            let line = usize::from(line);
            add_product(&mut group_slopes[line].0, slope, self.vector(pattern, INTEREST));
            add_product(self.slope(pattern, INTEREST), slope, &groups[line].0);
        }
    }
}
