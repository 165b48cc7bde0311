//! The screens. Input goes in, pictures come out, and there is no window in
//! sight, so tests play the whole game through [`App`].
//!
//! The screens form a stack with the main menu at the bottom. Each declares its
//! buttons and keys on a [`screen::Page`]; moving between them, clicking them
//! and drawing them is done once, here and in [`ui`].

mod blocks;
mod content;
mod context;
mod files;
mod five;
mod keys;
mod keys_screen;
mod menu;
mod net;
mod overlay;
mod screen;
mod settings;
mod settings_screen;
mod start;
mod ui;

pub use start::{NetStart, Start};
pub use ui::painter::Written;

use crate::gfx::Canvas;
use crate::host::store;
use crate::input::{DialogAnswer, Input, Key, Request};
use crate::sound::Sound;
use crate::text::Language;
use context::{Context, Navigation};
use screen::{Answer, AnyScreen};
use settings::Setting;
use std::path::PathBuf;
use ui::focus::{Focus, Reaction};
use ui::painter::Painter;

/// How fast the game's clock runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Nothing changes without input, so the loop may sleep until some comes.
    Resting,
    /// 60 ticks a second.
    Normal,
    /// Slow motion: a tick lasts this many times longer.
    Slowed(u32),
}

/// What the loop measured in its last full second, for the F3 overlay. The times are totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LoopStats {
    pub ticks: u32,
    pub frames: u32,
    pub input_micros: u32,
    pub tick_micros: u32,
    pub draw_micros: u32,
    pub present_micros: u32,
}

struct Layer {
    screen: Box<dyn AnyScreen>,
    focus: Focus,
}

pub struct App {
    ctx: Context,
    top: Layer,
    below: Vec<Layer>,
    /// The page has changed since a key last went down, so that key was meant for another.
    is_key_stale: bool,
    /// The last input was a key's, so a letter that comes now is that key's too.
    follows_key: bool,
}

impl App {
    /// Opens the player's stored data; `locale` is the system's, such as `cs_CZ`.
    pub fn launch(start: Start, locale: &str) -> App {
        App::new(start, store::default_home(), Language::of_locale(locale))
    }

    pub fn new(start: Start, home: PathBuf, system_language: Language) -> App {
        let mut ctx = Context::new(home, system_language);
        let top = Layer { screen: Box::new(menu::Menu::default()), focus: Focus::default() };
        start.open(&mut ctx);
        let mut app = App { ctx, top, below: Vec::new(), is_key_stale: false, follows_key: false };
        if app.ctx.navigation.is_empty() {
            app.top.screen.shown(&mut app.ctx);
        }
        app.settle();
        app
    }

    pub fn handle(&mut self, input: Input) {
        if self.is_left_over(&input) {
            return;
        }
        let ctx = &mut self.ctx;
        ctx.changed |= !matches!(input, Input::PointerMove(_) | Input::KeyUp(_));
        match input {
            Input::Close | Input::KeyDown(Key::Esc) => ctx.quit(),
            Input::Resize(width, height) => ctx.size = (width, height),
            Input::KeyDown(Key::F2) => ctx.change_setting(Setting::Muted, 1),
            Input::KeyDown(Key::F3) => ctx.loop_stats = ctx.loop_stats.xor(Some(LoopStats::default())),
            Input::KeyDown(Key::F11) => ctx.change_setting(Setting::Fullscreen, 1),
            Input::Dialog(answer) => match (ctx.dialog.take(), answer) {
                // The dialog drops a name with a character such as ':' as if it were cancelled.
                (Some(dialog), DialogAnswer::Cancelled) if dialog.saving => {
                    ctx.notify(crate::tr!("Not saved.", "Neuloženo.", "Neuložené."));
                }
                (None, _) | (_, DialogAnswer::Cancelled) => {}
                (_, DialogAnswer::Chosen(path)) => self.top.screen.answered(Answer::Path(path), ctx),
                (_, DialogAnswer::Failed(cause)) => ctx.notify(cause),
                (Some(dialog), DialogAnswer::Unavailable) => ctx.open(ui::prompt::Prompt::for_path(&dialog)),
            },
            Input::KeyUp(_) | Input::FocusLost => _ = self.top.screen.handle(&input, ctx),
            _ if ctx.dialog.is_some() || self.top.screen.handle(&input, ctx) => {}
            _ => self.work_the_page(&input),
        }
        self.settle();
    }

    pub fn tick(&mut self) {
        self.top.screen.tick(&mut self.ctx);
        self.ctx.age_notice();
        self.settle();
    }

    pub fn pace(&self) -> Pace {
        match self.top.screen.pace() {
            Pace::Resting if self.ctx.needs_ticks() => Pace::Normal,
            pace => pace,
        }
    }

    pub fn set_loop_stats(&mut self, stats: LoopStats) {
        if let Some(shown) = &mut self.ctx.loop_stats {
            *shown = stats;
            self.ctx.changed = true;
        }
    }

    /// Whether the picture changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.ctx.changed)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.ctx.requests)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.paint(&mut Painter::new(canvas, self.ctx.language(), None));
    }

    /// Draws, and lists every piece of text drawn: what a test needs to read the screen.
    pub fn draw_and_read(&self, canvas: &mut Canvas) -> Vec<Written> {
        let mut transcript = Vec::new();
        self.paint(&mut Painter::new(canvas, self.ctx.language(), Some(&mut transcript)));
        transcript
    }

    fn paint(&self, painter: &mut Painter) {
        let items = self.top.screen.items(&self.ctx);
        painter.fill(self.ctx.bounds(), ui::palette::BACKGROUND);
        self.top.screen.draw(painter, &self.ctx);
        ui::item::draw_all(painter, &items, self.top.focus.index(&items));
        overlay::draw(painter, &self.ctx);
    }

    /// A key that is held while the page changes must neither type into the new one nor walk its buttons.
    fn is_left_over(&mut self, input: &Input) -> bool {
        let is_key = matches!(input, Input::KeyDown(_) | Input::KeyRepeat(_));
        let follows_key = std::mem::replace(&mut self.follows_key, is_key);
        self.is_key_stale &= !matches!(input, Input::KeyDown(_));
        self.is_key_stale && (is_key || follows_key && matches!(input, Input::Char(_) | Input::Shortcut(_)))
    }

    /// Gives the page's buttons and keys an input that the screen did not take.
    fn work_the_page(&mut self, input: &Input) {
        let items = self.top.screen.items(&self.ctx);
        match self.top.focus.handle(&items, input) {
            Reaction::None => {}
            Reaction::Moved => {
                self.ctx.redraw();
                self.ctx.play(Sound::Select);
            }
            Reaction::Pressed(index, step) => {
                self.ctx.play(items[index].sound());
                self.top.screen.press(index, step, &mut self.ctx);
            }
        }
    }

    /// Carries out what the screens asked for while they handled an input or a tick.
    fn settle(&mut self) {
        while !self.ctx.navigation.is_empty() {
            self.ctx.changed = true;
            let navigation = self.ctx.navigation.remove(0);
            self.is_key_stale |= !matches!(navigation, Navigation::FocusFirst);
            match navigation {
                Navigation::Open(screen) => self.push(screen),
                Navigation::Replace(screen) => {
                    self.pop();
                    self.push(screen);
                }
                Navigation::Back(answer) => {
                    self.pop();
                    self.top.screen.shown(&mut self.ctx);
                    if let Some(answer) = answer {
                        self.top.screen.answered(answer, &mut self.ctx);
                    }
                }
                Navigation::Refocus | Navigation::FocusFirst => self.top.focus = Focus::default(),
                Navigation::Quit => {
                    while self.pop() {}
                    self.ctx.store.flush();
                    self.ctx.requests.push(Request::Quit);
                }
            }
        }
        if let Some(trouble) = self.ctx.store.poll() {
            self.ctx.notify(trouble);
        }
    }

    fn push(&mut self, screen: Box<dyn AnyScreen>) {
        self.below.push(std::mem::replace(&mut self.top, Layer { screen, focus: Focus::default() }));
        self.top.screen.shown(&mut self.ctx);
    }

    /// Closes the top screen, unless it is the main menu.
    fn pop(&mut self) -> bool {
        let Some(layer) = self.below.pop() else { return false };
        std::mem::replace(&mut self.top, layer).screen.closed(&mut self.ctx);
        true
    }
}
