//! A game alone.

use super::result::{self, SoloResult};
use super::splits;
use crate::app::archive::{self, StoredGame};
use crate::app::blocks::controls::{self, Controls};
use crate::app::blocks::game_menu::{self, command_key, is_command};
use crate::app::blocks::library::campaign_end::CampaignEnd;
use crate::app::blocks::library::history::History;
use crate::app::blocks::library::saves::{self, AUTOSAVE_TICKS, Ranked};
use crate::app::blocks::library::scores::Scores;
use crate::app::blocks::library::watch::Watch;
use crate::app::blocks::names;
use crate::app::blocks::review;
use crate::app::blocks::view::effects::Effects;
use crate::app::blocks::view::map_picture;
use crate::app::blocks::view::solo_view::{self, Live};
use crate::app::blocks::view::versus_view::{self, COUNTDOWN_TICKS};
use crate::app::gamepad::GamepadUse;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Context, Handler, Page, Screen};
use crate::app::settings::keys::{Command, SOLO};
use crate::app::ui::layout;
use crate::app::ui::painter::Painter;
use crate::app::ui::palette;
use crate::blocks::bot::{self, Hint};
use crate::blocks::high_scores::Category;
use crate::blocks::library::campaign;
use crate::blocks::library::campaign::Progress;
use crate::blocks::statistics::Statistics;
use crate::blocks::{Ending, Event, GameInput, Mode, RecordedGame, Replay, Setup};
use crate::game_loop::{Pace, TICKS_PER_SECOND};
use crate::input::{Input, Key};
use crate::os::autosave::Autosave;
use crate::os::job::Job;
use crate::text::Text;
use crate::tr;

/// How many times slower F4 makes the game.
const SLOW_MOTION: u32 = 8;
/// After this much play, a score is worth a question before help or a restart ends it.
const LONG_GAME_TICKS: u32 = 60 * TICKS_PER_SECOND;

/// How many times faster than before a match the countdown runs.
const COUNTDOWN_SPEED: u32 = 2;

/// Any of these keeps a game out of the high scores.
#[derive(Clone, Copy)]
enum Help {
    Hint,
    SlowMotion,
    Step,
}

enum State {
    /// With what is left of [`COUNTDOWN_TICKS`].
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
    /// A hint, slow motion or stepping was used, so the game is not scored.
    assisted: bool,
    /// The player has moved a piece or asked for help, so the game is worth keeping.
    is_touched: bool,
    /// Of this game, and of the best one in its table. Both are worked out on a job.
    statistics: Option<Statistics>,
    best: Option<Statistics>,
    slow: bool,
    hint_search: Option<Job<Option<Hint>>>,
    hint: Option<Hint>,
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
            assisted: replay.assisted,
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
            assisted: false,
            is_touched: false,
            statistics: None,
            best: None,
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
        self.is_touched |= matches!(input, GameInput::Act(_));
        if let (Event::Locked(_), Some(statistics)) = (event, &mut self.statistics) {
            statistics.follow(&self.board);
        }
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
        let statistics = self.statistics.get_or_insert_with(|| Statistics::of(&self.board));
        statistics.follow(&self.board);
        let result = SoloResult::new(self.board.game(), statistics.clone(), self.best.as_ref(), ranked, ctx);
        self.state = State::Over(result.into());
    }

    fn load_statistics(&mut self, ctx: &mut Context) {
        let board = self.board.clone();
        let setup = board.game().setup();
        let best = ctx
            .scores
            .best(Category::of(setup))
            .filter(|_| setup.mode.goal().is_some());
        let file = best.map(|entry| format!("{}/{}", archive::FINISHED, entry.replay));
        ctx.load_in_background(
            move |folder| {
                let best = file.and_then(|file| archive::read_replay(folder, &file));
                (
                    Statistics::of(&board),
                    best.map(|replay| Statistics::of(&replay.boards[0])),
                )
            },
            |solo: &mut Solo, _, (mut statistics, best)| {
                statistics.follow(&solo.board);
                solo.statistics = Some(statistics);
                solo.best = best;
            },
        );
    }

    fn live_figures(&self, ctx: &Context) -> Live {
        let statistics = self.statistics.as_ref();
        let mode = self.board.game().setup().mode;
        Live {
            faults: ctx
                .settings
                .live_statistics
                .then(|| statistics.map_or(0, |game| game.faults)),
            split: statistics
                .zip(self.best.as_ref())
                .map(|(game, best)| splits::live(mode, game, best)),
        }
    }

    /// Lets the game run: after a countdown, if it is against the clock and has not begun.
    fn run(&mut self) {
        let game = self.board.game();
        let mode = game.setup().mode;
        let is_timed = self.autosave.is_some() && (mode.is_race() || mode == Mode::Ultra);
        self.state = if is_timed && game.ticks() == 0 {
            State::Countdown(COUNTDOWN_TICKS)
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
        let game = self.board.game();
        let is_scored = self.autosave.is_some() && !self.assisted;
        let question = if is_scored && campaign::map_of(game.setup()).is_some() {
            tr!("With help, your time on this map does not count. Clearing it still opens the next map.")
        } else if is_scored && game.ticks() >= LONG_GAME_TICKS {
            tr!("With help, this game does not enter the high scores.")
        } else {
            return self.help(help, ctx);
        };
        ctx.confirm(question, tr!("Use Help"), move |solo: &mut Solo, ctx| {
            solo.run();
            solo.help(help, ctx);
        });
    }

    fn help(&mut self, help: Help, ctx: &mut Context) {
        self.assisted = true;
        self.is_touched = true;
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
        let mut next = if self.autosave.is_some() {
            Solo::new(setup)
        } else {
            Solo::trial(setup)
        };
        // A direction that is held stays held.
        std::mem::swap(&mut next.controls, &mut self.controls);
        *self = next;
        self.load_statistics(ctx);
        ctx.play_key_guard.end();
        ctx.refocus();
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

    /// On from a cleared map: to the next one, or to the ending if this was the last to fall.
    fn next_map(&mut self, ctx: &mut Context) {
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

    fn result_buttons(&self, result: &SoloResult, page: &mut Page<Self>, ctx: &Context) {
        let at = SoloResult::layout(ctx);
        let mut buttons: Vec<(Text, Handler<Self>)> = vec![(tr!("Retry"), |solo, ctx, _| solo.play_again(ctx))];
        if self.cleared_map().is_some() {
            buttons.insert(0, (tr!("Next Map"), |solo, ctx, _| solo.next_map(ctx)));
        }
        buttons.push((names::REVIEW, |solo, ctx, _| review::screen::open(ctx, solo.replay())));
        let count = buttons.len();
        for (index, (label, handler)) in buttons.into_iter().enumerate() {
            page.button(at.main_button(index, count), label, handler).bold();
        }
        // In Czech and Slovak, High Scores needs more than a quarter of the row.
        let [progress, back] = layout::columns(at.other_button(2, 3));
        page.button(at.other_button(0, 3), names::WATCH_REPLAY, |solo, ctx, _| {
            ctx.open(Watch::new(solo.replay()))
        });
        page.button(at.other_button(1, 3), names::HIGH_SCORES, |solo, ctx, _| {
            ctx.open(Scores::for_setup(solo.board.game().setup()));
        });
        page.button(progress, names::PROGRESS, |solo, ctx, _| {
            ctx.open(History::new(Category::of(solo.board.game().setup())));
        });
        page.return_button(back);
        if let Some(place) = result.tabs(ctx) {
            let labels = vec![tr!("Statistics"), tr!("Splits")];
            page.tabs(place, labels, result.shows_splits.into(), |solo, _, press| {
                if let State::Over(result) = &mut solo.state {
                    result.shows_splits ^= press.step != 0;
                }
            });
        }
    }

    /// The keys of a game that is running.
    fn handle_play(&mut self, input: &Input, ctx: &mut Context) -> bool {
        match *input {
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
                    self.result_buttons(result, page, ctx);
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
        if self.statistics.is_none() {
            self.load_statistics(ctx);
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        if let Some(hint) = self.hint_search.as_mut().and_then(Job::poll) {
            self.hint_search = None;
            self.hint = hint;
            ctx.redraw();
        }
        match &mut self.state {
            State::Countdown(left) => {
                versus_view::count_down(*left, ctx);
                self.state = left
                    .checked_sub(COUNTDOWN_SPEED)
                    .map_or(State::Playing, State::Countdown);
            }
            State::Playing => self.advance(ctx),
            State::Over(result) => {
                self.effects.tick(ctx);
                if result.pause.tick() {
                    ctx.redraw();
                }
            }
            State::Paused | State::Stepping => {}
        }
    }

    fn pace(&self) -> Pace {
        match &self.state {
            State::Playing if self.slow => Pace::Slowed(SLOW_MOTION),
            State::Countdown(_) | State::Playing => Pace::Normal,
            State::Over(result) if !result.pause.is_over() => Pace::Normal,
            _ if self.hint_search.is_some() => Pace::Normal,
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
        match &self.state {
            State::Paused => {
                solo_view::draw_board(painter, ctx.area(), game, None, self.live_figures(ctx), ctx);
                return game_menu::draw_pause(painter, ctx);
            }
            State::Over(result) if result.pause.is_over() => return result.draw(painter, game, self.assisted, ctx),
            _ => {}
        }
        let view = solo_view::draw_board(
            painter,
            ctx.area(),
            game,
            Some(&self.effects),
            self.live_figures(ctx),
            ctx,
        );
        if let State::Countdown(left) = self.state {
            versus_view::draw_countdown(painter, solo_view::countdown_place(&view, game), left.max(1));
        }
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
        if let State::Over(result) = &self.state {
            let (verdict, color) = result::verdict(game);
            result.pause.draw(painter, ctx.area(), &verdict, color);
        }
    }
}
