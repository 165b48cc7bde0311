//! The three seconds before a match, or before a game against the clock.

use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::game_loop::TICKS_PER_SECOND;
use crate::gfx::{Rect, bold};
use crate::sound::Sound;

pub const TICKS: u32 = 3 * TICKS_PER_SECOND;
const SCALE: i32 = 6;

/// Beeps and redraws on each whole second.
pub fn announce(ticks_left: u32, state: &mut AppState) {
    if ticks_left.is_multiple_of(TICKS_PER_SECOND) {
        state.play(if ticks_left == 0 { Sound::Go } else { Sound::Countdown });
        state.redraw();
    }
}

/// It never shows a 0.
pub fn draw(painter: &mut Painter, area: Rect, ticks_left: u32) {
    let seconds = ticks_left.div_ceil(TICKS_PER_SECOND).max(1);
    painter.mark_covered(area.centred(SCALE * bold::HEIGHT, SCALE * bold::HEIGHT));
    painter.title(area, &seconds, palette::ACCENT, Align::Centre, SCALE);
}
