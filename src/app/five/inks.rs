//! The colours of the sheet that five in a row is played on.

use crate::app::state::AppState;
use crate::app::ui::painter::Painter;
use crate::app::ui::paper;
use crate::app::ui::theme::Theme;
use crate::five::board::Side;
use crate::gfx::{Color, Rect};
use crate::input::Point;

/// Every ink can be read on the paper and on the highlighter, at a contrast of 4.5 or more.
pub struct Inks {
    pub paper: Color,
    /// The board's lines.
    pub ruling: Color,
    /// The lines around the board, which text is written over.
    pub faint_ruling: Color,
    pub margin_line: Color,
    /// Behind the last move, and behind the player to move.
    pub highlighter: Color,
    pub text: Color,
    pub muted: Color,
    pub good: Color,
    pub danger: Color,
    pens: [Color; 2],
}

const EXERCISE_BOOK: Inks = Inks {
    paper: paper::PAPER,
    ruling: 0xA9C2DE,
    faint_ruling: 0xE3E7E6,
    margin_line: 0xEC9A9C,
    highlighter: 0xFFEC80,
    text: 0x2B2D3A,
    muted: 0x5C6275,
    good: 0x146B33,
    danger: paper::RED_PEN,
    pens: [paper::BLUE_PEN, paper::RED_PEN],
};

const BLACKBOARD: Inks = Inks {
    paper: 0x172521,
    ruling: 0x38504A,
    faint_ruling: 0x1E2F2A,
    margin_line: 0x6B4A3E,
    highlighter: 0x45481F,
    text: 0xF2EEE3,
    muted: 0xB0C2BA,
    good: 0x8FE39A,
    danger: 0xFFA3A8,
    pens: [0x86D6FF, 0xFFAE7A],
};

const EXERCISE_BOOK_THEME: Theme = EXERCISE_BOOK.theme();
const BLACKBOARD_THEME: Theme = BLACKBOARD.theme();

impl Inks {
    /// Boxes drawn with O's pen, and a highlighter for the focus.
    const fn theme(&self) -> Theme {
        Theme {
            pen: Some(self.pens[0]),
            face: self.paper,
            focus: self.highlighter,
            on_focus: self.text,
            hollow: self.paper,
            stripe: self.faint_ruling,
            text: self.text,
            muted: self.muted,
            disabled: self.muted,
            danger: self.danger,
        }
    }

    /// Fills `area` with squares of this size, one of which has its corner at `origin`, and makes the buttons match.
    pub fn draw_sheet(&self, painter: &mut Painter, area: Rect, origin: Point, pitch: i32) {
        paper::squares(painter, area, origin, pitch, [self.paper, self.faint_ruling]);
        painter.theme = if self.paper == BLACKBOARD.paper {
            &BLACKBOARD_THEME
        } else {
            &EXERCISE_BOOK_THEME
        };
    }

    /// For a screen with no board.
    pub fn draw_blank_page(&self, painter: &mut Painter, area: Rect) {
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
