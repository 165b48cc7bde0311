//! The screen that holds a connection: the lobby, the match and its result.
//!
//! It never pauses. It goes on ticking under a review, which it closes when the next match starts.

use super::disconnected::Disconnected;
use super::host_choices::HostChoices;
use super::lobby;
use crate::app::blocks::review;
use crate::app::blocks::versus::lineup::match_setup;
use crate::app::blocks::versus::network_match::NetworkMatch;
use crate::app::blocks::versus::terms_choices::GARBAGE_IN_WORDS;
use crate::app::blocks::view::{map_picture, match_result};
use crate::app::five::{self, NetworkGame, Playing};
use crate::app::gamepad::GamepadUse;
use crate::app::names;
use crate::app::scenery::{Backdrop, Scene};
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::item::Item;
use crate::app::ui::painter::Painter;
use crate::game_loop::Pace;
use crate::gfx::Rect;
use crate::input::Input;
use crate::net::{Act, BlocksRound, CALLED_OFF, GameSetup, HOST, LobbySeat, Machine, OnEvent, Round, Stage};
use crate::play::network::Session;
use crate::play::player::Player;
use crate::text::Text;
use crate::tr;

const LEAVE: Text = tr!("Leave");
const WAITING: Text = tr!("Waiting for the host…");
const ENDS_FOR_EVERYONE: Text = tr!("You are the host. If you leave, the game ends for everyone.");

/// What is on the screen. A game's view is there only while the room has that game's round.
enum View {
    Lobby,
    Blocks(Box<NetworkMatch>),
    Five(Box<NetworkGame>),
}

pub struct Online {
    session: Session,
    players: Vec<Player>,
    view: View,
    /// The room's number for the last match that was shown.
    match_number: Option<u8>,
    /// Only a host has them.
    choices: Option<HostChoices>,
    /// The first match starts as soon as somebody has joined.
    pub starts_at_once: bool,
    /// The host's names and addresses, as far as this machine knows them.
    address: String,
    /// The lobby as last drawn, so that it is redrawn only when it changes.
    shown_lobby: (Vec<LobbySeat>, Option<GameSetup>, u8),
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
            view: View::Lobby,
            match_number: None,
            choices,
            starts_at_once: false,

            address,
            shown_lobby: Default::default(),
            is_covered: false,
            lost: None,
        }
    }

    /// The match of falling blocks on the screen.
    fn blocks(&self) -> Option<(&NetworkMatch, &BlocksRound)> {
        let View::Blocks(blocks) = &self.view else { return None };
        Some((blocks, self.session.room().blocks()?))
    }

    fn is_host(&self) -> bool {
        self.choices.is_some()
    }

    fn has_guests(&self) -> bool {
        self.session.room().seats.iter().any(|seat| seat.machine != HOST)
    }

    /// The verdict, while the result is on the screen.
    fn verdict(&self) -> Option<Text> {
        match self.view {
            View::Five(_) => NetworkGame::verdict(&self.session),
            _ => self.blocks().and_then(|(blocks, round)| blocks.verdict(round)),
        }
    }

    fn ignore_play_keys(&self, ctx: &mut Context) {
        if let View::Blocks(blocks) = &self.view {
            blocks.ignore_play_keys(ctx);
        }
    }

    fn start(&mut self, ctx: &mut Context) {
        if !self.session.room().can_start() {
            return ctx.refuse(tr!("A match needs two boards."));
        }
        self.starts_at_once = false;
        self.session.start();
        self.follow_room(ctx);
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
            self.ignore_play_keys(ctx);
        }
        ctx.confirm(question, LEAVE, |online: &mut Self, ctx| {
            online.session.give_up();
            ctx.back();
        });
    }

    /// In falling blocks it opens on this machine's first board.
    fn review(&self, ctx: &mut Context) {
        if let Some((_, round)) = self.blocks() {
            review::screen::open_at(ctx, round.replay(), round.my_boards().start, 0);
        } else if let Some(record) = NetworkGame::record(&self.session, ctx) {
            five::review(ctx, record);
        }
    }

    fn show(&mut self, view: View, ctx: &mut Context) {
        self.view = view;
        ctx.refocus();
    }

    /// Shows a match that has just started, and moves on the one that is shown.
    fn follow_room(&mut self, ctx: &mut Context) {
        let room = self.session.room();
        let (stage, now) = (room.stage, self.session.now());
        if let Some(round) = &room.round
            && self.match_number != Some(room.match_number)
        {
            self.match_number = Some(room.match_number);
            let view = match round {
                Round::Blocks(round) => View::Blocks(NetworkMatch::new(round, &self.players).into()),
                Round::Five(round) => View::Five(NetworkGame::new(round, self.players.first()).into()),
            };
            self.show(view, ctx);
        }
        match (&mut self.view, self.session.room_mut().blocks_mut()) {
            (View::Blocks(blocks), Some(round)) => blocks.tick(round, stage, now, ctx),
            (View::Five(five), _) => five.tick(&mut self.session, ctx),
            _ => return,
        }
        if stage == Stage::CalledOff {
            self.save(ctx);
            self.ignore_play_keys(ctx);
            ctx.notify(CALLED_OFF);
            self.show(View::Lobby, ctx);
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
            let remove = page.button(at.remove(index), tr!("Remove"), |online, ctx, press| {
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
            online.show(View::Lobby, ctx)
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

    /// A notice would cover the bottom of the well, so these wait until no human here is playing.
    fn announce_departures(&mut self, ctx: &mut Context) {
        let room = self.session.room_mut();
        if let Some(round) = room.blocks() {
            let is_human_playing = |board: usize| round.seats()[board].is_human && round.is_open(board);
            if round.my_boards().any(is_human_playing) {
                return;
            }
        }
        for gone in room.departures.drain(..) {
            ctx.notify(gone.text(&names::seats(&gone.seats)[gone.seat]));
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
        match (&self.view, self.blocks()) {
            (View::Five(five), _) if five.shows_result() => self.result_page(page, ctx),
            (View::Five(_), _) => NetworkGame::add_items(page, &self.session, ctx),
            (_, Some((blocks, _))) if blocks.shows_result() => self.result_page(page, ctx),
            (_, Some((blocks, round))) => blocks.add_items(page, round, ctx),
            (_, None) => self.lobby_page(page, ctx),
        }
    }

    fn gamepad_use(&self) -> GamepadUse {
        self.blocks()
            .map_or(GamepadUse::Menu, |(blocks, _)| blocks.gamepad_use())
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        match (&mut self.view, self.session.room_mut().blocks_mut()) {
            (View::Blocks(blocks), Some(round)) => blocks.handle(input, round, ctx),
            (View::Five(five), _) => five.handle(input, &mut self.session, ctx),
            _ => false,
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        if self.lost.is_none() {
            let on_event: OnEvent = &mut |board, game, event| {
                if let View::Blocks(blocks) = &mut self.view {
                    blocks.on_event(board, game, event, ctx);
                }
            };
            self.lost = self.session.poll(on_event).err();
        }
        self.follow_room(ctx);
        if self.is_covered && self.verdict().is_none() {
            ctx.main_menu();
        }
        if self.starts_at_once && self.session.room().can_start() && self.has_guests() {
            self.start(ctx);
        }
        let refused = self.session.take_refused();
        if let (Some(peer), View::Lobby) = (refused, &self.view) {
            ctx.notify(tr!("{} was turned away: it is not on the local network."; peer.to_string()));
        }
        self.announce_departures(ctx);
        self.redraw_if_lobby_changed(ctx);
        if let Some(cause) = self.lost.take_if(|_| !self.is_covered) {
            self.ignore_play_keys(ctx);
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
        if let (View::Blocks(blocks), Some(round)) = (&mut self.view, self.session.room().blocks()) {
            blocks.save(round, ctx);
        }
    }

    fn pace(&self) -> Pace {
        Pace::Normal
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        match (&self.view, self.blocks()) {
            (View::Five(_), _) => Backdrop::None,
            (_, Some((_, round))) => Backdrop::Bright(map_picture::scene(round.boards()[0].game())),
            (_, None) => Backdrop::Dimmed(Scene::Town),
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        match (&self.view, self.blocks()) {
            (View::Five(five), _) => five.draw(painter, &self.session, ctx),
            (_, Some((blocks, round))) => blocks.draw(painter, round, self.session.room().first_to, ctx),
            (_, None) => lobby::draw(painter, &self.session, &self.address, self.starts_at_once, ctx),
        }
    }
}
