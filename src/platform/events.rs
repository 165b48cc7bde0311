//! Turns what a system reports into [`Input`]s that can be trusted: a key goes
//! down once and always comes up, and places are in the canvas's pixels.

use super::scaling::Scaling;
use crate::input::{Button, Input, Key, MAX_CLIPBOARD, Point};
use crate::text;
use std::time::{Duration, Instant};

/// The longest time between the two presses of a double click.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);

/// Cuts a limit on a sleep short, so that it ends by the deadline. `None` is no limit.
pub fn sooner(limit: Option<Duration>, deadline: Option<Instant>) -> Option<Duration> {
    let Some(deadline) = deadline else { return limit };
    let left = deadline.saturating_duration_since(Instant::now());
    Some(limit.unwrap_or(left).min(left))
}

#[derive(Default)]
pub struct Events {
    pub queue: Vec<Input>,
    pub scaling: Scaling,
    pub has_focus: bool,
    has_to_end: bool,
    /// Something was plugged in or out.
    #[cfg(windows)]
    pub devices_changed: bool,
    /// The last [`Input::Zoom`], or 0 before the first.
    zoom: i32,
    held: Vec<Key>,
    pointer: Option<Point>,
    last_click: Option<Instant>,
}

impl Events {
    /// An [`Input::Close`] that cannot be refused: the window is gone, or the system wants the program to end.
    #[cfg(any(unix, feature = "plain-window"))]
    pub fn end(&mut self) {
        self.has_to_end = true;
        self.queue.push(Input::Close);
    }

    pub fn has_to_end(&self) -> bool {
        self.has_to_end
    }

    pub fn key(&mut self, key: Key, is_down: bool) {
        match (self.is_held(key), is_down) {
            (false, true) => {
                self.held.push(key);
                self.queue.push(Input::KeyDown(key));
            }
            (true, true) => self.queue.push(Input::KeyRepeat(key)),
            (true, false) => {
                self.held.retain(|&held| held != key);
                self.queue.push(Input::KeyUp(key));
            }
            (false, false) => {}
        }
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    pub fn is_ctrl_held(&self) -> bool {
        self.is_held(Key::Ctrl) || self.is_held(Key::RightCtrl)
    }

    /// Ctrl+A to Ctrl+Z type the control characters 1 to 26, wherever the layout has the letters.
    pub fn letter(&mut self, letter: char) {
        if !letter.is_control() {
            self.queue.push(Input::Char(letter));
        } else if ('\x01'..='\x1a').contains(&letter) && self.is_ctrl_held() {
            self.queue.push(Input::Shortcut(char::from(b'A' - 1 + letter as u8)));
        }
    }

    /// For a key that types no control character: with Ctrl, it counts as the letter that it is named by.
    #[cfg_attr(windows, allow(dead_code))]
    pub fn shortcut_by_place(&mut self, key: Key) {
        if let &[letter @ b'A'..=b'Z'] = key.name().as_bytes()
            && self.is_ctrl_held()
        {
            self.queue.push(Input::Shortcut(letter.into()));
        }
    }

    /// The window will not hear the held keys being let go, so they are let go now.
    pub fn release_keys(&mut self) {
        self.queue.extend(self.held.drain(..).map(Input::KeyUp));
    }

    pub fn focus_lost(&mut self) {
        self.release_keys();
        self.has_focus = false;
        self.queue.push(Input::FocusLost);
    }

    pub fn pasted(&mut self, bytes: &[u8]) {
        let text = text::decode(&bytes[..bytes.len().min(MAX_CLIPBOARD)]);
        self.queue.push(Input::Paste(text.into_owned()));
    }

    pub fn pointer_moved(&mut self, in_window: Point) {
        let point = self.scaling.canvas_point(in_window);
        if self.pointer != Some(point) {
            self.pointer = Some(point);
            self.queue.push(Input::PointerMove(point));
        }
    }

    pub fn button(&mut self, button: Button, is_down: bool, in_window: Point) {
        self.pointer_moved(in_window);
        if is_down && button == Button::Left {
            self.clicked(Instant::now());
        }
        let input = if is_down { Input::PointerDown } else { Input::PointerUp };
        self.queue.push(input(button, self.scaling.canvas_point(in_window)));
    }

    fn clicked(&mut self, now: Instant) {
        if self
            .last_click
            .replace(now)
            .is_some_and(|last| now < last + DOUBLE_CLICK_TIME)
        {
            self.queue.push(Input::DoubleClick);
        }
    }

    pub fn resized(&mut self, window_width: i32, window_height: i32) {
        let scaling = Scaling::new(window_width, window_height);
        if scaling != self.scaling {
            self.scaling = scaling;
            // While a border is dragged, only the newest size is worth a new canvas.
            self.queue.pop_if(|last| matches!(last, Input::Resize(..)));
            if self.zoom != scaling.factor() {
                self.zoom = scaling.factor();
                self.queue.push(Input::Zoom(self.zoom));
            }
            let (width, height) = scaling.canvas_size();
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
        assert_eq!(
            events.queue,
            [KeyDown(Key::Left), KeyRepeat(Key::Left), KeyUp(Key::Left), FocusLost]
        );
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
    fn only_a_quick_second_click_is_a_double_click() {
        let (mut events, start) = (Events::default(), Instant::now());
        for (millis, double_clicks) in [(0, 0), (600, 0), (750, 1), (2000, 1)] {
            events.clicked(start + Duration::from_millis(millis));
            assert_eq!(events.queue, vec![DoubleClick; double_clicks]);
        }
    }

    #[test]
    fn places_and_sizes_are_logical() {
        let mut events = Events::default();
        events.resized(640, 480);
        events.resized(1001, 720);
        events.pointer_moved((-1, 10));
        events.button(Button::Left, true, (-2, 11));
        events.resized(1001, 720);
        assert_eq!(
            events.queue,
            [
                Zoom(1),
                Zoom(2),
                Resize(501, 360),
                PointerMove((-1, 5)),
                PointerDown(Button::Left, (-1, 5))
            ]
        );
    }
}
