//! The line of keys along the bottom of every screen.

use super::item::{Item, ItemKind, key_name};
use super::layout::FOOTER_HEIGHT;
use crate::gfx::Rect;
use crate::input::Key;
use crate::text::{Language, Text};
use crate::tr;

const MIN_SPACING: i32 = 8;
const MAX_SPACING: i32 = 18;

const QUIT: Text = tr!("Quit");

/// Whether Esc quits: it does unless the page has given it another job.
pub fn esc_quits(items: &[Item]) -> bool {
    items
        .iter()
        .any(|item| item.key() == Some(Key::Esc) && item.label == QUIT)
}

/// Adds the keys that every screen has, then spreads all the keys along the bottom.
/// The last ones are not shown where there is no room for them, but they still work.
pub fn finish(items: &mut Vec<Item>, can_go_back: bool, bounds: Rect, language: Language) {
    let has_own_esc = items.iter().any(|item| item.key() == Some(Key::Esc));
    add_common_keys(items, can_go_back, !has_own_esc);
    let last_width = items.last().and_then(|item| item.width_in_footer(language));
    let mut shown = Vec::new();
    let mut used_width = 0;
    for item in items.iter_mut() {
        let Some(width) = item.width_in_footer(language) else {
            continue;
        };
        let gaps = shown.len() as i32 * MIN_SPACING;
        // Where only one of the two has room, Quit matters more than Back.
        let for_quit = match (item.key(), last_width) {
            (Some(Key::Backspace), Some(width)) if !has_own_esc => width + MIN_SPACING,
            _ => 0,
        };
        if used_width + width + gaps + for_quit <= bounds.w {
            item.rect = Rect::new(0, bounds.h - FOOTER_HEIGHT, width, FOOTER_HEIGHT);
            used_width += width;
            shown.push(item);
        }
    }
    spread(shown, bounds.w - used_width, bounds);
}

fn add_common_keys(items: &mut Vec<Item>, can_go_back: bool, adds_quit: bool) {
    let first_left = items.iter().find(|item| item.takes_focus()).map(|item| item.rect.x);
    let has_columns = items
        .iter()
        .any(|item| item.takes_focus() && Some(item.rect.x) != first_left);
    let goes_sideways = has_columns || items.iter().any(Item::is_choice);
    let mut add = |key: Option<Key>, keys: &str, label| {
        items.push(Item::new(ItemKind::Key(key, keys.into()), Rect::default(), label))
    };
    if first_left.is_some() {
        add(None, if goes_sideways { "↑↓←→" } else { "↑↓" }, tr!("Choose"));
        add(None, "Enter", tr!("Confirm"));
    }
    if can_go_back {
        add(Some(Key::Backspace), key_name(Key::Backspace), tr!("Back"));
    }
    if adds_quit {
        add(Some(Key::Esc), "Esc", QUIT);
    }
}

/// Centres the keys, with even gaps between them.
fn spread(keys: Vec<&mut Item>, spare_width: i32, bounds: Rect) {
    let count = keys.len() as i32;
    let spacing = (spare_width / count.max(1)).clamp(MIN_SPACING, MAX_SPACING);
    let mut x = (spare_width - spacing * (count - 1)).max(0) / 2;
    for key in keys {
        key.rect.x = x;
        x += key.rect.w + spacing;
        key.rect = key.rect.intersect(bounds);
    }
}
