//! A line of text being typed.

use super::painter::{Align, Painter};
use super::palette;
use crate::gfx::{Rect, font};
use crate::input::{Input, Key};

pub struct Field {
    letters: Vec<char>,
    caret: usize,
    most: usize,
}

impl Field {
    /// A field that holds at most `most` letters.
    pub fn new(text: &str, most: usize) -> Field {
        let letters: Vec<char> = text.chars().take(most).collect();
        Field {
            caret: letters.len(),
            letters,
            most,
        }
    }

    pub fn text(&self) -> String {
        self.letters.iter().collect::<String>().trim().into()
    }

    /// Whether the input was the field's.
    pub fn handle(&mut self, input: &Input) -> bool {
        let end = self.letters.len();
        match *input {
            Input::Char(' ') if self.caret == 0 => {}
            Input::Char(letter) if !letter.is_control() && end < self.most => {
                self.letters.insert(self.caret, letter);
                self.caret += 1;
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
                Key::Delete if self.caret < end => _ = self.letters.remove(self.caret),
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
        let inner = Rect {
            x: rect.x + 5,
            w: rect.w - 10,
            ..rect
        };
        let room = (inner.w / font::WIDTH).max(0) as usize;
        let first = self.caret.saturating_sub(room);
        painter.label(
            inner,
            &self.letters[first..].iter().take(room).collect::<String>(),
            palette::TEXT,
            Align::Left,
        );
        let x = inner.x + (self.caret - first) as i32 * font::WIDTH - 1;
        painter.fill(Rect::new(x, rect.y + 3, 1, rect.h - 6), palette::ACCENT);
    }
}
