//! A page's buttons, choices and keys, and how they look.

use super::hotkey::Hotkey;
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
const ICON_HEIGHT: i32 = 12;
const LARGEST_ICON_SCALE: i32 = 4;
/// A button with this much room has its icon above its label.
const LEAST_TILE_HEIGHT: i32 = 34;

#[derive(PartialEq)]
pub enum ItemKind {
    Button,
    Choice(Text),
    /// A choice that shows all its values side by side, with the place of the chosen one.
    Tabs(Vec<Text>, usize),
    /// Where the focused item's explanation is written.
    Explanation,
    Row,
    /// In the footer.
    Key,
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
    /// Presses it from anywhere on the page.
    pub hotkey: Option<Hotkey>,
    /// How its keys are written.
    pub keys: String,
    /// The arrows and the pointer lead the focus to it.
    pub is_focusable: bool,
}

impl Item {
    pub fn new(kind: ItemKind, rect: Rect, label: Text) -> Item {
        Item {
            is_focusable: !matches!(kind, ItemKind::Key | ItemKind::Explanation),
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
            hotkey: None,
            keys: String::new(),
        }
    }

    /// For the footer. With no `key` it only tells of keys that the screen handles itself.
    pub fn in_footer(key: Option<Key>, keys: &str, label: Text) -> Item {
        Item {
            hotkey: key.map(Hotkey::Plain),
            keys: keys.into(),
            ..Item::new(ItemKind::Key, Rect::default(), label)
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

    /// For a button on a screen where the arrows have another job: it is left to the mouse and to this key.
    pub fn hotkey(&mut self, hotkey: Hotkey) -> &mut Item {
        self.hotkey = Some(hotkey);
        self.is_focusable = false;
        self
    }

    pub fn has_key(&self, key: Key) -> bool {
        self.hotkey == Some(Hotkey::Plain(key))
    }

    pub fn takes_clicks(&self) -> bool {
        self.is_enabled && (self.is_focusable || self.hotkey.is_some())
    }

    pub fn is_choice(&self) -> bool {
        matches!(self.kind, ItemKind::Choice(_) | ItemKind::Tabs(..))
    }

    pub fn takes_focus(&self) -> bool {
        self.is_enabled && self.is_focusable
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

    pub(super) fn width_in_footer(&self, language: Language) -> i32 {
        font::width(&self.keys) + KEY_GAP + font::width(&self.label.get(language))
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
            ItemKind::Key => self.draw_key(painter, self.colors(&NIGHT, focused)),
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
                painter.icon(above, symbol, color, (above.h / ICON_HEIGHT).min(LARGEST_ICON_SCALE));
            } else {
                painter.icon(face.cut_left(ICON_WIDTH), symbol, color, 1);
            }
        }
        if !self.keys.is_empty() {
            face = face.centred(face.w - 2 * BUTTON_PADDING, face.h);
            let keys = face.cut_right(font::width(&self.keys));
            painter.label(keys, &self.keys, colors.muted, Align::Right);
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

    fn draw_key(&self, painter: &mut Painter, colors: ItemColors) {
        let (rect, keys) = (self.rect, &self.keys);
        let key_color = if self.is_enabled { palette::ACCENT } else { colors.muted };
        let indent = font::width(keys) + KEY_GAP;
        let meaning = Rect::new(rect.x + indent, rect.y, rect.w - indent, rect.h);
        painter.label(rect, keys, key_color, Align::Left);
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
        // A key on another page of the footer has no size.
        if item.rect.h > 0 {
            item.draw(painter, focus == Some(index));
        }
        if let (ItemKind::Explanation, Some(focus)) = (&item.kind, focus) {
            painter.paragraph(item.rect, &items[focus].explanation, painter.theme.muted, Align::Centre);
        }
    }
}
