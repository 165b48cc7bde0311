//! The keys that take the piece in play to a placement, against the clock.
//!
//! The move generator rounds gravity to whole rows, which is enough for looking ahead. The
//! piece that is really falling gets a breadth-first search over single keys, with the ticks
//! between them counted exactly, so the player only aims where its keys can get it in time.

use super::field::Field;
use super::moves::{LANES, Lanes, free_lanes, landing, lane};
use super::shape::{Placement, Shape};
use super::view::{PieceState, View};
use crate::blocks::rules::{MAX_ROWS_PER_TICK, SUBTICKS_PER_TICK};
use crate::blocks::score::Spin;
use crate::blocks::{Action, Position};

/// A key, and where the piece should be when it is pressed.
#[derive(Clone, Copy, Debug)]
pub struct KeyPress {
    pub action: Action,
    pub from: Position,
}

/// The ticks from one key to the next. A soft drop is a held key: it moves a row each tick.
pub fn ticks_after(action: Action, key_ticks: u32) -> u32 {
    if action == Action::SoftDrop { 1 } else { key_ticks }
}

struct Step {
    state: PieceState,
    /// The step before, and the key that led from it.
    came: Option<(usize, Action)>,
    /// The piece has locked, or has been here before.
    is_last: bool,
}

pub struct Router<'a> {
    view: &'a View,
    shape: &'a Shape,
    free: Lanes,
    steps: Vec<Step>,
    visited: Lanes,
    /// The placements found so far, by their spin.
    known: [Lanes; 3],
    /// Each placement, with the step from which a drop gets there.
    ends: Vec<(Placement, usize)>,
}

impl<'a> Router<'a> {
    /// The first key comes `wait` ticks after `start`.
    pub fn new(view: &'a View, shape: &'a Shape, start: PieceState, wait: u32) -> Router<'a> {
        let free = free_lanes(&Field::new(&view.grid), shape);
        let none = [0; LANES];
        let mut router = Router {
            view,
            shape,
            free,
            steps: Vec::new(),
            visited: none,
            known: [none; 3],
            ends: Vec::new(),
        };
        if router.fits(start.at) {
            router.add(start, wait, None);
        }
        router
    }

    pub fn placements(mut self, key_ticks: u32) -> Vec<Placement> {
        self.explore(key_ticks, None);
        self.ends.iter().map(|end| end.0).collect()
    }

    /// The keys before the final drop, last first; `None` if `target` is out of reach.
    pub fn keys(mut self, key_ticks: u32, target: Placement) -> Option<Vec<KeyPress>> {
        let mut step = self.explore(key_ticks, Some(target))?;
        let mut keys = Vec::new();
        while let Some((before, action)) = self.steps[step].came {
            keys.push(KeyPress {
                action,
                from: self.steps[before].state.at,
            });
            step = before;
        }
        Some(keys)
    }

    /// Stops at the step from which a drop reaches `target`.
    fn explore(&mut self, key_ticks: u32, target: Option<Placement>) -> Option<usize> {
        let mut next = 0;
        let mut checked = 0;
        loop {
            if let Some(end) = self.ends[checked..].iter().find(|end| Some(end.0) == target) {
                return Some(end.1);
            }
            checked = self.ends.len();
            let &Step { state, is_last, .. } = self.steps.get(next)?;
            if !is_last {
                for action in [
                    Action::Turn,
                    Action::TurnBack,
                    Action::Left,
                    Action::Right,
                    Action::SoftDrop,
                    Action::HalfTurn,
                ] {
                    if let Some(moved) = self.press(state, action) {
                        self.add(moved, ticks_after(action, key_ticks), Some((next, action)));
                    }
                }
            }
            next += 1;
        }
    }

    #[inline]
    fn fits(&self, at: Position) -> bool {
        let (left, bottom) = self.shape.corner(at);
        (0..self.view.grid.width).contains(&left)
            && bottom >= 0
            && self.free[lane(at.rotation, left as usize)] >> bottom & 1 == 1
    }

    #[inline]
    fn press(&self, state: PieceState, action: Action) -> Option<PieceState> {
        let View { grid, rules, .. } = self.view;
        let shifted = |dx, dy| PieceState {
            at: state.at.moved(dx, dy),
            last_kick: None,
            ..state
        };
        let moved = match action {
            Action::Left => shifted(-1, 0),
            Action::Right => shifted(1, 0),
            Action::SoftDrop => PieceState {
                fall_time: 0,
                ..shifted(0, -1)
            },
            Action::TurnBack if !rules.turn_back => return None,
            Action::HalfTurn if !self.view.uses_half_turn => return None,
            Action::HalfTurn => PieceState {
                at: grid.half_turn(&self.shape.piece, state.at, rules.kicks)?,
                last_kick: Some(0),
                ..state
            },
            _ => {
                let (at, kick) = grid.turn(&self.shape.piece, state.at, action == Action::Turn, rules.kicks)?;
                PieceState {
                    at,
                    last_kick: Some(kick),
                    ..state
                }
            }
        };
        if self.fits(moved.at) { Some(moved) } else { None }
    }

    /// Lets `ticks` pass, and notes the step if it leads anywhere new.
    fn add(&mut self, mut state: PieceState, ticks: u32, came: Option<(usize, Action)>) {
        let View {
            grid, rules, row_time, ..
        } = self.view;
        let rotation = state.at.rotation;
        let (left, bottom) = self.shape.corner(state.at);
        let here = lane(rotation, left as usize);
        let floor = landing(self.free[here], bottom as u32);
        let room = u64::from(bottom as u32 - floor);

        let landings_before = state.landings;
        let mut rows = 0;
        for _ in 0..ticks {
            if rules.lock_delay > 0 && rows >= room {
                state.fall_time = 0;
                state.landings += 1;
                break;
            }
            state.fall_time += SUBTICKS_PER_TICK;
            if state.fall_time >= *row_time {
                let due = (state.fall_time / row_time).min(MAX_ROWS_PER_TICK.into());
                state.fall_time -= due * row_time;
                rows += due;
            }
        }
        if rules.every_move_counts
            && let Some((before, action)) = came
            && action != Action::SoftDrop
            && (landings_before > 0 || state.at.y > self.steps[before].state.at.y)
        {
            // After a touch or a kick upwards, a key in the air uses up a reset too.
            state.landings = landings_before + 1;
        }
        let has_locked = match rules.lock_delay {
            0 => rows > room,
            _ if rules.every_move_counts => state.landings >= rules.lock_resets,
            delay => state.landings.saturating_sub(rules.lock_resets) * ticks >= delay,
        };
        let fallen = rows.min(room) as i32;
        state.at.y -= fallen;

        let spin = match state.last_kick {
            Some(kick) if room == 0 => grid.spin(&self.shape.piece, state.at, kick),
            _ => Spin::None,
        };
        let twin = self.shape.outline(rotation).twin;
        let is_new_end = mark(&mut self.known[spin as usize][lane(twin, left as usize)], floor);
        let is_last = has_locked || !mark(&mut self.visited[here], (bottom - fallen) as u32);
        if is_new_end {
            self.ends.push((
                Placement {
                    left: left as u8,
                    bottom: floor as u8,
                    rotation: twin,
                    spin,
                },
                self.steps.len(),
            ));
        }
        if is_new_end || !is_last {
            self.steps.push(Step { state, came, is_last });
        }
    }
}

/// Sets a bit, and says whether it was clear.
#[inline]
fn mark(bits: &mut u64, place: u32) -> bool {
    let before = *bits;
    *bits |= 1 << place;
    *bits != before
}
