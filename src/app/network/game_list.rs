//! The games that have been found on the network, a card each.

use crate::app::names;
use crate::app::screen::{Handler, Page, Screen};
use crate::app::ui::layout::{self, GAP, Rows};
use crate::app::ui::pager::Pager;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::gfx::{Rect, font};
use crate::net::announcement::{Announcement, GameSummary};
use crate::net::lobby_list::FoundLobby;
use crate::play::finder::Finder;
use crate::text::Text;
use crate::{join, tr};

const PER_PAGE: usize = 4;
const PADDING: i32 = 4;

pub struct GameList {
    finder: Result<Finder, Text>,
    pager: Pager,
}

impl GameList {
    /// It listens until it is dropped.
    pub fn open() -> GameList {
        GameList {
            finder: Finder::open(),
            pager: Pager::new(PER_PAGE),
        }
    }

    /// Whether the list has changed.
    pub fn poll(&mut self) -> bool {
        self.finder.as_mut().is_ok_and(Finder::poll)
    }

    fn all(&self) -> &[FoundLobby] {
        self.finder.as_ref().map_or(&[], Finder::lobbies)
    }

    /// The games on this page.
    pub fn shown(&self) -> &[FoundLobby] {
        &self.all()[self.pager.visible(self.all().len())]
    }

    pub fn turn_page(&mut self, step: i32) {
        self.pager.turn(self.all().len(), step);
    }

    /// The tag of a chosen game is its place in [`shown`](GameList::shown).
    pub fn add_items<S: Screen>(&self, page: &mut Page<S>, mut rect: Rect, on_choose: Handler<S>, on_turn: Handler<S>) {
        for index in 0..self.shown().len() {
            page.row(card(rect, index), on_choose).tag(index).first();
        }
        if self.all().len() > PER_PAGE {
            self.pager
                .add_choice(page, rect.cut_bottom(Rows::HEIGHT), self.all().len(), on_turn);
        }
    }

    pub fn draw(&self, painter: &mut Painter, rect: Rect) {
        if self.all().is_empty() {
            painter.inset_panel(rect);
            let words = match &self.finder {
                Ok(_) => &tr!("Looking for games… They appear here when a friend on your network chooses Host."),
                Err(cause) => cause,
            };
            let mut place = rect.centred(rect.w - 4 * PADDING, 13 * font::HEIGHT);
            painter.icon(place.cut_top(5 * font::HEIGHT), '⌂', palette::EDGE, 5);
            painter.paragraph(place, words, palette::MUTED, Align::Centre);
        }
        for (index, lobby) in self.shown().iter().enumerate() {
            draw_card(painter, card(rect, index), &lobby.announcement);
        }
    }
}

fn card(mut list: Rect, index: usize) -> Rect {
    list.cut_bottom(Rows::PITCH);
    layout::grid_cell(list, 1, PER_PAGE as i32, index, 2 * GAP)
}

fn draw_card(painter: &mut Painter, rect: Rect, announcement: &Announcement) {
    let obstacle = announcement.obstacle();
    painter.card(
        rect,
        if obstacle.is_none() {
            palette::GOOD
        } else {
            palette::PANEL
        },
    );
    let mut lines = rect.centred(rect.w - 2 * PADDING, 4 * font::HEIGHT);
    painter.label(
        lines.cut_top(font::HEIGHT),
        &announcement.host,
        palette::ACCENT,
        Align::Left,
    );
    if let Some(details) = announcement.details {
        let game = match details.game {
            GameSummary::Blocks(rules) => join!("{}: {}"; names::FALLING_BLOCKS, names::rules(rules)),
            GameSummary::Five(setup) => {
                join!("{} {}×{}{}"; names::FIVE_IN_A_ROW, setup.size, setup.size, if setup.swap2 { ", swap2" } else { "" })
            }
        };
        painter.label(lines.cut_top(font::HEIGHT), &game, palette::TEXT, Align::Left);
    }
    let (status, color) = match (obstacle, announcement.details) {
        (Some(fault), _) => (fault.text(), palette::DANGER),
        (None, Some(details)) if details.awaits_return => (tr!("Waits for its guest to come back"), palette::ACCENT),
        (None, details) => (
            tr!("Free seats: {}"; details.map_or(0, |details| details.free_seats)),
            palette::MUTED,
        ),
    };
    painter.paragraph(lines, &status, color, Align::Left);
}
