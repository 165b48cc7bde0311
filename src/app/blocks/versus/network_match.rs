//! One match over a network, for the screen that holds the connection.

use super::local_players::LocalPlayers;
use super::phase::Phase;
use crate::app::blocks::library::saves::{self, AUTOSAVE_TICKS};
use crate::app::blocks::play_keys;
use crate::app::blocks::view::countdown;
use crate::app::blocks::view::versus_view::{self, ShownBoard};
use crate::app::gamepad::GamepadUse;
use crate::app::names;
use crate::app::screen::{Context, Page, Screen};
use crate::app::state::AppState;
use crate::app::ui::painter::Painter;
use crate::app::ui::result_page::EndingPause;
use crate::blocks::versus::Outcome;
use crate::blocks::{Event, Game};
use crate::game_loop::TICKS_PER_SECOND;
use crate::input::Input;
use crate::net::{BlocksRound, Millis, Stage};
use crate::os::autosave::Autosave;
use crate::play::player::Player;
use crate::text::Text;
use crate::tr;

/// Its methods take the round that it was made for.
pub struct NetworkMatch {
    phase: Phase,
    local_players: LocalPlayers,
    is_overtime: bool,
    /// Keeps the match among the replays, however it ends.
    autosave: Autosave,
    ticks_since_save: u32,
}

impl NetworkMatch {
    /// `players` are those at this machine.
    pub fn new(round: &BlocksRound, players: &[Player]) -> NetworkMatch {
        NetworkMatch {
            // The first tick takes the real time from the round.
            phase: Phase::Countdown(0),
            local_players: LocalPlayers::new(players, round.my_boards().start, round.boards()),
            is_overtime: false,
            autosave: Autosave::default(),
            ticks_since_save: 0,
        }
    }

    pub fn shows_result(&self) -> bool {
        self.phase.shows_result()
    }

    pub fn gamepad_use(&self) -> GamepadUse {
        self.phase.gamepad_use()
    }

    /// Who has won, once the match is over.
    pub fn verdict(&self, round: &BlocksRound) -> Option<Text> {
        let Phase::Over(outcome, _) = self.phase else {
            return None;
        };
        Some(versus_view::verdict(outcome, &self.shown_boards(round)))
    }

    /// The keys of a match in progress.
    pub fn add_items<S: Screen>(&self, page: &mut Page<S>, round: &BlocksRound, state: &AppState) {
        if self.phase.is_running() {
            let rules = round.boards()[0].game().rules();
            let key_sets = self.local_players.key_sets();
            play_keys::add(page, &key_sets, rules, state);
            play_keys::add_rarer(page, &key_sets, rules, state);
        }
    }

    pub fn handle(&mut self, input: &Input, round: &mut BlocksRound, state: &mut AppState) -> bool {
        match &mut self.phase {
            Phase::Playing => self.local_players.handle(input, round, state),
            Phase::Over(_, pause) => pause.handle(input),
            Phase::Countdown(_) | Phase::Paused => {
                self.local_players.note_held_keys(input, state);
                false
            }
        }
    }

    /// For what happens on the other machines' boards.
    pub fn on_event(&mut self, board: usize, game: &Game, event: Event, state: &mut AppState) {
        self.local_players.on_event(board, game, event, state);
    }

    /// For when something comes up under the players' hands.
    pub fn ignore_play_keys(&self, state: &mut AppState) {
        self.local_players.ignore_play_keys(state);
    }

    /// Call it after each poll of the session. It plays the ticks that are due.
    pub fn tick(&mut self, round: &mut BlocksRound, stage: Stage, now: Millis, ctx: &mut Context) {
        self.local_players.age_effects(ctx);
        match (&mut self.phase, stage) {
            (Phase::Over(_, pause), _) => pause.tick(ctx),
            (_, Stage::Decided(outcome, _)) => self.finish(outcome, round, ctx),
            (&mut Phase::Countdown(shown), Stage::Playing) => self.count_down(shown, round.countdown(now), ctx),
            (_, Stage::Playing) => self.advance(round, now, ctx),
            (_, Stage::Gathering | Stage::CalledOff) => {}
        }
    }

    fn count_down(&mut self, shown_ticks: u32, millis_left: Millis, state: &mut AppState) {
        let ticks_left = millis_left.div_ceil(1000) as u32 * TICKS_PER_SECOND;
        if ticks_left != shown_ticks {
            countdown::announce(ticks_left, state);
        }
        self.phase = if ticks_left == 0 {
            Phase::Playing
        } else {
            Phase::Countdown(ticks_left)
        };
    }

    fn advance(&mut self, round: &mut BlocksRound, now: Millis, state: &mut AppState) {
        for _ in 0..round.take_due_ticks(now) {
            self.local_players.advance(round, state);
        }
        if round.is_overtime() && !self.is_overtime {
            state.notify(tr!("Overtime: only computers are left, so garbage comes in waves."));
        }
        self.is_overtime = round.is_overtime();
        self.ticks_since_save += 1;
        if self.ticks_since_save >= AUTOSAVE_TICKS {
            self.save(round, state);
        }
    }

    fn finish(&mut self, outcome: Outcome, round: &BlocksRound, ctx: &mut Context) {
        ctx.play(self.local_players.end_sound(outcome));
        saves::save_replay(&self.autosave, round.replay(), ctx);
        self.ignore_play_keys(ctx);
        self.phase = Phase::Over(outcome, EndingPause::default());
        ctx.refocus();
    }

    pub fn save(&mut self, round: &BlocksRound, state: &mut AppState) {
        self.ticks_since_save = 0;
        if self.phase == Phase::Playing {
            saves::save_replay(&self.autosave, round.replay(), state);
        }
    }

    fn shown_boards<'a>(&'a self, round: &'a BlocksRound) -> Vec<ShownBoard<'a>> {
        let (mut wins, mut handicaps) = (Vec::new(), Vec::new());
        for (index, seat) in round.seats().iter().enumerate() {
            // A round's seats hold the wins from before it.
            let has_won = matches!(self.phase, Phase::Over(Outcome::Winner(winner), _) if winner == index);
            wins.push(u32::from(seat.wins) + u32::from(has_won));
            handicaps.push(seat.handicap);
        }
        let names = names::seats(round.seats());
        self.local_players
            .shown_boards(round.boards(), names, &wins, &handicaps)
    }

    /// `first_to` is the wins that are played for, or 0.
    pub fn draw(&self, painter: &mut Painter, round: &BlocksRound, first_to: u8, state: &AppState) {
        self.phase.draw(painter, &self.shown_boards(round), first_to, state);
    }
}
