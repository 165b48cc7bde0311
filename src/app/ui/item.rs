//! A page's buttons, choices and keys, and how they look.

use super::layout::FOOTER_HEIGHT;
use super::painter::{Align, Painter};
use super::palette;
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
const MIN_VALUE_WIDTH: i32 = 116;

pub enum ItemKind {
    Button,
    Choice(Text),
    Row,
    /// In the footer: the key that presses it, if any, and how the keys are written.
    Key(Option<Key>, String),
}

pub struct Item {
    pub kind: ItemKind,
    pub rect: Rect,
    label: Text,
    pub tag: usize,
    pub is_first: bool,
    pub is_enabled: bool,
    is_warning: bool,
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

    pub fn key(&self) -> Option<Key> {
        if let ItemKind::Key(key, _) = self.kind {
            key
        } else {
            None
        }
    }

    pub fn is_choice(&self) -> bool {
        matches!(self.kind, ItemKind::Choice(_))
    }

    pub fn takes_focus(&self) -> bool {
        self.is_enabled && !matches!(self.kind, ItemKind::Key(..))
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
            (self.rect.w / 2).max(self.rect.w.min(MIN_VALUE_WIDTH))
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

    fn colors(&self, focused: bool) -> ItemColors {
        let (face, text, muted) = if focused {
            let face = if self.is_warning {
                palette::DANGER
            } else {
                palette::ACCENT
            };
            (face, palette::BACKGROUND, palette::BACKGROUND)
        } else if !self.is_enabled {
            (palette::GRID, palette::GARBAGE, palette::EDGE)
        } else if self.is_warning {
            (palette::PANEL, palette::DANGER, palette::MUTED)
        } else {
            (palette::PANEL, palette::TEXT, palette::MUTED)
        };
        ItemColors { face, text, muted }
    }

    fn draw(&self, painter: &mut Painter, focused: bool) {
        let colors = self.colors(focused);
        match &self.kind {
            ItemKind::Button => {
                painter.panel(self.rect, colors.face);
                painter.label(self.rect.inset(BUTTON_PADDING), &self.label, colors.text, Align::Centre);
            }
            ItemKind::Choice(value) => self.draw_choice(painter, value, colors),
            ItemKind::Row if focused => painter.outline(self.rect, colors.face),
            ItemKind::Row => {}
            ItemKind::Key(_, keys) => self.draw_key(painter, keys, colors),
        }
    }

    fn draw_choice(&self, painter: &mut Painter, value: &Text, colors: ItemColors) {
        let rect = self.rect;
        let arrows = self.value_rect();
        let label_left = rect.x + LABEL_INDENT;
        let label = Rect::new(label_left, rect.y, arrows.x + LABEL_OVERLAP - label_left, rect.h);
        let between_arrows = Rect::new(arrows.x + ARROW_WIDTH, rect.y, arrows.w - 2 * ARROW_WIDTH, rect.h);
        painter.panel(rect, colors.face);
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
    painter.fill(footer, palette::HOLLOW);
    for (index, item) in items.iter().enumerate() {
        // A key that had no room in the footer has no size.
        if item.rect.h > 0 {
            item.draw(painter, focus == Some(index));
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
        key => key.name(),
    }
}
