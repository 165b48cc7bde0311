//! The screen that holds a connection: the lobby, the match and its result.
//!
//! It never pauses. It goes on ticking under a review, which it closes when the next match starts.

use super::disconnected::Disconnected;
use super::host_choices::HostChoices;
use super::lobby;
use crate::app::blocks::library::saves::{self, AUTOSAVE_TICKS};
use crate::app::blocks::versus::local_players::LocalPlayers;
use crate::app::blocks::versus::terms_choices::GARBAGE_IN_WORDS;
use crate::app::blocks::versus::versus_setup::match_setup;
use crate::app::blocks::view::{map_picture, match_result, versus_view};
use crate::app::blocks::{controls, review};
use crate::app::five::{self, NetworkGame, Playing};
use crate::app::gamepad::GamepadUse;
use crate::app::names;
use crate::app::scenery::{Backdrop, Scene};
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::item::Item;
use crate::app::ui::painter::Painter;
use crate::app::ui::palette;
use crate::app::ui::result_page::EndingPause;
use crate::blocks::versus::Outcome;
use crate::game_loop::{Pace, TICKS_PER_SECOND};
use crate::gfx::Rect;
use crate::input::Input;
use crate::net::{Act, BlocksRound, CALLED_OFF, GameSetup, HOST, Machine, OnEvent, Seat, Stage};
use crate::os::autosave::Autosave;
use crate::play::network::Session;
use crate::play::player::Player;
use crate::text::Text;
use crate::tr;

const LEAVE: Text = tr!("Leave");
const WAITING: Text = tr!("Waiting for the host…");
const ENDS_FOR_EVERYONE: Text = tr!("You are the host. If you leave, the game ends for everyone.");

#[derive(Clone, Copy, PartialEq)]
enum State {
    Lobby,
    /// With the whole seconds left.
    Countdown(u32),
    Playing,
    Over(Outcome),
    /// A game of five in a row, or its result.
    Five,
}

pub struct Online {
    session: Session,
    players: Vec<Player>,
    local_players: LocalPlayers,
    state: State,
    five: Option<NetworkGame>,
    /// Only a host has them.
    choices: Option<HostChoices>,
    /// The first match starts as soon as somebody has joined.
    pub starts_at_once: bool,
    ending: EndingPause,
    /// The host's names and addresses, as far as this machine knows them.
    address: String,
    /// The lobby as last drawn, so that it is redrawn only when it changes.
    shown_lobby: (Vec<Seat>, Option<GameSetup>, u8),
    is_overtime: bool,
    /// Keeps the running match among the replays, however it ends.
    autosave: Autosave,
    ticks_since_save: u32,
    is_covered: bool,
    /// Why the connection has ended. That waits until a review is closed.
    lost: Option<Text>,
}

impl Online {
    /// A guest gives the address that it asked for.
    pub fn new(session: Session, players: Vec<Player>, address: String, ctx: &Context) -> Online {
        let (choices, address) = match session.listener() {
            Some(listener) => (
                Some(HostChoices::new(session.room(), match_setup(ctx))),
                listener.names().join(", "),
            ),
            None => (None, address),
        };
        Online {
            session,
            players,
            local_players: LocalPlayers::default(),
            state: State::Lobby,
            five: None,
            choices,
            starts_at_once: false,
            ending: EndingPause::default(),
            address,
            shown_lobby: Default::default(),
            is_overtime: false,
            autosave: Autosave::default(),
            ticks_since_save: 0,
            is_covered: false,
            lost: None,
        }
    }

    /// The match on the screen.
    fn round(&self) -> Option<&BlocksRound> {
        if self.state == State::Lobby {
            return None;
        }
        self.session.room().blocks()
    }

    /// The game of five in a row on the screen.
    fn five(&self) -> Option<&NetworkGame> {
        self.five.as_ref().filter(|_| self.state == State::Five)
    }

    fn is_host(&self) -> bool {
        self.choices.is_some()
    }

    fn has_guests(&self) -> bool {
        self.session.room().seats.iter().any(|seat| seat.machine != HOST)
    }

    /// The verdict, while the result is on the screen.
    fn verdict(&self) -> Option<Text> {
        let (State::Over(outcome), Some(round)) = (self.state, self.round()) else {
            return self.five().and(NetworkGame::verdict(&self.session));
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
        self.starts_at_once = false;
        self.session.start();
        self.follow_the_match(ctx);
    }

    /// Asks first if leaving ends something for others, or gives up a match.
    fn leave(&mut self, ctx: &mut Context) {
        let is_running = self.session.room().is_playing();
        let question = if self.is_host() && self.has_guests() {
            ENDS_FOR_EVERYONE
        } else if is_running {
            tr!("If you leave, you give up this match.")
        } else {
            return ctx.back();
        };
        if is_running {
            self.local_players.ignore_play_keys(ctx);
        }
        ctx.confirm(question, LEAVE, |online: &mut Self, ctx| {
            online.session.give_up();
            ctx.back();
        });
    }

    /// In falling blocks it opens on this machine's first board.
    fn review(&self, ctx: &mut Context) {
        if let Some(round) = self.round() {
            review::screen::open_at(ctx, round.replay(), round.my_boards().start, 0);
        } else if let Some(record) = NetworkGame::record(&self.session, ctx) {
            five::review(ctx, record);
        }
    }

    fn enter(&mut self, state: State, ctx: &mut Context) {
        self.state = state;
        ctx.refocus();
    }

    fn follow_five(&mut self, ctx: &mut Context) {
        let room = self.session.room();
        let Some(round) = room.five() else { return };
        if self
            .five
            .as_ref()
            .is_none_or(|five| five.match_number != room.match_number)
        {
            self.five = Some(NetworkGame::new(round, room.match_number, self.players.first()));
            self.enter(State::Five, ctx);
        } else if room.stage == Stage::CalledOff && self.state == State::Five {
            ctx.notify(CALLED_OFF);
            self.enter(State::Lobby, ctx);
        }
        if let Some(five) = &mut self.five {
            five.tick(&mut self.session, ctx);
        }
    }

    /// Keeps the state in step with the session's match, and plays the ticks that are due.
    fn follow_the_match(&mut self, ctx: &mut Context) {
        let now = self.session.now();
        let stage = self.session.room().stage;
        let Some(round) = self.session.room_mut().blocks_mut() else {
            return self.follow_five(ctx);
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
            (State::Lobby | State::Over(_) | State::Five, Stage::Decided(..)) => {}
            (State::Lobby | State::Over(..) | State::Five, _) => {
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
                self.ending = EndingPause::default();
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
        let at = lobby::Layout::new(ctx);
        let start = self.start_button(page, at.start, tr!("Start"));
        if self.session.room().blocks_setup().is_some() {
            start.explain(GARBAGE_IN_WORDS);
        }
        page.button(at.leave, LEAVE, |online, ctx, _| online.leave(ctx));
        let Some(choices) = &self.choices else { return };
        choices.add(page, at.side, self.session.room(), |online, ctx, press| {
            // Whoever changes the rules is not ready to be surprised by a start.
            online.starts_at_once = false;
            if let (Some(choices), Some(host)) = (&mut online.choices, online.session.host_mut())
                && let Err(cause) = choices.press(host, press)
            {
                ctx.refuse(cause);
            }
        });
        for (index, seat) in self.session.room().seats.iter().enumerate() {
            if seat.machine == HOST {
                continue;
            }
            let label = tr!("Remove");
            let remove = page.button(at.remove(index), label, |online, ctx, press| {
                online.session.remove(press.tag as Machine);
                // The next guest moves up under the focus, and a second press would remove them too.
                ctx.refocus();
            });
            remove.tag(seat.machine.into()).warning(true);
        }
    }

    fn result_page(&self, page: &mut Page<Self>, ctx: &Context) {
        let at = match_result::layout(ctx.stage());
        self.start_button(page, at.main_button(0, 1), names::REMATCH);
        page.button(at.other_button(0, 3), names::REVIEW, |online, ctx, _| {
            online.review(ctx)
        });
        page.button(at.other_button(1, 3), lobby::TITLE, |online, ctx, _| {
            online.enter(State::Lobby, ctx)
        });
        page.button(at.other_button(2, 3), LEAVE, |online, ctx, _| online.leave(ctx));
    }

    /// A guest gets a button too, so that a stray key does not land on Leave.
    fn start_button<'a>(&self, page: &'a mut Page<Self>, rect: Rect, label: Text) -> &'a mut Item {
        if self.is_host() {
            page.button(rect, label, |online, ctx, _| online.start(ctx)).bold()
        } else {
            page.button(rect, WAITING, |_, ctx, _| ctx.refuse(tr!("The host starts the match.")))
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
        let (seats, setup, first_to) = &self.shown_lobby;
        if (seats, setup, *first_to) != (&room.seats, &room.setup, room.first_to) {
            self.shown_lobby = (room.seats.clone(), room.setup.clone(), room.first_to);
            ctx.redraw();
        }
    }
}

impl Playing for Online {
    fn act(&mut self, act: Act, ctx: &mut Context) {
        NetworkGame::act(&mut self.session, act, ctx);
    }
}

impl Screen for Online {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        match (self.state, self.round()) {
            (State::Five, _) if self.five().is_some_and(NetworkGame::shows_result) => self.result_page(page, ctx),
            (State::Five, _) => NetworkGame::add_items(page, &self.session, ctx),
            (_, None) => self.lobby_page(page, ctx),
            (State::Over(..), _) if !self.ending.is_over() => {}
            (State::Over(..), _) => self.result_page(page, ctx),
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
            (State::Over(_), _) => self.ending.handle(input),
            (State::Five, _) => self
                .five
                .as_mut()
                .is_some_and(|five| five.handle(input, &mut self.session, ctx)),
            (State::Countdown(_), _) => {
                self.local_players.note_held_keys(input, ctx);
                false
            }
            _ => false,
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.local_players.age_effects(ctx);
        if self.lost.is_none() {
            let on_event: OnEvent = &mut |board, game, event| self.local_players.on_event(board, game, event, ctx);
            self.lost = self.session.poll(on_event).err();
        }
        self.follow_the_match(ctx);
        if self.is_covered && self.verdict().is_none() {
            ctx.main_menu();
        }
        if self.starts_at_once && self.session.room().can_start() && self.has_guests() {
            self.start(ctx);
        }
        if self.ending.tick() && matches!(self.state, State::Over(_)) {
            ctx.redraw();
        }
        if let Some(peer) = self.session.take_refused().filter(|_| self.state == State::Lobby) {
            ctx.notify(tr!("{} was turned away: it is not on the local network."; peer.to_string()));
        }
        self.announce_departures(ctx);
        self.redraw_if_lobby_changed(ctx);
        self.ticks_since_save += 1;
        if self.ticks_since_save >= AUTOSAVE_TICKS {
            self.save(ctx);
        }
        if let Some(cause) = self.lost.take_if(|_| !self.is_covered) {
            if self.state != State::Lobby {
                self.local_players.ignore_play_keys(ctx);
            }
            let title = self.verdict().unwrap_or(tr!("Not Connected"));
            ctx.replace(Disconnected::new(title, cause));
        }
    }

    fn shown(&mut self, _: &mut Context) {
        self.is_covered = false;
    }

    fn covered(&mut self) {
        self.is_covered = true;
    }

    fn holds_connection(&self) -> bool {
        true
    }

    fn question_before_quitting(&self) -> Option<Text> {
        (self.is_host() && self.has_guests()).then_some(ENDS_FOR_EVERYONE)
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

    fn backdrop(&self, _: &Context) -> Backdrop {
        match self.round() {
            Some(round) => Backdrop::Bright(map_picture::scene(round.boards()[0].game())),
            None if self.state == State::Five => Backdrop::None,
            None => Backdrop::Dimmed(Scene::Town),
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        if let Some(five) = self.five() {
            return five.draw(painter, &self.session, ctx);
        }
        let room = self.session.room();
        let Some(round) = self.round() else {
            let (status, note) = match self.session.listener() {
                Some(listener) if self.starts_at_once => (
                    tr!("The match starts when a friend joins on port {} of"; listener.port()),
                    listener.listen().who_can_join(),
                ),
                Some(listener) => (
                    tr!("Others can join on port {} of"; listener.port()),
                    listener.listen().who_can_join(),
                ),
                None if room.seats.is_empty() => (tr!("Connecting to"), Text::default()),
                None => (tr!("Connected to"), Text::default()),
            };
            return lobby::draw(painter, room, [&status, &Text::plain(&self.address), &note], ctx);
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
        if let State::Over(outcome) = self.state
            && self.ending.is_over()
        {
            return match_result::draw(painter, ctx.stage(), &boards, outcome, room.first_to);
        }
        versus_view::draw(painter, ctx.area(), &boards, ctx);
        if let State::Countdown(seconds) = self.state {
            versus_view::draw_countdowns(painter, &boards, seconds * TICKS_PER_SECOND, ctx);
        } else if let Some(verdict) = self.verdict() {
            self.ending.draw(painter, ctx.area(), &verdict, palette::ACCENT);
        }
    }
}
