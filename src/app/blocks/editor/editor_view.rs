//! How the editor's screen looks.

use super::brush::Brush;
use super::command::EditorCommand;
use super::layout::{Layout, ROTATIONS};
use super::open_document::OpenDocument;
use crate::app::blocks::view::tiles::Tiles;
use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Bitmap;
use crate::blocks::library::document::Kind;
use crate::blocks::library::editing::Editing;
use crate::blocks::piece::{self, COLORS, Piece};
use crate::blocks::well::GARBAGE;
use crate::gfx::{Rect, font};
use crate::text::Text;
use crate::tr;

const TITLE_PADDING: i32 = 6;
/// At each end of the title bar, for the kind and for "Not saved".
const TITLE_END_WIDTH: i32 = 90;
const HOTKEY_GAP: i32 = 3;
const HOTKEY_WIDTH: i32 = 6 * font::WIDTH;
const GRID_BORDER: i32 = 2;
/// From the top of the right column.
const ADVICE_TOP: i32 = 80;
const ADVICE_HEIGHT: i32 = 12 * font::HEIGHT;
const ROTATION_TILE: i32 = 11;
const STRIP_TILE: i32 = 7;

pub fn kind_name(kind: Kind) -> Text {
    if kind == Kind::Map {
        tr!("Map")
    } else {
        tr!("Piece Set")
    }
}

/// A bitmap as the game would see it, if it has a cell. Only the visible pieces are ever made.
fn piece_of(bitmap: &Bitmap, index: usize) -> Option<Piece> {
    if bitmap.is_blank() {
        return None;
    }
    let mut piece = piece::piece_set(vec![bitmap.clone()])[0].clone();
    if piece.tetromino.is_none() {
        // Alone in a set it got the first free colour. In its own set it gets one by its place.
        piece.color += (index % usize::from(COLORS - piece.color)) as u8;
    }
    Some(piece)
}

pub fn draw(painter: &mut Painter, document: &OpenDocument, brush: &Brush, has_buttons: bool, state: &AppState) {
    let editing = &document.editing;
    let layout = Layout::new(editing, state);
    draw_title_bar(painter, layout.title_bar(), document);
    if has_buttons && layout.has_hotkeys {
        draw_hotkeys(painter, &layout, state);
    }
    match document.kind() {
        Kind::Pieces => {
            let piece = piece_of(editing.bitmap(), editing.selected());
            let color = piece.as_ref().map_or(GARBAGE, |piece| piece.color);
            draw_grid(painter, &layout, editing.bitmap(), color, state);
            draw_rotations(painter, &layout, piece.as_ref(), state);
            draw_strip(painter, &layout, editing, state);
        }
        Kind::Map => {
            draw_grid(painter, &layout, editing.bitmap(), GARBAGE, state);
            draw_map_advice(painter, &layout);
        }
    }
    if brush.has_keys {
        let cursor = layout.cell(brush.cursor(editing));
        painter.outline(cursor, palette::WHITE);
        painter.outline(cursor.inset(1), palette::BACKGROUND);
    }
}

fn draw_title_bar(painter: &mut Painter, bar: Rect, document: &OpenDocument) {
    let ends = bar.inset(TITLE_PADDING);
    let middle = bar.centred(bar.w - 2 * TITLE_END_WIDTH, font::HEIGHT);
    painter.inset_panel(bar);
    painter.label(ends, &kind_name(document.kind()), palette::MUTED, Align::Left);
    painter.label(middle, &document.title(), palette::TEXT, Align::Centre);
    if document.is_unsaved() {
        painter.label(ends, &tr!("Not saved"), palette::ACCENT, Align::Right);
    } else if document.has_file() {
        painter.label(ends, &tr!("Saved"), palette::GOOD, Align::Right);
    }
}

fn draw_hotkeys(painter: &mut Painter, layout: &Layout, state: &AppState) {
    for command in EditorCommand::ALL {
        if let Some(button) = layout.button(command) {
            let place = Rect::new(button.right() + HOTKEY_GAP, button.y, HOTKEY_WIDTH, button.h);
            painter.label(place, &command.hotkey().name(state), palette::MUTED, Align::Left);
        }
    }
}

fn draw_grid(painter: &mut Painter, layout: &Layout, bitmap: &Bitmap, color: u8, state: &AppState) {
    let tiles = Tiles::new(&state.settings, layout.tile);
    painter.fill(layout.grid.inset(-GRID_BORDER), palette::EDGE);
    painter.fill(layout.grid, palette::PANEL);
    for y in 0..bitmap.height() {
        for x in 0..bitmap.width {
            let cell = layout.cell((x as i32, y as i32));
            if bitmap.get(x, y) {
                tiles.tile(painter, cell.x, cell.y, color);
            } else {
                // A pixel short each way, which leaves the grid's lines.
                painter.fill(Rect::new(cell.x, cell.y, cell.w - 1, cell.h - 1), palette::HOLLOW);
            }
        }
    }
}

fn draw_map_advice(painter: &mut Painter, layout: &Layout) {
    let advice = tr!(
        "Drag with the left button to paint, with the right to erase. Leave room at the top for the pieces to enter."
    );
    let column = layout.choices().next();
    let place = Rect::new(column.x, column.y + ADVICE_TOP, column.w, ADVICE_HEIGHT);
    painter.paragraph(place, &advice, palette::MUTED, Align::Left);
}

fn draw_rotations(painter: &mut Painter, layout: &Layout, piece: Option<&Piece>, state: &AppState) {
    painter.label(
        layout.rotations_caption(),
        &tr!("Rotations"),
        palette::MUTED,
        Align::Centre,
    );
    let tiles = Tiles::new(&state.settings, ROTATION_TILE);
    for rotation in 0..ROTATIONS {
        let card = layout.rotation_card(rotation);
        painter.inset_panel(card);
        if let Some(piece) = piece {
            tiles.piece(painter, card.inset(2), piece, rotation, piece.color);
        }
    }
}

fn draw_strip(painter: &mut Painter, layout: &Layout, editing: &Editing, state: &AppState) {
    let tiles = Tiles::new(&state.settings, STRIP_TILE);
    for (index, card) in layout.strip() {
        painter.inset_panel(card);
        let bitmap = editing.document().bitmaps().nth(index);
        match bitmap.and_then(|bitmap| piece_of(bitmap, index)) {
            Some(piece) => tiles.piece(painter, card.inset(4), &piece, 0, piece.color),
            None => painter.label(card, &'?', palette::DANGER, Align::Centre),
        }
        if index == editing.selected() {
            painter.outline(card, palette::TEXT);
        }
    }
}
