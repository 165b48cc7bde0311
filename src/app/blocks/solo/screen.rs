//! A game alone.

use super::comparison::Comparison;
use super::help::{Help, Helps, LONG_GAME_TICKS};
use super::result::{self, SoloResult};
use super::result_buttons::{self, EndedGame};
use crate::app::archive::StoredGame;
use crate::app::blocks::controls::{self, Controls};
use crate::app::blocks::game_menu::{self, command_key, is_command};
use crate::app::blocks::library::campaign_end::CampaignEnd;
use crate::app::blocks::library::saves::{self, AUTOSAVE_TICKS, Ranked};
use crate::app::blocks::view::countdown;
use crate::app::blocks::view::effects::Effects;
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
use crate::blocks::statistics::Statistics;
use crate::blocks::{Ending, Event, GameInput, Mode, RecordedGame, Replay, Setup};
use crate::game_loop::Pace;
use crate::input::{Input, Key};
use crate::os::autosave::Autosave;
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

pub struct Solo {
    board: RecordedGame,
    controls: Controls,
    effects: Effects,
    state: State,
    /// `None` in a trial, which leaves nothing behind.
    autosave: Option<Autosave>,
    helps: Helps,
    /// The player has moved a piece or asked for help, so the game is worth keeping.
    is_touched: bool,
    comparison: Comparison,
}

impl Solo {
    pub fn new(setup: Setup) -> Solo {
        let mut solo = Solo::trial(setup);
        solo.autosave = Some(Autosave::default());
        solo.run();
        solo
    }

    /// A game that is neither stored nor scored.
    pub fn trial(setup: Setup) -> Solo {
        Solo::with_board(RecordedGame::new(setup.into()))
    }

    pub fn resume(replay: Replay, stored: &StoredGame, ctx: &mut Context) -> Solo {
        let mut solo = Solo {
            state: State::Paused,
            autosave: Some(Autosave::of(stored.file())),
            helps: Helps {
                are_used: replay.assisted,
                ..Helps::default()
            },
            is_touched: true,
            ..Solo::with_board(replay.boards[0].clone())
        };
        if solo.board.game().is_over() {
            let ranked = saves::give_up(stored, replay, ctx);
            solo.show_result(ranked, ctx);
        }
        solo
    }

    fn with_board(board: RecordedGame) -> Solo {
        Solo {
            board,
            controls: Controls::new(SOLO),
            effects: Effects::default(),
            state: State::Playing,
            autosave: None,
            helps: Helps::default(),
            is_touched: false,
            comparison: Comparison::default(),
        }
    }

    fn apply(&mut self, input: GameInput, ctx: &mut Context) {
        let Some(event) = self.board.apply(input) else { return };
        self.is_touched |= matches!(input, GameInput::Act(_));
        if let Event::Locked(_) = event {
            self.comparison.follow(&self.board);
        }
        self.effects.on_event(event, self.board.game(), true, ctx);
        self.helps.hint.on_event(event);
    }

    /// Applies what the keys ask for, and notices the end of the game.
    fn apply_keys(&mut self, ctx: &mut Context) {
        while let Some(action) = self.controls.next_action(self.board.game()) {
            self.apply(GameInput::Act(action), ctx);
        }
        if self.board.game().is_over() && !matches!(self.state, State::Over(_)) {
            self.finish(ctx);
        }
    }

    fn finish(&mut self, ctx: &mut Context) {
        let autosave = self.autosave.as_ref();
        let ranked = autosave.and_then(|autosave| saves::finish(autosave, self.replay(), ctx));
        self.show_result(ranked, ctx);
        let keys = &ctx.settings.keys[SOLO];
        let guarded = keys
            .all_keys()
            .filter(|&key| keys.command(key) != Some(Command::Restart))
            .collect();
        ctx.play_key_guard.start(guarded);
        self.controls.release();
        ctx.refocus();
    }

    fn show_result(&mut self, ranked: Option<Ranked>, ctx: &mut Context) {
        let statistics = self.comparison.own.get_or_insert_with(|| Statistics::of(&self.board));
        statistics.follow(&self.board);
        let result = SoloResult::new(
            self.board.game(),
            statistics.clone(),
            self.comparison.best.as_ref(),
            ranked,
            ctx,
        );
        self.state = State::Over(result.into());
    }

    fn load_comparison(&self, ctx: &mut Context) {
        let work = Comparison::loader(self.board.clone(), ctx);
        ctx.load_in_background(work, |solo: &mut Solo, _, comparison| {
            solo.comparison = comparison;
            solo.comparison.follow(&solo.board);
        });
    }

    /// Lets the game run: after a countdown, if it is against the clock and has not begun.
    fn run(&mut self) {
        let game = self.board.game();
        let mode = game.setup().mode;
        let is_timed = self.autosave.is_some() && (mode.is_race() || mode == Mode::Ultra);
        self.state = if is_timed && game.ticks() == 0 {
            State::Countdown(countdown::TICKS)
        } else {
            State::Playing
        };
    }

    fn advance(&mut self, ctx: &mut Context) {
        self.controls.tick(&ctx.settings);
        self.apply_keys(ctx);
        self.effects.tick(ctx);
        self.apply(GameInput::Tick, ctx);
        self.apply_keys(ctx);
        if solo_view::clock_changed(self.board.game()) {
            ctx.redraw();
        }
        if self.board.game().ticks().is_multiple_of(AUTOSAVE_TICKS) {
            self.save(ctx);
        }
    }

    fn toggle_pause(&mut self, ctx: &mut Context) {
        if matches!(self.state, State::Paused) {
            self.run();
        } else {
            self.state = State::Paused;
            self.save(ctx);
        }
        ctx.refocus();
    }

    fn give_up(&mut self, ctx: &mut Context) {
        self.apply(GameInput::Forfeit, ctx);
        self.apply_keys(ctx);
    }

    /// Gives the help, but asks first where it would void a result that matters.
    fn request_help(&mut self, help: Help, ctx: &mut Context) {
        let Some(question) = self
            .helps
            .question(self.board.game())
            .filter(|_| self.autosave.is_some())
        else {
            return self.help(help, ctx);
        };
        ctx.confirm(question, tr!("Use Help"), move |solo: &mut Solo, ctx| {
            solo.run();
            solo.help(help, ctx);
        });
    }

    fn help(&mut self, help: Help, ctx: &mut Context) {
        self.helps.are_used = true;
        self.is_touched = true;
        match help {
            Help::Hint => self.helps.hint.ask(self.board.game()),
            Help::SlowMotion => {
                self.helps.is_slow ^= true;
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
        if self.autosave.is_some() && self.is_touched && self.board.game().ticks() >= LONG_GAME_TICKS {
            let question = tr!("Start again? This game ends here, and stays among the replays.");
            return ctx.confirm(question, names::RESTART, |solo: &mut Solo, ctx| {
                solo.give_up(ctx);
                solo.play_again(ctx);
            });
        }
        if let Some(autosave) = self.autosave.as_ref().filter(|_| self.is_touched) {
            autosave.remove(&mut ctx.store);
        }
        self.play_again(ctx);
    }

    /// Whether a key of Restart restarts now, or is a letter of the player's name.
    fn may_restart_by(&self, key: Key) -> bool {
        !matches!(&self.state, State::Over(result) if result.takes_letters() && (key.has_label() || key == Key::Space))
    }

    fn restart_key(&self, page: &mut Page<Self>, ctx: &Context) {
        let key = ctx.settings.keys[SOLO].first_key(Command::Restart);
        if key.is_some_and(|key| self.may_restart_by(key)) {
            command_key(page, ctx, Command::Restart, |solo, ctx, _| solo.restart(ctx));
        }
    }

    /// The campaign's map that this game has cleared.
    fn cleared_map(&self) -> Option<usize> {
        let game = self.board.game();
        campaign::map_of(game.setup()).filter(|_| game.ending() == Some(Ending::Finished) && self.autosave.is_some())
    }

    /// The keys of a game that is running.
    fn handle_play(&mut self, input: &Input, ctx: &mut Context) -> bool {
        if let Some(help) = Help::asked_by(input, ctx) {
            self.request_help(help, ctx);
            return true;
        }
        let is_taken = self.controls.handle(input, &ctx.settings);
        self.apply_keys(ctx);
        is_taken
    }
}

impl EndedGame for Solo {
    fn replay(&self) -> Replay {
        Replay {
            assisted: self.helps.are_used,
            ..Replay::solo(self.board.clone())
        }
    }

    fn play_again(&mut self, ctx: &mut Context) {
        let setup = self.board.game().setup().with_seed(fastrand::u64(..));
        let mut next = if self.autosave.is_some() {
            Solo::new(setup)
        } else {
            Solo::trial(setup)
        };
        // A direction that is held stays held.
        std::mem::swap(&mut next.controls, &mut self.controls);
        *self = next;
        self.load_comparison(ctx);
        ctx.play_key_guard.end();
        ctx.refocus();
    }

    fn has_next_map(&self) -> bool {
        self.cleared_map().is_some()
    }

    /// On from a cleared map: to the next one, or to the ending if this was the last to fall.
    fn play_next_map(&mut self, ctx: &mut Context) {
        let (Some(map), State::Over(result)) = (self.cleared_map(), &self.state) else {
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
            result.shows_splits ^= true;
        }
    }
}

impl Screen for Solo {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        match &self.state {
            State::Countdown(_) | State::Playing | State::Stepping => {
                controls::hint_keys(page, self.board.game().rules(), ctx);
                command_key(page, ctx, Command::Pause, |solo, ctx, _| solo.toggle_pause(ctx));
                self.restart_key(page, ctx);
                command_key(page, ctx, Command::Hint, |solo, ctx, _| {
                    solo.request_help(Help::Hint, ctx)
                });
            }
            State::Paused => {
                game_menu::pause_buttons(
                    page,
                    ctx,
                    |solo, ctx, _| solo.toggle_pause(ctx),
                    |solo, ctx, _| solo.restart(ctx),
                    |_, ctx, _| game_menu::ask_to_give_up(ctx, Solo::give_up),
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
            self.controls.note_held_keys(input, &ctx.settings);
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
        self.controls.release();
        if self.comparison.own.is_none() {
            self.load_comparison(ctx);
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.helps.hint.tick(ctx);
        match &mut self.state {
            State::Countdown(left) => {
                countdown::announce(*left, ctx);
                self.state = left
                    .checked_sub(COUNTDOWN_SPEED)
                    .map_or(State::Playing, State::Countdown);
            }
            State::Playing => self.advance(ctx),
            State::Over(result) => {
                self.effects.tick(ctx);
                result.pause.tick(ctx);
            }
            State::Paused | State::Stepping => {}
        }
    }

    fn pace(&self) -> Pace {
        match &self.state {
            State::Playing => self.helps.pace(),
            State::Countdown(_) => Pace::Normal,
            State::Over(result) if !result.pause.is_over() => Pace::Normal,
            _ if self.helps.hint.is_searching() => Pace::Normal,
            _ => Pace::Resting,
        }
    }

    fn save(&mut self, ctx: &mut Context) {
        if let Some(autosave) = &self.autosave
            && self.is_touched
            && !matches!(self.state, State::Over(_))
        {
            saves::save(autosave, self.replay(), ctx);
        }
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::Bright(map_picture::scene(self.board.game()))
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let game = self.board.game();
        let live = self.comparison.live(game.setup().mode, ctx);
        match &self.state {
            State::Paused => {
                solo_view::draw_board(painter, ctx.area(), game, None, live, ctx);
                return game_menu::draw_pause(painter, ctx);
            }
            State::Over(result) if result.pause.is_over() => {
                return result.draw(painter, game, self.helps.are_used, ctx);
            }
            _ => {}
        }
        let view = solo_view::draw_board(painter, ctx.area(), game, Some(&self.effects), live, ctx);
        if let State::Countdown(left) = self.state {
            countdown::draw(painter, solo_view::countdown_place(&view, game), left);
        }
        self.helps.hint.draw(painter, &view, game);
        let note = match self.state {
            State::Stepping => tr!("Tick {}"; game.ticks()),
            _ => self.helps.note(),
        };
        solo_view::draw_note(painter, &view, &note);
        if let State::Over(_) = self.state {
            let (verdict, color) = result::verdict(game);
            EndingPause::draw(painter, ctx.area(), &verdict, color);
        }
    }
}
