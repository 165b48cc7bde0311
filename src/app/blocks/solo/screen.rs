//! A game alone.

use super::result::SoloResult;
use crate::app::archive::StoredGame;
use crate::app::blocks::controls::{self, Controls};
use crate::app::blocks::game_menu::{self, command_key, is_command};
use crate::app::blocks::library::saves::{self, AUTOSAVE_TICKS};
use crate::app::blocks::library::scores::Scores;
use crate::app::blocks::library::watch::Watch;
use crate::app::blocks::names;
use crate::app::blocks::view::effects::Effects;
use crate::app::blocks::view::map_picture;
use crate::app::blocks::view::solo_view;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Context, Page, Screen};
use crate::app::settings::keys::{Command, SOLO};
use crate::app::ui::painter::Painter;
use crate::app::ui::palette;
use crate::blocks::bot::{self, Hint};
use crate::blocks::library::campaign;
use crate::blocks::{Event, GameInput, RecordedGame, Replay, Setup};
use crate::game_loop::{Pace, TICKS_PER_SECOND};
use crate::input::{Input, Key};
use crate::os::autosave::Autosave;
use crate::os::job::Job;
use crate::tr;

/// How many times slower F4 makes the game.
const SLOW_MOTION: u32 = 8;
/// After this much play, a score is worth a question before help voids it.
const ASK_BEFORE_HELP_TICKS: u32 = 60 * TICKS_PER_SECOND;

/// Any of these keeps a game out of the high scores.
#[derive(Clone, Copy)]
enum Help {
    Hint,
    SlowMotion,
    Step,
}

enum State {
    Playing,
    Paused,
    /// Time stands still but for a tick on each F5.
    Stepping,
    Over(SoloResult),
}

pub struct Solo {
    board: RecordedGame,
    controls: Controls,
    effects: Effects,
    state: State,
    /// `None` in a trial, which leaves nothing behind.
    autosave: Option<Autosave>,
    /// A hint, slow motion or stepping was used, so the game is not scored.
    assisted: bool,
    slow: bool,
    hint_search: Option<Job<Option<Hint>>>,
    hint: Option<Hint>,
}

impl Solo {
    pub fn new(setup: Setup) -> Solo {
        Solo {
            autosave: Some(Autosave::default()),
            ..Solo::trial(setup)
        }
    }

    /// A game that is neither stored nor scored.
    pub fn trial(setup: Setup) -> Solo {
        Solo::with_board(RecordedGame::new(setup.into()))
    }

    pub fn resume(replay: Replay, stored: &StoredGame, ctx: &mut Context) -> Solo {
        let mut solo = Solo {
            state: State::Paused,
            autosave: Some(Autosave::of(stored.file())),
            assisted: replay.assisted,
            ..Solo::with_board(replay.boards[0].clone())
        };
        if solo.board.game().is_over() {
            let ranked = saves::give_up(stored, replay, ctx);
            solo.state = State::Over(SoloResult::new(solo.board.game(), ranked, ctx));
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
            assisted: false,
            slow: false,
            hint_search: None,
            hint: None,
        }
    }

    fn replay(&self) -> Replay {
        Replay {
            assisted: self.assisted,
            ..Replay::solo(self.board.clone())
        }
    }

    fn apply(&mut self, input: GameInput, ctx: &mut Context) {
        let Some(event) = self.board.apply(input) else { return };
        self.effects.on_event(event, self.board.game(), true, ctx);
        match (event, &mut self.hint) {
            (Event::Held, Some(hint)) if hint.hold => hint.hold = false,
            (Event::Held | Event::Locked(_), _) => {
                self.hint_search = None;
                self.hint = None;
            }
            _ => {}
        }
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
        self.state = State::Over(SoloResult::new(self.board.game(), ranked, ctx));
        let keys = ctx.settings.keys[SOLO].all_keys().collect();
        ctx.play_key_guard.start(keys);
        ctx.refocus();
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
        self.controls.release();
        if matches!(self.state, State::Paused) {
            self.state = State::Playing;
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
        let game = self.board.game();
        let is_scored = self.autosave.is_some() && !self.assisted;
        let question = if is_scored && campaign::map_of(game.setup()).is_some() {
            tr!("With help, your time on this map does not count. Clearing it still opens the next map.")
        } else if is_scored && game.ticks() >= ASK_BEFORE_HELP_TICKS {
            tr!("With help, this game does not enter the high scores.")
        } else {
            return self.help(help, ctx);
        };
        ctx.confirm(question, tr!("Use Help"), move |solo: &mut Solo, ctx| {
            solo.state = State::Playing;
            solo.help(help, ctx);
        });
    }

    fn help(&mut self, help: Help, ctx: &mut Context) {
        self.assisted = true;
        match help {
            Help::Hint => {
                let game = self.board.game().clone();
                self.hint_search = Some(Job::spawn(move |stop| bot::hint(&game, &|| stop.is_requested())));
            }
            Help::SlowMotion => {
                self.slow = !self.slow;
                self.state = State::Playing;
            }
            Help::Step => {
                self.state = State::Stepping;
                self.advance(ctx);
            }
        }
    }

    fn play_again(&mut self, ctx: &mut Context) {
        let setup = self.board.game().setup().with_seed(fastrand::u64(..));
        ctx.replace(if self.autosave.is_some() {
            Solo::new(setup)
        } else {
            Solo::trial(setup)
        });
    }

    /// The keys of a game that is running.
    fn handle_play(&mut self, input: &Input, ctx: &mut Context) -> bool {
        match *input {
            Input::FocusLost => self.toggle_pause(ctx),
            Input::KeyDown(Key::F4) => self.request_help(Help::SlowMotion, ctx),
            Input::KeyDown(Key::F5) | Input::KeyRepeat(Key::F5) => self.request_help(Help::Step, ctx),
            _ if is_command(input, Command::Hint, ctx) => self.request_help(Help::Hint, ctx),
            _ => {
                let taken = self.controls.handle(input, &ctx.settings);
                self.apply_keys(ctx);
                return taken;
            }
        }
        true
    }
}

impl Screen for Solo {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        match &self.state {
            State::Playing | State::Stepping => {
                controls::hint_keys(page, self.board.game().rules(), ctx);
                command_key(page, ctx, Command::Pause, |solo, ctx, _| solo.toggle_pause(ctx));
                command_key(page, ctx, Command::Hint, |solo, ctx, _| {
                    solo.request_help(Help::Hint, ctx)
                });
            }
            State::Paused => game_menu::pause_buttons(
                page,
                ctx,
                |solo, ctx, _| solo.toggle_pause(ctx),
                |_, ctx, _| game_menu::ask_to_give_up(ctx, Solo::give_up),
            ),
            State::Over(result) => {
                page.can_go_back = !result.takes_name();
                let mut rows = result.menu().rows(ctx);
                page.button(rows.next(), names::PLAY, |solo, ctx, _| solo.play_again(ctx));
                page.button(rows.next(), names::WATCH_REPLAY, |solo, ctx, _| {
                    ctx.open(Watch::new(solo.replay()))
                });
                page.button(rows.next(), names::HIGH_SCORES, |solo, ctx, _| {
                    ctx.open(Scores::for_setup(solo.board.game().setup()));
                });
                page.return_button(rows.next());
            }
        }
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        match &mut self.state {
            State::Over(result) => result.handle(input, ctx),
            _ if is_command(input, Command::Pause, ctx) => {
                self.toggle_pause(ctx);
                true
            }
            State::Paused => false,
            State::Playing | State::Stepping => self.handle_play(input, ctx),
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        if let Some(hint) = self.hint_search.as_mut().and_then(Job::poll) {
            self.hint_search = None;
            self.hint = hint;
            ctx.redraw();
        }
        match self.state {
            State::Playing => self.advance(ctx),
            State::Over(_) => self.effects.tick(ctx),
            State::Paused | State::Stepping => {}
        }
    }

    fn pace(&self) -> Pace {
        match &self.state {
            State::Playing if self.slow => Pace::Slowed(SLOW_MOTION),
            State::Playing => Pace::Normal,
            State::Over(_) if self.effects.is_active() => Pace::Normal,
            _ if self.hint_search.is_some() => Pace::Normal,
            _ => Pace::Resting,
        }
    }

    fn save(&mut self, ctx: &mut Context) {
        if let Some(autosave) = &self.autosave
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
        let view = solo_view::draw(painter, ctx.area(), game, &self.effects, ctx);
        if let Some(hint) = self.hint {
            view.draw_outline(painter, &game.setup().pieces[hint.piece], hint.at, palette::WHITE);
        }
        let note = match self.state {
            State::Stepping => tr!("Tick {}"; game.ticks()),
            _ if self.hint.is_some_and(|hint| hint.hold) => tr!("Hold first"),
            _ if self.slow => tr!("Slow motion"),
            _ if self.assisted => tr!("Not scored"),
            _ => Default::default(),
        };
        solo_view::draw_note(painter, &view, &note);
        match &self.state {
            State::Playing | State::Stepping => {}
            State::Paused => game_menu::draw_pause(painter, ctx),
            State::Over(result) => result.draw(painter, game, ctx),
        }
    }
}
