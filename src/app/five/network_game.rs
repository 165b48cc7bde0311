//! One game over a network, for the screen that holds the connection.

use super::game_view::{self, GameView, Handled, Playing};
use super::saves;
use super::shown_game::ShownGame;
use crate::app::archive::FiveSummary;
use crate::app::names;
use crate::app::screen::{Context, Page};
use crate::app::state::AppState;
use crate::app::ui::painter::Painter;
use crate::five::board::Side;
use crate::five::match_game::{Action, Seat};
use crate::five::psq::Record;
use crate::input::{Input, Key};
use crate::net::{Act, FiveRound};
use crate::os::autosave::Autosave;
use crate::play::five::series_options::SeriesOptions;
use crate::play::network::Session;
use crate::play::network_engine::NetworkEngine;
use crate::play::player::Player;
use crate::sound::Sound;
use crate::text::Text;
use crate::tr;

const RESIGN: Text = tr!("Resign");

pub struct NetworkGame {
    view: GameView,
    /// Plays at this machine's seat, if a person does not.
    engine: Option<NetworkEngine>,
    /// Keeps the game among the replays after each change, however it ends.
    autosave: Autosave,
    followed_entries: usize,
    seconds_to_wait: Option<u64>,
}

/// How long the game will still wait for a broken connection.
fn seconds_to_wait(session: &Session) -> Option<u64> {
    let absence = session.room().absence?;
    Some(absence.millis_left(session.now()).div_ceil(1000))
}

fn shown<'a>(round: &'a FiveRound, session: &Session) -> ShownGame<'a> {
    let (game, room) = (round.game(), session.room());
    let player = |seat: Seat| &round.seats()[seat as usize];
    let names = names::seats(round.seats());
    let mut shown = ShownGame {
        game,
        names: Seat::BOTH.map(|seat| names[seat as usize].clone()),
        // A round's seats hold the wins from before it.
        wins: Seat::BOTH.map(|seat| u32::from(player(seat).wins) + u32::from(game.winner() == Some(seat))),
        millis_left: Seat::BOTH.map(|seat| round.millis_left(seat)),
        is_here: Seat::BOTH.map(|seat| seat == round.me() && player(seat).is_human),
        undo_asker: round.undo_asker(),
        message: None,
        notes: Vec::new(),
        is_trouble: room.absence.is_some(),
    };
    let refusal = round.log().last().filter(|entry| entry.act == Act::RefuseUndo);
    let note = if let Some(seconds) = seconds_to_wait(session) {
        tr!("The connection is lost. The game waits {} s for it."; seconds)
    } else if let Some(champion) = room.champion().and(game.winner()) {
        names::champion(shown.name(champion).clone(), room.first_to)
    } else if round.undo_asker() == Some(round.me()) {
        tr!("You have asked to take a move back.")
    } else if let Some(entry) = refusal {
        tr!("{} lets the move stand."; shown.name(entry.seat))
    } else {
        Text::default()
    };
    shown.notes.push(note);
    shown
}

/// With the players' names as they are shown.
fn named_record(round: &FiveRound, shown: &ShownGame, state: &AppState) -> Record {
    Record {
        names: Side::BOTH.map(|side| shown.name(shown.game.seat_of(side)).get(state.language()).into()),
        ..round.record()
    }
}

impl NetworkGame {
    pub fn new(round: &FiveRound, player: Option<&Player>) -> NetworkGame {
        let move_millis = SeriesOptions::default().move_millis;
        let level = player.and_then(Player::level);
        NetworkGame {
            view: GameView::new(round.game()),
            engine: level.map(|level| NetworkEngine::new(level, move_millis)),
            autosave: Autosave::default(),
            followed_entries: 0,
            seconds_to_wait: None,
        }
    }

    /// Whether the result page is on show. The screen adds its buttons.
    pub fn shows_result(&self) -> bool {
        self.view.shows_result()
    }

    /// Who has won, once the game is over.
    pub fn verdict(session: &Session) -> Option<Text> {
        let round = session.room().five().filter(|round| round.game().is_over())?;
        Some(shown(round, session).verdict())
    }

    pub fn record(session: &Session, state: &AppState) -> Option<Record> {
        let round = session.room().five()?;
        Some(named_record(round, &shown(round, session), state))
    }

    /// For [`Playing::act`].
    pub fn act(session: &mut Session, act: Act, state: &mut AppState) {
        if session
            .room_mut()
            .five_in_play()
            .is_none_or(|round| round.act(act).is_err())
        {
            state.play(Sound::Refuse);
        }
    }

    /// The keys and answers of a game in progress.
    pub fn add_items<S: Playing>(page: &mut Page<S>, session: &Session, state: &AppState) {
        let Some(round) = session.room().five() else { return };
        let shown = shown(round, session);
        if round.game().is_over() || !shown.is_here.contains(&true) {
            return;
        }
        game_view::add_answers(page, &shown, state);
        page.key(Key::S, RESIGN, |_, ctx, _| {
            ctx.confirm(tr!("Resign this game?"), RESIGN, |screen: &mut S, ctx| {
                screen.act(Act::Do(Action::Resign), ctx)
            })
        });
        let offer = Act::Do(Action::OfferDraw);
        let can_offer = round.game().draw_offer().is_none() && round.check(offer).is_ok();
        game_view::add_key(page, Key::D, tr!("Draw"), offer, can_offer);
        game_view::add_key(
            page,
            Key::U,
            tr!("Undo"),
            Act::AskUndo,
            round.check(Act::AskUndo).is_ok(),
        );
    }

    pub fn handle(&mut self, input: &Input, session: &mut Session, ctx: &mut Context) -> bool {
        let Some(round) = session.room().five() else {
            return false;
        };
        match self.view.handle(input, &shown(round, session), ctx) {
            Handled::No => return false,
            Handled::Place(cell) if self.engine.is_none() => {
                NetworkGame::act(session, Act::Do(Action::Place(cell)), ctx)
            }
            _ => {}
        }
        true
    }

    /// Call it after each poll of the session.
    pub fn tick(&mut self, session: &mut Session, ctx: &mut Context) {
        if let (Some(engine), Some(round)) = (&mut self.engine, session.room_mut().five_in_play()) {
            engine.play(round);
        }
        let Some(round) = session.room().five() else { return };
        let shown = shown(round, session);
        self.view.tick(ctx);
        self.view.follow(&shown, ctx);
        if self.seconds_to_wait != seconds_to_wait(session) {
            self.seconds_to_wait = seconds_to_wait(session);
            ctx.redraw();
        }
        if self.followed_entries != round.log().len() {
            self.followed_entries = round.log().len();
            self.save(round, &shown, ctx);
            ctx.redraw();
        }
    }

    fn save(&self, round: &FiveRound, shown: &ShownGame, state: &mut AppState) {
        let seats = Side::BOTH.map(|side| shown.game.seat_of(side));
        let record = named_record(round, shown, state);
        let summary = FiveSummary {
            moves: record.game.moves().len() as u32,
            wins: seats.map(|seat| shown.wins[seat as usize]),
        };
        saves::save_record(state, &self.autosave, record, summary);
    }

    pub fn draw(&self, painter: &mut Painter, session: &Session, state: &AppState) {
        if let Some(round) = session.room().five() {
            self.view.draw(painter, &shown(round, session), state);
        }
    }
}
