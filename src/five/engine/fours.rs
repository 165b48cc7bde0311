//! Wins by continuous fours. Each answer is forced, so this search is narrow enough to run in every position.

use super::cells::{Spot, cell_of};
use super::patterns::{FIVE, FOUR, OPEN_FOUR, THREE};
use super::position::Position;

/// How many fours one search may try.
const BUDGET: u32 = 60;

#[derive(Clone, Copy)]
pub struct Win {
    pub first: Spot,
    /// How many stones are on the board with the five.
    pub stones: usize,
}

/// Neither side may be able to make five at once. Adds the stones that it tries to `nodes`.
#[inline(always)]
pub fn win_by_fours(position: &mut Position, side: usize, nodes: &mut u64) -> Option<Win> {
    let mut attack = Attack {
        position,
        side,
        budget: BUDGET,
    };
    let win = attack.next_four(None);
    *nodes += 2 * u64::from(BUDGET - attack.budget);
    win
}

struct Attack<'a> {
    position: &'a mut Position,
    side: usize,
    budget: u32,
}

impl Attack<'_> {
    /// Tries only fours that also build on another line, and that the `last` one has helped to make.
    fn next_four(&mut self, last: Option<Spot>) -> Option<Win> {
        let fours = self.position.threats(self.side, FOUR + THREE);
        if fours.is_empty() {
            return None;
        }
        if let Some(first) = self.position.threats(self.side, OPEN_FOUR).next() {
            return self.try_four(first);
        }
        fours
            .filter(|&spot| last.is_none_or(|last| in_line(last, spot)))
            .find_map(|spot| self.try_four(spot))
    }

    fn try_four(&mut self, first: Spot) -> Option<Win> {
        match self.position.threat(self.side, first) {
            ..FOUR => return None,
            OPEN_FOUR.. => {
                // The open four, a block at one end, and the five at the other.
                let stones = self.position.stones() + 3;
                return Some(Win { first, stones });
            }
            _ => self.budget = self.budget.checked_sub(1)?,
        }
        self.position.play(first, self.side);
        let win = self.block(first);
        self.position.undo();
        win.map(|win| Win { first, ..win })
    }

    fn block(&mut self, four: Spot) -> Option<Win> {
        let defender = self.side ^ 1;
        let block = self.position.threats(self.side, FIVE).next()?;
        let counter = self.position.threat(defender, block);
        self.position.play(block, defender);
        let win = match counter {
            ..FOUR => self.next_four(Some(four)),
            // The block has made a four, and the attack goes on only if stopping that makes another.
            FOUR..OPEN_FOUR => self
                .position
                .threats(defender, FIVE)
                .next()
                .and_then(|forced| self.try_four(forced)),
            _ => None,
        };
        self.position.undo();
        win
    }
}

/// Whether one row of five can hold both.
#[inline(always)]
fn in_line(a: Spot, b: Spot) -> bool {
    let (a, b) = (cell_of(a), cell_of(b));
    let (across, down) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
    (across.max(down) < 5) & ((across == 0) | (down == 0) | (across == down))
}
