//! Stepping through the values of a choice. After the last comes the first again.

/// The place that `step` leads to from `index`, among `count` values.
pub fn cycle(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count.max(1) as i32) as usize
}

/// The same among rising `values`, from a value that need not be one of them.
pub fn cycle_among(values: &[u32], value: u32, step: i32) -> usize {
    let index = values.iter().position(|&other| other >= value).unwrap_or(0);
    cycle(index, step, values.len())
}
