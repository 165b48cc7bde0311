//! The colours of buttons, boxes, graphs and their words: before a night scene, or on a sheet.

use super::palette;
use crate::gfx::Color;

pub struct Theme {
    /// On a sheet, buttons are outlined and not raised, and nothing casts a shadow.
    pub is_sheet: bool,
    /// The sheet itself, or the inside of a box.
    pub background: Color,
    /// Barely apart from the background: every other row of a table, and lines that text is written over.
    pub faint: Color,
    /// Around a box.
    pub frame: Color,
    /// The line of a graph.
    pub line: Color,
    /// A button at rest.
    pub face: Color,
    /// Behind what has the focus or the turn, and the words on that.
    pub highlight: Color,
    pub on_highlight: Color,
    pub text: Color,
    pub muted: Color,
    pub disabled: Color,
    pub danger: Color,
}

pub const NIGHT: Theme = Theme {
    is_sheet: false,
    background: palette::HOLLOW,
    faint: palette::GRID,
    frame: palette::PANEL,
    line: palette::PIECES[0],
    face: palette::PANEL,
    highlight: palette::ACCENT,
    on_highlight: palette::BACKGROUND,
    text: palette::TEXT,
    muted: palette::MUTED,
    disabled: palette::GARBAGE,
    danger: palette::DANGER,
};
