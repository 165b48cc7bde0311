//! Small fixed-size vectors of floats, written so that the compiler vectorises them.

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// Combines two vectors number by number.
#[inline(always)]
pub fn zip<const N: usize>(mut a: [f32; N], b: &[f32; N], operation: impl Fn(f32, f32) -> f32) -> [f32; N] {
    for index in 0..N {
        a[index] = operation(a[index], b[index]);
    }
    a
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], term: &[f32; N], factor: f32) {
    *sum = zip(*sum, term, |sum, term| term.mul_add(factor, sum));
}

#[inline(always)]
pub fn times<const N: usize>(a: &[f32; N], b: &[f32; N]) -> [f32; N] {
    zip(*a, b, |a, b| a * b)
}

#[inline(always)]
pub fn add_product<const N: usize>(sum: &mut [f32; N], a: &[f32; N], b: &[f32; N]) {
    add_scaled(sum, &times(a, b), 1.0);
}

#[inline(always)]
pub fn scaled<const N: usize>(values: &[f32; N], factor: f32) -> [f32; N] {
    times(values, &[factor; N])
}

#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 16];
    for part in times(a, b).as_chunks::<16>().0 {
        add_scaled(&mut sums, part, 1.0);
    }
    // Hiding the sums keeps the compiler from splitting the loop above into narrow vectors.
    let sums = std::hint::black_box(sums);
    let four = |lane: usize| (sums[lane] + sums[lane + 8]) + (sums[lane + 4] + sums[lane + 12]);
    (four(0) + four(2)) + (four(1) + four(3))
}

#[inline(always)]
pub fn relu<const N: usize>(values: [f32; N]) -> [f32; N] {
    gate(values, &values)
}

/// The gradient before a ReLU, given its output.
#[inline(always)]
pub fn gate<const N: usize>(slope: [f32; N], output: &[f32; N]) -> [f32; N] {
    zip(slope, output, |slope, output| if output > 0.0 { slope } else { 0.0 })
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
