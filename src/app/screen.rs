//! What a screen is, and how it declares its buttons and keys.

use super::disk_job::DiskJob;
use super::gamepad::GamepadUse;
use super::modifiers::Modifiers;
use super::scenery::{Backdrop, Scene};
use super::state::AppState;
use super::ui::confirm::Confirm;
use super::ui::footer;
use super::ui::item::{Item, ItemKind};
use super::ui::painter::Painter;
use crate::game_loop::Pace;
use crate::gfx::Rect;
use crate::input::{Input, Key};
use crate::os::folder::Folder;
use crate::text::Text;
use crate::tr;
use std::any::Any;
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

pub trait Screen: Any {
    /// Declares the buttons and keys as they are now. It is asked anew for each input and frame.
    fn page(&self, page: &mut Page<Self>, ctx: &Context)
    where
        Self: Sized;

    /// Draws everything but the page's items, which go on top.
    fn draw(&self, painter: &mut Painter, ctx: &Context);

    fn backdrop(&self, _ctx: &Context) -> Backdrop {
        Backdrop::Dimmed(Scene::Town)
    }

    /// Sees an input before the page does, and says whether it took it.
    fn handle(&mut self, _input: &Input, _ctx: &mut Context) -> bool {
        false
    }

    fn gamepad_use(&self) -> GamepadUse {
        GamepadUse::Menu
    }

    /// Call [`AppState::redraw`] if the picture changes. A tick can come at any pace.
    fn tick(&mut self, _ctx: &mut Context) {}

    fn pace(&self) -> Pace {
        Pace::Resting
    }

    /// See [`Program::quiet_ticks`](crate::game_loop::Program::quiet_ticks).
    fn quiet_ticks(&self) -> u32 {
        0
    }

    /// It came to the top: it was opened, or the screen above it closed.
    fn shown(&mut self, _ctx: &mut Context) {}

    /// Another screen opens on top of it.
    fn covered(&mut self) {}

    /// Such a screen ticks even while it is covered, because a connection that is not polled goes silent.
    fn holds_connection(&self) -> bool {
        false
    }

    /// A file dialog or a prompt that it opened was answered.
    fn answered(&mut self, _answer: Answer, _ctx: &mut Context) {}

    /// Backspace was pressed.
    fn back(&mut self, ctx: &mut Context) {
        ctx.back();
    }

    /// Saves what is in progress, before it is closed or the program ends. The player may yet choose to stay.
    fn save(&mut self, _ctx: &mut Context) {}

    /// What to ask before the program ends, if the screen has work that is not stored.
    fn question_before_quitting(&self) -> Option<Text> {
        None
    }

    /// It is left, or the program ends.
    fn closed(&mut self, _ctx: &mut Context) {}
}

/// What a screen is given: the [`AppState`], and the way to other screens.
/// Code that takes only the state, as storage does, cannot open a screen.
pub struct Context {
    state: AppState,
    pub modifiers: Modifiers,
    /// How often the player has asked for more keys, since the page last changed.
    pub(super) footer_page_turns: usize,
    pub(super) navigation: VecDeque<Navigation>,
    pub(super) disk_jobs: Vec<DiskJob<Callback>>,
}

/// What is done later for the screen that is on top by then.
pub(super) type Callback = Box<dyn FnOnce(&mut dyn Any, &mut Context) + Send>;

/// A callback for a screen of one type. It does nothing if another screen has taken its place.
fn callback<S: Screen>(then: impl FnOnce(&mut S, &mut Context) + Send + 'static) -> Callback {
    Box::new(|top, ctx| {
        if let Some(screen) = top.downcast_mut() {
            then(screen, ctx);
        }
    })
}

pub(super) enum Navigation {
    Open(Box<dyn AnyScreen>),
    Replace(Box<dyn AnyScreen>),
    Back(Option<Answer>),
    MainMenu,
    Refocus,
    FocusFirst,
    Ask(Confirm, Callback),
    Quit,
    /// Even if something cannot be saved.
    QuitAnyway,
}

impl Deref for Context {
    type Target = AppState;

    fn deref(&self) -> &AppState {
        &self.state
    }
}

impl DerefMut for Context {
    fn deref_mut(&mut self) -> &mut AppState {
        &mut self.state
    }
}

impl Context {
    pub(super) fn new(state: AppState) -> Context {
        Context {
            state,
            modifiers: Modifiers::default(),
            footer_page_turns: 0,
            navigation: VecDeque::new(),
            disk_jobs: Vec::new(),
        }
    }

    /// Asks a question over the screen, and calls `then` if the answer is `action`. A running game is paused.
    pub fn confirm<S: Screen>(
        &mut self,
        question: Text,
        action: Text,
        then: impl FnOnce(&mut S, &mut Context) + Send + 'static,
    ) {
        let confirm = Confirm::new(question, action);
        self.navigation.push_back(Navigation::Ask(confirm, callback(then)));
    }

    /// Does `work` on a job, then gives its result to the screen. Keys and clicks wait until then.
    pub fn use_disk<S: Screen, T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Folder) -> T + Send + 'static,
        then: impl FnOnce(&mut S, &mut Context, T) + Send + 'static,
    ) {
        self.add_disk_job(work, then, true);
    }

    /// Like [`use_disk`](Context::use_disk), for what a screen only shows. Nothing waits for it, and it
    /// is cancelled by the next such call and by any change of screen, so ask in [`Screen::shown`].
    pub fn load_in_background<S: Screen, T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Folder) -> T + Send + 'static,
        then: impl FnOnce(&mut S, &mut Context, T) + Send + 'static,
    ) {
        self.cancel_background_load();
        self.add_disk_job(work, then, false);
    }

    /// Like [`use_disk`](Context::use_disk), for a result from which `open` makes another screen.
    pub fn load_and_open<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Folder) -> T + Send + 'static,
        open: impl FnOnce(&mut Context, T) + Send + 'static,
    ) {
        let work = |folder: &mut Folder| -> Callback {
            let result = work(folder);
            Box::new(|_, ctx| open(ctx, result))
        };
        self.disk_jobs.push(DiskJob::new(Box::new(work), true));
    }

    fn add_disk_job<S: Screen, T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Folder) -> T + Send + 'static,
        then: impl FnOnce(&mut S, &mut Context, T) + Send + 'static,
        holds_input: bool,
    ) {
        let work = |folder: &mut Folder| {
            let result = work(folder);
            callback(|screen, ctx| then(screen, ctx, result))
        };
        self.disk_jobs.push(DiskJob::new(Box::new(work), holds_input));
    }

    pub(super) fn start_disk_jobs(&mut self) {
        // They start after the writes that are under way, so that they read what those wrote.
        if !self.state.store.is_writing() {
            for job in &mut self.disk_jobs {
                job.start(&self.state.store);
            }
        }
    }

    pub(super) fn cancel_background_load(&mut self) {
        self.disk_jobs.retain(|job| job.holds_input);
    }

    pub(super) fn holds_input(&self) -> bool {
        self.disk_jobs.iter().any(|job| job.holds_input)
    }

    /// The callback of the oldest disk job, if that is done.
    pub(super) fn take_disk_result(&mut self, wait: bool) -> Option<Callback> {
        // A job that holds the input must not wait behind one that only fills a list.
        let index = self.disk_jobs.iter().position(|job| job.holds_input).unwrap_or(0);
        let job = self.disk_jobs.get_mut(index)?;
        let (callback, notices) = if wait {
            job.wait(&mut self.state.store)
        } else {
            job.poll()
        }?;
        self.disk_jobs.remove(index);
        for notice in notices {
            self.notify(notice);
        }
        Some(callback)
    }

    pub fn open(&mut self, screen: impl Screen) {
        self.navigation.push_back(Navigation::Open(Box::new(screen)));
    }

    /// Closes the top screen and opens another in its place.
    pub fn replace(&mut self, screen: impl Screen) {
        self.navigation.push_back(Navigation::Replace(Box::new(screen)));
    }

    pub fn back(&mut self) {
        self.navigation.push_back(Navigation::Back(None));
    }

    /// Closes every screen but the first, or only those over one that [holds a connection](Screen::holds_connection).
    pub fn main_menu(&mut self) {
        self.navigation.push_back(Navigation::MainMenu);
    }

    /// Closes the top screen with an answer for the one below.
    pub fn answer(&mut self, answer: Answer) {
        self.navigation.push_back(Navigation::Back(Some(answer)));
    }

    /// Puts the focus back on the page's first choice, for when its buttons have changed.
    pub fn refocus(&mut self) {
        self.navigation.push_back(Navigation::Refocus);
    }

    /// Like [`refocus`](Context::refocus), but a held key goes on repeating: for a page that has not changed.
    pub fn focus_first(&mut self) {
        self.navigation.push_back(Navigation::FocusFirst);
    }

    /// Closes every screen and ends the program. If something cannot be saved, the player is asked first.
    pub fn quit(&mut self) {
        self.navigation.push_back(Navigation::Quit);
    }
}

pub enum Answer {
    Path(PathBuf),
    Typed(String),
}

/// How an item was pressed.
#[derive(Clone, Copy)]
pub struct Press {
    /// 1, or -1 for a choice's previous value.
    pub step: i32,
    /// The item's [`tag`](Item::tag).
    pub tag: usize,
}

pub type Handler<S> = fn(&mut S, &mut Context, Press);

/// A screen's items, each with what it does.
pub struct Page<S> {
    items: Vec<Item>,
    handlers: Vec<Handler<S>>,
    /// Backspace closes the screen. A screen that must not be left that way turns it off.
    pub can_go_back: bool,
}

impl<S: Screen> Page<S> {
    pub fn button(&mut self, rect: Rect, label: Text, handler: Handler<S>) -> &mut Item {
        self.add(Item::new(ItemKind::Button, rect, label), handler)
    }

    /// A value that Left and Right step through.
    pub fn choice(&mut self, rect: Rect, label: Text, value: Text, handler: Handler<S>) -> &mut Item {
        self.add(Item::new(ItemKind::Choice(value), rect, label), handler)
    }

    /// A choice that shows all its values. The press's step leads from `chosen` to the new one.
    pub fn tabs(&mut self, rect: Rect, labels: Vec<Text>, chosen: usize, handler: Handler<S>) -> &mut Item {
        self.add(
            Item::new(ItemKind::Tabs(labels, chosen), rect, Text::default()),
            handler,
        )
    }

    /// The place for the focused item's [explanation](Item::explain).
    pub fn explanation(&mut self, rect: Rect) {
        self.add(Item::new(ItemKind::Explanation, rect, Text::default()), |_, _, _| {});
    }

    /// A line of a list, whose content the screen draws itself.
    pub fn row(&mut self, rect: Rect, handler: Handler<S>) -> &mut Item {
        self.add(Item::new(ItemKind::Row, rect, Text::default()), handler)
    }

    /// A key, shown at the bottom, where it can be clicked too.
    pub fn key(&mut self, key: Key, label: Text, handler: Handler<S>) -> &mut Item {
        self.add(Item::in_footer(Some(key), "", label), handler)
    }

    /// Keys that the screen handles itself, shown at the bottom.
    pub fn hint(&mut self, keys: &str, label: Text) {
        self.add(Item::in_footer(None, keys, label), |_, _, _| {});
    }

    /// The button that closes the screen.
    pub fn return_button(&mut self, rect: Rect) -> &mut Item {
        self.button(rect, tr!("Return"), |_, ctx, _| ctx.back())
    }

    /// The button that ends the program.
    pub fn end_button(&mut self, rect: Rect) -> &mut Item {
        self.button(rect, tr!("End Game"), |_, ctx, _| ctx.quit())
    }

    fn add(&mut self, item: Item, handler: Handler<S>) -> &mut Item {
        self.handlers.push(handler);
        let index = self.items.len();
        self.items.push(item);
        &mut self.items[index]
    }

    fn of(screen: &S, ctx: &Context) -> Page<S> {
        let mut page = Page {
            items: Vec::new(),
            handlers: Vec::new(),
            can_go_back: true,
        };
        screen.page(&mut page, ctx);
        finish_items(&mut page.items, page.can_go_back, ctx);
        page
    }
}

/// Stands apart from [`Page`], whose code is compiled once for each screen.
fn finish_items(items: &mut Vec<Item>, can_go_back: bool, ctx: &Context) {
    for item in items.iter_mut() {
        if let Some(hotkey) = item.hotkey {
            item.keys = hotkey.name(ctx);
        }
    }
    footer::finish(items, can_go_back, ctx.footer_page_turns, ctx);
}

/// A [`Screen`] as a trait object, so that screens of different types can share the stack.
pub trait AnyScreen: Screen {
    fn items(&self, ctx: &Context) -> Vec<Item>;
    fn press(&mut self, index: usize, step: i32, ctx: &mut Context);
}

impl<S: Screen> AnyScreen for S {
    fn items(&self, ctx: &Context) -> Vec<Item> {
        Page::of(self, ctx).items
    }

    fn press(&mut self, index: usize, step: i32, ctx: &mut Context) {
        let page = Page::of(self, ctx);
        let item = &page.items[index];
        match page.handlers.get(index) {
            Some(handler) => handler(self, ctx, Press { step, tag: item.tag }),
            None => press_common_key(self, item, ctx),
        }
    }
}

/// The keys that the footer adds to every page, which have no handler.
fn press_common_key(screen: &mut dyn Screen, item: &Item, ctx: &mut Context) {
    if item.has_key(Key::Esc) {
        ctx.quit();
    } else if item.has_key(footer::MORE_KEY) {
        ctx.footer_page_turns += 1;
    } else {
        screen.back(ctx);
    }
}
