//! What the player looks at. Each name is an index into [`Weights`]; some start a short table.

pub type Weights = [i16; COUNT];

/// Each half row between the floor and the middle of the piece just placed.
pub const LANDING: usize = 0;
/// 4 entries: clearing one, two, three, and four or more rows without a spin.
pub const CLEAR: usize = 1;
/// Each empty cell under the top of its column.
pub const HOLE: usize = 5;
/// Each hole with a filled cell right above it.
pub const HOLE_ROOF: usize = 6;
/// Each filled cell or wall beside a hole.
pub const HOLE_WALL: usize = 7;
/// Each hole that a piece could enter from the side.
pub const HOLE_OPEN: usize = 8;
/// Each row that has a hole.
pub const HOLE_ROW: usize = 9;
/// Each cell above a column's highest hole, up to four.
pub const HOLE_COVER: usize = 10;
/// Each row that has to go before the highest hole is open.
pub const HOLE_DEPTH: usize = 11;
/// 9 entries: a column is 4 lower to 4 higher than its neighbour towards the middle.
pub const STEP: usize = 12;
/// 9 entries: the same for a column at a wall.
pub const EDGE: usize = 21;
/// Each row of a step beyond four.
pub const CLIFF: usize = 30;
/// 4 entries: a column is one, two or three under both neighbours, and each row more.
pub const PIT: usize = 31;
/// 3 entries: the surface has a flat place; each way that it has a step of one; of two.
pub const VARIETY: usize = 35;
/// Each column's height, squared, in a well scaled to ten rows.
pub const HEIGHT: usize = 38;
/// 5 entries: a column has no, one, ... four free rows above it.
pub const HEADROOM: usize = 39;
/// The square of how far the highest column is into the top six tenths of the well.
pub const PEAK: usize = 44;
/// Each row by which a middle column is into the top six rows, where pieces enter.
pub const DOORWAY: usize = 45;
/// The features from here on are for attacking; a player that only survives has zeros.
pub const SURVIVAL_COUNT: usize = 46;

/// Each row of garbage earned.
pub const ATTACK: usize = 46;
/// The next four rows or T-spin will be back to back.
pub const BACK_TO_BACK: usize = 47;
/// Each row, up to four, that lacks only the lowest column.
pub const READY_ROW: usize = 48;
/// 3 entries: that column is at a wall, next to it, or further in.
pub const SHAFT: usize = 49;
/// 3 entries: a roofed slot in which a T-spin would clear no, one or two rows.
pub const SLOT: usize = 52;
/// A slot has a T in sight.
pub const SLOT_WITH_T: usize = 55;
/// A slot lacks only its roof.
pub const NOTCH: usize = 56;
/// 3 entries: a T is placed with no spin that clears, with a mini one, with a full one of one row.
pub const T_SPENT: usize = 57;
/// 2 entries: a T is in hold; an I is.
pub const HELD: usize = 60;
pub const COUNT: usize = 62;
