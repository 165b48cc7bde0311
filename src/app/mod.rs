//! Kostky as a [`Program`]. Input goes in, pictures come out, and there is no
//! window in sight, so tests play the whole game through [`App`].
//!
//! The screens form a [`stack`] with the main menu at the bottom. Each declares its
//! buttons and keys on a [`screen::Page`]; moving between them, clicking them
//! and drawing them is done once, here and in [`ui`].

mod archive;
mod blocks;
mod disk_job;
mod double_click;
mod five;
mod gamepad;
mod held_key;
mod listed_enum;
mod menu;
mod modifiers;
mod names;
mod network;
mod overlay;
mod play_key_guard;
mod replays;
mod review;
mod scenery;
mod screen;
mod settings;
mod stack;
mod start;
mod state;
mod ui;

pub use network::NetStart;
pub use start::Start;
pub use ui::painter::Written;

use crate::game_loop::{Pace, Program, TICKS_PER_SECOND};
use crate::gfx::Canvas;
use crate::input::{DialogAnswer, Input, Key, Request};
use crate::loop_stats::LoopStats;
use crate::os::store;
use crate::sound::Sound;
use crate::text::Language;
use crate::tr;
use double_click::{DoubleClickFilter, Reach};
use held_key::HeldKeyFilter;
use scenery::SceneCache;
use screen::{Answer, Context, Navigation};
use settings::values::Setting;
use stack::Stack;
use state::AppState;
use std::any::{Any, TypeId};
use std::path::PathBuf;
use ui::focus::Reaction;
use ui::painter::Painter;
use ui::prompt::Prompt;

pub struct App {
    ctx: Context,
    stack: Stack,
    /// What came while the top screen waited for the disk.
    held_inputs: Vec<Input>,
    held_key: HeldKeyFilter,
    double_click: DoubleClickFilter,
    scenes: SceneCache,
    /// This second's ticks that moved a screen on, and did not merely age a notice or refresh F3.
    screen_ticks: u32,
}

impl Program for App {
    fn handle(&mut self, input: Input) {
        match input {
            Input::Close | Input::KeyDown(Key::Esc) => self.finish_before_leaving(),
            Input::Resize(..) | Input::Zoom(_) => {}
            _ if self.ctx.holds_input() => return self.held_inputs.push(input),
            _ => {}
        }
        self.dispatch(input);
    }

    fn tick(&mut self) {
        if self.stack.top.screen.pace() != Pace::Resting {
            self.screen_ticks += 1;
        }
        self.stack.top.screen.tick(&mut self.ctx);
        for open in self
            .stack
            .below
            .iter_mut()
            .filter(|open| open.screen.holds_connection())
        {
            open.screen.tick(&mut self.ctx);
        }
        self.ctx.age_notices();
        if self.ctx.play_key_guard.tick() {
            self.ctx.redraw();
        }
        if let Some((confirm, _)) = &mut self.stack.question {
            confirm.tick();
        }
        self.follow_up();
        while self.deliver_disk_result(false) {}
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.paint(&mut Painter::new(canvas, self.ctx.language(), None));
    }

    fn pace(&self) -> Pace {
        match self.stack.top.screen.pace() {
            Pace::Resting if self.needs_ticks() => Pace::Normal,
            // A tick a second is enough to try a failed save again.
            Pace::Resting if self.ctx.store.has_unsaved() => Pace::Slowed(TICKS_PER_SECOND),
            pace => pace,
        }
    }

    fn quiet_ticks(&self) -> u32 {
        if self.needs_ticks() {
            0
        } else {
            self.stack.top.screen.quiet_ticks()
        }
    }

    fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.ctx.changed)
    }

    fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.ctx.requests)
    }

    fn objects_to_closing(&mut self) -> bool {
        self.finish_before_leaving();
        let Some(question) = self.stack.save_and_find_loss(&mut self.ctx) else {
            return false;
        };
        self.stack.ask_before_quitting(question, &mut self.ctx);
        self.ctx.redraw();
        true
    }

    fn set_loop_stats(&mut self, stats: LoopStats) {
        let ticks = std::mem::take(&mut self.screen_ticks);
        if self.ctx.loop_stats.is_some() {
            self.ctx.loop_stats = Some(LoopStats { ticks, ..stats });
            self.ctx.redraw();
        }
    }
}

impl App {
    /// Opens the player's stored data; `locale` is the system's, such as `cs_CZ`.
    pub fn launch(start: Start, locale: &str) -> App {
        App::new(start, store::default_home(), Language::of_locale(locale))
    }

    pub fn new(start: Start, home: PathBuf, system_language: Language) -> App {
        let mut app = App {
            ctx: Context::new(AppState::new(home, system_language)),
            stack: Stack::new(Box::new(menu::Menu::default())),
            held_inputs: Vec::new(),
            held_key: HeldKeyFilter::default(),
            double_click: DoubleClickFilter::default(),
            scenes: SceneCache::default(),
            screen_ticks: 0,
        };
        start.open(&mut app.ctx);
        let stays_on_menu = app.ctx.navigation.is_empty() && !app.ctx.holds_input();
        if stays_on_menu {
            app.stack.top.screen.shown(&mut app.ctx);
        }
        app.follow_up();
        app.wait_for_disk();
        app
    }

    /// Blocks until the screen has all that it asked of the disk: before the first frame, and in tests.
    pub fn wait_for_disk(&mut self) {
        while self.deliver_disk_result(true) {}
    }

    /// Waits for what the player has asked for, such as a save.
    fn finish_before_leaving(&mut self) {
        while self.ctx.holds_input() && self.deliver_disk_result(true) {}
    }

    /// Whether a job was done.
    fn deliver_disk_result(&mut self, wait: bool) -> bool {
        let Some(callback) = self.ctx.take_disk_result(wait) else {
            return false;
        };
        callback(&mut *self.stack.top.screen, &mut self.ctx);
        self.ctx.redraw();
        self.follow_up();
        for input in std::mem::take(&mut self.held_inputs) {
            self.handle(input);
        }
        true
    }

    fn dispatch(&mut self, input: Input) {
        self.ctx.modifiers.follow(&input);
        if self.ctx.play_key_guard.rejects(&input) || self.held_key.rejects(&input) {
            return;
        }
        if !matches!(input, Input::PointerMove(_) | Input::KeyUp(_)) {
            self.ctx.redraw();
        }
        match input {
            Input::Close => self.ctx.navigation.push_back(Navigation::QuitAnyway),
            Input::KeyDown(Key::Esc) if self.esc_quits() => self.ctx.quit(),
            Input::Resize(width, height) => self.ctx.resize(width, height),
            Input::Zoom(zoom) => self.ctx.zoom = zoom.max(1),
            Input::KeyLabels(labels) => self.ctx.set_key_labels(labels),
            Input::KeyDown(Key::F2) => self.ctx.change_setting(Setting::Muted, 1),
            Input::KeyDown(Key::F3) => self.ctx.toggle_loop_stats(),
            Input::KeyDown(Key::F11) => self.ctx.change_setting(Setting::Fullscreen, 1),
            Input::Dialog(answer) => self.dialog_closed(answer),
            _ => {
                let stand_in = self.gamepad_stand_in(&input);
                // A button that was pressed in play may be let go in a menu, so a release is passed both ways.
                if stand_in.is_some() && matches!(input, Input::KeyUp(_)) {
                    self.pass_to_screen(&input);
                }
                self.pass_to_screen(&stand_in.unwrap_or(input));
            }
        }
        self.follow_up();
    }

    fn gamepad_stand_in(&self, input: &Input) -> Option<Input> {
        let usage = match self.stack.question {
            Some(_) => gamepad::GamepadUse::Menu,
            None => self.stack.top.screen.gamepad_use(),
        };
        gamepad::stand_in(input, usage, &self.ctx.settings.keys)
    }

    fn esc_quits(&self) -> bool {
        self.stack.question.is_some()
            || self.ctx.dialog.is_some()
            || ui::footer::esc_quits(&self.stack.top.screen.items(&self.ctx))
    }

    /// Tells the kinds of screen apart, for a test that counts those which it has reached.
    pub fn screen_kind(&self) -> TypeId {
        <dyn Any>::type_id(&*self.stack.top.screen)
    }

    /// Draws, and lists every piece of text drawn: what a test needs to read the screen.
    pub fn draw_and_read(&self, canvas: &mut Canvas) -> Vec<Written> {
        let mut transcript = Vec::new();
        self.paint(&mut Painter::new(canvas, self.ctx.language(), Some(&mut transcript)));
        transcript
    }

    /// Whether something besides the top screen has to be ticked.
    fn needs_ticks(&self) -> bool {
        let is_new_question = self
            .stack
            .question
            .as_ref()
            .is_some_and(|(confirm, _)| confirm.needs_ticks());
        let is_connected = self.stack.below.iter().any(|open| open.screen.holds_connection());
        self.ctx.needs_ticks() || !self.ctx.disk_jobs.is_empty() || is_new_question || is_connected
    }

    fn paint(&self, painter: &mut Painter) {
        let items = self.stack.top.screen.items(&self.ctx);
        self.scenes.draw(painter, self.stack.top.screen.backdrop(&self.ctx));
        self.stack.top.screen.draw(painter, &self.ctx);
        // The focus shows only while the keys can move it.
        let has_keys = self.stack.question.is_none() && !self.ctx.play_key_guard.is_active();
        ui::item::draw_all(painter, &items, self.stack.top.focus.index(&items).filter(|_| has_keys));
        painter.theme = &ui::theme::NIGHT;
        if let Some((confirm, _)) = &self.stack.question {
            confirm.draw(painter, &self.ctx);
        }
        overlay::draw(painter, &self.ctx);
    }

    fn dialog_closed(&mut self, answer: DialogAnswer) {
        let Some(dialog) = self.ctx.dialog.take() else { return };
        match answer {
            DialogAnswer::Chosen(path) => self.stack.top.screen.answered(Answer::Path(path), &mut self.ctx),
            DialogAnswer::Cancelled if dialog.saving => self.ctx.notify(tr!("Not saved.")),
            DialogAnswer::Cancelled => {}
            DialogAnswer::Failed(cause) => self.ctx.open(Prompt::for_path(&dialog, Some(cause))),
            DialogAnswer::Unavailable => self.ctx.open(Prompt::for_path(&dialog, None)),
        }
    }

    /// The screen sees an input first; what it does not take goes to its buttons and keys.
    fn pass_to_screen(&mut self, input: &Input) {
        let reach = self.double_click.reach(input);
        if reach == Reach::Nothing {
            return;
        }
        // While a question or a file dialog is open, the screen hears only that keys are let go.
        let is_release = matches!(input, Input::KeyUp(_) | Input::PointerUp(..) | Input::FocusLost);
        if self.stack.question.is_some() && !is_release {
            return self.pass_to_question(input);
        }
        if self.ctx.dialog.is_some() && !is_release {
            return;
        }
        let is_taken = reach == Reach::All && self.stack.top.screen.handle(input, &mut self.ctx);
        if !is_taken && !is_release && !self.ctx.modifiers.starts_shortcut(input) {
            self.pass_to_items(input);
        }
    }

    fn pass_to_question(&mut self, input: &Input) {
        let Some((confirm, _)) = &mut self.stack.question else {
            return;
        };
        let Some(is_yes) = confirm.handle(input, &mut self.ctx) else {
            return;
        };
        self.ctx.play(Sound::Confirm);
        self.ctx.play_key_guard.end();
        self.held_key.page_changed();
        self.double_click.page_changed();
        if let Some((_, on_yes)) = self.stack.question.take()
            && is_yes
        {
            on_yes(&mut *self.stack.top.screen, &mut self.ctx);
        }
    }

    fn pass_to_items(&mut self, input: &Input) {
        let items = self.stack.top.screen.items(&self.ctx);
        match self.stack.top.focus.handle(&items, input) {
            Reaction::None => {}
            Reaction::Moved => {
                self.ctx.redraw();
                self.ctx.play(Sound::Select);
            }
            Reaction::Pressed(index, step) => {
                self.double_click.button_pressed(input);
                self.ctx.play(items[index].sound());
                self.ctx.play_key_guard.end();
                self.stack.top.screen.press(index, step, &mut self.ctx);
            }
        }
    }

    /// Carries out what the screens asked for while they handled an input or a tick.
    fn follow_up(&mut self) {
        while let Some(navigation) = self.ctx.navigation.pop_front() {
            self.ctx.redraw();
            if !matches!(navigation, Navigation::FocusFirst) {
                self.held_key.page_changed();
                self.double_click.page_changed();
                self.ctx.footer_page_turns = 0;
            }
            self.stack.navigate(navigation, &mut self.ctx);
        }
        for notice in self.ctx.store.poll() {
            self.ctx.notify(notice);
        }
        self.ctx.start_disk_jobs();
    }
}
