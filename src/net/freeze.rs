//! Notices that this machine itself has stood still or lost its network, so that it does not blame its peers for the silence.

use super::link::SILENCE;
use super::millis::Millis;

/// After a shorter pause no peer has given up yet, even with a late ping before it.
const FREEZE: Millis = SILENCE - 1000;
/// What a freeze has broken shows within this time of waking.
const AFTERMATH: Millis = 2 * SILENCE;

#[derive(Default)]
pub struct FreezeWatch {
    polled_at: Option<Millis>,
    woke_at: Option<Millis>,
}

impl FreezeWatch {
    /// Call it on every poll. It says whether the machine has just woken from a freeze.
    pub fn poll(&mut self, now: Millis) -> bool {
        let has_woken = self.is_waking(now);
        self.polled_at = Some(now);
        if has_woken {
            self.woke_at = Some(now);
        }
        has_woken
    }

    /// A lost network breaks connections just as a freeze does.
    pub fn note_outage(&mut self, now: Millis) {
        self.woke_at = Some(now);
    }

    /// Whether the next poll will find a freeze.
    pub fn is_waking(&self, now: Millis) -> bool {
        self.polled_at.is_some_and(|last| now >= last + FREEZE)
    }

    /// Whether a connection that broke at this time may have been lost, or missed since, through a freeze.
    pub fn explains(&self, broke_at: Millis) -> bool {
        self.woke_at.is_some_and(|woke_at| broke_at <= woke_at + AFTERMATH)
    }
}
