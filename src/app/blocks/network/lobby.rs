//! The picture of the lobby: where it is, who is in it, and what will be played.

use crate::app::blocks::names;
use crate::app::blocks::view::summary;
use crate::app::screen::Context;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Setup;
use crate::blocks::net::{HOST, Room};
use crate::blocks::versus::MAX_BOARDS;
use crate::gfx::Rect;
use crate::text::Text;
use crate::{join, tr};

pub const TITLE: Text = tr!("Lobby");
const TOP: i32 = 104;
const REMOVE_WIDTH: i32 = 58;

fn seat_rect(seat: usize, ctx: &Context) -> Rect {
    Rows::new(ctx.stage().x + 24, ctx.stage().y + TOP + seat as i32 * Rows::PITCH, 236).next()
}

/// The place of the button that removes a seat's machine.
pub fn remove_rect(seat: usize, ctx: &Context) -> Rect {
    let row = seat_rect(seat, ctx);
    Rect {
        x: row.right() - REMOVE_WIDTH,
        w: REMOVE_WIDTH,
        ..row
    }
}

/// The row of buttons under it all.
pub fn buttons_rect(ctx: &Context) -> Rect {
    Rows::new(ctx.stage().x + 24, ctx.stage().y + 312, 432).next()
}

/// `place` is the name or the addresses that `status` leads up to.
pub fn draw(painter: &mut Painter, room: &Room, status: &Text, place: &str, ctx: &Context) {
    let stage = ctx.stage();
    painter.heading(stage, &TITLE);
    let banner = Rect::new(stage.x + 24, stage.y + 50, 432, 48);
    painter.inset_panel(banner);
    let inner = banner.inset(5);
    let height = painter.paragraph_height(inner.w, &place).min(24);
    let line = Rect {
        h: 12,
        ..inner.centred(inner.w, height + 14)
    };
    painter.label(line, status, palette::MUTED, Align::Centre);
    painter.paragraph(
        Rect {
            y: line.y + 14,
            h: height,
            ..line
        },
        &place,
        palette::ACCENT,
        Align::Centre,
    );

    for index in 0..MAX_BOARDS {
        let row = seat_rect(index, ctx);
        painter.inset_panel(row);
        painter.label(Rect { w: 18, ..row }, &(index + 1), palette::GARBAGE, Align::Right);
        let Some(seat) = room.seats.get(index) else { continue };
        // A machine's boards share a colour.
        let color = palette::PIECES[usize::from(seat.machine) % palette::PIECES.len()];
        painter.panel(Rect::new(row.x + 25, row.y + 5, 8, 8), color);
        let words = Rect {
            x: row.x + 39,
            w: row.w - REMOVE_WIDTH - 43,
            ..row
        };
        painter.label(words, &names::board(seat.name(), index), palette::TEXT, Align::Left);
        if seat.wins > 0 {
            painter.label(words, &seat.wins, palette::ACCENT, Align::Right);
        }
        let whose = match seat.machine {
            machine if machine == room.me => tr!("here"),
            HOST => tr!("host"),
            _ => continue,
        };
        painter.label(remove_rect(index, ctx), &whose, palette::MUTED, Align::Centre);
    }

    let panel = Rect::new(stage.x + 266, stage.y + TOP, 190, MAX_BOARDS as i32 * Rows::PITCH - 2);
    painter.inset_panel(panel);
    if let Some(setup) = &room.setup {
        draw_setup(painter, panel.inset(8), setup, ctx);
    }
}

fn draw_setup(painter: &mut Painter, rect: Rect, setup: &Setup, ctx: &Context) {
    let set = setup.rules.set;
    let title = if set.has_levels() {
        join!("{}, {} {}"; names::rules(set), names::LEVEL, setup.level)
    } else {
        names::rules(set)
    };
    painter.label(Rect { h: 12, ..rect }, &title, palette::TEXT, Align::Centre);
    let well = Rect {
        y: rect.y + 18,
        w: 84,
        h: rect.h - 18,
        ..rect
    };
    summary::draw_start(painter, well, ctx, setup);
    summary::draw_pieces(
        painter,
        Rect {
            x: well.right() + 8,
            w: rect.w - well.w - 8,
            ..well
        },
        ctx,
        &setup.pieces,
    );
}
