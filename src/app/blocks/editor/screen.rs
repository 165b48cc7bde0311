//! The editor of piece sets and maps: its buttons, its files and its questions.

use super::brush::Brush;
use super::command::EditorCommand;
use super::editor_view;
use super::layout::Layout;
use super::open_document::{OpenDocument, Saving};
use super::playing;
use super::question::{Question, Reply};
use crate::app::blocks::fumen_clipboard;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::cycle::cycle;
use crate::app::ui::painter::Painter;
use crate::blocks::fumen;
use crate::blocks::library::document::{Document, Kind};
use crate::game_loop::Pace;
use crate::input::{Input, Key};
use crate::os::files::{self, FileError};
use crate::os::folder::Folder;
use crate::sound::Sound;
use crate::text::Text;
use crate::tr;
use std::path::PathBuf;

/// How far outside the grid its focus outline lies.
const GRID_FOCUS_MARGIN: i32 = 3;

pub struct Editor {
    document: OpenDocument,
    brush: Brush,
    question: Option<Question>,
    /// What takes the place of `document` when that is left. With none, the editor closes.
    next: Option<OpenDocument>,
    leaves_once_saved: bool,
    /// The file dialog was opened for saving, and not for opening.
    is_saving: bool,
}

impl Editor {
    pub fn new(document: OpenDocument) -> Editor {
        Editor {
            brush: Brush::new(&document.editing),
            document,
            question: None,
            next: None,
            leaves_once_saved: false,
            is_saving: false,
        }
    }

    /// Starts by asking what to make.
    pub fn for_new_file(path: Option<PathBuf>) -> Editor {
        let document = OpenDocument::new(Document::blank(Kind::Pieces), path.clone());
        Editor {
            question: Some(Question::New(path)),
            ..Editor::new(document)
        }
    }

    fn allows(&self, command: EditorCommand) -> bool {
        let editing = &self.document.editing;
        match command {
            EditorCommand::Undo => editing.can_undo(),
            EditorCommand::Redo => editing.can_redo(),
            EditorCommand::Add | EditorCommand::Duplicate => editing.can_add(),
            EditorCommand::Remove => editing.count() > 1,
            EditorCommand::MoveEarlier => editing.selected() > 0,
            EditorCommand::MoveLater => editing.selected() + 1 < editing.count(),
            _ => true,
        }
    }

    fn run(&mut self, command: EditorCommand, ctx: &mut Context) {
        self.brush.lift();
        self.leaves_once_saved = false;
        let editing = &mut self.document.editing;
        match command {
            EditorCommand::Try => playing::try_out(&mut self.document, ctx),
            EditorCommand::Use => playing::use_in_games(&mut self.document, ctx),
            EditorCommand::Undo => editing.undo(),
            EditorCommand::Redo => editing.redo(),
            EditorCommand::New => self.ask(Question::New(None), ctx),
            EditorCommand::Open => self.ask_for_path(command, ctx),
            EditorCommand::Save | EditorCommand::SaveAs => self.save_file(command, ctx),
            EditorCommand::Leave => self.leave_for(None, ctx),
            EditorCommand::Clear => editing.clear(),
            EditorCommand::Add | EditorCommand::Duplicate => editing.add(command == EditorCommand::Duplicate),
            EditorCommand::Remove => editing.remove(),
            EditorCommand::MoveEarlier | EditorCommand::MoveLater => {
                editing.reorder(command == EditorCommand::MoveLater)
            }
        }
    }

    /// Ctrl+C and Ctrl+V exchange a map as a fumen code. Says whether the input was one of those.
    fn use_clipboard(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let is_map = self.document.kind() == Kind::Map;
        let editing = &mut self.document.editing;
        match input {
            Input::Shortcut('C' | 'V') | Input::Paste(_) if !is_map => {
                ctx.refuse(tr!("A fumen code holds a map, not pieces."));
            }
            Input::Shortcut('C') => fumen_clipboard::copy(fumen::Page::of_map(editing.bitmap()), ctx),
            Input::Shortcut('V') => ctx.ask_to_paste(),
            Input::Paste(text) => {
                if let Some(pages) = fumen_clipboard::read(text, ctx) {
                    self.brush.lift();
                    editing.redraw(pages[0].map());
                }
            }
            _ => return false,
        }
        true
    }

    fn ask(&mut self, question: Question, ctx: &mut Context) {
        self.question = Some(question);
        ctx.refocus();
    }

    fn close_question(&mut self, ctx: &mut Context) {
        self.question = None;
        ctx.refocus();
    }

    fn ask_for_path(&mut self, command: EditorCommand, ctx: &mut Context) {
        self.is_saving = command != EditorCommand::Open;
        let start = self.document.path.clone();
        if self.is_saving {
            ctx.ask_to_save(command.label(), start);
        } else {
            ctx.ask_to_open(command.label(), start);
        }
    }

    fn save_file(&mut self, command: EditorCommand, ctx: &mut Context) {
        self.close_question(ctx);
        if !playing::check_complete(&mut self.document, ctx) {
            return;
        }
        let path = if command == EditorCommand::Save {
            self.document.path.clone()
        } else {
            None
        };
        match path {
            Some(path) => self.save_to(path, false, ctx),
            None => self.ask_for_path(EditorCommand::SaveAs, ctx),
        }
    }

    fn save_to(&mut self, path: PathBuf, may_replace: bool, ctx: &mut Context) {
        let write = self.document.writer(path.clone(), may_replace);
        ctx.use_disk(write, |editor: &mut Self, ctx, saving| match saving {
            Saving::Done(hash) => editor.saved(path, hash, ctx),
            Saving::WouldReplace => editor.ask(Question::Replace(path), ctx),
            Saving::Failed(failure) => editor.fail(failure, ctx),
        });
    }

    fn saved(&mut self, path: PathBuf, hash: u64, ctx: &mut Context) {
        self.document.saved_as(path, hash);
        self.close_question(ctx);
        playing::reload_if_in_use(&self.document, ctx);
        if self.leaves_once_saved {
            self.leave(ctx);
        }
    }

    fn fail(&mut self, failure: FileError, ctx: &mut Context) {
        ctx.play(Sound::Refuse);
        self.ask(Question::Failed(failure), ctx);
    }

    fn leave_for(&mut self, next: Option<OpenDocument>, ctx: &mut Context) {
        self.next = next;
        if self.document.is_unsaved() {
            self.ask(Question::Unsaved, ctx)
        } else {
            self.leave(ctx)
        }
    }

    fn leave(&mut self, ctx: &mut Context) {
        let Some(next) = self.next.take() else {
            return ctx.back();
        };
        let is_same_file = next.path == self.document.path;
        let is_just_saved = self.leaves_once_saved;
        let load = move |folder: &mut Folder| match &next.path {
            // `next` was read before the changes were saved to that file.
            Some(path) if is_same_file && is_just_saved => OpenDocument::open(path).unwrap_or(next),
            // Opening the same file again means the file, and not its draft.
            _ if is_same_file => next,
            _ => next.or_its_draft(folder),
        };
        ctx.load_and_open(load, |ctx, next| ctx.replace(Editor::new(next)));
    }

    fn reply(&mut self, reply: Reply, ctx: &mut Context) {
        match reply {
            Reply::Make(kind, path) => {
                self.question = None;
                self.leave_for(Some(OpenDocument::new(Document::blank(kind), path)), ctx);
            }
            Reply::Save => {
                self.leaves_once_saved = true;
                self.save_file(EditorCommand::Save, ctx);
            }
            Reply::KeepDraft => self.leave(ctx),
            Reply::Discard => {
                self.document.forget_changes();
                self.leave(ctx);
            }
            Reply::Replace(path) => {
                self.question = None;
                self.save_to(path, true, ctx);
            }
            Reply::Cancel => self.close_question(ctx),
        }
    }
}

impl Screen for Editor {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        page.can_go_back = false;
        if let Some(question) = &self.question {
            question.add_buttons(page, ctx, |editor, ctx, press| {
                if let Some(question) = &editor.question {
                    editor.reply(question.replies().swap_remove(press.tag), ctx);
                }
            });
            return;
        }
        let editing = &self.document.editing;
        let layout = Layout::new(editing, ctx);
        // The brush takes the grid's input. This item only holds the focus, away from the buttons.
        page.row(layout.grid.inset(-GRID_FOCUS_MARGIN), |_, _, _| {})
            .enabled(self.brush.has_keys);
        for command in EditorCommand::ALL {
            if let Some(rect) = layout.button(command) {
                let button = page.button(rect, command.label(), |editor, ctx, press| {
                    editor.run(EditorCommand::ALL[press.tag], ctx)
                });
                button.tag(command as usize).enabled(self.allows(command));
            }
        }
        let mut rows = layout.choices();
        let bitmap = editing.bitmap();
        let width = tr!("Width {}"; bitmap.width);
        page.choice(rows.next(), Text::default(), width, |editor, _, press| {
            editor.document.editing.resize(press.step, 0)
        });
        let height = tr!("Height {}"; bitmap.height());
        page.choice(rows.next(), Text::default(), height, |editor, _, press| {
            editor.document.editing.resize(0, press.step)
        });
        page.hint("Space", tr!("Paint"));
        let other = if self.brush.has_keys {
            tr!("Buttons")
        } else {
            tr!("Grid")
        };
        page.key(Key::Tab, other, |editor, ctx, _| {
            editor.brush.has_keys = !editor.brush.has_keys;
            ctx.refocus();
        });
        page.hint("Shift+↑↓←→", tr!("Size"));
        page.hint("Ctrl+↑↓←→", tr!("Slide"));
        if self.document.kind() == Kind::Pieces {
            let (number, count) = (editing.selected() + 1, editing.count());
            // A long number leaves no room for the word.
            let place = if count < 100 {
                tr!("Piece {}/{}"; number, count)
            } else {
                crate::join!("{}/{}"; number, count)
            };
            page.choice(rows.next(), Text::default(), place, |editor, _, press| {
                let editing = &mut editor.document.editing;
                editing.select(cycle(editing.selected(), press.step, editing.count()));
            });
            page.hint("PgUp/Dn", tr!("Piece"));
        } else {
            page.hint("Ctrl+C/V", Text::fixed("Fumen"));
        }
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        self.brush.lift_on_release(input);
        if self.question.is_some() {
            return false;
        }
        if let Some(command) = EditorCommand::of_input(input, ctx.modifiers) {
            ctx.play(if self.allows(command) {
                Sound::Select
            } else {
                Sound::Refuse
            });
            self.run(command, ctx);
            return true;
        }
        self.use_clipboard(input, ctx) || self.brush.handle(input, &mut self.document.editing, ctx)
    }

    fn tick(&mut self, ctx: &mut Context) {
        // One write at a time: fast painting must not queue up copies of a large set.
        if self.document.is_draft_stale() && !ctx.store.is_writing() {
            self.document.update_draft(ctx);
        }
    }

    fn pace(&self) -> Pace {
        if self.document.is_draft_stale() {
            Pace::Normal
        } else {
            Pace::Resting
        }
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        let Answer::Path(path) = answer else { return };
        if self.is_saving {
            return self.save_to(files::absolute(&path), true, ctx);
        }
        ctx.use_disk(
            move |_| OpenDocument::open(&path),
            |editor: &mut Self, ctx, opened| match opened {
                Ok(document) => editor.leave_for(Some(document), ctx),
                Err(failure) => editor.fail(failure, ctx),
            },
        );
    }

    fn save(&mut self, ctx: &mut Context) {
        self.document.update_draft(ctx);
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        editor_view::draw(painter, &self.document, &self.brush, self.question.is_none(), ctx);
        if let Some(question) = &self.question {
            question.draw(painter, ctx);
        }
    }
}
