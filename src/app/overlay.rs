//! What is drawn over every screen: notices, the wait for a file dialog, and F3's view of the loop.

use super::screen::Context;
use super::ui::painter::{Align, Painter};
use super::ui::palette;
use crate::gfx::{Rect, font};
use crate::loop_stats::LoopStats;
use crate::{join, tr};
use std::time::Duration;

pub fn draw(painter: &mut Painter, ctx: &Context) {
    if ctx.dialog.is_some() {
        let panel = painter.modal(ctx.bounds(), 280, 44);
        let waiting = tr!("Choose a file in the dialog…");
        painter.label(panel, &waiting, palette::TEXT, Align::Centre);
    }
    let mut y = 6;
    for notice in ctx.notices.iter().map(|notice| &notice.message) {
        let words = Rect::new(ctx.stage().x + 24, y + 6, ctx.stage().w - 48, 0);
        let words = Rect {
            h: painter.paragraph_height(words.w, notice).min(8 * font::HEIGHT),
            ..words
        };
        painter.panel(words.inset(-6), palette::PANEL);
        painter.outline(words.inset(-6), palette::ACCENT);
        painter.paragraph(words, notice, palette::TEXT, Align::Centre);
        y = words.bottom() + 10;
    }
    if let Some(stats) = ctx.loop_stats {
        draw_loop_stats(painter, stats, ctx.area());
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
        (tr!("slow motion"), join!("F{}"; 4)),
        (tr!("single step"), join!("F{}"; 5)),
    ];
    let height = lines.len() as i32 * font::HEIGHT + 8;
    let panel = Rect::new(area.right() - 116, area.bottom() - height - 2, 114, height);
    painter.inset_panel(panel);
    for (row, (name, value)) in (0..).zip(&lines) {
        let line = Rect::new(
            panel.x + 5,
            panel.y + 4 + row * font::HEIGHT,
            panel.w - 10,
            font::HEIGHT,
        );
        painter.label(
            line,
            name,
            if row == 0 { palette::ACCENT } else { palette::MUTED },
            Align::Left,
        );
        painter.label(line, value, palette::TEXT, Align::Right);
    }
}
