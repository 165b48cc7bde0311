//! Turns what a system reports into [`Input`]s that can be trusted: a key goes
//! down once and always comes up, and places are in logical pixels.

use super::frame::View;
use crate::gfx::Rect;
use crate::input::{Button, Input, Key, Point};

#[derive(Default)]
pub struct Events {
    pub queue: Vec<Input>,
    /// Parts of the window that lost their picture, in the window's pixels.
    pub uncovered: Vec<Rect>,
    pub view: View,
    held: Vec<Key>,
    pointer: Option<Point>,
}

impl Events {
    pub fn key(&mut self, key: Key, down: bool) {
        match (self.held.iter().position(|&held| held == key), down) {
            (None, true) => {
                self.held.push(key);
                self.queue.push(Input::KeyDown(key));
            }
            (Some(_), true) => self.queue.push(Input::KeyRepeat(key)),
            (Some(place), false) => self.queue.push(Input::KeyUp(self.held.remove(place))),
            (None, false) => {}
        }
        // There minifb passes no control characters on.
        if cfg!(target_os = "macos") && down {
            self.shortcut_by_place(key);
        }
    }

    /// For a key that types no Latin letter: with Ctrl, it stands for the one that a US keyboard has there.
    pub fn shortcut_by_place(&mut self, key: Key) {
        if key as u8 <= Key::Z as u8 {
            self.letter(char::from(key as u8 + 1));
        }
    }

    #[cfg(any(windows, target_os = "macos"))]
    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// Ctrl+A to Ctrl+Z type the control characters 1 to 26, wherever the layout has the letters.
    pub fn letter(&mut self, letter: char) {
        if !letter.is_control() {
            self.queue.push(Input::Char(letter));
        } else if letter <= '\x1a' && self.held.iter().any(|key| matches!(key, Key::Ctrl | Key::RightCtrl)) {
            self.queue.push(Input::Shortcut(char::from(b'A' - 1 + letter as u8)));
        }
    }

    /// The window will not hear the held keys being let go, so they are let go now.
    pub fn focus_lost(&mut self) {
        while let Some(&key) = self.held.first() {
            self.key(key, false);
        }
        self.queue.push(Input::FocusLost);
    }

    pub fn pointer_moved(&mut self, to: Point) {
        let to = self.view.logical_point(to);
        if self.pointer.replace(to) != Some(to) {
            self.queue.push(Input::PointerMove(to));
        }
    }

    pub fn button(&mut self, button: Button, down: bool, at: Point) {
        self.pointer_moved(at);
        let at = self.view.logical_point(at);
        self.queue.push(if down { Input::PointerDown(button, at) } else { Input::PointerUp(button, at) });
    }

    pub fn resized(&mut self, width: i32, height: i32) {
        let view = View::new(width, height);
        if view != self.view {
            self.view = view;
            // While a border is dragged, only the newest size is worth a new canvas.
            self.queue.pop_if(|last| matches!(last, Input::Resize(..)));
            let (width, height) = view.logical_size();
            self.queue.push(Input::Resize(width, height));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Input::*;

    #[test]
    fn a_key_goes_down_once_and_comes_up_once() {
        let mut events = Events::default();
        events.key(Key::A, false);
        events.key(Key::Left, true);
        events.key(Key::Left, true);
        events.letter('\r');
        events.focus_lost();
        events.key(Key::Left, false);
        assert_eq!(events.queue, [KeyDown(Key::Left), KeyRepeat(Key::Left), KeyUp(Key::Left), FocusLost]);
    }

    #[test]
    fn a_control_character_with_ctrl_is_a_shortcut() {
        let mut events = Events::default();
        events.key(Key::RightCtrl, true);
        events.letter('\x1a');
        events.letter('\x7f');
        events.shortcut_by_place(Key::S);
        events.shortcut_by_place(Key::Digit0);
        assert_eq!(events.queue, [KeyDown(Key::RightCtrl), Shortcut('Z'), Shortcut('S')]);
    }

    #[test]
    fn places_and_sizes_are_logical() {
        let mut events = Events::default();
        events.resized(640, 480);
        events.resized(1001, 720);
        events.pointer_moved((-1, 10));
        events.button(Button::Left, true, (-2, 11));
        events.resized(1001, 720);
        assert_eq!(events.queue, [Resize(501, 360), PointerMove((-1, 5)), PointerDown(Button::Left, (-1, 5))]);
    }
}
