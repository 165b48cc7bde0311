//! A canvas that knows the player's language and the game's look.

use super::theme::{NIGHT, Theme};
use super::{layout, palette};
use crate::gfx::{Canvas, Color, Rect, bold, font, mix};
use crate::text::{Language, Words};
use std::ops::{Deref, DerefMut};

/// These three are percentages of white or of a dark colour.
const HIGHLIGHT: i32 = 16;
const SHADE: i32 = 42;
const DIMMING: i32 = 60;
const SHADOW_OFFSET: i32 = 3;
/// Beside a heading stand three small tiles.
const HEADING_TILES: [Color; 3] = [palette::PIECES[0], palette::PIECES[2], palette::PIECES[4]];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// Where a line of this size goes. Its last `blank` columns are the gap after its last letter.
    fn place(self, rect: Rect, w: i32, h: i32, blank: i32) -> Rect {
        let x = match self {
            Align::Left => rect.x,
            Align::Centre => rect.x + (rect.w - w + blank) / 2,
            Align::Right => rect.right() - w,
        };
        Rect::new(x, rect.y + (rect.h - h) / 2, w, h)
    }
}

/// A piece of text on the screen.
#[derive(Clone, Debug)]
pub struct Written {
    pub text: String,
    pub rect: Rect,
    /// Whether all of it had room.
    pub fits: bool,
    pub color: Color,
    /// It has a dark edge of its own, and so can be read on anything.
    pub is_outlined: bool,
    /// A box was put over the screen after it was written.
    pub is_covered: bool,
}

pub struct Painter<'a> {
    canvas: &'a mut Canvas,
    language: Language,
    /// A screen that draws a sheet changes it, and its buttons follow.
    pub theme: &'static Theme,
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
            theme: &NIGHT,
            transcript,
        }
    }

    pub fn in_language(&self, words: &dyn Words) -> String {
        words.words(self.language).into_owned()
    }

    pub fn width_of(&self, words: &dyn Words) -> i32 {
        font::width(&words.words(self.language))
    }

    /// One line, in the middle of the box's height. What has no room becomes an ellipsis.
    pub fn label(&mut self, rect: Rect, words: &dyn Words, color: Color, align: Align) {
        self.small_line(rect, &words.words(self.language), color, align, false);
    }

    /// A label for words that may be of any length, such as a name, so that an ellipsis is no fault.
    pub fn clipped_label(&mut self, rect: Rect, words: &dyn Words, color: Color) {
        self.label(rect, words, color, Align::Left);
        if let Some(written) = self.transcript.as_mut().and_then(|transcript| transcript.last_mut()) {
            written.fits = true;
        }
    }

    /// A label that is [`shortened`] where it has no room.
    pub fn shortened_label(&mut self, rect: Rect, words: &dyn Words, color: Color) {
        self.label(
            rect,
            &shortened(&words.words(self.language), rect.w),
            color,
            Align::Left,
        );
    }

    /// A label that can stand straight on a bright scene.
    pub fn outlined_label(&mut self, rect: Rect, words: &dyn Words, color: Color, align: Align) {
        self.small_line(rect, &words.words(self.language), color, align, true);
    }

    /// A label in the bold face at `scale` times its size, or as near to that as has room.
    pub fn big_label(&mut self, rect: Rect, words: &dyn Words, color: Color, align: Align, scale: i32) {
        self.bold_line(rect, &words.words(self.language), color, align, scale, false);
    }

    /// A big label with an outline and a shadow, unless it is on a sheet. Returns where it stands.
    pub fn title(&mut self, rect: Rect, words: &dyn Words, color: Color, align: Align, scale: i32) -> Rect {
        let is_outlined = !self.theme.is_sheet;
        self.bold_line(rect, &words.words(self.language), color, align, scale, is_outlined)
    }

    /// One of the bold face's symbols, in the middle of a box.
    pub fn icon(&mut self, rect: Rect, symbol: char, color: Color, scale: i32) {
        let glyph = bold::glyph(symbol);
        let place = rect.centred(
            (bold::advance(&glyph) - 1) * scale,
            (bold::HEIGHT + bold::ACCENT_ROWS) * scale,
        );
        self.glyph(Rect::new(place.x, place.y, scale, scale), &glyph, 0, color);
    }

    fn small_line(&mut self, rect: Rect, text: &str, color: Color, align: Align, is_outlined: bool) -> Rect {
        let room = (rect.w / font::WIDTH).max(0) as usize;
        let fits = text.chars().nth(room).is_none();
        let kept = if fits { room } else { room.saturating_sub(1) };
        let mut shown: String = text.chars().take(kept).collect();
        if !fits {
            shown.push('…');
        }
        let place = align.place(rect, font::width(&shown), font::HEIGHT, 1);
        if is_outlined {
            for (index, letter) in (0..).zip(shown.chars()) {
                let dot = Rect::new(place.x + index * font::WIDTH, place.y, 1, 1);
                self.glyph(dot, &font::glyph(letter), 1, palette::BACKGROUND);
            }
        }
        self.text(place.x, place.y, &shown, color);
        self.transcribe(text, place, fits, color, is_outlined);
        place
    }

    fn bold_line(&mut self, rect: Rect, text: &str, color: Color, align: Align, scale: i32, is_outlined: bool) -> Rect {
        let width = bold::width(text);
        let scale = scale.min((rect.h / bold::HEIGHT).max(1)).min(rect.w / width.max(1));
        if scale < 1 {
            return self.small_line(rect, text, color, align, is_outlined);
        }
        let place = align.place(rect, width * scale, bold::HEIGHT * scale, scale);
        // Accents are rare, so the capitals alone are centred.
        let dot = Rect::new(place.x, place.y - scale, scale, scale);
        if is_outlined {
            self.bold_letters(dot.moved(0, scale), text, 1, palette::BACKGROUND);
            self.bold_letters(dot, text, 1, palette::BACKGROUND);
        }
        self.bold_letters(dot, text, 0, color);
        self.transcribe(text, place, true, color, is_outlined);
        place
    }

    fn bold_letters(&mut self, mut dot: Rect, text: &str, spread: i32, color: Color) {
        for letter in text.chars() {
            let glyph = bold::glyph(letter);
            self.glyph(dot, &glyph, spread, color);
            dot.x += bold::advance(&glyph) * dot.w;
        }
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
        self.transcribe(&text, Rect { h: height, ..rect }, lines.next().is_none(), color, false);
        height
    }

    /// A paragraph in the very middle of the box.
    pub fn centred_paragraph(&mut self, rect: Rect, words: &dyn Words, color: Color) {
        let height = self.paragraph_height(rect.w, words).min(rect.h);
        self.paragraph(rect.centred(rect.w, height), words, color, Align::Centre);
    }

    pub fn paragraph_height(&self, width: i32, words: &dyn Words) -> i32 {
        wrap(&words.words(self.language), width).count() as i32 * font::HEIGHT
    }

    /// A screen's title, above [`layout::body`].
    pub fn heading(&mut self, mut stage: Rect, words: &dyn Words) {
        let strip = stage.cut_top(layout::heading_height(stage));
        let line = strip.inset(layout::MARGIN / 2);
        let scale = line.h / bold::HEIGHT;
        let tile = 3 * scale;
        let beside = (HEADING_TILES.len() as i32 + 1) * (tile + scale);
        let color = if self.theme.is_sheet {
            self.theme.frame
        } else {
            self.theme.text
        };
        let place = self.title(
            line.centred(line.w - 2 * beside, line.h),
            words,
            color,
            Align::Centre,
            scale,
        );
        if self.theme.is_sheet {
            return;
        }
        for (step, color) in (1..).zip(HEADING_TILES) {
            let dx = (place.w + tile) / 2 + step * (tile + scale);
            let middle = place.centred(tile, tile);
            self.fill(middle.moved(-dx - scale, 0), color);
            self.fill(middle.moved(dx, 0), color);
        }
    }

    /// A box with clipped corners.
    pub fn rounded(&mut self, Rect { x, y, w, h }: Rect, color: Color) {
        self.fill(Rect::new(x, y + 1, w, h - 2), color);
        self.fill(Rect::new(x + 1, y, w - 2, 1), color);
        self.fill(Rect::new(x + 1, y + h - 1, w - 2, 1), color);
    }

    /// A raised box: a button's face.
    pub fn panel(&mut self, rect: Rect, color: Color) {
        if self.theme.is_sheet {
            self.rounded(rect, self.theme.frame);
            return self.rounded(rect.inset(1), color);
        }
        self.rounded(rect, mix(color, palette::BLACK, SHADE));
        self.rounded(Rect { h: rect.h - 2, ..rect }, color);
        self.fill(
            Rect::new(rect.x + 1, rect.y, rect.w - 2, 1),
            mix(color, palette::WHITE, HIGHLIGHT),
        );
    }

    /// A box in a frame of this colour.
    pub fn card(&mut self, rect: Rect, frame: Color) {
        self.rounded(rect, frame);
        self.rounded(rect.inset(1), self.theme.background);
    }

    /// A sunken box.
    pub fn inset_panel(&mut self, rect: Rect) {
        self.card(rect, self.theme.frame);
    }

    /// Dims `behind` and puts a box of this size in its middle.
    pub fn modal(&mut self, behind: Rect, width: i32, height: i32) -> Rect {
        let rect = behind.centred(width, height);
        self.blend(behind, palette::BACKGROUND, DIMMING);
        self.blend(rect.moved(SHADOW_OFFSET, SHADOW_OFFSET), palette::BLACK, DIMMING);
        self.card(rect, palette::EDGE);
        self.mark_covered(behind);
        rect
    }

    /// Tells the transcript that what is written in `area` is no longer meant to be read.
    pub fn mark_covered(&mut self, area: Rect) {
        for written in self.transcript.iter_mut().flat_map(|transcript| transcript.iter_mut()) {
            written.is_covered |= written.rect.intersect(area).w > 0;
        }
    }

    fn transcribe(&mut self, text: &str, rect: Rect, fits: bool, color: Color, is_outlined: bool) {
        if let Some(transcript) = &mut self.transcript {
            transcript.push(Written {
                text: text.into(),
                rect,
                fits,
                color,
                is_outlined,
                is_covered: false,
            });
        }
    }
}

/// Fits a name to a width. It keeps its last letter, as names often differ only there.
pub fn shortened(name: &str, width: i32) -> String {
    const FEWEST_LETTERS: i32 = 3;
    let most_letters = (width / font::WIDTH).max(FEWEST_LETTERS) as usize;
    if name.chars().count() <= most_letters {
        return name.into();
    }
    let mut short: String = name.chars().take(most_letters - 2).collect();
    short.push('…');
    short.extend(name.chars().last());
    short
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
