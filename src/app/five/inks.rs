//! The colours of the sheet that five in a row is played on.

use crate::app::state::AppState;
use crate::app::ui::painter::Painter;
use crate::app::ui::paper;
use crate::app::ui::theme::Theme;
use crate::five::board::Side;
use crate::gfx::{Color, Rect};
use crate::input::Point;
use std::ops::Deref;

/// A sheet's [`Theme`], whose colours can be read straight from it, and those that only a board needs.
/// Every ink can be read on the background and on the highlight, at a contrast of 4.5 or more.
pub struct Inks {
    theme: Theme,
    /// The board's lines.
    pub ruling: Color,
    pub margin_line: Color,
    pub good: Color,
    /// For O and X.
    pens: [Color; 2],
}

impl Deref for Inks {
    type Target = Theme;

    fn deref(&self) -> &Theme {
        &self.theme
    }
}

const DARK_PENCIL: Color = 0x2B2D3A;
const PALE_PENCIL: Color = 0x5C6275;

static EXERCISE_BOOK: Inks = Inks {
    theme: Theme {
        is_sheet: true,
        background: paper::PAPER,
        faint: 0xE3E7E6,
        frame: paper::BLUE_PEN,
        line: paper::BLUE_PEN,
        face: paper::PAPER,
        highlight: 0xFFEC80,
        on_highlight: DARK_PENCIL,
        text: DARK_PENCIL,
        muted: PALE_PENCIL,
        disabled: PALE_PENCIL,
        danger: paper::RED_PEN,
    },
    ruling: 0xA9C2DE,
    margin_line: 0xEC9A9C,
    good: 0x146B33,
    pens: [paper::BLUE_PEN, paper::RED_PEN],
};

const SLATE: Color = 0x172521;
const WHITE_CHALK: Color = 0xF2EEE3;
const GREY_CHALK: Color = 0xB0C2BA;
const BLUE_CHALK: Color = 0x86D6FF;

static BLACKBOARD: Inks = Inks {
    theme: Theme {
        is_sheet: true,
        background: SLATE,
        faint: 0x1E2F2A,
        frame: BLUE_CHALK,
        line: BLUE_CHALK,
        face: SLATE,
        highlight: 0x45481F,
        on_highlight: WHITE_CHALK,
        text: WHITE_CHALK,
        muted: GREY_CHALK,
        disabled: GREY_CHALK,
        danger: 0xFFA3A8,
    },
    ruling: 0x38504A,
    margin_line: 0x6B4A3E,
    good: 0x8FE39A,
    pens: [BLUE_CHALK, 0xFFAE7A],
};

impl Inks {
    /// Fills `area` with squares of this size, one of which has its corner at `origin`, and makes the buttons match.
    pub fn draw_sheet(&'static self, painter: &mut Painter, area: Rect, origin: Point, pitch: i32) {
        paper::squares(painter, area, origin, pitch, [self.background, self.faint]);
        painter.theme = &self.theme;
    }

    /// For a screen with no board.
    pub fn draw_blank_page(&'static self, painter: &mut Painter, area: Rect) {
        const SQUARE: i32 = 16;
        self.draw_sheet(painter, area, (0, 0), SQUARE);
    }

    pub fn of(state: &AppState) -> &'static Inks {
        if state.settings.dark_board {
            &BLACKBOARD
        } else {
            &EXERCISE_BOOK
        }
    }

    pub fn pen(&self, side: Side) -> Color {
        self.pens[side as usize]
    }
}
