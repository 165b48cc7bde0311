//! The open screens, and what happens to them as one opens or closes, or as the program ends.

use super::screen::{AnyScreen, Callback, Context, Navigation};
use super::ui::confirm::Confirm;
use super::ui::focus::Focus;
use crate::input::{Input, Request};
use crate::os::files::FileError;
use crate::text::Text;
use crate::tr;
use std::io::Write;

/// A screen on the stack, and which of its items has the focus.
pub struct OpenScreen {
    pub screen: Box<dyn AnyScreen>,
    pub focus: Focus,
}

impl OpenScreen {
    fn new(screen: Box<dyn AnyScreen>) -> OpenScreen {
        OpenScreen {
            screen,
            focus: Focus::default(),
        }
    }
}

pub struct Stack {
    pub top: OpenScreen,
    pub below: Vec<OpenScreen>,
    /// The question over the top screen, and what a yes does.
    pub question: Option<(Confirm, Callback)>,
}

impl Stack {
    /// The main menu is never closed.
    pub fn new(main_menu: Box<dyn AnyScreen>) -> Stack {
        Stack {
            top: OpenScreen::new(main_menu),
            below: Vec::new(),
            question: None,
        }
    }

    pub fn navigate(&mut self, navigation: Navigation, ctx: &mut Context) {
        match navigation {
            Navigation::Open(screen) => self.push(screen, ctx),
            Navigation::Replace(screen) => {
                self.pop(ctx);
                self.push(screen, ctx);
            }
            Navigation::Back(answer) => {
                self.pop(ctx);
                self.top.screen.shown(ctx);
                if let Some(answer) = answer {
                    self.top.screen.answered(answer, ctx);
                }
            }
            Navigation::MainMenu => {
                while !self.below.is_empty() {
                    self.pop(ctx);
                    if self.top.screen.holds_connection() {
                        break;
                    }
                }
                self.top.screen.shown(ctx);
            }
            Navigation::Refocus | Navigation::FocusFirst => self.top.focus = Focus::default(),
            Navigation::Ask(confirm, on_yes) => self.ask(confirm, on_yes, ctx),
            Navigation::Quit => match self.save_and_find_loss(ctx).or_else(|| self.question_of_a_screen()) {
                Some(question) => self.ask_before_quitting(question, ctx),
                None => self.close_all(ctx),
            },
            Navigation::QuitAnyway => {
                for error in self.save_all(ctx) {
                    let line = error.text().to_string().replace(char::is_control, "?");
                    // The terminal may be gone, which `eprintln!` would answer with a panic.
                    let _ = writeln!(std::io::stderr(), "kostky: not saved: {line}");
                }
                self.close_all(ctx);
            }
        }
    }

    fn ask(&mut self, confirm: Confirm, on_yes: Callback, ctx: &mut Context) {
        self.top.screen.handle(&Input::FocusLost, ctx);
        self.question = Some((confirm, on_yes));
    }

    pub fn ask_before_quitting(&mut self, question: Text, ctx: &mut Context) {
        let quit: Callback = Box::new(|_, ctx| ctx.navigation.push_back(Navigation::QuitAnyway));
        self.ask(Confirm::new(question, tr!("Quit Anyway")), quit, ctx);
    }

    /// Saves all that can be saved. Gives the question to ask, if quitting would still lose something.
    pub fn save_and_find_loss(&mut self, ctx: &mut Context) -> Option<Text> {
        let error = self.save_all(ctx).into_iter().next()?;
        Some(tr!("Some of your work is not saved: {}. If you quit now, it is lost."; error.cause))
    }

    fn question_of_a_screen(&self) -> Option<Text> {
        let mut screens = self.below.iter().chain([&self.top]);
        screens.find_map(|open| open.screen.question_before_quitting())
    }

    /// Saves every open screen and waits for the disk. Gives what could not be saved.
    fn save_all(&mut self, ctx: &mut Context) -> Vec<FileError> {
        for open in self.below.iter_mut().chain([&mut self.top]) {
            open.screen.save(ctx);
        }
        ctx.store.flush()
    }

    fn close_all(&mut self, ctx: &mut Context) {
        while !self.below.is_empty() {
            self.close_top(ctx);
        }
        ctx.requests.push(Request::Quit);
    }

    fn push(&mut self, screen: Box<dyn AnyScreen>, ctx: &mut Context) {
        self.leave_top(ctx);
        self.top.screen.covered();
        let covered = std::mem::replace(&mut self.top, OpenScreen::new(screen));
        self.below.push(covered);
        self.top.screen.shown(ctx);
    }

    fn pop(&mut self, ctx: &mut Context) {
        self.top.screen.save(ctx);
        self.close_top(ctx);
    }

    /// Closes the top screen, unless it is the main menu.
    fn close_top(&mut self, ctx: &mut Context) {
        self.leave_top(ctx);
        if let Some(uncovered) = self.below.pop() {
            let mut closing = std::mem::replace(&mut self.top, uncovered);
            closing.screen.closed(ctx);
        }
    }

    /// Forgets what was meant only for the screen that is on top now.
    fn leave_top(&mut self, ctx: &mut Context) {
        self.question = None;
        ctx.cancel_background_load();
    }
}
