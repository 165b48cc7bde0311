//! Where things are on the editor's screen.

use super::command::EditorCommand;
use crate::app::state::AppState;
use crate::app::ui::layout::{LEAST_STAGE, Rows, grid_cell};
use crate::blocks::library::document::Kind;
use crate::blocks::library::editing::Editing;
use crate::gfx::Rect;
use crate::input::Point;

/// In a larger window the editor stays this size, in the middle.
const MAX_WIDTH: i32 = 720;
const MAX_HEIGHT: i32 = 560;
const MARGIN: i32 = 6;
const TITLE_BAR_HEIGHT: i32 = 20;
/// How far below the top the columns of buttons start.
const COLUMNS_TOP: i32 = 28;
const COLUMN_WIDTH: i32 = 130;
/// In a narrower editor the names of the hotkeys are left out.
const LEAST_WIDTH_WITH_HOTKEYS: i32 = 460;
/// What is left of a column beside the names of the hotkeys, which are longer on the left.
const LEFT_BUTTON_WIDTH: i32 = 89;
const RIGHT_BUTTON_WIDTH: i32 = 104;
/// Between groups of buttons.
const GROUP_GAP: i32 = 6;
const GRID_TOP: i32 = 30;
/// Between a column and the grid.
const GRID_GAP: i32 = 8;
const ROOM_BELOW_GRID: i32 = 4;
const MAX_TILE: i32 = 56;
const CARD_GAP: i32 = 2;
const STRIP_CARD: i32 = 40;
const ROTATION_CARD: i32 = 52;
const CAPTION_HEIGHT: i32 = 16;
pub const ROTATIONS: u8 = 4;

/// A column and a row of the bitmap.
pub type Cell = (i32, i32);

pub struct Layout {
    whole: Rect,
    kind: Kind,
    pub has_hotkeys: bool,
    /// The row of the four rotations.
    rotations: Rect,
    pub grid: Rect,
    pub tile: i32,
    selected: usize,
    count: usize,
}

impl Layout {
    pub fn new(editing: &Editing, state: &AppState) -> Layout {
        let area = state.area();
        let kind = editing.document().kind;
        let whole = area
            .centred(
                area.w.clamp(LEAST_STAGE.0, MAX_WIDTH),
                area.h.clamp(LEAST_STAGE.1, MAX_HEIGHT),
            )
            .inset(MARGIN);
        let has_hotkeys = whole.w >= LEAST_WIDTH_WITH_HOTKEYS;
        let mut room = whole;
        room.cut_top(GRID_TOP);
        room.cut_left(GRID_GAP + if has_hotkeys { COLUMN_WIDTH } else { LEFT_BUTTON_WIDTH });
        room.cut_right(GRID_GAP + if has_hotkeys { COLUMN_WIDTH } else { RIGHT_BUTTON_WIDTH });
        let mut rotations = Rect::default();
        if kind == Kind::Pieces {
            room.cut_bottom(STRIP_CARD + GROUP_GAP);
            let card = ROTATION_CARD.min(room.w / i32::from(ROTATIONS) - CARD_GAP);
            rotations = room
                .cut_bottom(card)
                .centred(i32::from(ROTATIONS) * (card + CARD_GAP) - CARD_GAP, card);
            room.cut_bottom(CAPTION_HEIGHT);
        }
        room.cut_bottom(ROOM_BELOW_GRID);
        let columns = editing.bitmap().width as i32;
        let rows = editing.bitmap().height() as i32;
        let tile = (room.w / columns).min(room.h / rows).min(MAX_TILE);
        Layout {
            whole,
            kind,
            has_hotkeys,
            rotations,
            grid: room.centred(columns * tile, rows * tile),
            tile,
            selected: editing.selected(),
            count: editing.count(),
        }
    }

    pub fn title_bar(&self) -> Rect {
        Rect {
            h: TITLE_BAR_HEIGHT,
            ..self.whole
        }
    }

    /// A point outside the grid gives a cell just outside the bitmap.
    pub fn cell_at(&self, (x, y): Point) -> Cell {
        let x = x.clamp(self.grid.x - 1, self.grid.right()) - self.grid.x;
        let y = y.clamp(self.grid.y - 1, self.grid.bottom()) - self.grid.y;
        (x.div_euclid(self.tile), y.div_euclid(self.tile))
    }

    pub fn cell(&self, (x, y): Cell) -> Rect {
        let first = Rect::new(self.grid.x, self.grid.y, self.tile, self.tile);
        first.moved(x * self.tile, y * self.tile)
    }

    /// The document's commands are on the left and the bitmap's on the right. A map has no buttons for pieces.
    pub fn button(&self, command: EditorCommand) -> Option<Rect> {
        let place_on_right = command as i32 - EditorCommand::Clear as i32;
        if place_on_right < 0 {
            Some(self.left_button(command as i32))
        } else if self.kind == Kind::Pieces || command == EditorCommand::Clear {
            Some(self.right_button(place_on_right))
        } else {
            None
        }
    }

    fn left_button(&self, place: i32) -> Rect {
        let mut rows = Rows::new(self.whole.x, self.whole.y + COLUMNS_TOP, LEFT_BUTTON_WIDTH);
        rows.skip(place * Rows::PITCH);
        for first_of_group in [EditorCommand::Undo, EditorCommand::New, EditorCommand::Leave] {
            if place >= first_of_group as i32 {
                rows.skip(GROUP_GAP);
            }
        }
        rows.next()
    }

    fn right_button(&self, place: i32) -> Rect {
        // The width and the height, and for a set the piece too.
        let choices_above = if self.kind == Kind::Map { 2 } else { 3 };
        let mut rows = self.right_column(RIGHT_BUTTON_WIDTH);
        rows.skip((choices_above + place) * Rows::PITCH + GROUP_GAP);
        rows.next()
    }

    pub fn choices(&self) -> Rows {
        self.right_column(self.right_width())
    }

    fn right_width(&self) -> i32 {
        if self.has_hotkeys {
            COLUMN_WIDTH
        } else {
            RIGHT_BUTTON_WIDTH
        }
    }

    fn right_column(&self, width: i32) -> Rows {
        Rows::new(
            self.whole.right() - self.right_width(),
            self.whole.y + COLUMNS_TOP,
            width,
        )
    }

    pub fn rotation_card(&self, rotation: u8) -> Rect {
        grid_cell(self.rotations, ROTATIONS.into(), 1, rotation.into(), CARD_GAP)
    }

    pub fn rotations_caption(&self) -> Rect {
        Rect {
            y: self.rotations.y - CAPTION_HEIGHT,
            h: CAPTION_HEIGHT,
            ..self.rotations
        }
    }

    /// The pieces along the bottom, each with its index in the set.
    pub fn strip(&self) -> Vec<(usize, Rect)> {
        if self.kind == Kind::Map {
            return Vec::new();
        }
        let room = self.whole.w / (STRIP_CARD + CARD_GAP);
        let per_page = self.count.min(room as usize);
        // Whole pages, so that a click does not move the cards from under the pointer.
        let first = self.selected / per_page.max(1) * per_page;
        let end = self.count.min(first + per_page);
        let top = self.whole.bottom() - STRIP_CARD;
        (first..end)
            .map(|index| (index, self.card_in_row(top, STRIP_CARD, index - first, per_page)))
            .collect()
    }

    /// One of `count` square cards in a centred row.
    fn card_in_row(&self, top: i32, size: i32, place: usize, count: usize) -> Rect {
        let pitch = size + CARD_GAP;
        let row = self.whole.centred(count as i32 * pitch - CARD_GAP, size);
        Rect::new(row.x + place as i32 * pitch, top, size, size)
    }
}
