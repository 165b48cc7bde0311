//! What the [network](super::network) sees. Each input is the number of one row of its weights.
//!
//! A *site* is an empty cell that lies on a filled one or on the floor: each column has one on its top,
//! and one at the bottom of each hole. The *situation* is all that is not in the well.

use super::field::{Field, below, height};
use crate::blocks::bitmap::MAX_WIDTH;
use crate::blocks::piece::Tetromino;
use crate::blocks::score::Streak;

/// The well that the network knows. In a lower one, the missing rows count as a [lift](Situation::lift).
pub const WIDTH: usize = 10;
pub const HEIGHT: u32 = 20;
/// The pieces that a player sees at once: one in play and five previews.
pub const IN_SIGHT: usize = 6;

// A site's inputs. Each name is the first row of a table.
/// The seven cells of the next column, from three below the site to three above it.
const LEFT: usize = 0;
const RIGHT: usize = LEFT + 128;
/// Five cells of the column after that, from one below the site.
const FAR_LEFT: usize = RIGHT + 128;
const FAR_RIGHT: usize = FAR_LEFT + 32;
/// Its own column: two cells under its floor, and four above it.
const OWN: usize = FAR_RIGHT + 32;
/// Whether its row lacks one, two, three or more cells, and the same for the next two rows.
const GAPS: usize = OWN + 64;
/// How many rows from here up lack only one cell.
const READY: usize = GAPS + 64;
const COLUMN: usize = READY + 8;
const ROW: usize = COLUMN + WIDTH;
/// On a column's top: whether its row has a hole, or the next, and whether there is a cliff on either side.
const TOP: usize = ROW + 24;
/// In a hole: the rows with holes above it, and the cells that cover it in other rows.
const HOLE: usize = TOP + 16;
pub const SITE_ROWS: usize = HOLE + 32;
pub const SITE_INPUTS: usize = 10;

// The situation's inputs.
/// For each tetromino: how soon it comes, or else how lately it came, which hints at what is left in the bag.
const DUE: usize = 0;
const FAST: usize = DUE + 7 * 8;
const HELD: usize = FAST + 2;
const STREAK: usize = HELD + 7;
const THREAT: usize = STREAK + 2 * 5;
pub const SITUATION_ROWS: usize = THREAT + 10;

/// The part of the situation that is the same for all wells of a search's round.
/// `queue` is the pieces in sight, of which `placed` are used up. `is_fast` says that pieces fall between two keys.
pub fn queue_inputs(queue: &[Tetromino], placed: usize, is_fast: bool) -> [usize; 8] {
    let mut inputs = [FAST + usize::from(is_fast); 8];
    for piece in Tetromino::ALL {
        let is_it = |&other: &Tetromino| other == piece;
        let state = match (
            queue[placed..].iter().position(is_it),
            queue.iter().rev().position(is_it),
        ) {
            (Some(wait), _) => wait.min(4),
            (None, Some(0..3)) => 5,
            (None, Some(3..IN_SIGHT)) => 6,
            (None, _) => 7,
        };
        inputs[piece as usize] = DUE + 8 * piece as usize + state;
    }
    inputs
}

/// The part that depends on the moves.
#[derive(Clone, Copy)]
pub struct Situation {
    pub held: Tetromino,
    pub streak: Streak,
    /// Rows of garbage that are not in the well yet, as their holes are not known.
    pub threat: u32,
    /// The stack is this much nearer the top than it seems: by the threat, and by what a low well lacks.
    pub lift: u32,
}

impl Situation {
    #[inline(always)]
    pub fn inputs(&self) -> [usize; 3] {
        [
            HELD + self.held as usize,
            STREAK + 2 * at_most(self.streak.clears, 4) + usize::from(self.streak.difficult),
            THREAT + at_most(self.threat, 9),
        ]
    }
}

/// Calls `visit` with the inputs of each site.
#[inline(always)]
pub fn for_each_site(field: &Field, lift: u32, mut visit: impl FnMut([usize; SITE_INPUTS])) {
    let mut survey = Survey {
        columns: [u64::MAX; MAX_WIDTH + 4],
        places: &PLACES[field.width % (MAX_WIDTH + 1)],
        lift,
        lacking: [0; 4],
    };
    // A bit for each row that has a hole, and for each column.
    let (mut holed_rows, mut holed_columns) = (0, 0u32);
    let width = at_most(field.width as u32, MAX_WIDTH as u32);
    let mut x = width;
    while x > 0 {
        x -= 1;
        let column = field.columns[x];
        survey.columns[x + 2] = column << 3 | 0b111;
        let [one, two, three, four] = survey.lacking;
        survey.lacking = [
            one | !column,
            two | one & !column,
            three | two & !column,
            four | three & !column,
        ];
        let holes = !column & below(height(column));
        holed_rows |= holes;
        holed_columns = 2 * holed_columns + u32::from(holes != 0);
    }
    while x < width {
        let y = height(field.columns[x]);
        let cliffs = survey.columns[x + 1] >> y >> 6 & 0b100 | survey.columns[x + 3] >> y >> 5 & 0b1000;
        visit(survey.site(x, y, TOP + (holed_rows >> y & 0b11 | cliffs) as usize));
        x += 1;
    }
    while holed_columns != 0 {
        let x = holed_columns.trailing_zeros() as usize % MAX_WIDTH;
        holed_columns &= holed_columns - 1;
        let column = field.columns[x];
        let mut sites = !column & (column << 1 | 1) & below(height(column));
        while sites != 0 {
            let y = sites.trailing_zeros();
            sites &= sites - 1;
            let roof = y + (column >> y).trailing_zeros();
            let holes_above = (holed_rows >> roof).count_ones().div_ceil(2);
            let cover = ((column & !holed_rows) >> roof).count_ones();
            visit(survey.site(x, y, HOLE + 8 * at_most(holes_above, 3) + at_most(cover, 7)));
        }
    }
}

/// For each width, the column of a usual well that each column counts as. Only the number of middle ones differs.
static PLACES: [[u8; MAX_WIDTH]; MAX_WIDTH + 1] = {
    let mut places = [[0; MAX_WIDTH]; MAX_WIDTH + 1];
    let mut index = 0;
    while index < places.len() * MAX_WIDTH {
        let (width, x) = (index / MAX_WIDTH, index % MAX_WIDTH);
        places[width][x] = if 2 * x < width {
            at_most(x as u32, 4)
        } else {
            WIDTH - 1 - at_most(width.saturating_sub(x + 1) as u32, 4)
        } as u8;
        index += 1;
    }
    places
};

/// What all the sites of a well need.
struct Survey {
    /// With two walls on either side and three rows of floor, so that every site has all its neighbours.
    columns: [u64; MAX_WIDTH + 4],
    places: &'static [u8; MAX_WIDTH],
    lift: u32,
    /// A bit for each row that lacks at least one cell; two; three; four.
    lacking: [u64; 4],
}

impl Survey {
    #[inline(always)]
    fn site(&self, x: usize, y: u32, kind: usize) -> [usize; SITE_INPUTS] {
        let [_, two, three, four] = self.lacking;
        let own = self.columns[x + 2] >> y;
        [
            LEFT + (self.columns[x + 1] >> y & 127) as usize,
            RIGHT + (self.columns[x + 3] >> y & 127) as usize,
            FAR_LEFT + (self.columns[x] >> y >> 2 & 31) as usize,
            FAR_RIGHT + (self.columns[x + 4] >> y >> 2 & 31) as usize,
            OWN + (own & 0b11 | own >> 2 & 0b11_1100) as usize,
            GAPS + 8 * (three >> y & 7) as usize + ((two & !three | four) >> y & 7) as usize,
            READY + (two >> y | 1 << 7).trailing_zeros() as usize,
            COLUMN + usize::from(self.places[x] % 16),
            ROW + at_most(y + self.lift, 23),
            kind,
        ]
    }
}

#[inline(always)]
const fn at_most(number: u32, most: u32) -> usize {
    (if number < most { number } else { most }) as usize
}
