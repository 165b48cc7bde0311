//! Moving among a page's items and pressing them, by keyboard and by mouse.

use super::item::Item;
use crate::gfx::Rect;
use crate::input::{Button, Input, Key};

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
        self.0
            .filter(|&index| items.get(index).is_some_and(Item::takes_focus))
            .or_else(|| first(items))
    }

    pub fn handle(&mut self, items: &[Item], input: &Input) -> Reaction {
        let under = |point| {
            items
                .iter()
                .position(|item| item.is_enabled && item.rect.contains(point))
        };
        let focused = self.index(items);
        let on_choice = focused.is_some_and(|index| items[index].is_choice());
        let press = |index: Option<usize>, step| index.map_or(Reaction::None, |index| Reaction::Pressed(index, step));
        match *input {
            Input::PointerMove(point) => self.move_to(items, under(point)),
            Input::PointerDown(button, point) => {
                let Some(index) = under(point) else {
                    return Reaction::None;
                };
                self.move_to(items, Some(index));
                let value = items[index].value_rect();
                let back = button == Button::Right
                    || Rect {
                        w: value.w / 4,
                        ..value
                    }
                    .contains(point);
                Reaction::Pressed(index, if back && items[index].is_choice() { -1 } else { 1 })
            }
            Input::Wheel(notches) if on_choice => press(focused, -notches.signum()),
            Input::KeyDown(key) if items.iter().any(|item| item.key() == Some(key)) => press(
                items.iter().position(|item| item.is_enabled && item.key() == Some(key)),
                1,
            ),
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

fn first(items: &[Item]) -> Option<usize> {
    let marked = items.iter().position(|item| item.is_first && item.takes_focus());
    marked.or_else(|| items.iter().position(Item::takes_focus))
}

/// Where a key leads from an item.
fn neighbour(items: &[Item], from: usize, key: Key) -> Option<usize> {
    let here = items[from].rect;
    let others = (1..items.len())
        .map(|step| (from + step) % items.len())
        .filter(|&index| items[index].takes_focus());
    let in_column = |&index: &usize| items[index].rect.x < here.right() && here.x < items[index].rect.right();
    // The nearest in that direction. With `wrap` the farthest in the other, as if the page were a loop.
    let nearest = |(dx, dy): (i32, i32), wrap: bool| {
        let distance = |&index: &usize| {
            let (x, y) = (items[index].rect.x - here.x, items[index].rect.y - here.y);
            (dx * x + dy * y, (dy * x + dx * y).abs())
        };
        let lies_ahead = |index: &usize| if dx == 0 { in_column(index) } else { !in_column(index) };
        let candidates = others
            .clone()
            .filter(lies_ahead)
            .filter(|index| wrap || distance(index).0 > 0);
        candidates.min_by_key(|index| {
            if dx == 0 {
                distance(index)
            } else {
                (distance(index).1, distance(index).0)
            }
        })
    };
    // Left and Right cannot leave a column of choices, so its ends lead back to the start.
    let only_choices =
        items[from].is_choice() && others.clone().filter(in_column).all(|index| items[index].is_choice());
    let way_out = first(items).filter(|start| only_choices && !in_column(start));
    let vertical = |dy| nearest((0, dy), false).or(way_out).or_else(|| nearest((0, dy), true));
    match key {
        Key::Up => vertical(-1),
        Key::Down => vertical(1),
        Key::Left => nearest((-1, 0), false),
        Key::Right => nearest((1, 0), false),
        Key::Tab => others.clone().next(),
        _ => None,
    }
}

/// Steps through `count` values, round and round.
pub fn cycle(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count.max(1) as i32) as usize
}
