//! A canvas that knows the player's language and the game's look.

use super::palette;
use crate::gfx::{Canvas, Color, Rect, font, mix};
use crate::text::{Language, Words};
use std::ops::{Deref, DerefMut};

const HEADING_MARGIN: i32 = 20;
const HEADING_TOP: i32 = 8;
const HEADING_SCALE: i32 = 2;
/// A heading is underlined by a dash in each piece's colour.
const DASH_PITCH: i32 = 8;
const DASH_HEIGHT: i32 = 2;
const DASH_GAP: i32 = 3;
/// These three are percentages of white or of a dark colour.
const HIGHLIGHT: i32 = 12;
const SHADE: i32 = 35;
const DIMMING: i32 = 50;
const SHADOW_OFFSET: i32 = 3;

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
        let kept = if fits { room } else { room.saturating_sub(1) };
        let mut shown: String = text.chars().take(kept).collect();
        if !fits {
            shown.push('…');
        }
        let w = font::width(&shown) * scale;
        let h = font::HEIGHT * scale;
        let x = match align {
            Align::Left => rect.x,
            Align::Centre => rect.x + (rect.w - w + scale) / 2,
            Align::Right => rect.right() - w,
        };
        let place = Rect::new(x, rect.y + (rect.h - h) / 2, w, h);
        self.canvas.text_scaled(place.x, place.y, &shown, color, scale);
        self.transcribe(&text, place, fits);
    }

    /// Text broken into lines from the top of the box. Returns the height that it took.
    pub fn paragraph(&mut self, rect: Rect, words: &dyn Words, color: Color, align: Align) -> i32 {
        let text = words.words(self.language);
        // The transcript gets the paragraph whole, and not line by line.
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
        self.transcribe(&text, Rect { h: height, ..rect }, lines.next().is_none());
        height
    }

    pub fn paragraph_height(&self, width: i32, words: &dyn Words) -> i32 {
        wrap(&words.words(self.language), width).count() as i32 * font::HEIGHT
    }

    /// A screen's title, in the top 40 pixels of `stage`.
    pub fn heading(&mut self, stage: Rect, words: &dyn Words) {
        let width = stage.w - 2 * HEADING_MARGIN;
        let line = Rect::new(
            stage.x + HEADING_MARGIN,
            stage.y + HEADING_TOP,
            width,
            HEADING_SCALE * font::HEIGHT,
        );
        self.big_label(line, words, palette::TEXT, Align::Centre, HEADING_SCALE);
        let underline = line.centred(palette::PIECES.len() as i32 * DASH_PITCH, 0);
        let mut dash = Rect::new(underline.x, line.bottom() + DASH_GAP, DASH_PITCH - 1, DASH_HEIGHT);
        for color in palette::PIECES {
            self.fill(dash, color);
            dash.x += DASH_PITCH;
        }
    }

    /// A raised box with clipped corners.
    pub fn panel(&mut self, rect: Rect, color: Color) {
        let Rect { x, y, w, h } = rect;
        self.fill(Rect::new(x, y + 1, w, h - 2), color);
        self.fill(Rect::new(x + 1, y, w - 2, 1), mix(color, palette::WHITE, HIGHLIGHT));
        self.fill(Rect::new(x + 1, y + h - 1, w - 2, 1), mix(color, palette::BLACK, SHADE));
    }

    /// A sunken box.
    pub fn inset_panel(&mut self, rect: Rect) {
        self.fill(rect, palette::HOLLOW);
        self.outline(rect, palette::PANEL);
    }

    /// Dims `behind` and puts a box of this size in its middle.
    pub fn modal(&mut self, behind: Rect, width: i32, height: i32) -> Rect {
        let rect = behind.centred(width, height);
        self.blend(behind, palette::BACKGROUND, DIMMING);
        self.blend(rect.moved(SHADOW_OFFSET, SHADOW_OFFSET), palette::BLACK, DIMMING);
        self.fill(rect, palette::HOLLOW);
        self.outline(rect, palette::EDGE);
        rect
    }

    fn transcribe(&mut self, text: &str, rect: Rect, fits: bool) {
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
        if line.is_empty() { None } else { Some(line) }
    })
}
