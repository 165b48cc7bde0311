//! The picture of the lobby: where it is, who is in it, and what will be played.

use crate::app::blocks::view::summary;
use crate::app::five;
use crate::app::names;
use crate::app::state::AppState;
use crate::app::ui::layout::{self, MARGIN, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::versus::MAX_BOARDS;
use crate::gfx::{Rect, font};
use crate::net::{GameSetup, HOST, Room};
use crate::play::network::Session;
use crate::text::Text;
use crate::{join, tr};

pub const TITLE: Text = tr!("Lobby");

const BANNER_HEIGHT: i32 = 3 * font::HEIGHT + 2 * PADDING;
const PADDING: i32 = 3;
const LEAST_SIDE_WIDTH: i32 = 172;

// A seat's row, from its left: the number, the machine's colour, the name, the handicap and wins, then Remove.
const NUMBER_WIDTH: i32 = 14;
const MACHINE_WIDTH: i32 = 12;
const MACHINE_MARK: i32 = 6;
const WINS_WIDTH: i32 = 14;
const REMOVE_WIDTH: i32 = 54;

pub struct Layout {
    banner: Rect,
    seats: Rect,
    /// For the host's choices, or a guest's view of them.
    pub side: Rect,
    pub start: Rect,
    pub leave: Rect,
}

impl Layout {
    pub fn new(state: &AppState) -> Layout {
        let mut seats = layout::body(state.stage());
        let banner = seats.cut_top(BANNER_HEIGHT);
        let side_width = LEAST_SIDE_WIDTH.max(seats.w * 2 / 5);
        let mut start = seats.cut_bottom(Rows::HEIGHT);
        let leave = start.cut_right(side_width);
        seats = seats.centred(seats.w, seats.h - 2 * PADDING);
        let side = seats.cut_right(side_width);
        seats.cut_right(MARGIN / 2);
        start.cut_right(MARGIN / 2);
        Layout {
            banner,
            seats,
            side,
            start,
            leave,
        }
    }

    fn seat(&self, seat: usize) -> Rect {
        layout::grid_cell(self.seats, 1, MAX_BOARDS as i32, seat, 1)
    }

    /// The place of the button that removes a seat's machine.
    pub fn remove(&self, seat: usize) -> Rect {
        self.seat(seat).cut_right(REMOVE_WIDTH)
    }
}

/// The start of a sentence that the address ends, and a note for under it.
fn status(session: &Session, starts_at_once: bool) -> (Text, Text) {
    let Some(listener) = session.listener() else {
        let is_seated = !session.room().seats.is_empty();
        return (
            if is_seated {
                tr!("Connected to")
            } else {
                tr!("Connecting to")
            },
            Text::default(),
        );
    };
    let status = if starts_at_once {
        tr!("The match starts when a friend joins on port {} of"; listener.port())
    } else {
        tr!("Others can join on port {} of"; listener.port())
    };
    (status, listener.listen().who_can_join())
}

pub fn draw(painter: &mut Painter, session: &Session, address: &str, starts_at_once: bool, state: &AppState) {
    let room = session.room();
    let (status, note) = status(session, starts_at_once);
    let at = Layout::new(state);
    painter.heading(state.stage(), &TITLE);
    painter.inset_panel(at.banner);
    let mut lines = at.banner.inset(PADDING);
    for (words, color) in [
        (status, palette::MUTED),
        (Text::plain(address), palette::ACCENT),
        (note, palette::MUTED),
    ] {
        painter.label(lines.cut_top(font::HEIGHT), &words, color, Align::Centre);
    }
    let names = names::seats(&room.seats);
    for index in 0..room.setup.as_ref().map_or(MAX_BOARDS, GameSetup::most_seats) {
        draw_seat(painter, at.seat(index), room, &names, index);
    }
    if room.me != HOST && !room.seats.is_empty() {
        painter.inset_panel(at.side);
        draw_setup(painter, at.side.inset(2 * PADDING), room, state);
    }
}

fn draw_seat(painter: &mut Painter, mut row: Rect, room: &Room, names: &[Text], index: usize) {
    painter.rounded(row, palette::HOLLOW);
    painter.label(row.cut_left(NUMBER_WIDTH), &(index + 1), palette::GARBAGE, Align::Right);
    let Some(seat) = room.seats.get(index) else { return };
    // A machine's boards share a colour.
    let color = palette::player(seat.machine.into());
    painter.fill(row.cut_left(MACHINE_WIDTH).centred(MACHINE_MARK, MACHINE_MARK), color);
    let whose = row.cut_right(REMOVE_WIDTH);
    let wins = row.cut_right(WINS_WIDTH);
    let handicap = names::handicap(seat.handicap);
    painter.label(
        row.cut_right(painter.width_of(&handicap)),
        &handicap,
        palette::DANGER,
        Align::Left,
    );
    painter.shortened_label(row, &names[index], palette::TEXT);
    if seat.wins > 0 {
        painter.label(wins, &seat.wins, palette::ACCENT, Align::Centre);
    }
    match seat.machine {
        machine if machine == room.me => painter.label(whose, &tr!("here"), palette::MUTED, Align::Centre),
        HOST => painter.label(whose, &tr!("host"), palette::MUTED, Align::Centre),
        _ => {}
    }
}

/// What the host has chosen.
fn draw_setup(painter: &mut Painter, mut rect: Rect, room: &Room, state: &AppState) {
    if room.first_to > 0 {
        let first_to = join!("{}: {}"; tr!("First to"), room.first_to);
        painter.label(rect.cut_bottom(font::HEIGHT), &first_to, palette::ACCENT, Align::Centre);
    }
    let title_line = rect.cut_top(font::HEIGHT + PADDING);
    match &room.setup {
        Some(GameSetup::Blocks(setup)) => {
            let set = setup.rules.set;
            let title = if set.has_levels() {
                join!("{}, {} {}"; names::rules(set), names::LEVEL, setup.level)
            } else {
                names::rules(set)
            };
            painter.label(title_line, &title, palette::TEXT, Align::Centre);
            let [well, pieces] = layout::columns(rect);
            summary::draw_start(painter, well, state, setup);
            summary::draw_pieces(painter, pieces, state, &setup.pieces);
        }
        Some(GameSetup::Five(setup)) => {
            painter.label(title_line, &names::FIVE_IN_A_ROW, palette::TEXT, Align::Centre);
            for [label, value, _] in five::game_choices::describe(setup) {
                let line = rect.cut_top(Rows::PITCH);
                painter.label(line, &label, palette::MUTED, Align::Left);
                painter.label(line, &value, palette::TEXT, Align::Right);
            }
        }
        None => {}
    }
}
