//! The changes that only practice makes. No stream can say them.

use super::{Dealt, Ending, Game};
use crate::blocks::mode::Mode;
use crate::blocks::well::Well;
use std::sync::Arc;

impl Game {
    /// Call [`reenter`](Game::reenter) after a change.
    pub(in crate::blocks) fn well_mut(&mut self) -> &mut Well {
        &mut self.well
    }

    /// Sends the piece in play back to the top. A game that was over goes on if there is room, with no goal if it had reached that.
    pub(in crate::blocks) fn reenter(&mut self) {
        if self.ending.take() == Some(Ending::Finished) {
            Arc::make_mut(&mut self.setup).mode = Mode::Endless;
        }
        self.enter(Dealt {
            piece: self.falling.piece,
            rotation: 0,
        });
    }

    pub(in crate::blocks) fn set_queue(&mut self, held: Option<usize>, pieces: &[usize]) {
        self.held = held;
        self.hold_used = false;
        self.dealer.set_queue(pieces);
        self.falling.piece = self.dealer.deal(&self.setup).piece;
        self.reenter();
    }

    /// The piece in play, and all that are known to follow it.
    pub(in crate::blocks) fn queue(&self) -> impl Iterator<Item = usize> {
        std::iter::once(self.falling.piece).chain(self.dealer.previews.iter().map(|dealt| dealt.piece))
    }

    pub(in crate::blocks) fn renew_moves(&mut self) {
        self.falling.renew_moves();
    }
}
