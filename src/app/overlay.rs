//! What is drawn over every screen: notices, the wait for a file dialog, and F3's view of the loop.

use super::state::AppState;
use super::ui::painter::{Align, Painter};
use super::ui::palette;
use crate::gfx::{Rect, font};
use crate::loop_stats::LoopStats;
use crate::text::Text;
use crate::{join, tr};
use std::time::Duration;

const WAITING_WIDTH: i32 = 280;
const WAITING_HEIGHT: i32 = 44;
const NOTICE_MARGIN: i32 = 8;
const NOTICE_PADDING: i32 = 2;
const MARK_PADDING: i32 = 6;
const MAX_NOTICE_HEIGHT: i32 = 8 * font::HEIGHT;
const STATS_WIDTH: i32 = 114;
const STATS_MARGIN: i32 = 2;
const STATS_PADDING_X: i32 = 5;
const STATS_PADDING_Y: i32 = 4;

pub fn draw(painter: &mut Painter, state: &AppState) {
    if state.dialog.is_some() {
        let panel = painter.modal(state.bounds(), WAITING_WIDTH, WAITING_HEIGHT);
        let waiting = tr!("Choose a file in the dialog…");
        painter.label(panel, &waiting, palette::TEXT, Align::Centre);
    }
    if state.store.has_unsaved() {
        let words = tr!("Not saved yet");
        let width = painter.width_of(&words) + 2 * MARK_PADDING;
        let corner = Rect::new(0, 0, width, font::HEIGHT + MARK_PADDING);
        painter.fill(corner, palette::DANGER);
        painter.label(corner, &words, palette::BACKGROUND, Align::Centre);
    }
    draw_notices(painter, state);
    if let Some(stats) = state.loop_stats {
        draw_loop_stats(painter, stats, state.area());
    }
}

/// From the bottom up, so that a short one covers only the line of keys.
fn draw_notices(painter: &mut Painter, state: &AppState) {
    let mut free = state.bounds();
    let width = free.w - 2 * NOTICE_MARGIN;
    for notice in &state.notices {
        let height = painter.paragraph_height(width, &notice.message).min(MAX_NOTICE_HEIGHT);
        let panel = free.cut_bottom(height + 2 * NOTICE_PADDING);
        let words = panel.centred(width, height);
        painter.card(panel, palette::ACCENT);
        painter.mark_covered(panel);
        painter.paragraph(words, &notice.message, palette::TEXT, Align::Centre);
    }
}

fn draw_loop_stats(painter: &mut Painter, stats: LoopStats, area: Rect) {
    let millis = |time: Duration| join!("{}.{} ms"; time.as_millis() as u64, time.subsec_micros() / 100 % 10);
    let lines = [
        (tr!("Each second"), Default::default()),
        (tr!("ticks"), join!("{}"; stats.ticks)),
        (tr!("frames"), join!("{}"; stats.frames)),
        (tr!("input"), millis(stats.input_time)),
        (tr!("tick"), millis(stats.tick_time)),
        (tr!("draw"), millis(stats.draw_time)),
        (tr!("present"), millis(stats.present_time)),
        (tr!("slow motion"), Text::fixed("F4")),
        (tr!("single step"), Text::fixed("F5")),
    ];
    let height = lines.len() as i32 * font::HEIGHT + 2 * STATS_PADDING_Y;
    let corner = area.inset(STATS_MARGIN);
    let panel = Rect::new(
        corner.right() - STATS_WIDTH,
        corner.bottom() - height,
        STATS_WIDTH,
        height,
    );
    painter.inset_panel(panel);
    painter.mark_covered(panel);
    let width = panel.w - 2 * STATS_PADDING_X;
    let mut line = Rect::new(
        panel.x + STATS_PADDING_X,
        panel.y + STATS_PADDING_Y,
        width,
        font::HEIGHT,
    );
    for (row, (name, value)) in lines.iter().enumerate() {
        let name_color = if row == 0 { palette::ACCENT } else { palette::MUTED };
        painter.label(line, name, name_color, Align::Left);
        painter.label(line, value, palette::TEXT, Align::Right);
        line.y += font::HEIGHT;
    }
}
