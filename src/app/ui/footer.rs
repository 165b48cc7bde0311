//! The line of keys along the bottom of every screen. Where they have no room, it has several pages.

use super::item::{Item, ItemKind};
use super::key_names::key_name;
use super::layout::{FOOTER_HEIGHT, GAP};
use crate::app::state::AppState;
use crate::gfx::Rect;
use crate::input::Key;
use crate::text::{Language, Text};
use crate::tr;

const MIN_SPACING: i32 = 8;
const MAX_SPACING: i32 = 18;

/// Turns to the next page of keys.
pub const MORE_KEY: Key = Key::F1;

/// These keep their places at the end of the line, so that the way back and out is always on show.
const ON_EVERY_PAGE: [Key; 3] = [MORE_KEY, Key::Backspace, Key::Esc];

const QUIT: Text = tr!("Quit");

/// Whether Esc quits: it does unless the page has given it another job.
pub fn esc_quits(items: &[Item]) -> bool {
    items.iter().any(|item| item.has_key(Key::Esc) && item.label == QUIT)
}

/// Adds the keys that every screen has, and places those of one page. The others work too, unseen.
/// `page_turns` is how often the player has pressed [`MORE_KEY`].
pub fn finish(items: &mut Vec<Item>, can_go_back: bool, page_turns: usize, state: &AppState) {
    add_common_keys(items, can_go_back);
    let language = state.language();
    let mut line = state.bounds().cut_bottom(FOOTER_HEIGHT);
    let mut keys: Vec<usize> = (0..items.len())
        .filter(|&index| items[index].kind == ItemKind::Key)
        .collect();
    if pages(items, &keys, line.w, language).len() > 1 {
        keys.push(items.len());
        items.push(Item::in_footer(
            Some(MORE_KEY),
            key_name(MORE_KEY),
            tr!("More // keys, at the end of the line of keys"),
        ));
        line.cut_right(GAP);
        for key in ON_EVERY_PAGE.into_iter().rev() {
            if let Some(place) = keys.iter().position(|&index| items[index].has_key(key)) {
                let item = &mut items[keys.remove(place)];
                item.rect = line.cut_right(item.width_in_footer(language));
                line.cut_right(MIN_SPACING);
            }
        }
    }
    let pages = pages(items, &keys, line.w, language);
    spread(items, &pages[page_turns % pages.len()], line, language);
}

/// For each page, the places of its keys among the items.
fn pages(items: &[Item], keys: &[usize], width: i32, language: Language) -> Vec<Vec<usize>> {
    let (mut pages, mut page) = (Vec::new(), Vec::new());
    let mut x = 0;
    for &index in keys {
        let key_width = items[index].width_in_footer(language);
        if x + key_width > width && !page.is_empty() {
            pages.push(std::mem::take(&mut page));
            x = 0;
        }
        page.push(index);
        x += key_width + MIN_SPACING;
    }
    pages.push(page);
    pages
}

fn add_common_keys(items: &mut Vec<Item>, can_go_back: bool) {
    let has_own_esc = items.iter().any(|item| item.has_key(Key::Esc));
    let first_left = items.iter().find(|item| item.takes_focus()).map(|item| item.rect.x);
    let has_columns = items
        .iter()
        .any(|item| item.takes_focus() && Some(item.rect.x) != first_left);
    let goes_sideways = has_columns || items.iter().any(Item::is_choice);
    let mut add = |key: Option<Key>, keys: &str, label| items.push(Item::in_footer(key, keys, label));
    if first_left.is_some() {
        add(None, if goes_sideways { "↑↓←→" } else { "↑↓" }, tr!("Choose"));
        add(None, "Enter", tr!("Confirm"));
    }
    if can_go_back {
        add(Some(Key::Backspace), key_name(Key::Backspace), tr!("Back"));
    }
    if !has_own_esc {
        add(Some(Key::Esc), "Esc", QUIT);
    }
}

/// Centres the keys of a page in the line, with even gaps between them.
fn spread(items: &mut [Item], page: &[usize], mut line: Rect, language: Language) {
    let count = page.len() as i32;
    let spare = line.w
        - page
            .iter()
            .map(|&index| items[index].width_in_footer(language))
            .sum::<i32>();
    let spacing = (spare / count.max(1)).clamp(MIN_SPACING, MAX_SPACING);
    line.cut_left((spare - spacing * (count - 1)).max(0) / 2);
    for &index in page {
        let key = &mut items[index];
        key.rect = line.cut_left(key.width_in_footer(language));
        line.cut_left(spacing);
    }
}
