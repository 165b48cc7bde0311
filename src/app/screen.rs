//! What a screen is, and how it declares its buttons and keys.

use super::scenery::{Backdrop, Scene};
use super::state::AppState;
use super::ui::footer;
use super::ui::item::{Item, ItemKind};
use super::ui::painter::Painter;
use crate::game_loop::Pace;
use crate::gfx::Rect;
use crate::input::{Input, Key};
use crate::text::Text;
use crate::tr;
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

pub trait Screen: 'static {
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

    /// Call [`AppState::redraw`] if the picture changes. A tick can come at any pace.
    fn tick(&mut self, _ctx: &mut Context) {}

    fn pace(&self) -> Pace {
        Pace::Resting
    }

    /// It came to the top: it was opened, or the screen above it closed.
    fn shown(&mut self, _ctx: &mut Context) {}

    /// A file dialog or a prompt that it opened was answered.
    fn answered(&mut self, _answer: Answer, _ctx: &mut Context) {}

    /// The last chance to save: it is left, or the program ends.
    fn closed(&mut self, _ctx: &mut Context) {}
}

/// What a screen is given: the [`AppState`], and the way to other screens.
/// Code that takes only the state, as storage does, cannot open a screen.
pub struct Context {
    state: AppState,
    pub(super) navigation: VecDeque<Navigation>,
}

pub(super) enum Navigation {
    Open(Box<dyn AnyScreen>),
    Replace(Box<dyn AnyScreen>),
    Back(Option<Answer>),
    Refocus,
    FocusFirst,
    Quit,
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
            navigation: VecDeque::new(),
        }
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

    /// Closes every screen and ends the program.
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
        self.add(
            Item::new(ItemKind::Key(Some(key), String::new()), Rect::default(), label),
            handler,
        )
    }

    /// Keys that the screen handles itself, shown at the bottom.
    pub fn hint(&mut self, keys: &str, label: Text) {
        self.add(
            Item::new(ItemKind::Key(None, keys.into()), Rect::default(), label),
            |_, _, _| {},
        );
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
        for item in &mut page.items {
            if let ItemKind::Key(Some(key), name) = &mut item.kind {
                *name = ctx.key_name(*key).into();
            }
        }
        footer::finish(&mut page.items, page.can_go_back, ctx.bounds(), ctx.language());
        page
    }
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
            // The footer's own keys have no handler.
            None if item.key() == Some(Key::Esc) => ctx.quit(),
            None => ctx.back(),
        }
    }
}
