//! Hands out a position's moves, likeliest first.
//!
//! A move's surprise is minus the logarithm of the chance that it is the best, as the network sees it.
//! Most positions need only a move or two, so the moves are never sorted.

use super::cells::{SPOTS, Spot};
use super::weights::UNIT;

const RANK_SHIFT: u32 = SPOTS.ilog2();

/// Works on the end of a list that all plies share, where each move is `rank * SPOTS + spot`.
pub struct Picker {
    next: usize,
    /// The moves before this are within the limit of surprise.
    likely_end: usize,
    end: usize,
    /// The rank of a move that would be certain.
    certain: i32,
}

impl Picker {
    /// `tried` is one of the moves that needs no handing out. It goes to the front, as those handed out do.
    pub fn new(list: &mut [i32], start: usize, tried: Option<Spot>, surprise_limit: i32) -> Picker {
        let moves = &mut list[start..];
        let top = moves.iter().fold(i32::MIN, |top, &ranked| top.max(ranked)) >> RANK_SHIFT;
        let least = top - surprise_limit;
        let tried = tried.unwrap_or(SPOTS);
        // Moves the likely ones to the front, without a branch for the processor to mispredict.
        let mut likely = 0;
        #[expect(clippy::manual_swap, reason = "a build for size keeps `swap` a call")]
        for index in 0..moves.len() {
            let ranked = moves[index];
            moves[index] = moves[likely];
            moves[likely] = ranked;
            likely += usize::from((ranked >> RANK_SHIFT >= least) | (ranked as usize % SPOTS == tried));
        }
        let odds = moves[..likely]
            .iter()
            .fold(0.0, |odds, ranked| odds + exp((ranked >> RANK_SHIFT) - top));
        let tried = moves[..likely]
            .iter()
            .position(|&ranked| ranked as usize % SPOTS == tried);
        if let Some(index) = tried {
            moves.swap(0, index);
        }
        Picker {
            next: start + usize::from(tried.is_some()),
            likely_end: start + likely,
            end: list.len(),
            certain: top + log(odds),
        }
    }

    /// The next move and its surprise. Moves beyond the limit come only if `all_lost`: every move so far has lost.
    #[inline(always)]
    pub fn next(&mut self, list: &mut [i32], all_lost: bool) -> Option<(Spot, i32)> {
        let end = if self.next >= self.likely_end && all_lost {
            self.end
        } else {
            self.likely_end
        };
        let rest = list.get_mut(self.next..end)?;
        if rest.is_empty() {
            return None;
        }
        // Carries the highest to the front, again without a branch.
        let mut best = rest[0];
        for other in &mut rest[1..] {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        rest[0] = best;
        self.next += 1;
        Some((rest[0] as usize % SPOTS, self.certain - (rest[0] >> RANK_SHIFT)))
    }
}

/// Read as an integer, a float's bits grow nearly as its logarithm does. One step of a rank adds this much to them.
const BITS_PER_RANK: i32 = ((1 << 23) as f32 * std::f32::consts::LOG2_E) as i32 / UNIT;
const ONE: i32 = 1f32.to_bits() as i32;

/// Keeps the result of `exp` within the range of a float.
const LOWEST_RANK: i32 = -30 * UNIT;

/// `e` to the power of `rank / UNIT`, within 6%, for a rank that is not positive.
#[inline(always)]
pub fn exp(rank: i32) -> f32 {
    f32::from_bits((ONE + rank.max(LOWEST_RANK) * BITS_PER_RANK) as u32)
}

/// The inverse of [`exp`].
fn log(odds: f32) -> i32 {
    (odds.to_bits() as i32 - ONE) / BITS_PER_RANK
}
