//! What the player looks at. Each name is an index into [`Weights`]; some start a short table.

pub type Weights = [i16; COUNT];

/// Always one. With it, a survival score of 0 is a lost game.
pub const BASE: usize = 0;
/// Each empty cell under the top of its column.
pub const HOLE: usize = 1;
/// Each hole with a filled cell right above it.
pub const HOLE_ROOF: usize = 2;
/// Each filled cell or wall beside a hole.
pub const HOLE_WALL: usize = 3;
/// Each hole that a piece could enter from the side.
pub const HOLE_OPEN: usize = 4;
/// Each row that has a hole.
pub const HOLE_ROW: usize = 5;
/// Each cell above a column's highest hole, up to four.
pub const HOLE_COVER: usize = 6;
/// Each cell to fill before the highest hole is open.
pub const HOLE_DIG: usize = 7;
/// 4 entries: there is a hole; each row up to the highest; each of those that is above the lowest column;
/// each row up to the next highest.
pub const HOLE_TOP: usize = 8;
/// 9 entries: a column is 4 lower to 4 higher than its neighbour towards the middle.
pub const STEP: usize = 12;
/// 9 entries: the same for a column at a wall.
pub const EDGE: usize = 21;
/// Each row of a step beyond four.
pub const CLIFF: usize = 30;
/// 4 entries: a column is one, two or three under both neighbours, and each row more.
pub const PIT: usize = 31;
/// 2 entries: more than one pit is at least two deep; three deep.
pub const PITS: usize = 35;
/// 2 entries: the surface has no flat place; at most one.
pub const FLATS: usize = 37;
/// 2 entries: an S has no place to sit without a gap; at most one. The same again for a Z.
pub const SEATS: usize = 39;
/// 2 entries: each row of each column; a sixteenth of each column's height squared, in a well ten high.
pub const HEIGHT: usize = 41;
/// Each row of the lowest column.
pub const FLOOR: usize = 43;
/// 4 entries: a column has no, one, two or three free rows above it.
pub const HEADROOM: usize = 44;
/// The square of how far the highest column is into the top six tenths of the well.
pub const PEAK: usize = 48;
/// Each row by which a middle column is into the top six rows, where pieces enter.
pub const ENTRY_HEIGHT: usize = 49;

/// The features from here on are for attacking; a player that only survives has zeros.
pub const SURVIVAL_COUNT: usize = 50;
/// Each row of garbage earned.
pub const ATTACK: usize = 50;
/// 4 entries: clearing one, two, three, and four or more rows without a spin.
pub const CLEAR: usize = 51;
/// Each row, up to four, that lacks only the lowest column.
pub const READY_ROW: usize = 55;
/// 3 entries: that column is at a wall, next to it, or further in.
pub const SHAFT: usize = 56;
pub const COUNT: usize = 59;
