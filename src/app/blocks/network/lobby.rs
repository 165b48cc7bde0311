//! The picture of the lobby: where it is, who is in it, and what will be played.

use crate::app::blocks::names;
use crate::app::blocks::view::summary;
use crate::app::state::AppState;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Setup;
use crate::blocks::versus::MAX_BOARDS;
use crate::gfx::{Rect, font};
use crate::net::{HOST, Room};
use crate::text::Text;
use crate::{join, tr};

pub const TITLE: Text = tr!("Lobby");

// Places are from the top left of the stage.
const LEFT: i32 = 24;
const WIDTH: i32 = 432;
const BANNER: Rect = Rect::new(LEFT, 50, WIDTH, 48);
const BANNER_PADDING: i32 = 5;
const SEATS_TOP: i32 = 104;
const SEATS_WIDTH: i32 = 236;
/// As high as the list of seats, whose last row has no gap below it.
const SETUP_PANEL: Rect = Rect::new(266, SEATS_TOP, 190, MAX_BOARDS as i32 * Rows::PITCH - 2);
const SETUP_PADDING: i32 = 8;
const BUTTONS_TOP: i32 = 312;

// A seat's row, from its left: the number, the machine's colour, the name and wins, then Remove.
const NUMBER_WIDTH: i32 = 18;
const MACHINE_COLOR: Rect = Rect::new(25, 5, 8, 8);
const NAME_LEFT: i32 = 39;
const REMOVE_GAP: i32 = 4;
const REMOVE_WIDTH: i32 = 58;

fn seat_rect(seat: usize, state: &AppState) -> Rect {
    Rows::new(
        state.stage().x + LEFT,
        state.stage().y + SEATS_TOP + seat as i32 * Rows::PITCH,
        SEATS_WIDTH,
    )
    .next()
}

/// The place of the button that removes a seat's machine.
pub fn remove_rect(seat: usize, state: &AppState) -> Rect {
    let row = seat_rect(seat, state);
    Rect {
        x: row.right() - REMOVE_WIDTH,
        w: REMOVE_WIDTH,
        ..row
    }
}

/// The row of buttons under it all.
pub fn buttons_rect(state: &AppState) -> Rect {
    Rows::new(state.stage().x + LEFT, state.stage().y + BUTTONS_TOP, WIDTH).next()
}

/// `status` begins a sentence, such as "Connected to", and `address` ends it.
pub fn draw(painter: &mut Painter, room: &Room, status: &Text, address: &str, state: &AppState) {
    let stage = state.stage();
    painter.heading(stage, &TITLE);
    draw_banner(painter, BANNER.moved(stage.x, stage.y), status, address);
    for index in 0..MAX_BOARDS {
        draw_seat(painter, room, index, state);
    }
    let panel = SETUP_PANEL.moved(stage.x, stage.y);
    painter.inset_panel(panel);
    if let Some(setup) = room.blocks_setup() {
        draw_setup(painter, panel.inset(SETUP_PADDING), setup, state);
    }
}

fn draw_banner(painter: &mut Painter, banner: Rect, status: &Text, address: &str) {
    const STATUS_PITCH: i32 = font::HEIGHT + 2;
    painter.inset_panel(banner);
    let inner = banner.inset(BANNER_PADDING);
    let address_height = painter.paragraph_height(inner.w, &address).min(2 * font::HEIGHT);
    let both = inner.centred(inner.w, STATUS_PITCH + address_height);
    let status_rect = Rect::new(both.x, both.y, both.w, font::HEIGHT);
    let address_rect = Rect::new(both.x, both.y + STATUS_PITCH, both.w, address_height);
    painter.label(status_rect, status, palette::MUTED, Align::Centre);
    painter.paragraph(address_rect, &address, palette::ACCENT, Align::Centre);
}

fn draw_seat(painter: &mut Painter, room: &Room, index: usize, state: &AppState) {
    let row = seat_rect(index, state);
    painter.inset_panel(row);
    let number = Rect { w: NUMBER_WIDTH, ..row };
    painter.label(number, &(index + 1), palette::GARBAGE, Align::Right);
    let Some(seat) = room.seats.get(index) else { return };
    // A machine's boards share a colour.
    let color = palette::PIECES[usize::from(seat.machine) % palette::PIECES.len()];
    painter.panel(MACHINE_COLOR.moved(row.x, row.y), color);
    let name_width = row.w - NAME_LEFT - REMOVE_GAP - REMOVE_WIDTH;
    let name = Rect::new(row.x + NAME_LEFT, row.y, name_width, row.h);
    painter.label(name, &names::board(seat.name(), index), palette::TEXT, Align::Left);
    if seat.wins > 0 {
        painter.label(name, &seat.wins, palette::ACCENT, Align::Right);
    }
    let whose = match seat.machine {
        machine if machine == room.me => tr!("here"),
        HOST => tr!("host"),
        _ => return,
    };
    painter.label(remove_rect(index, state), &whose, palette::MUTED, Align::Centre);
}

fn draw_setup(painter: &mut Painter, rect: Rect, setup: &Setup, state: &AppState) {
    const PICTURES_TOP: i32 = 18;
    const WELL_WIDTH: i32 = 84;
    const GAP: i32 = 8;
    let set = setup.rules.set;
    let title = if set.has_levels() {
        join!("{}, {} {}"; names::rules(set), names::LEVEL, setup.level)
    } else {
        names::rules(set)
    };
    let title_line = Rect::new(rect.x, rect.y, rect.w, font::HEIGHT);
    painter.label(title_line, &title, palette::TEXT, Align::Centre);
    let well = Rect::new(rect.x, rect.y + PICTURES_TOP, WELL_WIDTH, rect.h - PICTURES_TOP);
    let pieces = Rect::new(well.right() + GAP, well.y, rect.w - well.w - GAP, well.h);
    summary::draw_start(painter, well, state, setup);
    summary::draw_pieces(painter, pieces, state, &setup.pieces);
}
