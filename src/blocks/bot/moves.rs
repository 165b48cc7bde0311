//! The move generator: every place where a piece can come to rest, tucks and spins included.
//!
//! A *lane* is one rotation at one distance from the left wall, and its heights are the bits of
//! a `u64`. One step sideways, or one kick, moves all the heights of a lane at once, and the
//! lanes flood each other until nothing new is reached.

use super::field::{Field, below, height};
use super::shape::{Kick, Placement, Shape, turned};
use crate::blocks::bitmap::{MAX_WIDTH, set_bits};
use crate::blocks::piece::{LAST_KICK, Tetromino};
use crate::blocks::score::Spin;
use crate::blocks::{Piece, Position, RuleSet};

pub const LANES: usize = 4 * MAX_WIDTH;
/// With this many columns, and free rows under it, a tetromino can turn every way without a kick.
const ROOM_TO_TURN: (usize, u32) = (6, 2);
pub type Lanes = [u64; LANES];

#[inline(always)]
pub fn lane(rotation: u8, left: usize) -> usize {
    (usize::from(rotation) * MAX_WIDTH + left) % LANES
}

/// How far gravity takes a piece while the player is at the keys.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gravity {
    pub before_first_key: u32,
    pub per_key: u32,
    /// There is no lock delay, so a piece that lands between two keys stays there.
    pub sticks: bool,
}

/// The heights in each lane at which the piece fits.
pub fn free_lanes(field: &Field, shape: &Shape) -> Lanes {
    let mut free = [0; LANES];
    for (rotation, outline) in (0..).zip(&shape.outlines) {
        let places = (field.width + 1).saturating_sub(outline.width).min(MAX_WIDTH);
        if outline.twin < rotation {
            for left in 0..places {
                free[lane(rotation, left)] = free[lane(outline.twin, left)];
            }
            continue;
        }
        let lanes = free
            .get_mut(lane(rotation, 0)..lane(rotation, 0) + places)
            .unwrap_or_default();
        lanes.fill(u64::MAX >> outline.height);
        for &(x, y) in &outline.cells {
            let columns = field.columns.get(usize::from(x)..).unwrap_or_default();
            for (heights, column) in lanes.iter_mut().zip(columns) {
                *heights &= !(column >> y);
            }
        }
    }
    free
}

/// Where a piece at height `y` of a lane lands.
#[inline(always)]
pub fn landing(free: u64, y: u32) -> u32 {
    height(!free & below(y))
}

struct Flood {
    free: Lanes,
    /// Where the piece can be when a key is pressed.
    reached: Lanes,
    /// The part of `reached` from which no key has been tried yet.
    fresh: Lanes,
    /// A bit for each lane that has something fresh.
    waiting: u64,
    resting: Lanes,
    /// Where a turn can end, and where one by the last kick can.
    by_turn: Lanes,
    by_last_kick: Lanes,
    sticks: bool,
}

impl Flood {
    /// The piece gets to these heights, then falls `fall` rows, and further if the player wishes.
    #[inline(always)]
    fn arrive(&mut self, lane: usize, heights: u64, fall: u32) {
        let free = self.free[lane];
        let mut heights = heights & free & !self.reached[lane];
        while heights != 0 {
            let top = height(heights) - 1;
            let floor = landing(free, top);
            self.resting[lane] |= 1 << floor;
            if top - floor >= fall || !self.sticks {
                let run = below(top.saturating_sub(fall).max(floor) + 1) & !below(floor) & !self.reached[lane];
                self.reached[lane] |= run;
                self.fresh[lane] |= run;
                self.waiting |= u64::from(run != 0) << lane;
            }
            heights &= below(floor);
        }
    }

    /// A short cut for a tetromino that moves freely above a stack `top` rows high: it gets to the top of every lane.
    /// Keys need trying only near a cave that it fits, or for a T's spins.
    fn arrive_everywhere(&mut self, width: usize, shape: &Shape, top: u32) {
        let (mut lanes, mut caves) = (0, 0u16);
        for (rotation, outline) in (0..).zip(&shape.outlines) {
            for left in 0..width + 1 - outline.width {
                let here = lane(rotation, left);
                let floor = landing(self.free[here], top);
                self.resting[here] = 1 << floor;
                self.reached[here] = u64::MAX << floor;
                self.fresh[here] = below(top + 1) >> floor << floor;
                caves |= u16::from(self.free[here] & below(floor) != 0) << left;
                lanes |= 1 << here;
            }
        }
        let near = match shape.piece.tetromino {
            Some(Tetromino::T) => u16::MAX,
            Some(Tetromino::I) if caves != 0 => u16::MAX,
            _ => caves << 2 | caves << 1 | caves | caves >> 1 | caves >> 2,
        };
        self.waiting = lanes & (u64::from(near) * 0x0001_0001_0001_0001);
    }
}

/// Replaces `found` with the placements of a piece that starts at `start`, each with its best spin.
pub fn placements(field: &Field, shape: &Shape, start: Position, gravity: Gravity, found: &mut Vec<Placement>) {
    let mut flood = Flood {
        free: free_lanes(field, shape),
        reached: [0; LANES],
        fresh: [0; LANES],
        waiting: 0,
        resting: [0; LANES],
        by_turn: [0; LANES],
        by_last_kick: [0; LANES],
        sticks: gravity.sticks,
    };
    let (left, bottom) = shape.corner(start);
    let top = height(field.columns().iter().fold(0, |all, column| all | column));
    let has_room = field.width >= ROOM_TO_TURN.0 && bottom as u32 >= top + gravity.before_first_key + ROOM_TO_TURN.1;
    if has_room && gravity.per_key == 0 && shape.piece.tetromino.is_some() {
        flood.arrive_everywhere(field.width, shape, top);
    } else {
        flood.arrive(
            lane(start.rotation, left as usize),
            1 << bottom,
            gravity.before_first_key,
        );
    }

    while flood.waiting != 0 {
        let from = flood.waiting.trailing_zeros() as usize % LANES;
        flood.waiting &= flood.waiting - 1;
        let heights = std::mem::take(&mut flood.fresh[from]);
        let rotation = (from / MAX_WIDTH) as u8;
        let left = from % MAX_WIDTH;
        if left > 0 {
            flood.arrive(lane(rotation, left - 1), heights, gravity.per_key);
        }
        if left + 1 < MAX_WIDTH {
            flood.arrive(lane(rotation, left + 1), heights, gravity.per_key);
        }
        for (way, kicks) in shape.outline(rotation).kicks.iter().enumerate() {
            let mut unturned = heights;
            for (kick, &Kick { right, up, down }) in kicks.iter().enumerate() {
                let left = left.wrapping_add_signed(right);
                if left >= MAX_WIDTH {
                    continue;
                }
                let to = lane(turned(rotation, way), left);
                let fitting = unturned << up >> down & flood.free[to];
                if fitting == 0 {
                    continue;
                }
                flood.by_turn[to] |= fitting;
                if kick == LAST_KICK {
                    flood.by_last_kick[to] |= fitting;
                }
                flood.arrive(to, fitting, gravity.per_key);
                unturned &= !(fitting << down >> up);
                if unturned == 0 {
                    break;
                }
            }
        }
    }

    found.clear();
    // Only a T can spin, and only a spin needs the well by rows.
    let is_t = shape.piece.tetromino == Some(Tetromino::T);
    let grid = if is_t { Some(field.grid()) } else { None };
    for rotation in (0..4).rev() {
        let twin = shape.outline(rotation).twin;
        for left in 0..field.width {
            let here = lane(rotation, left);
            if twin < rotation {
                flood.resting[lane(twin, left)] |= flood.resting[here];
                continue;
            }
            for bottom in set_bits(flood.resting[here]) {
                let mut placement = Placement {
                    left: left as u8,
                    bottom: bottom as u8,
                    rotation,
                    spin: Spin::None,
                };
                if let Some(grid) = &grid
                    && flood.by_turn[here] >> bottom & 1 == 1
                {
                    let kick = if flood.by_last_kick[here] >> bottom & 1 == 1 {
                        LAST_KICK
                    } else {
                        0
                    };
                    placement.spin = grid.spin(&shape.piece, shape.position(placement), kick);
                }
                found.push(placement);
            }
        }
    }
}

/// Counts the ways to place `queue`, in order, in an empty `modern` well with no gravity.
/// `progress` hears how many of the first piece's placements are done, and of how many.
pub fn perft(queue: &[&Piece], progress: &mut dyn FnMut(u64, u64)) -> u64 {
    fn count(field: &Field, queue: &[(Shape, Position)], progress: &mut dyn FnMut(u64, u64)) -> u64 {
        let Some(((shape, start), rest)) = queue.split_first() else {
            return 1;
        };
        let mut found = Vec::with_capacity(LANES);
        placements(field, shape, *start, Gravity::default(), &mut found);
        if rest.is_empty() {
            return found.len() as u64;
        }
        let mut nodes = 0;
        for (done, &placement) in (0..).zip(&found) {
            progress(done, found.len() as u64);
            let mut next = field.copied();
            next.lock(shape.outline(placement.rotation), placement);
            nodes += count(&next, rest, &mut |_, _| {});
        }
        nodes
    }
    let rules = RuleSet::Modern.rules();
    let grid = crate::blocks::well::Grid::new(rules.width as i32, rules.height as i32);
    let queue: Vec<_> = queue
        .iter()
        .map(|piece| (Shape::new(piece, &rules), rules.entry(&grid, piece, 0)))
        .collect();
    count(&Field::new(&grid), &queue, progress)
}
