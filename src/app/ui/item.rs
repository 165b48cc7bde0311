//! A page's buttons, choices and keys, and how they look.

use super::layout::FOOTER_HEIGHT;
use super::painter::{Align, Painter};
use super::palette;
use crate::gfx::{Rect, font};
use crate::input::Key;
use crate::sound::Sound;
use crate::text::{Language, Text};
use crate::tr;

pub enum Kind {
    Button,
    Choice(Text),
    Row,
    /// In the footer: the key that presses it, if any, and how the keys are written.
    Key(Option<Key>, String),
}

pub struct Item {
    pub kind: Kind,
    pub rect: Rect,
    label: Text,
    pub tag: usize,
    pub is_first: bool,
    pub is_enabled: bool,
    is_warning: bool,
}

impl Item {
    pub fn new(kind: Kind, rect: Rect, label: Text) -> Item {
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
        if let Kind::Key(key, _) = self.kind { key } else { None }
    }

    pub fn is_choice(&self) -> bool {
        matches!(self.kind, Kind::Choice(_))
    }

    pub fn takes_focus(&self) -> bool {
        self.is_enabled && !matches!(self.kind, Kind::Key(..))
    }

    pub fn sound(&self) -> Sound {
        if matches!(self.kind, Kind::Button | Kind::Row) {
            Sound::Confirm
        } else {
            Sound::Select
        }
    }

    /// Where a choice shows its value between two arrows; a click on the left half steps back.
    pub fn value_rect(&self) -> Rect {
        let width = if self.label == Text::default() {
            self.rect.w
        } else {
            (self.rect.w / 2).max(self.rect.w.min(116))
        };
        Rect {
            x: self.rect.right() - width,
            w: width,
            ..self.rect
        }
    }

    fn draw(&self, painter: &mut Painter, focused: bool) {
        let (face, ink, soft) = match (focused, self.is_enabled) {
            (true, _) if self.is_warning => (palette::DANGER, palette::BACKGROUND, palette::BACKGROUND),
            (true, _) => (palette::ACCENT, palette::BACKGROUND, palette::BACKGROUND),
            (_, false) => (palette::GRID, palette::GARBAGE, palette::EDGE),
            _ if self.is_warning => (palette::PANEL, palette::DANGER, palette::MUTED),
            _ => (palette::PANEL, palette::TEXT, palette::MUTED),
        };
        let rect = self.rect;
        match &self.kind {
            Kind::Button => {
                painter.panel(rect, face);
                painter.label(rect.inset(2), &self.label, ink, Align::Centre);
            }
            Kind::Choice(value) => {
                let place = self.value_rect();
                painter.panel(rect, face);
                painter.label(
                    Rect {
                        x: rect.x + 6,
                        w: place.x - rect.x - 2,
                        ..rect
                    },
                    &self.label,
                    soft,
                    Align::Left,
                );
                painter.label(place.inset(5), &"◀", soft, Align::Left);
                painter.label(place.inset(5), &"▶", soft, Align::Right);
                painter.label(
                    Rect {
                        x: place.x + 12,
                        w: place.w - 24,
                        ..rect
                    },
                    value,
                    ink,
                    Align::Centre,
                );
            }
            Kind::Row if focused => painter.outline(rect, face),
            Kind::Row => {}
            Kind::Key(_, keys) => {
                let (key, ink) = if self.is_enabled {
                    (palette::ACCENT, palette::MUTED)
                } else {
                    (soft, soft)
                };
                let indent = font::width(keys) + KEY_GAP;
                painter.label(rect, keys, key, Align::Left);
                painter.label(
                    Rect {
                        x: rect.x + indent,
                        w: rect.w - indent,
                        ..rect
                    },
                    &self.label,
                    ink,
                    Align::Left,
                );
            }
        }
    }
}

pub fn push(items: &mut Vec<Item>, item: Item) -> &mut Item {
    let index = items.len();
    items.push(item);
    &mut items[index]
}

pub fn draw_all(painter: &mut Painter, items: &[Item], focus: Option<usize>) {
    let bounds = painter.bounds();
    painter.fill(
        Rect {
            y: bounds.h - FOOTER_HEIGHT,
            h: FOOTER_HEIGHT,
            ..bounds
        },
        palette::HOLLOW,
    );
    for (index, item) in items.iter().enumerate().filter(|(_, item)| item.rect.h > 0) {
        item.draw(painter, focus == Some(index));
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

/// Between a key and its meaning.
const KEY_GAP: i32 = 3;
const LEAST_SPACING: i32 = 6;

/// Adds the keys that every screen has, then spreads all the keys along the bottom.
/// The added ones are left out, last first, where there is no room; they still work.
pub fn finish_footer(items: &mut Vec<Item>, can_go_back: bool, bounds: Rect, language: Language) {
    let own = items.len();
    let left = items.iter().find(|item| item.takes_focus()).map(|item| item.rect.x);
    let goes_sideways = items
        .iter()
        .any(|item| item.is_choice() || (item.takes_focus() && Some(item.rect.x) != left));
    let mut add = |key: Option<Key>, keys: &str, label| {
        items.push(Item::new(Kind::Key(key, keys.into()), Rect::default(), label))
    };
    if left.is_some() {
        add(None, if goes_sideways { "↑↓←→" } else { "↑↓" }, tr!("Choose"));
        add(None, "Enter", tr!("Confirm"));
    }
    if can_go_back {
        add(Some(Key::Backspace), key_name(Key::Backspace), tr!("Back"));
    }
    add(Some(Key::Esc), "Esc", tr!("Quit"));

    let (mut used, mut count) = (0, 0);
    for (index, item) in items.iter_mut().enumerate() {
        let Kind::Key(_, keys) = &item.kind else { continue };
        let width = font::width(keys) + KEY_GAP + font::width(&item.label.get(language));
        if index < own || used + width + (count + 1) * LEAST_SPACING <= bounds.w {
            item.rect = Rect::new(0, bounds.h - FOOTER_HEIGHT, width, FOOTER_HEIGHT);
            (used, count) = (used + width, count + 1);
        }
    }
    let spacing = ((bounds.w - used) / count.max(1)).clamp(LEAST_SPACING, 18);
    let mut x = (bounds.w - used - spacing * (count - 1)).max(0) / 2;
    for item in items
        .iter_mut()
        .filter(|item| matches!(item.kind, Kind::Key(..)) && item.rect.h > 0)
    {
        item.rect.x = x;
        x += item.rect.w + spacing;
        item.rect = item.rect.intersect(bounds);
    }
}
