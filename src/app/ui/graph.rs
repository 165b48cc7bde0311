//! A line graph of any number of values, with marks and a cursor.

use super::painter::Painter;
use crate::gfx::{Color, Rect, mix};
use std::ops::RangeInclusive;

const MARK_SIZE: i32 = 5;
/// Between the frame and the line, so that a mark at the edge is whole.
const PADDING: i32 = MARK_SIZE / 2 + 2;
/// How much of the line's colour the area under it has.
const AREA_PERCENT: i32 = 22;
/// Rules cut the height into this many bands.
const BANDS: i32 = 4;

pub struct Graph<'a> {
    /// Evenly spaced from left to right. The line has a gap where a value is not known.
    pub values: &'a [Option<i32>],
    /// The values at the bottom and at the top; see [`fitted_scale`]. Others are drawn at the edge.
    pub scale: RangeInclusive<i32>,
    /// A dot on each of these places in `values`. Where dots overlap, the later one is on top.
    pub marks: &'a [(usize, Color)],
    pub cursor: Option<usize>,
}

/// From the least of the values to the greatest.
pub fn fitted_scale(values: &[Option<i32>]) -> RangeInclusive<i32> {
    let known = || values.iter().flatten().copied();
    known().min().unwrap_or(0)..=known().max().unwrap_or(0)
}

/// The place of the value nearest to `x`, in a graph of `count` values that is drawn in `rect`.
pub fn index_at(rect: Rect, count: usize, x: i32) -> usize {
    let plot = rect.inset(PADDING);
    let span = i64::from(plot.w - 1).max(1);
    let along = (i64::from(x) - i64::from(plot.x)).clamp(0, span);
    ((along * count.saturating_sub(1) as i64 + span / 2) / span) as usize
}

impl Graph<'_> {
    pub fn draw(&self, painter: &mut Painter, rect: Rect) {
        let theme = painter.theme;
        let plot = rect.inset(PADDING);
        painter.fill(rect, theme.background);
        painter.outline(rect, theme.frame);
        for band in 0..=BANDS {
            let y = plot.y + (plot.h - 1) * band / BANDS;
            painter.fill(Rect::new(plot.x, y, plot.w, 1), theme.faint);
        }
        self.draw_line(painter, plot);
        if let Some(cursor) = self.cursor {
            let line = Rect::new(self.x_of(plot, cursor), rect.y + 1, 1, rect.h - 2);
            painter.fill(line, theme.text);
        }
        for &(index, color) in self.marks {
            if let Some((x, y)) = self.point(plot, index) {
                let dot = Rect::new(x, y, 1, 1).inset(-MARK_SIZE / 2);
                painter.disc(dot.inset(-1), theme.background);
                painter.disc(dot, color);
            }
        }
    }

    fn draw_line(&self, painter: &mut Painter, plot: Rect) {
        let theme = painter.theme;
        let area_color = mix(theme.background, theme.line, AREA_PERCENT);
        // For each column of pixels, the top and the bottom of the line in it. Many values can share a column.
        let mut columns = vec![(i32::MAX, i32::MIN); plot.w.max(1) as usize];
        for index in 0..self.values.len() {
            let Some(to) = self.point(plot, index) else { continue };
            let from = self.point(plot, index.saturating_sub(1)).unwrap_or(to);
            let mut last_y = from.1;
            for x in (from.0 + 1).min(to.0)..=to.0 {
                let y = to.1 + (from.1 - to.1) * (to.0 - x) / (to.0 - from.0).max(1);
                let (top, bottom) = &mut columns[(x - plot.x) as usize];
                *top = y.min(last_y).min(*top);
                *bottom = y.max(last_y).max(*bottom);
                last_y = y;
            }
        }
        for (x, (top, bottom)) in (plot.x..).zip(columns) {
            if top <= bottom {
                painter.fill(Rect::new(x, bottom, 1, plot.bottom() - bottom), area_color);
                painter.fill(Rect::new(x, top, 1, bottom - top + 1), theme.line);
            }
        }
    }

    fn x_of(&self, plot: Rect, index: usize) -> i32 {
        plot.x + share(plot.w, index as i64, self.values.len() as i64 - 1)
    }

    fn point(&self, plot: Rect, index: usize) -> Option<(i32, i32)> {
        let value = i64::from((*self.values.get(index)?)?);
        let (bottom, top) = (i64::from(*self.scale.start()), i64::from(*self.scale.end()));
        Some((
            self.x_of(plot, index),
            plot.y + share(plot.h, top - value, top - bottom),
        ))
    }
}

/// The pixel of a `length` that lies `part` of the `whole` way along it; the middle if there is no way.
fn share(length: i32, part: i64, whole: i64) -> i32 {
    let last = (length - 1).max(0);
    if whole <= 0 {
        return last / 2;
    }
    (i64::from(last) * part.clamp(0, whole) / whole) as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::ui::theme::NIGHT;
    use crate::gfx::Canvas;
    use crate::text::Language;

    const RECT: Rect = Rect::new(0, 0, 109, 48);

    fn line_columns(values: &[Option<i32>]) -> usize {
        let mut canvas = Canvas::new(RECT.w, RECT.h);
        let graph = Graph {
            values,
            scale: fitted_scale(values),
            marks: &[],
            cursor: None,
        };
        graph.draw(&mut Painter::new(&mut canvas, Language::ENGLISH, None), RECT);
        let width = RECT.w as usize;
        let has_line = |x: &usize| canvas.pixels()[*x..].iter().step_by(width).any(|&p| p == NIGHT.line);
        (0..width).filter(has_line).count()
    }

    #[test]
    fn the_line_covers_what_is_known() {
        assert_eq!(line_columns(&[]), 0);
        assert_eq!(line_columns(&[Some(7)]), 1);
        assert_eq!(line_columns(&[Some(i32::MIN), Some(i32::MAX)]), 101);
        assert_eq!(line_columns(&[Some(1), Some(2), None]), 51);
        assert_eq!(line_columns(&(0..50_000).map(Some).collect::<Vec<_>>()), 101);
    }

    #[test]
    fn a_click_finds_the_nearest_value() {
        let clicks = [i32::MIN, 28, 30, 78, 80, i32::MAX].map(|x| index_at(RECT, 3, x));
        assert_eq!(clicks, [0, 0, 1, 1, 2, 2]);
        assert_eq!(index_at(RECT, 0, 50), 0);
    }
}
