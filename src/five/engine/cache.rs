//! The evaluations of recent positions. A search that deepens step by step meets nearly half of them again.

use super::heap::boxed;
use super::network::Evaluation;

/// Few enough to stay close to the processor.
const SLOTS: usize = 1 << 15;

/// Each evaluation lies beside the top half of its position's hash.
pub struct Cache(Box<[(u32, Evaluation); SLOTS]>);

fn check(hash: u64) -> u32 {
    (hash >> u32::BITS) as u32
}

impl Cache {
    pub fn new() -> Cache {
        Cache(boxed(Default::default()))
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        crate::vector::prefetch(&self.0[hash as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn get(&self, hash: u64) -> Option<Evaluation> {
        let (stored, evaluation) = self.0[hash as usize % SLOTS];
        (stored == check(hash)).then_some(evaluation)
    }

    #[inline(always)]
    pub fn put(&mut self, hash: u64, evaluation: Evaluation) {
        self.0[hash as usize % SLOTS] = (check(hash), evaluation);
    }
}
