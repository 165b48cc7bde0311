//! The box over the editor that waits for an answer.

use crate::app::blocks::library::content::file_name;
use crate::app::state::AppState;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::Painter;
use crate::app::ui::{failure, palette};
use crate::os::files::FileError;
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

impl Question {
    /// The places of the buttons.
    pub fn answer_rows(&self, state: &AppState) -> Rows {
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
