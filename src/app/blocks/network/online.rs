//! The screen that holds a connection: the lobby, the match and its result.
//!
//! They are one screen, and it opens no other, because only the top screen
//! ticks, and a connection that is not polled goes silent. Nor does it ever pause.

use super::disconnected::Disconnected;
use super::lobby;
use crate::app::blocks::game_menu::GameMenu;
use crate::app::blocks::library::saves::{self, AUTOSAVE_TICKS};
use crate::app::blocks::versus::local_players::LocalPlayers;
use crate::app::blocks::view::versus_view;
use crate::app::blocks::{controls, names};
use crate::app::gamepad::GamepadUse;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::layout;
use crate::app::ui::painter::Painter;
use crate::blocks::versus::Outcome;
use crate::game_loop::{Pace, TICKS_PER_SECOND};
use crate::gfx::Rect;
use crate::input::Input;
use crate::net::{BlocksRound, CALLED_OFF, HOST, Machine, Seat, Stage};
use crate::os::autosave::Autosave;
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
    Over(Outcome),
}

pub struct Online {
    session: Session,
    players: Vec<Player>,
    local_players: LocalPlayers,
    state: State,
    /// Only a host has one.
    port: Option<u16>,
    /// The host's names and addresses, as far as this machine knows them.
    address: String,
    /// The lobby as last drawn, so that it is redrawn only when it changes.
    shown_seats: Vec<Seat>,
    is_setup_shown: bool,
    is_overtime: bool,
    /// Keeps the running match among the replays, however it ends.
    autosave: Autosave,
    ticks_since_save: u32,
}

impl Online {
    /// A guest gives the address that it asked for.
    pub fn new(session: Session, players: Vec<Player>, address: String) -> Online {
        let (port, address) = match session.listener() {
            Some(listener) => (Some(listener.port()), listener.names().join(", ")),
            None => (None, address),
        };
        Online {
            session,
            players,
            local_players: LocalPlayers::default(),
            state: State::Lobby,
            port,
            address,
            shown_seats: Vec::new(),
            is_setup_shown: false,
            is_overtime: false,
            autosave: Autosave::default(),
            ticks_since_save: 0,
        }
    }

    /// The match on the screen.
    fn round(&self) -> Option<&BlocksRound> {
        if self.state == State::Lobby {
            return None;
        }
        self.session.room().blocks()
    }

    fn is_host(&self) -> bool {
        self.port.is_some()
    }

    /// The verdict, while the result is on the screen.
    fn verdict(&self) -> Option<Text> {
        let (State::Over(outcome), Some(round)) = (self.state, self.round()) else {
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

    /// Asks first if leaving ends something for others, or gives up a match.
    fn leave(&mut self, ctx: &mut Context) {
        let has_guests = self.session.room().seats.iter().any(|seat| seat.machine != HOST);
        let is_running = matches!(self.state, State::Countdown(_) | State::Playing);
        let question = if self.is_host() && has_guests {
            tr!("You are the host. If you leave, the game ends for everyone.")
        } else if is_running {
            tr!("If you leave, you give up this match.")
        } else {
            return ctx.back();
        };
        if is_running {
            self.local_players.ignore_play_keys(ctx);
        }
        ctx.confirm(question, LEAVE, |_: &mut Self, ctx| ctx.back());
    }

    fn enter(&mut self, state: State, ctx: &mut Context) {
        self.state = state;
        ctx.refocus();
    }

    /// Keeps the state in step with the session's match, and plays the ticks that are due.
    fn follow_the_match(&mut self, ctx: &mut Context) {
        let now = self.session.now();
        let stage = self.session.room().stage;
        let champion = self.session.room().champion();
        let Some(round) = self.session.room_mut().blocks_mut() else {
            return;
        };
        if stage == Stage::CalledOff {
            if matches!(self.state, State::Countdown(_) | State::Playing) {
                self.save(ctx);
                self.local_players.ignore_play_keys(ctx);
                ctx.notify(CALLED_OFF);
                self.enter(State::Lobby, ctx);
            }
            return;
        }
        let seconds = round.countdown(now).div_ceil(1000) as u32;
        match (self.state, stage) {
            (State::Lobby | State::Over(_), Stage::Decided(..)) => {}
            (State::Lobby | State::Over(..), _) => {
                self.local_players = LocalPlayers::new(&self.players, round.my_boards().start, round.boards());
                self.autosave = Autosave::default();
                // One more than is left, so that the call below sees a new second and beeps.
                self.enter(State::Countdown(seconds + 1), ctx);
                self.follow_the_match(ctx);
            }
            (_, Stage::Decided(outcome, _)) => {
                ctx.play(self.local_players.end_sound(outcome));
                saves::save_replay(&self.autosave, round.replay(), ctx);
                self.local_players.ignore_play_keys(ctx);
                self.enter(State::Over(outcome), ctx);
                if let Some(seat) = champion {
                    let room = self.session.room();
                    ctx.notify(names::champion(
                        names::board(room.seats[seat].name(), seat),
                        room.first_to,
                    ));
                }
            }
            (State::Countdown(shown), _) if shown == seconds => {}
            (State::Countdown(_), _) => {
                versus_view::count_down(seconds * TICKS_PER_SECOND, ctx);
                self.state = if seconds == 0 {
                    State::Playing
                } else {
                    State::Countdown(seconds)
                };
            }
            (State::Playing, _) => {
                for _ in 0..round.take_due_ticks(now) {
                    self.local_players.advance(round, ctx);
                }
                let was_overtime = self.is_overtime;
                self.is_overtime = round.is_overtime();
                if self.is_overtime && !was_overtime {
                    ctx.notify(tr!("Overtime: only computers are left, so garbage comes in waves."));
                }
            }
        }
    }

    fn lobby_page(&self, page: &mut Page<Self>, ctx: &Context) {
        let [start, leave] = layout::columns(lobby::buttons_rect(ctx));
        self.start_button(page, start, tr!("Start"));
        page.button(leave, LEAVE, |online, ctx, _| online.leave(ctx));
        if !self.is_host() {
            return;
        }
        for (index, seat) in self.session.room().seats.iter().enumerate() {
            if seat.machine == HOST {
                continue;
            }
            let label = tr!("Remove");
            let remove = page.button(lobby::remove_rect(index, ctx), label, |online, ctx, press| {
                online.session.remove(press.tag as Machine);
                // The next guest moves up under the focus, and a second press would remove them too.
                ctx.refocus();
            });
            remove.tag(seat.machine.into()).warning(true);
        }
    }

    /// A guest gets a button too, so that a stray key does not land on Leave.
    fn start_button(&self, page: &mut Page<Self>, rect: Rect, label: Text) {
        if self.is_host() {
            page.button(rect, label, |online, ctx, _| online.start(ctx));
        } else {
            page.button(rect, WAITING, |_, ctx, _| ctx.refuse(tr!("The host starts the match.")));
        }
    }

    /// A notice would cover the top of the well, so these wait until no human here is playing.
    fn announce_departures(&mut self, ctx: &mut Context) {
        let room = self.session.room_mut();
        if let Some(round) = room.blocks() {
            let is_human_playing = |board: usize| round.seats()[board].is_human && round.is_open(board);
            if round.my_boards().any(is_human_playing) {
                return;
            }
        }
        for gone in room.departures.drain(..) {
            ctx.notify(gone.text(&names::board(&gone.name, gone.seat)));
        }
    }

    fn redraw_if_lobby_changed(&mut self, ctx: &mut Context) {
        let room = self.session.room();
        if self.shown_seats != room.seats || self.is_setup_shown != room.setup.is_some() {
            self.shown_seats = room.seats.clone();
            self.is_setup_shown = room.setup.is_some();
            ctx.redraw();
        }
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
                page.button(rows.next(), LEAVE, |online, ctx, _| online.leave(ctx));
            }
            (_, Some(round)) => controls::hint_players(
                page,
                &self.local_players.controllers,
                round.boards()[0].game().rules(),
                ctx,
            ),
        }
    }

    fn gamepad_use(&self) -> GamepadUse {
        match self.state {
            State::Countdown(_) | State::Playing => GamepadUse::Play,
            _ => GamepadUse::Menu,
        }
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        match (self.state, self.session.room_mut().blocks_mut()) {
            (State::Playing, Some(round)) => self.local_players.handle(input, round, ctx),
            (State::Countdown(_), _) => {
                self.local_players.note_held_keys(input, ctx);
                false
            }
            _ => false,
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.local_players.age_effects(ctx);
        let polled = self
            .session
            .poll(&mut |board, game, event| self.local_players.on_event(board, game, event, ctx));
        self.follow_the_match(ctx);
        self.announce_departures(ctx);
        self.redraw_if_lobby_changed(ctx);
        self.ticks_since_save += 1;
        if self.ticks_since_save >= AUTOSAVE_TICKS {
            self.save(ctx);
        }
        if let Err(cause) = polled {
            if self.state != State::Lobby {
                self.local_players.ignore_play_keys(ctx);
            }
            let title = self.verdict().unwrap_or(tr!("Not Connected"));
            ctx.replace(Disconnected::new(title, cause));
        }
    }

    fn back(&mut self, ctx: &mut Context) {
        self.leave(ctx);
    }

    fn save(&mut self, ctx: &mut Context) {
        self.ticks_since_save = 0;
        if let (State::Playing, Some(round)) = (self.state, self.round()) {
            saves::save_replay(&self.autosave, round.replay(), ctx);
        }
    }

    fn pace(&self) -> Pace {
        Pace::Normal
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let room = self.session.room();
        let Some(round) = self.round() else {
            let status = match self.port {
                Some(port) => tr!("Others can join on port {} of"; port),
                None if room.seats.is_empty() => tr!("Connecting to"),
                None => tr!("Connected to"),
            };
            return lobby::draw(painter, room, &status, &self.address, ctx);
        };
        let mut boards = Vec::new();
        for (index, seat) in round.seats().iter().enumerate() {
            // A round's seats hold the wins from before it.
            let has_won = matches!(self.state, State::Over(Outcome::Winner(winner)) if winner == index);
            let wins = u32::from(seat.wins) + u32::from(has_won);
            let name = names::board(seat.name(), index);
            let game = round.boards()[index].game();
            boards.push(self.local_players.shown_board(index, game, name, wins));
        }
        versus_view::draw(painter, ctx.area(), &boards, ctx);
        if let State::Countdown(seconds) = self.state {
            versus_view::draw_countdown(painter, ctx.area(), seconds * TICKS_PER_SECOND);
        } else if let Some(verdict) = self.verdict() {
            RESULT_MENU.draw(painter, &verdict, ctx);
        }
    }
}
