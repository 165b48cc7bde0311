//! Moving among a page's items and pressing them, by keyboard and by mouse.

use super::hotkey::Hotkey;
use super::item::{Item, ItemKind};
use crate::input::{Button, Input, Key, Point};

/// The item that Enter would press. It starts on the page's first choice.
#[derive(Default)]
pub struct Focus(Option<usize>);

pub enum Reaction {
    None,
    Moved,
    /// The item, and the step for a choice.
    Pressed(usize, i32),
}

impl Focus {
    pub fn index(&self, items: &[Item]) -> Option<usize> {
        match self.0 {
            Some(index) if items.get(index).is_some_and(Item::takes_focus) => Some(index),
            _ => first(items),
        }
    }

    pub fn handle(&mut self, items: &[Item], input: &Input) -> Reaction {
        let hotkey = Hotkey::pressed_by(input);
        if hotkey.is_some() && items.iter().any(|item| item.hotkey == hotkey) {
            return press(
                items.iter().position(|item| item.is_enabled && item.hotkey == hotkey),
                1,
            );
        }
        let focused = self.index(items);
        let on_choice = focused.is_some_and(|index| items[index].is_choice());
        match *input {
            Input::PointerMove(point) => self.move_to(items, item_at(items, point)),
            Input::PointerDown(button, point) => {
                let Some(index) = item_at(items, point) else {
                    return Reaction::None;
                };
                self.move_to(items, Some(index));
                Reaction::Pressed(index, step_of_click(&items[index], button, point))
            }
            Input::Wheel(notches) if on_choice => press(focused, -notches.signum()),
            Input::KeyDown(Key::Enter | Key::PadEnter | Key::Space) => press(focused, 1),
            Input::KeyDown(key) | Input::KeyRepeat(key) => match (key, focused) {
                (Key::Left, _) if on_choice => press(focused, -1),
                (Key::Right, _) if on_choice => press(focused, 1),
                (_, Some(from)) => self.move_to(items, neighbour(items, from, key)),
                (_, None) => Reaction::None,
            },
            _ => Reaction::None,
        }
    }

    fn move_to(&mut self, items: &[Item], to: Option<usize>) -> Reaction {
        if to.is_none_or(|index| !items[index].takes_focus()) || to == self.index(items) {
            return Reaction::None;
        }
        self.0 = to;
        Reaction::Moved
    }
}

fn press(index: Option<usize>, step: i32) -> Reaction {
    match index {
        Some(index) => Reaction::Pressed(index, step),
        None => Reaction::None,
    }
}

fn item_at(items: &[Item], point: Point) -> Option<usize> {
    items
        .iter()
        .position(|item| item.takes_clicks() && item.rect.contains(point))
}

/// A choice steps back on a right click, and on a click near its left arrow. Tabs go to the one clicked.
fn step_of_click(item: &Item, button: Button, point: Point) -> i32 {
    if let ItemKind::Tabs(labels, chosen) = &item.kind {
        return (point.0 - item.rect.x) * labels.len() as i32 / item.rect.w - *chosen as i32;
    }
    let mut left_quarter = item.value_rect();
    left_quarter.w /= 4;
    let is_back = button == Button::Right || left_quarter.contains(point);
    if is_back && item.is_choice() { -1 } else { 1 }
}

fn first(items: &[Item]) -> Option<usize> {
    let marked = items.iter().position(|item| item.is_first && item.takes_focus());
    marked.or_else(|| items.iter().position(Item::takes_focus))
}

/// Where a key leads from an item.
fn neighbour(items: &[Item], from: usize, key: Key) -> Option<usize> {
    match key {
        Key::Up => vertical_neighbour(items, from, -1),
        Key::Down => vertical_neighbour(items, from, 1),
        Key::Left => sideways_neighbour(items, from, -1),
        Key::Right => sideways_neighbour(items, from, 1),
        Key::Tab => others(items, from).next(),
        _ => None,
    }
}

/// The other items that take the focus, starting after `from` and going round.
fn others(items: &[Item], from: usize) -> impl Iterator<Item = usize> {
    let in_order = (from + 1..items.len()).chain(0..from);
    in_order.filter(|&index| items[index].takes_focus())
}

fn share_column(a: &Item, b: &Item) -> bool {
    a.rect.x < b.rect.right() && b.rect.x < a.rect.right()
}

/// The nearest item of the same column, up for a `direction` of -1 and down for 1.
fn vertical_neighbour(items: &[Item], from: usize, direction: i32) -> Option<usize> {
    let here = &items[from];
    let column = || others(items, from).filter(|&index| share_column(here, &items[index]));
    let ahead = |index: usize| direction * (items[index].rect.y - here.rect.y);
    let distance = |&index: &usize| (ahead(index), (items[index].rect.x - here.rect.x).abs());
    if let Some(nearest) = column().filter(|&index| ahead(index) > 0).min_by_key(distance) {
        return Some(nearest);
    }
    // Left and Right cannot leave a column of choices, so its ends lead back to the start.
    let only_choices = here.is_choice() && column().all(|index| items[index].is_choice());
    if only_choices
        && let Some(start) = first(items)
        && !share_column(here, &items[start])
    {
        return Some(start);
    }
    // Nothing lies ahead, so the focus goes round to the item farthest behind.
    column().min_by_key(distance)
}

/// The item of another column that is nearest in height, left for a `direction` of -1 and right for 1.
fn sideways_neighbour(items: &[Item], from: usize, direction: i32) -> Option<usize> {
    let here = &items[from];
    let ahead = |index: usize| direction * (items[index].rect.x - here.rect.x);
    others(items, from)
        .filter(|&index| ahead(index) > 0 && !share_column(here, &items[index]))
        .min_by_key(|&index| ((items[index].rect.y - here.rect.y).abs(), ahead(index)))
}
