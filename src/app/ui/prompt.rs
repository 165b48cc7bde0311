//! A screen that asks for one line of text.

use super::field::Field;
use super::layout::Rows;
use super::painter::{Align, Painter};
use super::palette;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::gfx::Rect;
use crate::input::{Dialog, Input};
use crate::text::Text;
use crate::tr;

pub const REPLACE: Text = tr!("Replace");

pub struct Prompt {
    title: Text,
    question: Text,
    field: Field,
    answer: fn(String) -> Answer,
    is_saving: bool,
    /// The typed file exists, and is replaced only on a second press.
    is_warning: bool,
}

impl Prompt {
    /// The screen below gets an [`Answer::Typed`].
    pub fn new(title: Text, question: Text, field: Field) -> Prompt {
        Prompt {
            title,
            question,
            field,
            answer: Answer::Typed,
            is_saving: false,
            is_warning: false,
        }
    }

    /// Stands in for a file dialog.
    pub fn for_path(dialog: &Dialog) -> Prompt {
        let question = tr!("No dialog program (such as zenity or kdialog) is installed. Type the file's path:");
        let answer = |typed: String| {
            // No shell is there to expand it.
            let in_home = typed
                .strip_prefix("~/")
                .zip(std::env::home_dir())
                .map(|(rest, home)| home.join(rest));
            Answer::Path(in_home.unwrap_or_else(|| typed.into()))
        };
        Prompt {
            answer,
            is_saving: dialog.saving,
            ..Prompt::new(Text::plain(dialog.title), question, Field::new("", 4096))
        }
    }

    fn confirm(&mut self, ctx: &mut Context) {
        match (self.answer)(self.field.text()) {
            _ if self.field.text().is_empty() => ctx.back(),
            Answer::Path(path) if self.is_saving && !self.is_warning && path.is_file() => {
                self.is_warning = true;
                ctx.refocus();
            }
            answer => ctx.answer(answer),
        }
    }
}

impl Screen for Prompt {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        page.can_go_back = false;
        let stage = ctx.stage();
        let mut rows = Rows::new(stage.x + 160, stage.y + 190, 160);
        let label = if self.is_warning { REPLACE } else { Text::fixed("OK") };
        page.button(rows.next(), label, |prompt, ctx, _| prompt.confirm(ctx))
            .warning(self.is_warning);
        page.button(rows.next(), tr!("Cancel"), |_, ctx, _| ctx.back()).is_first = self.is_warning;
    }

    fn handle(&mut self, input: &Input, _: &mut Context) -> bool {
        let taken = self.field.handle(input);
        self.is_warning &= !taken;
        taken
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        painter.heading(stage, &self.title);
        let warning = tr!("This file already exists:");
        painter.paragraph(
            Rect::new(stage.x + 60, stage.y + 112, 360, 36),
            if self.is_warning { &warning } else { &self.question },
            palette::MUTED,
            Align::Centre,
        );
        self.field
            .draw(painter, Rect::new(stage.x + 40, stage.y + 152, 400, 20));
    }
}
