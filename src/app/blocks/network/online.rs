//! The screen that holds a connection: the lobby, the match and its result.
//!
//! They are one screen, and it opens no other, because only the top screen
//! ticks, and a connection that is not polled goes silent. Nor does it ever pause.

use super::disconnected::Disconnected;
use super::lobby;
use crate::app::blocks::game_menu::{GameMenu, SETTLE_TICKS};
use crate::app::blocks::library::archive::Autosave;
use crate::app::blocks::versus::local_players::LocalPlayers;
use crate::app::blocks::view::versus_view;
use crate::app::blocks::{controls, names};
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::layout;
use crate::app::ui::painter::Painter;
use crate::blocks::net::{HOST, Machine, Round, Seat};
use crate::blocks::versus::Outcome;
use crate::game_loop::{Pace, TICKS_PER_SECOND};
use crate::gfx::Rect;
use crate::input::Input;
use crate::play::network::Session;
use crate::play::player::Player;
use crate::text::Text;
use crate::tr;

const RESULT_MENU: GameMenu = GameMenu { buttons: 3, body: 0 };
const LEAVE: Text = tr!("Leave");
const WAITING: Text = tr!("Waiting for the host…");

#[derive(Clone, Copy, PartialEq)]
enum State {
    Lobby,
    /// With the whole seconds left.
    Countdown(u32),
    Playing,
    /// With the ticks for which keys are still ignored.
    Over(Outcome, u32),
}

pub struct Online {
    session: Session,
    players: Vec<Player>,
    local_players: LocalPlayers,
    state: State,
    /// Only a host has one.
    port: Option<u16>,
    /// The host's names and addresses, as far as this machine knows them.
    place: String,
    /// The lobby as last drawn: its seats, and whether it had a setup.
    shown: (Vec<Seat>, bool),
    is_overtime: bool,
}

impl Online {
    /// A guest gives the address that it asked for.
    pub fn new(session: Session, players: Vec<Player>, address: String) -> Online {
        let (port, place) = session
            .whereabouts()
            .map_or((None, address), |(port, names)| (Some(port), names));
        let (local_players, shown) = Default::default();
        Online {
            session,
            players,
            local_players,
            state: State::Lobby,
            port,
            place,
            shown,
            is_overtime: false,
        }
    }

    /// The match on the screen.
    fn round(&self) -> Option<&Round> {
        self.session
            .room()
            .round
            .as_ref()
            .filter(|_| self.state != State::Lobby)
    }

    /// The verdict, while the result is on the screen.
    fn verdict(&self) -> Option<Text> {
        let (State::Over(outcome, _), Some(round)) = (self.state, self.round()) else {
            return None;
        };
        Some(versus_view::verdict(outcome, &|board| {
            names::board(round.seats()[board].name(), board)
        }))
    }

    fn start(&mut self, ctx: &mut Context) {
        if !self.session.room().can_start() {
            let cause = tr!("A match needs two boards.");
            return ctx.refuse(cause);
        }
        self.session.start();
        self.follow_the_match(ctx);
    }

    fn enter(&mut self, state: State, ctx: &mut Context) {
        self.state = state;
        ctx.refocus();
    }

    /// Keeps the state in step with the session's match, and plays the ticks that are due.
    fn follow_the_match(&mut self, ctx: &mut Context) {
        let now = self.session.now();
        let Some(round) = &mut self.session.room_mut().round else {
            return;
        };
        let seconds = round.countdown(now).div_ceil(1000) as u32;
        match (self.state, round.result()) {
            (State::Lobby, Some(_)) => {}
            (State::Over(outcome, settling), Some(_)) => self.state = State::Over(outcome, settling.saturating_sub(1)),
            (State::Lobby | State::Over(..), None) => {
                self.local_players = LocalPlayers::new(&self.players, round.my_boards().start, round.boards());
                self.enter(State::Countdown(seconds + 1), ctx);
                self.follow_the_match(ctx);
            }
            (_, Some(&(outcome, ref replay))) => {
                ctx.play(self.local_players.fanfare(outcome));
                Autosave::default().finish(replay.clone(), ctx);
                self.enter(State::Over(outcome, SETTLE_TICKS), ctx);
            }
            (State::Countdown(shown), None) if shown == seconds => {}
            (State::Countdown(_), None) => {
                versus_view::count_down(seconds * TICKS_PER_SECOND, ctx);
                self.state = if seconds == 0 {
                    State::Playing
                } else {
                    State::Countdown(seconds)
                };
            }
            (State::Playing, None) => {
                (0..round.take_due_ticks(now)).for_each(|_| self.local_players.advance(round, ctx));
                if !std::mem::replace(&mut self.is_overtime, round.is_overtime()) && self.is_overtime {
                    ctx.notify(tr!("Overtime: only computers are left, so garbage comes in waves."));
                }
            }
        }
    }

    fn lobby_page(&self, page: &mut Page<Self>, ctx: &Context) {
        let [start, leave] = layout::columns(lobby::buttons_rect(ctx));
        self.start_button(page, start, tr!("Start"));
        page.button(leave, LEAVE, |_, ctx, _| ctx.back());
        let seats = &self.session.room().seats;
        for (index, seat) in seats
            .iter()
            .enumerate()
            .filter(|(_, seat)| self.port.is_some() && seat.machine != HOST)
        {
            let label = tr!("Remove");
            let remove = page.button(lobby::remove_rect(index, ctx), label, |online, ctx, press| {
                online.session.remove(press.tag as Machine);
                // Or the next press would remove whoever moves up.
                ctx.refocus();
            });
            remove.tag(seat.machine.into()).warning(true);
        }
    }

    /// A guest gets a button too, so that a stray key does not land on Leave.
    fn start_button(&self, page: &mut Page<Self>, rect: Rect, label: Text) {
        match self.port {
            Some(_) => page.button(rect, label, |online, ctx, _| online.start(ctx)),
            None => page.button(rect, WAITING, |_, ctx, _| ctx.refuse(tr!("The host starts the match."))),
        };
    }
}

impl Screen for Online {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        match (self.state, self.round()) {
            (_, None) => self.lobby_page(page, ctx),
            (State::Over(..), _) => {
                let mut rows = RESULT_MENU.rows(ctx);
                self.start_button(page, rows.next(), names::REMATCH);
                page.button(rows.next(), lobby::TITLE, |online, ctx, _| {
                    online.enter(State::Lobby, ctx)
                });
                page.button(rows.next(), LEAVE, |_, ctx, _| ctx.back());
            }
            (_, Some(round)) => {
                controls::hint_seats(page, &self.local_players.seats, round.boards()[0].game().rules(), ctx)
            }
        }
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        match (self.state, &mut self.session.room_mut().round) {
            (State::Playing, Some(round)) => self.local_players.handle(input, round, ctx),
            (State::Countdown(_), _) => {
                self.local_players.prime(input, ctx);
                false
            }
            (State::Over(_, 1..), _) => matches!(input, Input::KeyDown(_) | Input::KeyRepeat(_)),
            _ => false,
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.local_players.age_effects(ctx);
        let polled = self
            .session
            .poll(&mut |board, _, event| self.local_players.on_event(board, event, ctx));
        self.follow_the_match(ctx);
        let room = self.session.room_mut();
        // A notice would cover the top of the well, so it waits until no human here is playing.
        let is_busy = |round: &Round| {
            round
                .my_boards()
                .any(|board| round.seats()[board].is_human && round.is_open(board))
        };
        if !room.round.as_ref().is_some_and(is_busy) {
            room.departures
                .drain(..)
                .for_each(|gone| ctx.notify(gone.text(&names::board(&gone.name, gone.seat))));
        }
        if self.shown.0 != room.seats || self.shown.1 != room.setup.is_some() {
            self.shown = (room.seats.clone(), room.setup.is_some());
            ctx.redraw();
        }
        if let Err(cause) = polled {
            let title = self.verdict().unwrap_or(tr!("Not Connected"));
            ctx.replace(Disconnected::new(title, cause, self.state != State::Lobby));
        }
    }

    fn pace(&self) -> Pace {
        Pace::Normal
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let room = self.session.room();
        let Some(round) = self.round() else {
            let status = match self.port {
                Some(port) => tr!("Others can join on port {} of";
                    port
                ),
                None if room.seats.is_empty() => tr!("Connecting to"),
                None => tr!("Connected to"),
            };
            return lobby::draw(painter, room, &status, &self.place, ctx);
        };
        let contestant = |(board, seat): (usize, &Seat)| {
            let has_won = matches!(self.state, State::Over(Outcome::Winner(winner), _) if winner == board);
            let (name, wins) = (
                names::board(seat.name(), board),
                u32::from(seat.wins) + u32::from(has_won),
            );
            self.local_players
                .contestant(board, round.boards()[board].game(), name, wins)
        };
        versus_view::draw(
            painter,
            ctx.area(),
            &round.seats().iter().enumerate().map(contestant).collect::<Vec<_>>(),
            ctx,
        );
        if let State::Countdown(seconds) = self.state {
            versus_view::draw_countdown(painter, ctx.area(), seconds * TICKS_PER_SECOND);
        } else if let Some(verdict) = self.verdict() {
            RESULT_MENU.draw(painter, &verdict, ctx);
        }
    }
}
