//! Stored replays end with this number, so it must never change for a game that could be played before.

use super::{Falling, Game};
use crate::record;

impl Game {
    /// Differs between two games that have drifted apart.
    pub fn checksum(&self) -> u64 {
        let Falling {
            piece,
            at,
            fall_time,
            grounded,
            resets,
            ..
        } = self.falling;
        let counts = [
            self.ticks,
            self.pieces_locked,
            self.lines,
            self.streak.clears,
            grounded,
            resets,
        ]
        .map(u64::from);
        let place = [at.x, at.y, at.rotation.into()].map(|number| number as u64);
        let held = self.held.map_or(0, |piece| piece as u64 + 1);
        let ending = self.ending.map_or(0, |ending| ending as u64 + 1);
        let mut numbers = vec![self.score, self.attack, piece as u64, fall_time, held, ending];
        numbers.extend(counts.into_iter().chain(place).chain(self.grid().rows.map(u64::from)));
        numbers.extend(self.previews().map(|dealt| dealt.piece as u64));
        numbers.extend(
            self.waiting_garbage()
                .map(|attack| u64::from(attack.due) << 8 | u64::from(attack.rows)),
        );
        // Only when set, so that games from format 1 keep their checksums.
        if self.falling.has_touched || self.garbage.buried > 0 {
            numbers.extend([u64::from(self.falling.has_touched), self.garbage.buried.into()]);
        }
        record::hash(numbers)
    }
}
