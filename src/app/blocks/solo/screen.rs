//! The screen of a game alone: its countdown, its pause and its result.

use super::comparison::Comparison;
use super::game::SoloGame;
use super::help::Help;
use super::result::{self, SoloResult};
use super::result_buttons::{self, EndedGame};
use crate::app::archive::StoredGame;
use crate::app::blocks::library::campaign_end::CampaignEnd;
use crate::app::blocks::library::saves::{self};
use crate::app::blocks::pause_menu;
use crate::app::blocks::play_keys::{self, is_command};
use crate::app::blocks::view::countdown;
use crate::app::blocks::view::map_picture;
use crate::app::blocks::view::solo_view;
use crate::app::gamepad::GamepadUse;
use crate::app::names;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Context, Page, Screen};
use crate::app::settings::keys::{Command, SOLO};
use crate::app::ui::painter::Painter;
use crate::app::ui::result_page::EndingPause;
use crate::blocks::library::campaign;
use crate::blocks::library::campaign::Progress;
use crate::blocks::{GameInput, Replay, Setup};
use crate::game_loop::Pace;
use crate::input::{Input, Key};
use crate::tr;

/// How many times faster than before a match the countdown runs.
const COUNTDOWN_SPEED: u32 = 2;

enum State {
    /// With what is left of [`countdown::TICKS`].
    Countdown(u32),
    Playing,
    Paused,
    /// Time stands still but for a tick on each F5.
    Stepping,
    Over(Box<SoloResult>),
}

impl State {
    fn running(play: &SoloGame) -> State {
        if play.needs_countdown() {
            State::Countdown(countdown::TICKS)
        } else {
            State::Playing
        }
    }
}

pub struct Solo {
    play: SoloGame,
    state: State,
}

impl Solo {
    pub fn new(setup: Setup) -> Solo {
        Solo::start(SoloGame::new(setup, false))
    }

    /// A game that is neither stored nor scored.
    pub fn trial(setup: Setup) -> Solo {
        Solo::start(SoloGame::new(setup, true))
    }

    fn start(play: SoloGame) -> Solo {
        Solo {
            state: State::running(&play),
            play,
        }
    }

    pub fn resume(replay: Replay, stored: &StoredGame, ctx: &mut Context) -> Solo {
        let mut play = SoloGame::resume(&replay, stored);
        let mut state = State::Paused;
        if play.game().is_over() {
            let ranked = saves::give_up(stored, replay, ctx);
            state = State::Over(play.result(ranked, ctx).into());
        }
        Solo { play, state }
    }

    /// Call it after anything that may have ended the game.
    fn notice_end(&mut self, ctx: &mut Context) {
        if !self.play.game().is_over() || matches!(self.state, State::Over(_)) {
            return;
        }
        self.state = State::Over(self.play.finish(ctx).into());
        let keys = &ctx.settings.keys[SOLO];
        let guarded = keys
            .all_keys()
            .filter(|&key| keys.command(key) != Some(Command::Restart))
            .collect();
        ctx.play_key_guard.start(guarded);
        self.play.controls.release();
        ctx.refocus();
    }

    fn load_comparison(&self, ctx: &mut Context) {
        let work = Comparison::loader(self.play.board.clone(), ctx);
        ctx.load_in_background(work, |solo: &mut Solo, _, comparison| {
            solo.play.comparison = comparison;
            solo.play.comparison.follow(&solo.play.board);
        });
    }

    fn advance(&mut self, ctx: &mut Context) {
        self.play.advance(ctx);
        self.notice_end(ctx);
    }

    fn toggle_pause(&mut self, ctx: &mut Context) {
        if matches!(self.state, State::Paused) {
            self.state = State::running(&self.play);
        } else {
            self.state = State::Paused;
            self.save(ctx);
        }
        ctx.refocus();
    }

    fn give_up(&mut self, ctx: &mut Context) {
        self.play.apply(GameInput::Forfeit, ctx);
        self.notice_end(ctx);
    }

    /// Gives the help, but asks first where it would void a result that matters.
    fn request_help(&mut self, help: Help, ctx: &mut Context) {
        let question = self.play.helps.question(self.play.game());
        let Some(question) = question.filter(|_| !self.play.is_trial()) else {
            return self.help(help, ctx);
        };
        ctx.confirm(question, tr!("Use Help"), move |solo: &mut Solo, ctx| {
            solo.state = State::running(&solo.play);
            solo.help(help, ctx);
        });
    }

    fn help(&mut self, help: Help, ctx: &mut Context) {
        self.play.helps.are_used = true;

        match help {
            Help::Hint => self.play.helps.hint.ask(self.play.board.game()),
            Help::SlowMotion => {
                self.play.helps.is_slow = !self.play.helps.is_slow;
                self.state = State::Playing;
            }
            Help::Step => {
                self.state = State::Stepping;
                self.advance(ctx);
            }
        }
    }

    /// A short game is simply dropped. A long one is given up, so that it keeps its score and its replay.
    fn restart(&mut self, ctx: &mut Context) {
        if matches!(self.state, State::Over(_)) {
            return self.play_again(ctx);
        }
        if self.play.is_long() {
            let question = tr!("Start again? This game ends here, and stays among the replays.");
            return ctx.confirm(question, names::RESTART, |solo: &mut Solo, ctx| {
                solo.give_up(ctx);
                solo.play_again(ctx);
            });
        }
        self.play.discard(ctx);
        self.play_again(ctx);
    }

    /// Whether a key of Restart restarts now, or is a letter of the player's name.
    fn may_restart_by(&self, key: Key) -> bool {
        !matches!(&self.state, State::Over(result) if result.takes_letters() && (key.has_label() || key == Key::Space))
    }

    fn restart_key(&self, page: &mut Page<Self>, ctx: &Context) {
        let key = ctx.settings.keys[SOLO].first_key(Command::Restart);
        if key.is_some_and(|key| self.may_restart_by(key)) {
            play_keys::add_command(page, ctx, Command::Restart, |solo, ctx, _| solo.restart(ctx));
        }
    }

    /// The keys of a game that is running.
    fn handle_play(&mut self, input: &Input, ctx: &mut Context) -> bool {
        if let Some(help) = Help::asked_by(input, ctx) {
            self.request_help(help, ctx);
            return true;
        }
        let is_taken = self.play.controls.handle(input, &ctx.settings);
        self.play.apply_keys(ctx);
        self.notice_end(ctx);
        is_taken
    }
}

impl EndedGame for Solo {
    fn replay(&self) -> Replay {
        self.play.replay()
    }

    fn play_again(&mut self, ctx: &mut Context) {
        let setup = self.play.game().setup().with_seed(fastrand::u64(..));
        let mut next = SoloGame::new(setup, self.play.is_trial());
        // A direction that is held stays held.
        std::mem::swap(&mut next.controls, &mut self.play.controls);
        *self = Solo::start(next);
        self.load_comparison(ctx);
        ctx.play_key_guard.end();
        ctx.refocus();
    }

    fn has_next_map(&self) -> bool {
        self.play.cleared_map().is_some()
    }

    /// On from a cleared map: to the next one, or to the ending if this was the last to fall.
    fn play_next_map(&mut self, ctx: &mut Context) {
        let (Some(map), State::Over(result)) = (self.play.cleared_map(), &self.state) else {
            return;
        };
        let is_all_cleared = !campaign::progress(&ctx.scores).contains(&Progress::Open);
        match campaign::next_map(map, &ctx.scores) {
            Some(next) if !(is_all_cleared && result.is_first_result()) => {
                ctx.replace(Solo::new(campaign::setup(next, fastrand::u64(..))));
            }
            _ => ctx.replace(CampaignEnd),
        }
    }

    fn toggle_splits(&mut self) {
        if let State::Over(result) = &mut self.state {
            result.shows_splits = !result.shows_splits;
        }
    }
}

impl Screen for Solo {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        match &self.state {
            State::Countdown(_) | State::Playing | State::Stepping => {
                play_keys::add(page, &[SOLO], self.play.game().rules(), ctx);
                play_keys::add_command(page, ctx, Command::Pause, |solo, ctx, _| solo.toggle_pause(ctx));
                self.restart_key(page, ctx);
                play_keys::add_command(page, ctx, Command::Hint, |solo, ctx, _| {
                    solo.request_help(Help::Hint, ctx)
                });
                play_keys::add_rarer(page, &[SOLO], self.play.game().rules(), ctx);
            }
            State::Paused => {
                pause_menu::add_buttons(
                    page,
                    ctx,
                    |solo, ctx, _| solo.toggle_pause(ctx),
                    |solo, ctx, _| solo.restart(ctx),
                    |_, ctx, _| pause_menu::ask_to_give_up(ctx, Solo::give_up),
                );
                self.restart_key(page, ctx);
            }
            State::Over(result) => {
                page.can_go_back = !result.takes_name();
                self.restart_key(page, ctx);
                if result.pause.is_over() {
                    result_buttons::add(page, self, result, ctx);
                }
            }
        }
    }

    fn gamepad_use(&self) -> GamepadUse {
        match self.state {
            State::Paused => GamepadUse::Pause,
            State::Over(..) => GamepadUse::Menu,
            _ => GamepadUse::Play,
        }
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let is_running = matches!(self.state, State::Playing | State::Stepping);
        let has_left = *input == Input::FocusLost && !matches!(self.state, State::Paused);
        let pauses = has_left || is_command(input, Command::Pause, ctx);
        let restarts = matches!(*input, Input::KeyDown(key) if self.may_restart_by(key))
            && is_command(input, Command::Restart, ctx);
        if (!is_running || pauses || restarts) && !matches!(self.state, State::Over(_)) {
            self.play.controls.note_held_keys(input, &ctx.settings);
        }
        match &mut self.state {
            _ if restarts => self.restart(ctx),
            State::Over(result) => return result.handle(input, ctx),
            _ if pauses => self.toggle_pause(ctx),
            _ => return is_running && self.handle_play(input, ctx),
        }
        true
    }

    fn shown(&mut self, ctx: &mut Context) {
        self.play.controls.release();
        if self.play.comparison.own.is_none() {
            self.load_comparison(ctx);
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.play.helps.hint.tick(ctx);
        match &mut self.state {
            State::Countdown(left) => {
                countdown::announce(*left, ctx);
                self.state = left
                    .checked_sub(COUNTDOWN_SPEED)
                    .map_or(State::Playing, State::Countdown);
            }
            State::Playing => self.advance(ctx),
            State::Over(result) => {
                self.play.effects.tick(ctx);
                result.pause.tick(ctx);
            }
            State::Paused | State::Stepping => {}
        }
    }

    fn pace(&self) -> Pace {
        match &self.state {
            State::Playing => self.play.helps.pace(),
            State::Countdown(_) => Pace::Normal,
            State::Over(result) if !result.pause.is_over() => Pace::Normal,
            _ if self.play.helps.hint.is_searching() => Pace::Normal,
            _ => Pace::Resting,
        }
    }

    fn quiet_ticks(&self) -> u32 {
        match self.state {
            State::Playing => self.play.quiet_ticks(),
            _ => 0,
        }
    }

    fn save(&mut self, ctx: &mut Context) {
        self.play.save(ctx);
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::Bright(map_picture::scene(self.play.game()))
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let game = self.play.game();
        let live = self
            .play
            .comparison
            .live(game.setup().mode, self.play.helps.are_used, ctx);
        match &self.state {
            State::Paused => {
                solo_view::draw_board(painter, ctx.area(), game, None, live, ctx);
                return pause_menu::draw(painter, ctx);
            }
            State::Over(result) if result.pause.is_over() => {
                return result.draw(painter, game, self.play.helps.are_used, ctx);
            }
            _ => {}
        }
        let view = solo_view::draw_board(painter, ctx.area(), game, Some(&self.play.effects), live, ctx);
        if let State::Countdown(left) = self.state {
            countdown::draw(painter, view.countdown_place(game), left);
        }
        self.play.helps.hint.draw(painter, &view.well, game);
        let note = match self.state {
            State::Stepping => tr!("Tick {}"; game.ticks()),
            _ => self.play.helps.note(),
        };
        view.draw_note(painter, &note);
        if let State::Over(_) = self.state {
            let (verdict, color) = result::verdict(game);
            EndingPause::draw(painter, ctx.area(), &verdict, color);
        }
    }
}
