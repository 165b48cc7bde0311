//! What the [network](super::network) sees. Each input is the number of one row of its weights.
//!
//! A *site* is a column, or a row that has a hole. The *situation* is what holds for the whole well.
//! No input names a piece: the set shows only in how many of its pieces fit where, and in a few averages.

use super::seats::{SPAN, Seats, WALL};
use crate::blocks::Piece;
use crate::blocks::bitmap::MAX_WIDTH;
use crate::blocks::bot::field::{Field, below, height};

// A column's inputs. Each name is the first row of a table.
/// Four tables: how much higher the next column is and the one after it, towards the nearer wall and away from it.
const STEP: u8 = 0;
const STEPS: u8 = 9;
/// The free rows above it that are left when a falling piece has been steered there.
const ROOM: u8 = STEP + 4 * STEPS;
/// How far it is from the nearer wall, and which wall that is.
const PLACE: u8 = ROOM + 20;
const ABOVE_LOWEST: u8 = PLACE + MAX_WIDTH as u8;
/// The four cells under its top one.
const UNDER_TOP: u8 = ABOVE_LOWEST + 8;
/// The share of the set that can be placed on it with no gap.
const SEATED: u8 = UNDER_TOP + 16;
/// On either side: whether a cave opens at its height, or a row above.
const CAVES: u8 = SEATED + 10;
/// Its height above the well's highest hole, and whether it covers that hole.
const OVER_HOLE: u8 = CAVES + 9;
/// What the row on top of it lacks, and whether that row has a hole.
const NEXT_ROW: u8 = OVER_HOLE + 15;
pub const COLUMN_ROWS: u8 = NEXT_ROW + 16;

// The inputs of a row with holes.
const LACKING: u8 = COLUMN_ROWS;
const HOLES: u8 = LACKING + 8;
/// The stretches that its empty cells make.
const STRETCHES: u8 = HOLES + 4;
const HOLED_ABOVE: u8 = STRETCHES + 4;
/// The rows that have to clear to open its holes, and how many of those have holes themselves.
const COVER: u8 = HOLED_ABOVE + 6;
const HOLED_COVER: u8 = COVER + 8;
/// Whether a hole of it goes on in the row above.
const TALL: u8 = HOLED_COVER + 3;
/// Whether a piece can slide into none, some or all of its holes.
const OPEN: u8 = TALL + 2;
const DEPTH: u8 = OPEN + 3;
const FROM_WALL: u8 = DEPTH + 10;
const FROM_LOWEST: u8 = FROM_WALL + 8;
/// The same for all such rows.
const IS_ROW: u8 = FROM_LOWEST + 8;
pub const SITE_ROWS: u8 = IS_ROW + 1;

// The situation's inputs.
/// The share of the set that has no place without a gap; at most one place.
const UNSEATED: u8 = 0;
const BARELY_SEATED: u8 = UNSEATED + 10;
/// The free rows above the average column, and where pieces enter.
const MEAN_ROOM: u8 = BARELY_SEATED + 10;
const ENTRY_ROOM: u8 = MEAN_ROOM + 10;
/// The set's mean size, its smallest piece, and its share of rotations with gaps of their own.
const MEAN_CELLS: u8 = ENTRY_ROOM + 8;
const FEWEST_CELLS: u8 = MEAN_CELLS + 7;
const GAPPED: u8 = FEWEST_CELLS + 4;
/// The well's width, and whether pieces fall between two keys.
const WELL: u8 = GAPPED + 4;
pub const SITUATION_ROWS: u8 = WELL + 2 * 4;

/// Counts from 0 to 18 in ten classes, which are finest where a difference matters most.
const CLASSES: [u8; 19] = [0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 8, 9, 9, 9];
/// Rows with holes that lie deeper than this many are not seen.
const MOST_HOLED_ROWS: usize = 10;
/// Columns of wall before the first one and after the last.
const MARGIN: usize = 2;
const PADDED: usize = 2 * MAX_WIDTH;

pub type Site = [u8; 12];

#[derive(Default)]
pub struct Inputs {
    pub situation: [u8; 8],
    sites: [Site; MAX_WIDTH + MOST_HOLED_ROWS],
    count: usize,
}

impl Inputs {
    #[inline(always)]
    pub fn sites(&self) -> &[Site] {
        &self.sites[..self.count]
    }
}

/// Turns the wells of one game into inputs.
pub struct Observer {
    seats: Seats,
    /// Pieces fall a row or more between two keys.
    is_fast: bool,
    /// The class of each number of pieces, as a share of the set.
    shares: [u8; 64],
    set_inputs: [u8; 3],
}

/// A well, measured.
struct Survey {
    width: usize,
    ceiling: i32,
    /// These two have a [`MARGIN`] of wall.
    columns: [u64; PADDED],
    heights: [i32; PADDED],
    lowest: i32,
    /// A bit for each row that has a hole.
    holed: u64,
    /// For each row, a bit for each column in which it has a hole, and for each in which it is empty.
    holes: [u16; 64],
    empty: [u16; 64],
}

impl Observer {
    pub fn new(set: &[Piece], is_fast: bool) -> Observer {
        let seats = Seats::new(set);
        let mut shares = [0; 64];
        let pieces = seats.pieces as usize;
        for (count, share) in shares.iter_mut().enumerate().take(pieces + 1) {
            *share = CLASSES[(count * (CLASSES.len() - 1)).div_ceil(pieces)];
        }
        let set_inputs = [
            MEAN_CELLS + entry(2 * seats.cells / seats.pieces, 5, 11),
            FEWEST_CELLS + entry(seats.fewest_cells, 1, 4),
            GAPPED + entry(5 * count(seats.gapped) / count(seats.covering[0]), 0, 3),
        ];
        Observer {
            seats,
            is_fast,
            shares,
            set_inputs,
        }
    }

    /// Pieces enter under row `ceiling`.
    pub fn observe(&self, field: &Field, ceiling: i32) -> Inputs {
        let mut inputs = Inputs::default();
        let survey = Survey::new(field, ceiling);
        let width = survey.width;
        // For each column, the rotations that can be placed on it; and the pieces with one place, and with two.
        let mut seated = [0; PADDED];
        let (mut once, mut twice, mut total_height) = (0, 0, 0);
        let mut x = 0;
        while x < width {
            let own = survey.heights[x + MARGIN];
            let rotations = self.seats.rotations_on(&survey.heights[x + MARGIN..][..SPAN]);
            for along in 0..SPAN {
                seated[x + along] |= rotations & self.seats.covering[along];
            }
            let pieces = self.seats.pieces_of(rotations);
            twice |= once & pieces;
            once |= pieces;
            total_height += own;
            // No later place reaches back to this column.
            let share = self.share(count(self.seats.pieces_of(seated[x])));
            inputs.sites[x] = survey.column(x, share, self.is_fast);
            x += 1;
        }

        inputs.count = width;
        let mut rows = survey.holed;
        while rows != 0 && inputs.count < width + MOST_HOLED_ROWS {
            let y = height(rows) - 1;
            rows &= below(y);
            inputs.sites[inputs.count] = survey.row(y as usize, inputs.count - width);
            inputs.count += 1;
        }

        let middle = &survey.heights[width / 2..];
        let entry_height = larger(larger(middle[0], middle[1]), larger(middle[2], middle[3]));
        let [mean_cells, fewest_cells, gapped] = self.set_inputs;
        inputs.situation = [
            UNSEATED + self.share(self.seats.pieces - count(once)),
            BARELY_SEATED + self.share(self.seats.pieces - count(twice)),
            MEAN_ROOM + entry((ceiling - total_height / width as i32) / 2, 0, 9),
            ENTRY_ROOM + entry(ceiling - entry_height, 1, 8),
            mean_cells,
            fewest_cells,
            gapped,
            WELL + 2 * entry(width as i32 / 3, 2, 5) + u8::from(self.is_fast),
        ];
        inputs
    }

    #[inline(always)]
    fn share(&self, pieces: i32) -> u8 {
        self.shares[pieces as usize % self.shares.len()]
    }
}

impl Survey {
    #[inline(always)]
    fn new(field: &Field, ceiling: i32) -> Survey {
        let mut survey = Survey {
            width: field.columns().len(),
            ceiling,
            columns: [u64::MAX; PADDED],
            heights: [WALL; PADDED],
            lowest: WALL,
            holed: 0,
            holes: [0; 64],
            empty: [0; 64],
        };
        let (mut x, mut peak) = (0, 0);
        while x < survey.width {
            let column = field.columns[x];
            let own = height(column) % 64;
            survey.columns[x + MARGIN] = column;
            survey.heights[x + MARGIN] = own as i32;
            survey.lowest = smaller(survey.lowest, own as i32);
            peak = larger(peak, own as i32);
            survey.empty[own as usize] |= 1 << x;
            let mut holes = !column & below(own);
            survey.holed |= holes;
            while holes != 0 {
                survey.holes[holes.trailing_zeros() as usize] |= 1 << x;
                holes &= holes - 1;
            }
            x += 1;
        }
        // So far `empty` has each column's top only. All the cells above it are empty too.
        let (mut y, mut open) = (0, 0);
        while y <= peak as usize {
            open |= survey.empty[y];
            survey.empty[y] = open | survey.holes[y];
            y += 1;
        }
        survey
    }

    #[inline(always)]
    fn column(&self, x: usize, seated: u8, is_fast: bool) -> Site {
        let here = x + MARGIN;
        let own = self.heights[here];
        // Both halves of the well are seen as the left one is, so that they share what is learned.
        let is_right = 2 * x >= self.width;
        let (outer, inner, from_wall) = if is_right {
            (here + 1, here - 1, self.width - 1 - x)
        } else {
            (here - 1, here + 1, x)
        };
        let fall = if is_fast { (self.width - 1) / 2 - from_wall } else { 0 };
        let highest_hole = height(self.holed) as i32 - 1;
        let over_hole = if self.holed == 0 {
            0
        } else {
            let covers = (self.holes[highest_hole as usize % 64] >> x & 1) as u8;
            1 + entry(own - highest_hole, -2, 6) + 5 * covers
        };
        [
            STEP + self.step(outer, own),
            STEP + STEPS + self.step(inner, own),
            STEP + 2 * STEPS + self.step(2 * outer - here, own),
            STEP + 3 * STEPS + self.step(2 * inner - here, own),
            ROOM + entry(self.ceiling - own - fall as i32, 0, 19),
            PLACE + 2 * from_wall as u8 + u8::from(is_right),
            ABOVE_LOWEST + entry(own - self.lowest, 0, 7),
            // The floor counts as filled cells.
            UNDER_TOP + (!(!self.columns[here] << 5 >> own) & 0b1111) as u8,
            SEATED + seated,
            CAVES + 3 * self.cave(outer, own) + self.cave(inner, own),
            OVER_HOLE + over_hole,
            NEXT_ROW + 2 * self.lacking(own as usize) + (self.holed >> own & 1) as u8,
        ]
    }

    #[inline(always)]
    fn step(&self, padded_x: usize, from: i32) -> u8 {
        entry(self.heights[padded_x % PADDED] - from, -4, 4)
    }

    /// 1 if the column has a hole in row `y`, else 2 if it has one in the row above.
    #[inline(always)]
    fn cave(&self, padded_x: usize, y: i32) -> u8 {
        let cells = self.columns[padded_x % PADDED] >> y;
        let (low, high) = ((cells & 1 == 0) & (cells > 1), (cells & 0b11 == 0b01) & (cells > 1));
        u8::from(low) + 2 * u8::from(high)
    }

    #[inline(always)]
    fn lacking(&self, y: usize) -> u8 {
        const BY_COUNT: [u8; MAX_WIDTH + 1] = [0, 0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 7];
        BY_COUNT[self.empty[y % 64].count_ones() as usize]
    }

    #[inline(always)]
    fn row(&self, y: usize, holed_above: usize) -> Site {
        let (holes, empty) = (self.holes[y % 64], self.empty[y % 64]);
        let (mut cover, mut number, mut open, mut from_wall) = (0, 0, 0, WALL);
        let mut rest = holes;
        while rest != 0 {
            let x = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            cover |= self.columns[x + MARGIN] >> y;
            number += 1;
            // A piece needs two free columns to come down beside the hole and slide in.
            let heights = &self.heights;
            let beside = smaller(
                larger(heights[x], heights[x + 1]),
                larger(heights[x + 3], heights[x + 4]),
            );
            open += i32::from(beside <= y as i32);
            from_wall = smaller(from_wall, smaller(x as i32, (self.width - 1 - x) as i32));
        }
        [
            LACKING + self.lacking(y),
            HOLES + entry(number, 1, 4),
            STRETCHES + entry(count((empty & !(empty << 1)).into()), 1, 4),
            HOLED_ABOVE + entry(holed_above as i32, 0, 5),
            COVER + entry(count(cover), 1, 8),
            HOLED_COVER + entry(count(cover & self.holed >> y), 0, 2),
            TALL + u8::from(holes & self.holes[(y + 1) % 64] != 0),
            OPEN + u8::from(open > 0) + u8::from(open == number),
            DEPTH + entry((self.ceiling - y as i32) / 2, 1, 10),
            FROM_WALL + from_wall as u8,
            FROM_LOWEST + entry(y as i32 - self.lowest, -4, 3),
            IS_ROW,
        ]
    }
}

/// The place of `number` in a table that runs from `least` to `most`.
#[inline(always)]
fn entry(number: i32, least: i32, most: i32) -> u8 {
    (smaller(larger(number, least), most) - least) as u8
}

#[inline(always)]
fn count(bits: u64) -> i32 {
    bits.count_ones() as i32
}

// A build for size would call the library's `min` and `max`.
#[inline(always)]
fn smaller(a: i32, b: i32) -> i32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn larger(a: i32, b: i32) -> i32 {
    if a > b { a } else { b }
}
