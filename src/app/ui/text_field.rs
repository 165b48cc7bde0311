//! A line of text being typed.

use super::painter::{Align, Painter};
use super::palette;
use crate::app::state::AppState;
use crate::gfx::{Rect, font};
use crate::input::{Input, Key, Request};

const PADDING: i32 = 5;
/// Above and below the caret.
const CARET_MARGIN: i32 = 3;

pub struct TextField {
    letters: Vec<char>,
    caret: usize,
    max_letters: usize,
}

impl TextField {
    /// A field that holds at most `max_letters` letters.
    pub fn new(text: &str, max_letters: usize) -> TextField {
        let letters: Vec<char> = text.chars().take(max_letters).collect();
        TextField {
            caret: letters.len(),
            letters,
            max_letters,
        }
    }

    pub fn text(&self) -> String {
        self.letters.iter().collect::<String>().trim().into()
    }

    fn insert(&mut self, letter: char) {
        let is_leading_space = letter == ' ' && self.caret == 0;
        if !letter.is_control() && !is_leading_space && self.letters.len() < self.max_letters {
            self.letters.insert(self.caret, letter);
            self.caret += 1;
        }
    }

    /// Whether the input was the field's. Ctrl+C copies all of its text, and Ctrl+V pastes one line.
    pub fn handle(&mut self, input: &Input, state: &mut AppState) -> bool {
        let end = self.letters.len();
        match *input {
            Input::Char(letter) => self.insert(letter),
            Input::Shortcut('C') if end > 0 => state.requests.push(Request::Copy(self.text())),
            Input::Shortcut('V') => state.ask_to_paste(),
            Input::Paste(ref text) => {
                let line = text.trim().lines().next().unwrap_or_default();
                line.chars().for_each(|letter| self.insert(letter));
            }
            Input::KeyDown(key) | Input::KeyRepeat(key) => match key {
                Key::Left => self.caret = self.caret.saturating_sub(1),
                Key::Right => self.caret = end.min(self.caret + 1),
                Key::Home => self.caret = 0,
                Key::End => self.caret = end,
                Key::Backspace if self.caret > 0 => {
                    self.caret -= 1;
                    self.letters.remove(self.caret);
                }
                Key::Delete if self.caret < end => {
                    self.letters.remove(self.caret);
                }
                // Space is typed as a letter, and must not press a button too.
                Key::Backspace | Key::Delete | Key::Space => {}
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    /// The caret does not blink, so a screen that waits for typing is at rest.
    pub fn draw(&self, painter: &mut Painter, rect: Rect) {
        painter.fill(rect, palette::BACKGROUND);
        painter.outline(rect, palette::MUTED);
        let inner = Rect::new(rect.x + PADDING, rect.y, rect.w - 2 * PADDING, rect.h);
        let room = (inner.w / font::WIDTH).max(0) as usize;
        let first = self.caret.saturating_sub(room);
        let shown: String = self.letters[first..].iter().take(room).collect();
        painter.label(inner, &shown, palette::TEXT, Align::Left);
        let x = inner.x + (self.caret - first) as i32 * font::WIDTH - 1;
        let caret = Rect::new(x, rect.y + CARET_MARGIN, 1, rect.h - 2 * CARET_MARGIN);
        painter.fill(caret, palette::ACCENT);
    }
}
