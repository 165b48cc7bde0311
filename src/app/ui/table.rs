//! A table of names and figures, for results and statistics.

use super::painter::{Align, Painter};
use crate::gfx::{Color, Rect, font};
use crate::text::Text;

const PADDING: i32 = 6;
const LARGEST_ROW: i32 = 20;

/// A name and its figures, and their colour. In the colour of plain text, the name is muted.
pub type Row = (Vec<Text>, Color);

/// The rows that have no room are left out.
pub fn draw(painter: &mut Painter, rect: Rect, rows: &[Row]) {
    let theme = painter.theme;
    let count = (rows.len() as i32).min(rect.h / font::HEIGHT).max(1);
    let pitch = (rect.h / count).min(LARGEST_ROW);
    let widths = column_widths(painter, rows);
    let spare = rect.w - PADDING - widths.iter().sum::<i32>();
    let gap = (spare / widths.len().max(1) as i32).clamp(PADDING, 3 * PADDING);
    let mut table = rect.centred(rect.w, count * pitch);
    for (index, (cells, color)) in (0..count).zip(rows) {
        let mut row = table.cut_top(pitch);
        // Of two rows, a stripe would seem to pick one out.
        if index % 2 == 0 && count > 2 {
            painter.fill(row, theme.faint);
        }
        row = row.centred(row.w - PADDING, row.h);
        // The name takes what the figures leave.
        let figures_width: i32 = widths.iter().skip(1).map(|width| width + gap).sum();
        let name_color = if *color == theme.text { theme.muted } else { *color };
        painter.label(row.cut_left(row.w - figures_width), &cells[0], name_color, Align::Left);
        for (cell, width) in cells.iter().zip(&widths).skip(1) {
            painter.label(row.cut_left(width + gap), cell, *color, Align::Right);
        }
    }
}

fn column_widths(painter: &Painter, rows: &[Row]) -> Vec<i32> {
    let columns = rows.iter().map(|(cells, _)| cells.len()).max().unwrap_or(0);
    let mut widths = vec![0; columns];
    for (cells, _) in rows {
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = painter.width_of(cell).max(*width);
        }
    }
    widths
}
