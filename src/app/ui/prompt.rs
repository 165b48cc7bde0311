//! A screen that asks for one line of text.

use super::layout::Rows;
use super::painter::{Align, Painter};
use super::palette;
use super::text_field::TextField;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::gfx::{Rect, font};
use crate::input::{Dialog, Input};
use crate::text::Text;
use crate::tr;

pub const REPLACE: Text = tr!("Replace");

const QUESTION_TOP: i32 = 84;
const QUESTION_WIDTH: i32 = 360;
const QUESTION_HEIGHT: i32 = 3 * font::HEIGHT;
const FIELD_TOP: i32 = 124;
const FIELD_WIDTH: i32 = 380;
const FIELD_HEIGHT: i32 = 20;
const BUTTONS_TOP: i32 = 162;
const BUTTON_WIDTH: i32 = 160;
const MAX_PATH_LETTERS: usize = 4096;

pub struct Prompt {
    title: Text,
    question: Text,
    field: TextField,
    answer: fn(String) -> Answer,
    /// An empty line is an answer too, and not a way to cancel.
    pub takes_empty: bool,
    is_saving: bool,
    /// The typed file exists, and is replaced only on a second press.
    is_warning: bool,
}

impl Prompt {
    /// The screen below gets an [`Answer::Typed`].
    pub fn new(title: Text, question: Text, field: TextField) -> Prompt {
        Prompt {
            title,
            question,
            field,
            answer: Answer::Typed,
            takes_empty: false,
            is_saving: false,
            is_warning: false,
        }
    }

    /// Stands in for a file dialog that has failed so, or that does not exist.
    pub fn for_path(dialog: &Dialog, failure: Option<Text>) -> Prompt {
        let missing = tr!("No dialog program (such as zenity or kdialog) is installed. Type the file's path:");
        let question = failure.unwrap_or(missing);
        Prompt {
            answer: path_answer,
            is_saving: dialog.saving,
            ..Prompt::new(
                Text::plain(dialog.title),
                question,
                TextField::new("", MAX_PATH_LETTERS),
            )
        }
    }

    fn confirm(&mut self, ctx: &mut Context) {
        let typed = self.field.text();
        if typed.is_empty() && !self.takes_empty {
            return ctx.back();
        }
        match (self.answer)(typed) {
            Answer::Path(path) if self.is_saving && !self.is_warning && path.is_file() => {
                self.is_warning = true;
                ctx.refocus();
            }
            answer => ctx.answer(answer),
        }
    }
}

/// Expands `~/` itself, since no shell has seen the path.
fn path_answer(typed: String) -> Answer {
    if let Some(rest) = typed.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        return Answer::Path(home.join(rest));
    }
    Answer::Path(typed.into())
}

/// A box that is centred across the stage.
fn centred_at(top: i32, width: i32, height: i32, ctx: &Context) -> Rect {
    let stage = ctx.stage();
    Rect::new(stage.centred(width, height).x, stage.y + top, width, height)
}

impl Screen for Prompt {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        page.can_go_back = false;
        let buttons = centred_at(BUTTONS_TOP, BUTTON_WIDTH, 0, ctx);
        let mut rows = Rows::new(buttons.x, buttons.y, buttons.w);
        let label = if self.is_warning { REPLACE } else { Text::fixed("OK") };
        page.button(rows.next(), label, |prompt, ctx, _| prompt.confirm(ctx))
            .warning(self.is_warning);
        let cancel = page.button(rows.next(), tr!("Cancel"), |_, ctx, _| ctx.back());
        cancel.is_first = self.is_warning;
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let taken = self.field.handle(input, ctx);
        if taken {
            self.is_warning = false;
        }
        taken
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        painter.heading(ctx.stage(), &self.title);
        let warning = tr!("This file already exists:");
        painter.paragraph(
            centred_at(QUESTION_TOP, QUESTION_WIDTH, QUESTION_HEIGHT, ctx),
            if self.is_warning { &warning } else { &self.question },
            palette::MUTED,
            Align::Centre,
        );
        self.field
            .draw(painter, centred_at(FIELD_TOP, FIELD_WIDTH, FIELD_HEIGHT, ctx));
    }
}
