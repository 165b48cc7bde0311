//! Where things are on the editor's screen, and how they look.

use super::brush::Brush;
use super::command::{COMMANDS, Command};
use super::open_document::OpenDocument;
use crate::app::blocks::view::tiles::Tiles;
use crate::app::screen::Context;
use crate::app::ui::layout::{Rows, STAGE};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Bitmap;
use crate::blocks::library::document::Kind;
use crate::blocks::library::editing::Editing;
use crate::blocks::piece::{self, COLORS, Piece};
use crate::blocks::well::GARBAGE;
use crate::gfx::Rect;
use crate::input::Point;
use crate::os::files::FileError;
use crate::text::Text;
use crate::tr;

const SIDE: i32 = 130;
const TOP: i32 = 28;
/// A piece in the strip along the bottom.
const CARD: i32 = 42;

pub struct Layout {
    whole: Rect,
    kind: Kind,
    pub grid: Rect,
    tile: i32,
    selected: usize,
    count: usize,
}

impl Layout {
    pub fn new(editing: &Editing, ctx: &Context) -> Layout {
        let (area, kind) = (ctx.area(), editing.document().kind);
        let whole = area
            .centred(area.w.clamp(STAGE.0, 720), area.h.clamp(STAGE.1, 560))
            .inset(6);
        let below = if kind == Kind::Pieces { 2 * CARD + 30 } else { 4 };
        let room = Rect::new(
            whole.x + SIDE + 8,
            whole.y + TOP + 2,
            whole.w - 2 * SIDE - 16,
            whole.h - TOP - 2 - below,
        );
        let (width, height) = (editing.bitmap().width as i32, editing.bitmap().height() as i32);
        let tile = (room.w / width).min(room.h / height).min(32);
        let grid = room.centred(width * tile, height * tile);
        Layout {
            whole,
            kind,
            grid,
            tile,
            selected: editing.selected(),
            count: editing.count(),
        }
    }

    /// It may lie outside the bitmap, but never far.
    pub fn cell_at(&self, (x, y): Point) -> (i32, i32) {
        let cell = |place: i32, start: i32, end: i32| (place.clamp(start - 1, end) - start).div_euclid(self.tile);
        (
            cell(x, self.grid.x, self.grid.right()),
            cell(y, self.grid.y, self.grid.bottom()),
        )
    }

    fn cell(&self, (x, y): (i32, i32)) -> Rect {
        Rect::new(
            self.grid.x + x * self.tile,
            self.grid.y + y * self.tile,
            self.tile,
            self.tile,
        )
    }

    /// The document's commands are on the left in groups, and the bitmap's on the right.
    pub fn button(&self, command: Command) -> Option<Rect> {
        let (index, first_on_right) = (command as i32, Command::Clear as i32);
        if index < first_on_right {
            let gaps = [Command::Undo, Command::New, Command::Leave]
                .iter()
                .filter(|&&first| index >= first as i32);
            let y = self.whole.y + TOP + index * Rows::PITCH + gaps.count() as i32 * 6;
            return Some(Rows::new(self.whole.x, y, SIDE - 41).next());
        }
        let mut rows = Rows::new(self.whole.right() - SIDE, self.whole.y + TOP, SIDE - 22);
        rows.skip((index - first_on_right + if self.kind == Kind::Map { 2 } else { 3 }) * Rows::PITCH + 6);
        Some(rows.next()).filter(|_| self.kind == Kind::Pieces || command == Command::Clear)
    }

    pub fn choices(&self) -> Rows {
        Rows::new(self.whole.right() - SIDE, self.whole.y + TOP, SIDE)
    }

    /// The pieces around the selected one, each with its place.
    pub fn strip(&self) -> impl Iterator<Item = (usize, Rect)> {
        let room = if self.kind == Kind::Pieces {
            self.whole.w / CARD
        } else {
            0
        };
        let shown = self.count.min(room as usize);
        // Whole pages, so that a click does not move the cards from under the pointer.
        let first = self.selected / shown.max(1) * shown;
        let row = Rect {
            y: self.whole.bottom() - CARD + 2,
            h: CARD - 2,
            ..self.whole
        };
        let row = row.centred(shown as i32 * CARD - 2, row.h);
        let card = move |index| {
            (
                index,
                Rect {
                    x: row.x + (index - first) as i32 * CARD,
                    w: CARD - 2,
                    ..row
                },
            )
        };
        (first..self.count.min(first + shown)).map(card)
    }
}

pub fn kind_name(kind: Kind) -> Text {
    if kind == Kind::Map {
        tr!("Map")
    } else {
        tr!("Piece Set")
    }
}

/// A bitmap as the game would see it, if it has a cell. Only the visible pieces are ever made.
fn piece_of(bitmap: &Bitmap, index: usize) -> Option<Piece> {
    let mut piece = (!bitmap.is_blank()).then(|| piece::piece_set(vec![bitmap.clone()])[0].clone())?;
    if piece.tetromino.is_none() {
        piece.color += (index % usize::from(COLORS - piece.color)) as u8;
    }
    Some(piece)
}

pub fn draw(painter: &mut Painter, work: &OpenDocument, brush: &Brush, has_buttons: bool, ctx: &Context) {
    let (editing, layout) = (&work.editing, Layout::new(&work.editing, ctx));
    let bar = Rect { h: 20, ..layout.whole };
    painter.inset_panel(bar);
    painter.label(bar.inset(6), &kind_name(layout.kind), palette::MUTED, Align::Left);
    painter.label(
        bar.centred(bar.w - 180, 12),
        &work.title(),
        palette::TEXT,
        Align::Centre,
    );
    if work.is_unsaved() {
        painter.label(bar.inset(6), &tr!("Not saved"), palette::ACCENT, Align::Right);
    } else if work.has_file() {
        painter.label(bar.inset(6), &tr!("Saved"), palette::GOOD, Align::Right);
    }
    for (command, _, keys) in COMMANDS.iter().filter(|_| has_buttons) {
        if let Some(button) = layout.button(*command) {
            painter.label(
                Rect {
                    x: button.right() + 3,
                    w: 36,
                    ..button
                },
                keys,
                palette::GARBAGE,
                Align::Left,
            );
        }
    }

    let bitmap = editing.bitmap();
    let piece = if layout.kind == Kind::Pieces {
        piece_of(bitmap, layout.selected)
    } else {
        None
    };
    painter.fill(layout.grid.inset(-2), palette::EDGE);
    painter.fill(layout.grid, palette::PANEL);
    for (x, y) in (0..bitmap.height()).flat_map(|y| (0..bitmap.width).map(move |x| (x, y))) {
        let cell = layout.cell((x as i32, y as i32));
        if bitmap.get(x, y) {
            let color = piece.as_ref().map_or(GARBAGE, |piece| piece.color);
            Tiles::new(&ctx.settings, layout.tile).tile(painter, cell.x, cell.y, color);
        } else {
            painter.fill(
                Rect {
                    w: cell.w - 1,
                    h: cell.h - 1,
                    ..cell
                },
                palette::HOLLOW,
            );
        }
    }
    if brush.has_keys {
        let cursor = layout.cell(brush.cursor(editing));
        painter.outline(cursor, palette::WHITE);
        painter.outline(cursor.inset(1), palette::BACKGROUND);
    }
    if layout.kind == Kind::Pieces {
        draw_pieces(painter, &layout, editing, piece.as_ref(), ctx);
    } else {
        let advice = tr!(
            "Drag with the left button to paint, with the right to erase. Leave room at the top for the pieces to enter."
        );
        let place = Rect {
            h: 120,
            ..layout.choices().next().moved(0, 80)
        };
        painter.paragraph(place, &advice, palette::MUTED, Align::Left);
    }
}

/// The selected piece's four rotations, and the strip.
fn draw_pieces(painter: &mut Painter, layout: &Layout, editing: &Editing, piece: Option<&Piece>, ctx: &Context) {
    let turns = Rect {
        y: layout.whole.bottom() - 2 * CARD - 18,
        h: CARD + 10,
        ..layout.whole
    }
    .centred(4 * 54 - 2, 52);
    let caption = Rect {
        x: turns.x - 106,
        w: 100,
        ..turns
    };
    painter.label(caption, &tr!("Rotations"), palette::MUTED, Align::Right);
    for rotation in 0..4 {
        let card = Rect {
            x: turns.x + i32::from(rotation) * 54,
            w: 52,
            ..turns
        };
        painter.inset_panel(card);
        if let Some(piece) = piece {
            Tiles::new(&ctx.settings, 11).piece(painter, card.inset(2), piece, rotation, piece.color);
        }
    }
    for ((index, card), bitmap) in layout
        .strip()
        .map(|card| (card, editing.document().bitmaps().nth(card.0)))
    {
        painter.inset_panel(card);
        match bitmap.and_then(|bitmap| piece_of(bitmap, index)) {
            Some(piece) => Tiles::new(&ctx.settings, 7).piece(painter, card.inset(4), &piece, 0, piece.color),
            None => painter.label(card, &'?', palette::DANGER, Align::Centre),
        }
        if index == layout.selected {
            painter.outline(card, palette::TEXT);
        }
    }
}

const QUESTION: (i32, i32) = (300, 170);

pub fn answer_rows(ctx: &Context) -> Rows {
    let frame = ctx.area().centred(QUESTION.0, QUESTION.1);
    Rows::new(frame.x + 70, frame.y + 76, frame.w - 140)
}

pub fn draw_question(painter: &mut Painter, words: &Text, ctx: &Context) {
    let room = Rect {
        h: 76,
        ..painter.modal(ctx.area(), QUESTION.0, QUESTION.1)
    }
    .inset(8);
    let height = painter.paragraph_height(room.w, words).min(room.h);
    painter.paragraph(room.centred(room.w, height), words, palette::TEXT, Align::Centre);
}

pub fn draw_failure(painter: &mut Painter, failure: &FileError, ctx: &Context) {
    let frame = painter.modal(ctx.area(), 420, QUESTION.1);
    crate::app::blocks::library::load::draw_failure(painter, frame.inset(8), failure);
}
