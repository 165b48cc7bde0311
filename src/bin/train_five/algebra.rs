//! Small fixed-size vectors of floats, written so that the compiler vectorises them.

use std::array::from_fn;

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], term: &[f32; N], factor: f32) {
    *sum = from_fn(|index| term[index].mul_add(factor, sum[index]));
}

#[inline(always)]
pub fn times<const N: usize>(a: &[f32; N], b: &[f32; N]) -> [f32; N] {
    from_fn(|index| a[index] * b[index])
}

#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 16];
    for part in times(a, b).as_chunks::<16>().0 {
        add_scaled(&mut sums, part, 1.0);
    }
    // Hiding the sums keeps the compiler from splitting the loop above into narrow vectors.
    let sums = std::hint::black_box(sums);
    let four: [f32; 4] = from_fn(|lane| (sums[lane] + sums[lane + 8]) + (sums[lane + 4] + sums[lane + 12]));
    (four[0] + four[2]) + (four[1] + four[3])
}

#[inline(always)]
pub fn relu<const N: usize>(values: [f32; N]) -> [f32; N] {
    gate(values, &values)
}

/// The gradient before a ReLU, given its output.
#[inline(always)]
pub fn gate<const N: usize>(slope: [f32; N], output: &[f32; N]) -> [f32; N] {
    from_fn(|index| if output[index] > 0.0 { slope[index] } else { 0.0 })
}

#[inline(always)]
pub fn row<const N: usize>(numbers: &[f32], start: usize) -> &[f32; N] {
    &numbers[start..start + N].as_chunks().0[0]
}

#[inline(always)]
pub fn row_mut<const N: usize>(numbers: &mut [f32], start: usize) -> &mut [f32; N] {
    &mut numbers[start..start + N].as_chunks_mut().0[0]
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
