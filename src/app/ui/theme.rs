//! The colours of buttons, boxes and their words: before a night scene, or on a sheet.

use super::palette;
use crate::gfx::Color;

pub struct Theme {
    /// On a sheet, boxes are outlined with this ink, and nothing casts a shadow.
    pub pen: Option<Color>,
    /// A button at rest.
    pub face: Color,
    /// The button that has the focus, and the words on it.
    pub focus: Color,
    pub on_focus: Color,
    /// The inside of a card.
    pub hollow: Color,
    /// Every other row of a table, and a button that cannot be pressed.
    pub stripe: Color,
    pub text: Color,
    pub muted: Color,
    pub disabled: Color,
    pub danger: Color,
}

pub const NIGHT: Theme = Theme {
    pen: None,
    face: palette::PANEL,
    focus: palette::ACCENT,
    on_focus: palette::BACKGROUND,
    hollow: palette::HOLLOW,
    stripe: palette::GRID,
    text: palette::TEXT,
    muted: palette::MUTED,
    disabled: palette::GARBAGE,
    danger: palette::DANGER,
};
