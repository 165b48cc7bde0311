//! A canvas that knows the player's language and the game's look.

use super::palette;
use crate::gfx::{Canvas, Color, Rect, font, mix};
use crate::text::{Language, Words};
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A piece of text on the screen.
#[derive(Clone, Debug)]
pub struct Written {
    pub text: String,
    pub rect: Rect,
    /// Whether all of it had room.
    pub fits: bool,
}

pub struct Painter<'a> {
    canvas: &'a mut Canvas,
    language: Language,
    transcript: Option<&'a mut Vec<Written>>,
}

impl Deref for Painter<'_> {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        self.canvas
    }
}

impl DerefMut for Painter<'_> {
    fn deref_mut(&mut self) -> &mut Canvas {
        self.canvas
    }
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a mut Canvas, language: Language, transcript: Option<&'a mut Vec<Written>>) -> Painter<'a> {
        Painter {
            canvas,
            language,
            transcript,
        }
    }

    pub fn width_of(&self, words: &dyn Words) -> i32 {
        font::width(&words.words(self.language))
    }

    /// One line, in the middle of the box's height. What has no room becomes an ellipsis.
    pub fn label(&mut self, rect: Rect, words: &dyn Words, color: Color, align: Align) {
        self.big_label(rect, words, color, align, 1);
    }

    /// A label at `scale` times the size, or as near to that as has room.
    pub fn big_label(&mut self, rect: Rect, words: &dyn Words, color: Color, align: Align, scale: i32) {
        let text = words.words(self.language);
        let scale = scale.min(rect.w / font::width(&text).max(1)).max(1);
        let room = (rect.w / font::WIDTH).max(0) as usize;
        let fits = text.chars().nth(room).is_none();
        let shown: String = text
            .chars()
            .take(room.saturating_sub(usize::from(!fits)))
            .chain((!fits).then_some('…'))
            .collect();
        let (w, h) = (font::width(&shown) * scale, font::HEIGHT * scale);
        let x = match align {
            Align::Left => rect.x,
            Align::Centre => rect.x + (rect.w - w + scale) / 2,
            Align::Right => rect.right() - w,
        };
        let place = Rect::new(x, rect.y + (rect.h - h) / 2, w, h);
        self.canvas.text_scaled(place.x, place.y, &shown, color, scale);
        self.note(&text, place, fits);
    }

    /// Text broken into lines from the top of the box. The answer is the height that it took.
    pub fn paragraph(&mut self, rect: Rect, words: &dyn Words, color: Color, align: Align) -> i32 {
        let text = words.words(self.language);
        let transcript = self.transcript.take();
        let mut lines = wrap(&text, rect.w);
        let mut height = 0;
        for line in lines.by_ref().take((rect.h / font::HEIGHT).max(0) as usize) {
            self.label(
                Rect::new(rect.x, rect.y + height, rect.w, font::HEIGHT),
                &line,
                color,
                align,
            );
            height += font::HEIGHT;
        }
        self.transcript = transcript;
        self.note(&text, Rect { h: height, ..rect }, lines.next().is_none());
        height
    }

    pub fn paragraph_height(&self, width: i32, words: &dyn Words) -> i32 {
        wrap(&words.words(self.language), width).count() as i32 * font::HEIGHT
    }

    /// A screen's title, in the top 40 pixels of `stage`.
    pub fn heading(&mut self, stage: Rect, words: &dyn Words) {
        let line = Rect::new(stage.x + 20, stage.y + 8, stage.w - 40, 24);
        self.big_label(line, words, palette::TEXT, Align::Centre, 2);
        let rule = line.centred(7 * 8, 0);
        for (index, color) in (0..).zip(palette::PIECES) {
            self.fill(Rect::new(rule.x + index * 8, line.bottom() + 3, 7, 2), color);
        }
    }

    /// A raised box with clipped corners.
    pub fn panel(&mut self, rect: Rect, color: Color) {
        let Rect { x, y, w, h } = rect;
        self.fill(Rect::new(x, y + 1, w, h - 2), color);
        self.fill(Rect::new(x + 1, y, w - 2, 1), mix(color, palette::WHITE, 12));
        self.fill(Rect::new(x + 1, y + h - 1, w - 2, 1), mix(color, palette::BLACK, 35));
    }

    /// A sunken box.
    pub fn inset_panel(&mut self, rect: Rect) {
        self.fill(rect, palette::HOLLOW);
        self.outline(rect, palette::PANEL);
    }

    /// Dims `behind` and puts a box of this size in its middle.
    pub fn modal(&mut self, behind: Rect, width: i32, height: i32) -> Rect {
        let rect = behind.centred(width, height);
        self.blend(behind, palette::BACKGROUND, 50);
        self.blend(rect.moved(3, 3), palette::BLACK, 50);
        self.fill(rect, palette::HOLLOW);
        self.outline(rect, palette::EDGE);
        rect
    }

    fn note(&mut self, text: &str, rect: Rect, fits: bool) {
        if let Some(transcript) = &mut self.transcript {
            transcript.push(Written {
                text: text.into(),
                rect,
                fits,
            });
        }
    }
}

/// Breaks at spaces, or inside a word that is longer than a line.
fn wrap(mut rest: &str, width: i32) -> impl Iterator<Item = &str> {
    let room = (width / font::WIDTH).max(1) as usize;
    std::iter::from_fn(move || {
        let end = match rest.char_indices().nth(room) {
            None => rest.len(),
            Some((end, ' ')) => end,
            Some((end, _)) => rest[..end].rfind(' ').filter(|&space| space > 0).unwrap_or(end),
        };
        let (line, after) = rest.split_at(end);
        rest = after.trim_start();
        (!line.is_empty()).then_some(line)
    })
}
