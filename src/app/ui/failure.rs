//! The box that says why a file could not be read or written.

use super::painter::{Align, Painter};
use super::palette;
use crate::gfx::{Rect, font};
use crate::os::files::FileError;
use std::path::Path;

const PADDING: i32 = 8;
const MAX_MESSAGE_HEIGHT: i32 = 8 * font::HEIGHT;
/// The quote is the line of the file that is wrong.
const QUOTE_GAP: i32 = 6;
const QUOTE_HEIGHT: i32 = 18;
const QUOTE_PADDING: i32 = 4;
/// A long line is scrolled so that this many letters after the wrong one still show.
const LETTERS_AFTER_MARK: usize = 4;
const MARK_OPACITY: i32 = 60;

/// Draws the file's name, the place, the cause and the line at the top of `view`. Returns the height taken.
pub fn draw(painter: &mut Painter, view: Rect, failure: &FileError) -> i32 {
    let name = failure.path.file_name().map_or(failure.path.as_path(), Path::new);
    let without_folder = FileError {
        path: name.into(),
        cause: failure.cause.clone(),
        place: failure.place.clone(),
    };
    let message = without_folder.text();
    let mut words = view.inset(PADDING);
    words.h = painter
        .paragraph_height(view.w - 2 * PADDING, &message)
        .min(MAX_MESSAGE_HEIGHT);
    let mut frame = view;
    frame.h = words.h + 2 * PADDING;
    if failure.place.is_some() {
        frame.h += QUOTE_GAP + QUOTE_HEIGHT;
    }
    painter.inset_panel(frame);
    painter.outline(frame, palette::DANGER);
    painter.paragraph(words, &message, palette::TEXT, Align::Left);
    if let Some(place) = &failure.place {
        let quote = Rect::new(words.x, words.bottom() + QUOTE_GAP, words.w, QUOTE_HEIGHT);
        draw_quote(painter, quote, &place.offending_line, place.column);
    }
    frame.h
}

/// Marks the letter in `column`, which counts from 1.
fn draw_quote(painter: &mut Painter, rect: Rect, line: &str, column: usize) {
    let room = (rect.w / font::WIDTH - 2) as usize;
    let skipped = column.saturating_sub(room - LETTERS_AFTER_MARK);
    let shown: String = line.chars().skip(skipped).take(room).collect();
    let letter_x = rect.x + QUOTE_PADDING + (column - 1 - skipped) as i32 * font::WIDTH;
    let mark = Rect::new(letter_x - 1, rect.y + 2, font::WIDTH + 1, font::HEIGHT + 2);
    painter.fill(rect, palette::BACKGROUND);
    painter.blend(mark, palette::DANGER, MARK_OPACITY);
    painter.label(rect.inset(QUOTE_PADDING), &shown, palette::TEXT, Align::Left);
}
