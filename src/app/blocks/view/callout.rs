//! The words for a clear. They grow with it, and always stand outside the well.

use crate::app::names;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Lock;
use crate::blocks::score::{Clear, Spin};
use crate::gfx::{Color, Rect, bold, font};
use crate::join;
use crate::text::Text;

/// From this length on, a combo is a feat of its own.
const LONG_COMBO: u32 = 2;
const LARGE_SCALE: i32 = 2;

/// The colour of a clear that deserves a show: four rows, a T-spin, a combo or a perfect clear.
pub fn color_of_feat(clear: &Clear) -> Option<Color> {
    if clear.perfect {
        Some(palette::ACCENT)
    } else if clear.spin != Spin::None {
        Some(palette::SPIN)
    } else if clear.rows >= 4 {
        Some(palette::PIECES[0])
    } else if clear.combo >= LONG_COMBO {
        Some(palette::GOOD)
    } else {
        None
    }
}

/// Everything that the clear achieved, the best first.
fn achievements(clear: &Clear) -> Vec<Text> {
    let mut lines = names::clear(clear);
    let is_only_a_combo = clear.spin == Spin::None && clear.rows < 4 && clear.combo >= LONG_COMBO;
    if clear.perfect || is_only_a_combo {
        lines.rotate_right(1);
    }
    lines
}

/// Lines against the right edge of `room`, in the middle of its height.
pub fn draw_beside(painter: &mut Painter, room: Rect, lock: &Lock) {
    let mut lines = achievements(&lock.clear);
    lines.push(join!("+{}"; lock.points));
    let color = color_of_feat(&lock.clear);
    let best = painter.in_language(&lines[0]);
    let headline: Vec<&str> = match color {
        // A word to a line, so that it can be large in a narrow place.
        Some(_) if bold::width(&best) * LARGE_SCALE > room.w => best.split(' ').collect(),
        _ if color.is_some() || lock.clear.rows > 1 => vec![&best],
        _ => Vec::new(),
    };
    let rest = &lines[headline.len().min(1)..];
    let rest_height = rest.len() as i32 * font::HEIGHT;
    let widest = headline.iter().map(|word| bold::width(word)).max().unwrap_or(0);
    let has_room =
        widest * LARGE_SCALE <= room.w && headline.len() as i32 * LARGE_SCALE * bold::HEIGHT + rest_height <= room.h;
    let scale = if color.is_some() && has_room { LARGE_SCALE } else { 1 };
    let mut block = room.centred(room.w, headline.len() as i32 * scale * bold::HEIGHT + rest_height);
    for word in headline {
        painter.title(
            block.cut_top(scale * bold::HEIGHT),
            &word,
            color.unwrap_or(palette::TEXT),
            Align::Right,
            scale,
        );
    }
    for line in rest {
        painter.outlined_label(block.cut_top(font::HEIGHT), line, palette::TEXT, Align::Right);
    }
}

/// Only a feat, on one line: for the strip above a well that has others beside it.
pub fn draw_in_line(painter: &mut Painter, strip: Rect, lock: &Lock) -> bool {
    let Some(color) = color_of_feat(&lock.clear) else {
        return false;
    };
    let best = &achievements(&lock.clear)[0];
    let fits = painter.width_of(best) <= strip.w;
    if fits {
        painter.title(strip, best, color, Align::Centre, LARGE_SCALE);
    }
    fits
}
