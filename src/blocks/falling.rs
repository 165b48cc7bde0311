//! The piece in play, and the count of moves that limits how long it can stay there.

use super::piece::Position;
use super::rules::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Falling {
    /// Its place in the set.
    pub piece: usize,
    pub at: Position,
    /// The kick of the last move, if that was a turn.
    pub last_kick: Option<usize>,
    /// Time towards the next row, where a tick is [`SUBTICKS_PER_TICK`](super::rules::SUBTICKS_PER_TICK).
    pub fall_time: u64,
    /// Ticks on the ground since the lock delay last restarted.
    pub grounded: u32,
    pub resets: u32,
    /// Under [`Rules::every_move_counts`]: it has met the stack since it reached its lowest row.
    pub has_touched: bool,
    /// The lowest row that it has reached.
    pub(super) lowest: i32,
}

impl Falling {
    /// `bottom` is the row of the piece's lowest cell at `to`, and `was_grounded` whether it rested before the move.
    pub(super) fn move_to(
        &mut self,
        to: Position,
        bottom: i32,
        kick: Option<usize>,
        was_grounded: bool,
        rules: &Rules,
    ) {
        let is_fall = kick.is_none() && to.x == self.at.x;
        let counts = if rules.every_move_counts {
            // A kick upwards is a touch too, or a long piece could climb for ever without once resting.
            self.has_touched |= was_grounded || to.y > self.at.y;
            self.has_touched
        } else {
            self.grounded > 0
        };
        if bottom < self.lowest {
            self.lowest = bottom;
            self.renew_moves();
        } else if counts && !is_fall && self.resets < rules.lock_resets {
            self.resets += 1;
            self.grounded = 0;
        }
        self.at = to;
        self.last_kick = kick;
    }

    /// Restarts the lock delay and gives all the resets back.
    pub(super) fn renew_moves(&mut self) {
        self.resets = 0;
        self.grounded = 0;
        self.has_touched = false;
    }

    /// Such a piece locks as soon as it rests, and no kick lifts it.
    pub(super) fn is_out_of_moves(&self, rules: &Rules) -> bool {
        self.has_touched && self.resets >= rules.lock_resets
    }
}
