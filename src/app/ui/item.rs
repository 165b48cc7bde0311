//! A page's buttons, choices and keys, and how they look.

use super::layout::{self, FOOTER_HEIGHT};
use super::painter::{Align, Painter};
use super::palette;
use super::theme::{NIGHT, Theme};
use crate::gfx::{Color, Rect, font};
use crate::input::Key;
use crate::sound::Sound;
use crate::text::{Language, Text};

/// Between a key and its meaning.
const KEY_GAP: i32 = 3;
const BUTTON_PADDING: i32 = 2;
const LABEL_INDENT: i32 = 6;
/// A choice's label may reach this far into the padding before its left arrow.
const LABEL_OVERLAP: i32 = 4;
const ARROW_PADDING: i32 = 5;
const ARROW_WIDTH: i32 = 12;
/// A value's share of its choice.
const VALUE_PERCENT: i32 = 42;
const MIN_VALUE_WIDTH: i32 = 104;
const ICON_WIDTH: i32 = 16;
/// A button with this much room has its icon above its label.
const LEAST_TILE_HEIGHT: i32 = 34;

pub enum ItemKind {
    Button,
    Choice(Text),
    /// A choice that shows all its values side by side, with the place of the chosen one.
    Tabs(Vec<Text>, usize),
    /// Where the focused item's explanation is written.
    Explanation,
    Row,
    /// In the footer: the key that presses it, if any, and how the keys are written.
    Key(Option<Key>, String),
}

pub struct Item {
    pub kind: ItemKind,
    pub rect: Rect,
    pub(super) label: Text,
    pub tag: usize,
    pub is_first: bool,
    pub is_enabled: bool,
    is_warning: bool,
    is_bold: bool,
    icon: Option<(char, Color)>,
    explanation: Text,
    shortcut: String,
    is_for_mouse: bool,
}

impl Item {
    pub fn new(kind: ItemKind, rect: Rect, label: Text) -> Item {
        Item {
            kind,
            rect,
            label,
            tag: 0,
            is_first: false,
            is_enabled: true,
            is_warning: false,
            is_bold: false,
            icon: None,
            explanation: Text::default(),
            shortcut: String::new(),
            is_for_mouse: false,
        }
    }

    /// A number for the handler, where several items share one.
    pub fn tag(&mut self, tag: usize) -> &mut Item {
        self.tag = tag;
        self
    }

    /// The focus starts here, and not on the first item declared.
    pub fn first(&mut self) -> &mut Item {
        self.is_first = true;
        self
    }

    pub fn enabled(&mut self, enabled: bool) -> &mut Item {
        self.is_enabled = enabled;
        self
    }

    pub fn warning(&mut self, warning: bool) -> &mut Item {
        self.is_warning = warning;
        self
    }

    /// For the one button that matters most.
    pub fn bold(&mut self) -> &mut Item {
        self.is_bold = true;
        self
    }

    /// A symbol of the bold face: above the label on a tall button, else before it.
    pub fn icon(&mut self, symbol: char, color: Color) -> &mut Item {
        self.icon = Some((symbol, color));
        self
    }

    /// Shown while the item has the focus, on a page that has a place for it.
    pub fn explain(&mut self, explanation: Text) -> &mut Item {
        self.explanation = explanation;
        self
    }

    /// Writes on a button the keys by which its screen presses it. Where the arrows have
    /// another job, it does not take the focus, and is left to those keys and to the mouse.
    pub fn shortcut(&mut self, keys: String, takes_focus: bool) -> &mut Item {
        self.shortcut = keys;
        self.is_for_mouse = !takes_focus;
        self
    }

    pub fn takes_clicks(&self) -> bool {
        self.takes_focus() || self.is_enabled && (self.is_for_mouse || self.key().is_some())
    }

    pub fn key(&self) -> Option<Key> {
        if let ItemKind::Key(key, _) = self.kind {
            key
        } else {
            None
        }
    }

    pub fn is_choice(&self) -> bool {
        matches!(self.kind, ItemKind::Choice(_) | ItemKind::Tabs(..))
    }

    pub fn takes_focus(&self) -> bool {
        self.is_enabled && !self.is_for_mouse && !matches!(self.kind, ItemKind::Key(..) | ItemKind::Explanation)
    }

    pub fn sound(&self) -> Sound {
        if matches!(self.kind, ItemKind::Button | ItemKind::Row) {
            Sound::Confirm
        } else {
            Sound::Select
        }
    }

    /// Where a choice shows its value between two arrows; a click on the left quarter steps back.
    pub fn value_rect(&self) -> Rect {
        let width = if self.label == Text::default() {
            self.rect.w
        } else {
            (self.rect.w * VALUE_PERCENT / 100).max(self.rect.w.min(MIN_VALUE_WIDTH))
        };
        Rect {
            x: self.rect.right() - width,
            w: width,
            ..self.rect
        }
    }

    /// `None` for an item that is not a key.
    pub(super) fn width_in_footer(&self, language: Language) -> Option<i32> {
        let ItemKind::Key(_, keys) = &self.kind else {
            return None;
        };
        Some(font::width(keys) + KEY_GAP + font::width(&self.label.get(language)))
    }

    fn colors(&self, theme: &Theme, focused: bool) -> ItemColors {
        let (face, text, muted) = if focused && self.is_warning {
            (palette::DANGER, palette::BACKGROUND, palette::BACKGROUND)
        } else if focused {
            (theme.highlight, theme.on_highlight, theme.on_highlight)
        } else if !self.is_enabled {
            (theme.faint, theme.disabled, theme.disabled)
        } else if self.is_warning {
            (theme.face, theme.danger, theme.muted)
        } else if self.is_bold && !theme.is_sheet {
            (palette::EDGE, theme.text, theme.text)
        } else {
            (theme.face, theme.text, theme.muted)
        };
        ItemColors { face, text, muted }
    }

    fn draw(&self, painter: &mut Painter, focused: bool) {
        let colors = self.colors(painter.theme, focused);
        match &self.kind {
            ItemKind::Button => self.draw_button(painter, colors, focused),
            ItemKind::Tabs(labels, chosen) => self.draw_tabs(painter, labels, *chosen, colors, focused),
            ItemKind::Choice(value) => self.draw_choice(painter, value, colors),
            ItemKind::Row if focused => self.draw_focus_outline(painter),
            ItemKind::Row | ItemKind::Explanation => {}
            // The footer is dark under every screen.
            ItemKind::Key(_, keys) => self.draw_key(painter, keys, self.colors(&NIGHT, focused)),
        }
    }

    fn draw_focus_outline(&self, painter: &mut Painter) {
        let theme = painter.theme;
        let mut outline = |inset: i32, color: Color| {
            painter.outline(self.rect.inset(inset), color);
            painter.outline(self.rect.inset(inset + 1), color);
        };
        if theme.is_sheet {
            // The highlight alone would be lost on paper.
            outline(-1, theme.frame);
            outline(1, theme.highlight);
        } else {
            outline(-1, theme.highlight);
        }
    }

    fn draw_button(&self, painter: &mut Painter, colors: ItemColors, focused: bool) {
        painter.panel(self.rect, colors.face);
        let mut face = self.rect.inset(BUTTON_PADDING).moved(0, -1);
        if let Some((symbol, color)) = self.icon {
            let color = if focused { colors.text } else { color };
            if face.h >= LEAST_TILE_HEIGHT {
                let above = face.cut_top(face.h - font::HEIGHT - 2 * BUTTON_PADDING);
                painter.icon(above, symbol, color, (above.h / 12).min(4));
            } else {
                painter.icon(face.cut_left(ICON_WIDTH), symbol, color, 1);
            }
        }
        if !self.shortcut.is_empty() {
            face = face.centred(face.w - 2 * BUTTON_PADDING, face.h);
            let keys = face.cut_right(font::width(&self.shortcut));
            painter.label(keys, &self.shortcut, colors.muted, Align::Right);
            painter.label(face, &self.label, colors.text, Align::Left);
        } else if self.is_bold {
            painter.big_label(face, &self.label, colors.text, Align::Centre, 2);
        } else {
            painter.label(face, &self.label, colors.text, Align::Centre);
        }
    }

    fn draw_tabs(&self, painter: &mut Painter, labels: &[Text], chosen: usize, colors: ItemColors, focused: bool) {
        painter.rounded(self.rect, palette::GRID);
        for (index, label) in labels.iter().enumerate() {
            let tab = layout::grid_cell(self.rect, labels.len() as i32, 1, index, 0);
            let mut color = palette::MUTED;
            if index == chosen {
                painter.panel(tab, if focused { colors.face } else { palette::EDGE });
                color = colors.text;
            }
            painter.label(tab.moved(0, -1), label, color, Align::Centre);
        }
    }

    fn draw_choice(&self, painter: &mut Painter, value: &Text, colors: ItemColors) {
        // The words stand on the face, above the panel's lower lip.
        let rect = self.rect.moved(0, -1);
        let arrows = self.value_rect().moved(0, -1);
        let label_left = rect.x + LABEL_INDENT;
        let label = Rect::new(label_left, rect.y, arrows.x + LABEL_OVERLAP - label_left, rect.h);
        let between_arrows = Rect::new(arrows.x + ARROW_WIDTH, rect.y, arrows.w - 2 * ARROW_WIDTH, rect.h);
        painter.panel(self.rect, colors.face);
        painter.label(label, &self.label, colors.muted, Align::Left);
        painter.label(arrows.inset(ARROW_PADDING), &"◀", colors.muted, Align::Left);
        painter.label(arrows.inset(ARROW_PADDING), &"▶", colors.muted, Align::Right);
        painter.label(between_arrows, value, colors.text, Align::Centre);
    }

    fn draw_key(&self, painter: &mut Painter, keys: &str, colors: ItemColors) {
        let rect = self.rect;
        let key_color = if self.is_enabled { palette::ACCENT } else { colors.muted };
        let indent = font::width(keys) + KEY_GAP;
        let meaning = Rect::new(rect.x + indent, rect.y, rect.w - indent, rect.h);
        painter.label(rect, &keys, key_color, Align::Left);
        painter.label(meaning, &self.label, colors.muted, Align::Left);
    }
}

struct ItemColors {
    face: Color,
    text: Color,
    muted: Color,
}

pub fn draw_all(painter: &mut Painter, items: &[Item], focus: Option<usize>) {
    let bounds = painter.bounds();
    let footer = Rect::new(bounds.x, bounds.h - FOOTER_HEIGHT, bounds.w, FOOTER_HEIGHT);
    painter.fill(footer, palette::BACKGROUND);
    for (index, item) in items.iter().enumerate() {
        // A key that had no room in the footer has no size.
        if item.rect.h > 0 {
            item.draw(painter, focus == Some(index));
        }
        if let (ItemKind::Explanation, Some(focus)) = (&item.kind, focus) {
            painter.paragraph(item.rect, &items[focus].explanation, painter.theme.muted, Align::Centre);
        }
    }
}

pub fn key_name(key: Key) -> &'static str {
    match key {
        Key::Left => "←",
        Key::Right => "→",
        Key::Up => "↑",
        Key::Down => "↓",
        Key::Backspace => "Bksp",
        Key::Delete => "Del",
        Key::PageUp => "PgUp",
        Key::PageDown => "PgDn",
        key => gamepad_key_name(key).unwrap_or(key.name()),
    }
}

fn gamepad_key_name(key: Key) -> Option<&'static str> {
    macro_rules! names {
        ($($pad:literal)+; $buttons:tt) => { concat!($(names!(@pad $pad $buttons)),+) };
        (@pad $pad:literal [$($button:literal)+]) => { concat!($("J", $pad, ":", $button, " "),+) };
    }
    const NAMES: &str = names!(1 2 3 4; [
        "←" "→" "↑" "↓" "A" "B" "X" "Y" "L" "R" "L2" "R2" "Sel" "Start" "L3" "R3" "Home" "C" "Z" "Extra"
    ]);
    NAMES
        .split(' ')
        .nth((key as usize).checked_sub(Key::Joy1Left as usize)?)
}
