//! A piece as the search needs it: by columns, and placed by the box around its cells.
//!
//! In box coordinates the rotations that look alike are alike, so they are tried once.

use crate::blocks::bitmap::MAX_WIDTH;
use crate::blocks::score::Spin;
use crate::blocks::{Piece, Position, Rules};

/// Where a piece comes to rest. Equal cells give an equal box and rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub left: u8,
    pub bottom: u8,
    pub rotation: u8,
    pub spin: Spin,
}

impl Placement {
    /// The default, as a constant.
    pub const CORNER: Placement = Placement {
        left: 0,
        bottom: 0,
        rotation: 0,
        spin: Spin::None,
    };

    /// Columns and rows between the two boxes, and two more if they are turned differently. 0 for the same cells.
    pub fn distance(self, other: Placement) -> u32 {
        let shift = u32::from(self.left.abs_diff(other.left)) + u32::from(self.bottom.abs_diff(other.bottom));
        shift + 2 * u32::from(self.rotation != other.rotation)
    }
}

/// One rotation.
#[derive(Clone, Default)]
pub struct Outline {
    pub width: usize,
    pub height: u32,
    /// Bit 0 is the box's bottom row.
    pub columns: [u16; MAX_WIDTH],
    pub cells: Vec<(u8, u8)>,
    /// The first rotation that has the same cells.
    pub twin: u8,
    /// How the box moves in each try of a turn: clockwise, then back. Empty if the rules have no such turn.
    pub kicks: [Vec<Kick>; 2],
}

/// A move of the box. Its rows are split, as one of two shifts costs less than asking which is needed.
#[derive(Clone, Copy)]
pub struct Kick {
    pub right: isize,
    pub up: u32,
    pub down: u32,
}

pub struct Shape {
    pub piece: Piece,
    pub outlines: [Outline; 4],
}

impl Shape {
    pub fn new(piece: &Piece, rules: &Rules) -> Shape {
        let mut outlines: [Outline; 4] = Default::default();
        for (rotation, outline) in (0..).zip(&mut outlines) {
            let form = piece.form(rotation);
            outline.width = form.width as usize;
            outline.height = form.height as u32;
            for (x, y) in form.cells() {
                outline.columns[x as usize] |= 1 << y;
                outline.cells.push((x as u8, y as u8));
            }
            outline.twin = (0..rotation)
                .find(|&other| piece.form(other).rows() == form.rows())
                .unwrap_or(rotation);
            for way in 0..=usize::from(rules.turn_back) {
                let to = piece.form(turned(rotation, way));
                for (x, y) in piece
                    .kicks(rotation, way == 0)
                    .take(if rules.kicks { usize::MAX } else { 1 })
                {
                    let rise = y + to.y - form.y;
                    outline.kicks[way].push(Kick {
                        right: (x + to.x - form.x) as isize,
                        up: rise.max(0) as u32,
                        down: (-rise).max(0) as u32,
                    });
                }
            }
        }
        Shape {
            piece: piece.clone(),
            outlines,
        }
    }

    #[inline]
    pub fn outline(&self, rotation: u8) -> &Outline {
        &self.outlines[usize::from(rotation % 4)]
    }

    #[inline(always)]
    pub fn position(&self, placement: Placement) -> Position {
        let Placement {
            left, bottom, rotation, ..
        } = placement;
        let form = self.piece.form(rotation);
        Position {
            x: i32::from(left) - form.x,
            y: i32::from(bottom) - form.y,
            rotation,
        }
    }

    /// The inverse of [`position`](Shape::position), for a piece inside the well.
    pub fn placement(&self, at: Position, spin: Spin) -> Placement {
        let (left, bottom) = self.corner(at);
        Placement {
            left: left as u8,
            bottom: bottom as u8,
            rotation: self.outline(at.rotation).twin,
            spin,
        }
    }

    /// The bottom left of the box.
    #[inline(always)]
    pub fn corner(&self, at: Position) -> (i32, i32) {
        let form = self.piece.form(at.rotation);
        (at.x + form.x, at.y + form.y)
    }
}

/// `way` is an index of [`Outline::kicks`].
#[inline]
pub fn turned(rotation: u8, way: usize) -> u8 {
    Position {
        rotation,
        ..Position::default()
    }
    .turned(way == 0)
    .rotation
}
