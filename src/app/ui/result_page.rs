//! How a game ends, in both games: a short ending over the board, then a page with the result.

use super::layout::{self, GAP, MARGIN, Rows};
use super::painter::{Align, Painter};
use super::palette;
use crate::app::state::AppState;
use crate::game_loop::TICKS_PER_SECOND;
use crate::gfx::{Color, Rect, bold};
use crate::input::{Input, Key};
use crate::text::Text;

const ENDING_TICKS: u32 = TICKS_PER_SECOND;
const LARGEST_WIDTH: i32 = 460;
const LARGEST_HEIGHT: i32 = 330;
const PADDING: i32 = 6;
const MAIN_BUTTON_HEIGHT: i32 = 26;
/// How opaque the band behind an ending's verdict is.
const BAND_PERCENT: i32 = 75;

/// The moment in which the board stays as it ended.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct EndingPause {
    ticks: u32,
}

impl EndingPause {
    /// For a game that was given up: there is nothing to see on its board.
    pub const OVER: EndingPause = EndingPause { ticks: ENDING_TICKS };

    pub fn is_over(self) -> bool {
        self.ticks >= ENDING_TICKS
    }

    /// Asks for a redraw when it ends.
    pub fn tick(&mut self, state: &mut AppState) {
        self.ticks = self.ticks.saturating_add(1);
        if self.ticks == ENDING_TICKS {
            state.redraw();
        }
    }

    /// Enter or a click cuts it short. Says whether the input did so.
    pub fn handle(&mut self, input: &Input) -> bool {
        let is_skipped = !self.is_over() && matches!(input, Input::KeyDown(Key::Enter) | Input::PointerDown(..));
        if is_skipped {
            self.ticks = ENDING_TICKS;
        }
        is_skipped
    }

    /// The verdict, on a band across the upper part of `area`.
    pub fn draw(painter: &mut Painter, area: Rect, verdict: &Text, color: Color) {
        let band = Rect::new(area.x, area.y + area.h / 4, area.w, 4 * bold::HEIGHT);
        painter.blend(band, palette::BACKGROUND, BAND_PERCENT);
        painter.mark_covered(band);
        painter.title(band.inset(PADDING), verdict, color, Align::Centre, 3);
    }
}

/// The places on the page.
pub struct ResultPage {
    title: Rect,
    card: Rect,
    /// For the result itself, large.
    pub summary: Rect,
    /// For a [table](super::table).
    pub details: Rect,
    main_buttons: Rect,
    other_buttons: Rect,
}

impl ResultPage {
    /// `summary_percent` is the summary's share of the width.
    pub fn new(stage: Rect, summary_percent: i32) -> ResultPage {
        let mut card = stage
            .centred(stage.w.min(LARGEST_WIDTH), stage.h.min(LARGEST_HEIGHT))
            .inset(MARGIN);
        let title = card.cut_top(card.h / 7);
        let other_buttons = card.cut_bottom(Rows::HEIGHT);
        card.cut_bottom(GAP);
        let main_buttons = card.cut_bottom(MAIN_BUTTON_HEIGHT);
        card.cut_bottom(2 * GAP);
        let mut details = card.inset(PADDING);
        let summary = details.cut_left(details.w * summary_percent / 100);
        details.cut_left(PADDING);
        ResultPage {
            title,
            card,
            summary,
            details,
            main_buttons,
            other_buttons,
        }
    }

    /// The place of one of `count` large buttons: what the player does next.
    pub fn main_button(&self, index: usize, count: usize) -> Rect {
        layout::grid_cell(self.main_buttons, count as i32, 1, index, GAP)
    }

    /// The place of one of `count` buttons under those.
    pub fn other_button(&self, index: usize, count: usize) -> Rect {
        layout::grid_cell(self.other_buttons, count as i32, 1, index, GAP)
    }

    /// The verdict and the empty card.
    pub fn draw(&self, painter: &mut Painter, verdict: &Text, color: Color, tint: Color) {
        // On paper there is a status line above it.
        let scale = if painter.theme.is_sheet { 2 } else { 3 };
        painter.title(self.title, verdict, color, Align::Centre, scale);
        if !painter.theme.is_sheet {
            // The scene would show as specks between the buttons.
            let mut backing = self.card;
            backing.h = self.other_buttons.bottom() - backing.y;
            painter.rounded(backing.inset(-GAP), palette::BACKGROUND);
        }
        painter.card(self.card, tint);
    }
}
