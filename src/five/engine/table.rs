//! The transposition table: what earlier searches learned about a position, in eight bytes.

use super::cells::{SPOTS, Spot};

#[derive(Clone, Copy)]
pub struct Entry {
    pub best: Spot,
    pub score: i32,
    pub depth: i32,
    /// The true score is no lower, no higher, or both.
    pub at_least: bool,
    pub at_most: bool,
}

pub struct Table(Box<[u64]>);

// Where the fields of an entry begin. The score comes first. The check is the top of the position's hash.
const BEST_SHIFT: u32 = 16;
const DEPTH_SHIFT: u32 = 25;
const AT_LEAST_SHIFT: u32 = 37;
const AT_MOST_SHIFT: u32 = 38;
const CHECK_SHIFT: u32 = 39;
pub const MAX_DEPTH: i32 = (1 << (AT_LEAST_SHIFT - DEPTH_SHIFT)) - 1;

impl Table {
    /// The memory comes zeroed from the system, so it costs nothing until it is used.
    pub fn new(bytes: usize) -> Table {
        Table(vec![0; 1 << (bytes / size_of::<u64>()).max(1).ilog2()].into())
    }

    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        crate::vector::prefetch(&self.0[self.index(hash)]);
    }

    #[inline(always)]
    pub fn get(&self, hash: u64) -> Option<Entry> {
        let bits = self.0[self.index(hash)];
        if bits >> CHECK_SHIFT != hash >> CHECK_SHIFT {
            return None;
        }
        Some(Entry {
            score: (bits as i16).into(),
            best: (bits >> BEST_SHIFT) as usize % SPOTS,
            depth: (bits >> DEPTH_SHIFT) as i32 & MAX_DEPTH,
            at_least: bits >> AT_LEAST_SHIFT & 1 != 0,
            at_most: bits >> AT_MOST_SHIFT & 1 != 0,
        })
    }

    #[inline(always)]
    pub fn put(&mut self, hash: u64, entry: Entry) {
        let index = self.index(hash);
        self.0[index] = u64::from(entry.score as u16)
            | (entry.best as u64) << BEST_SHIFT
            | (entry.depth.clamp(0, MAX_DEPTH) as u64) << DEPTH_SHIFT
            | u64::from(entry.at_least) << AT_LEAST_SHIFT
            | u64::from(entry.at_most) << AT_MOST_SHIFT
            | hash >> CHECK_SHIFT << CHECK_SHIFT;
    }
}
