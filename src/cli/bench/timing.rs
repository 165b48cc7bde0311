//! Measures a piece of work and prints the figure.

use crate::cli::output::report;
use std::time::{Duration, Instant};

/// Repeats the work for a tenth of a second, and prints its best time.
pub fn time(name: &str, work: &mut dyn FnMut()) {
    let began = Instant::now();
    let mut best = Duration::MAX;
    while began.elapsed() < Duration::from_millis(100) {
        let lap = Instant::now();
        work();
        best = best.min(lap.elapsed());
    }
    report(
        name,
        &format_args!("{}.{:03} ms", best.as_millis() as u64, best.subsec_micros() % 1000),
    );
}

pub fn per_second(count: u64, began: Instant) -> u64 {
    count * 1_000_000 / (began.elapsed().as_micros() as u64).max(1)
}
