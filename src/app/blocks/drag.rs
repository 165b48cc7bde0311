//! Dragging a brush over cells, in the editor and in practice.

use crate::input::Point;

/// The cells after `from`, up to and with `to`. A fast pointer jumps several, and must leave no gaps.
pub fn cells_passed(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = dx.abs().max(dy.abs());
    (1..=steps).map(move |step| (from.0 + dx * step / steps, from.1 + dy * step / steps))
}
