//! Measures that all screens share, and ways to cut up space. See also `Rect::cut_top`.

use crate::gfx::Rect;

pub const FOOTER_HEIGHT: i32 = 16;
/// Every screen has to fit this much above the footer.
pub const LEAST_STAGE: (i32, i32) = (400, 284);
/// In a larger window, menus stay this size.
pub const LARGEST_STAGE: (i32, i32) = (540, 384);
/// Between the edge of the stage and what is on it, and between the parts of a screen.
pub const MARGIN: i32 = 8;
/// Between buttons.
pub const GAP: i32 = 2;

/// The top of a stage, for the screen's name: larger where there is room.
pub fn heading_height(stage: Rect) -> i32 {
    if stage.h >= 330 { 42 } else { 28 }
}

/// The stage below its heading and inside its margins.
pub fn body(mut stage: Rect) -> Rect {
    stage.cut_top(heading_height(stage) - MARGIN);
    stage.inset(MARGIN)
}

/// Hands out the places of a column of buttons, from the top.
pub struct Rows(Rect);

impl Rows {
    /// Of one button.
    pub const HEIGHT: i32 = 18;
    /// From the top of one to the top of the next.
    pub const PITCH: i32 = Rows::HEIGHT + GAP;

    pub fn new(x: i32, y: i32, width: i32) -> Rows {
        Rows(Rect::new(x, y, width, Rows::HEIGHT))
    }

    pub fn inside(column: Rect) -> Rows {
        Rows::new(column.x, column.y, column.w)
    }

    pub fn next(&mut self) -> Rect {
        let row = self.0;
        self.skip(Rows::PITCH);
        row
    }

    pub fn skip(&mut self, pixels: i32) {
        self.0.y += pixels;
    }
}

/// Cuts a box into equal columns with a gap between them.
pub fn columns<const N: usize>(whole: Rect) -> [Rect; N] {
    std::array::from_fn(|index| grid_cell(whole, N as i32, 1, index, GAP))
}

/// One of the equal cells that fill a box, counted row by row.
pub fn grid_cell(whole: Rect, columns: i32, rows: i32, index: usize, gap: i32) -> Rect {
    let (column, row) = (index as i32 % columns, index as i32 / columns);
    let left = |column: i32| whole.x + (whole.w + gap) * column / columns;
    let top = |row: i32| whole.y + (whole.h + gap) * row / rows;
    Rect::new(
        left(column),
        top(row),
        left(column + 1) - left(column) - gap,
        top(row + 1) - top(row) - gap,
    )
}

/// Cuts a row of buttons, and a gap above it, from the bottom of a screen.
pub fn bottom_row(body: &mut Rect) -> Rect {
    let row = body.cut_bottom(Rows::HEIGHT);
    body.cut_bottom(2 * GAP);
    row
}

/// The same for one button, such as Return.
pub fn bottom_button(body: &mut Rect) -> Rect {
    const WIDTH: i32 = 124;
    bottom_row(body).centred(WIDTH, Rows::HEIGHT)
}
