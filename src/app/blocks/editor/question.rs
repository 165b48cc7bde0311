//! The box over the editor that waits for an answer.

use super::editor_view::kind_name;
use crate::app::blocks::library::content::file_name;
use crate::app::screen::{Handler, Page, Screen};
use crate::app::state::AppState;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::Painter;
use crate::app::ui::prompt::REPLACE;
use crate::app::ui::{failure, palette};
use crate::blocks::library::document::Kind;
use crate::input::Key;
use crate::os::files::FileError;
use crate::text::Text;
use crate::tr;
use std::path::PathBuf;

const WIDTH: i32 = 300;
const FAILURE_WIDTH: i32 = 388;
const HEIGHT: i32 = 170;
const PADDING: i32 = 8;
/// The part of the box above the buttons.
const WORDS_HEIGHT: i32 = 76;
const BUTTON_WIDTH: i32 = 160;

pub enum Question {
    /// Which kind a new document is, and the file that it is for.
    New(Option<PathBuf>),
    /// What becomes of unsaved changes when the document is left.
    Unsaved,
    Replace(PathBuf),
    Failed(FileError),
}

pub enum Reply {
    Make(Kind, Option<PathBuf>),
    Save,
    KeepDraft,
    Discard,
    Replace(PathBuf),
    Cancel,
}

impl Question {
    /// In the order of their buttons. The last is always [`Reply::Cancel`].
    pub fn replies(&self) -> Vec<Reply> {
        let mut replies = match self {
            Question::New(path) => Kind::ALL.map(|kind| Reply::Make(kind, path.clone())).into(),
            Question::Unsaved => vec![Reply::Save, Reply::KeepDraft, Reply::Discard],
            Question::Replace(path) => vec![Reply::Replace(path.clone())],
            Question::Failed(_) => Vec::new(),
        };
        replies.push(Reply::Cancel);
        replies
    }

    fn label(&self, reply: &Reply) -> Text {
        match reply {
            Reply::Make(kind, _) => kind_name(*kind),
            Reply::Save => tr!("Save"),
            Reply::KeepDraft => tr!("Keep as a Draft"),
            Reply::Discard => tr!("Discard"),
            Reply::Replace(_) => REPLACE,
            Reply::Cancel if matches!(self, Question::Failed(_)) => Text::fixed("OK"),
            Reply::Cancel => tr!("Cancel"),
        }
    }

    /// A press's tag is the place of its reply in [`replies`](Question::replies).
    pub fn add_buttons<S: Screen>(&self, page: &mut Page<S>, state: &AppState, on_reply: Handler<S>) {
        let mut rows = self.button_rows(state);
        for (index, reply) in self.replies().iter().enumerate() {
            let button = page.button(rows.next(), self.label(reply), on_reply);
            button
                .tag(index)
                .warning(matches!(reply, Reply::Discard | Reply::Replace(_)));
            if let Reply::Cancel = reply {
                // A stray Enter must not replace a file.
                button.is_first = matches!(self, Question::Replace(_));
                page.key(Key::Backspace, self.label(reply), on_reply).tag(index);
            }
        }
    }

    fn button_rows(&self, state: &AppState) -> Rows {
        let column = state.area().centred(BUTTON_WIDTH, HEIGHT);
        let mut rows = Rows::new(column.x, column.y + WORDS_HEIGHT, column.w);
        if let Question::Failed(_) = self {
            // A failure needs more room, so its one button takes the last of the four rows.
            rows.skip(3 * Rows::PITCH);
        }
        rows
    }

    pub fn draw(&self, painter: &mut Painter, state: &AppState) {
        let words = match self {
            Question::New(_) => tr!("What will you make?"),
            Question::Unsaved => tr!("The changes are not saved."),
            Question::Replace(path) => tr!("Another program has changed {}."; file_name(path)),
            Question::Failed(error) => {
                let frame = painter.modal(state.area(), FAILURE_WIDTH, HEIGHT);
                failure::draw(painter, frame.inset(PADDING), error);
                return;
            }
        };
        let room = painter.modal(state.area(), WIDTH, HEIGHT).cut_top(WORDS_HEIGHT);
        painter.centred_paragraph(room.inset(PADDING), &words, palette::TEXT);
    }
}
