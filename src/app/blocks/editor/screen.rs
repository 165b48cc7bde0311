//! The editor of piece sets and maps: its buttons, its files and its questions.

use super::brush::Brush;
use super::command::{COMMANDS, Command};
use super::editor_view::{self, Layout};
use super::open_document::OpenDocument;
use crate::app::blocks::library::content::{Source, file_name};
use crate::app::blocks::solo::screen::Solo;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::focus::cycle;
use crate::app::ui::painter::Painter;
use crate::app::ui::prompt::REPLACE;
use crate::blocks::library::document::{Document, Kind};
use crate::blocks::{Setup, piece};
use crate::game_loop::Pace;
use crate::input::{Dialog, Input, Key};
use crate::os::files::{self, FileError};
use crate::sound::Sound;
use crate::text::Text;
use crate::tr;
use std::path::PathBuf;

/// A box over the editor that waits for an answer.
enum Question {
    /// Which kind a new document is, and the file that it is for.
    New(Option<PathBuf>),
    /// What becomes of unsaved work, before [`Editor::leave`].
    Unsaved,
    Replace(PathBuf),
    Failed(FileError),
}

pub struct Editor {
    work: OpenDocument,
    brush: Brush,
    question: Option<Question>,
    /// What takes the place of `work` when that is left. With none, the editor closes.
    next: Option<OpenDocument>,
    leaves_once_saved: bool,
    is_saving: bool,
}

impl Editor {
    pub fn new(work: OpenDocument) -> Editor {
        Editor {
            brush: Brush::new(&work.editing),
            work,
            question: None,
            next: None,
            leaves_once_saved: false,
            is_saving: false,
        }
    }

    /// Starts by asking what to make.
    pub fn for_new_file(path: Option<PathBuf>) -> Editor {
        let work = OpenDocument::new(Document::blank(Kind::Pieces), path.clone());
        Editor {
            question: Some(Question::New(path)),
            ..Editor::new(work)
        }
    }

    fn allows(&self, command: Command) -> bool {
        let editing = &self.work.editing;
        match command {
            Command::Undo => editing.can_undo(),
            Command::Redo => editing.can_redo(),
            Command::Add | Command::Duplicate => editing.can_add(),
            Command::Remove => editing.count() > 1,
            Command::MoveEarlier => editing.selected() > 0,
            Command::MoveLater => editing.selected() + 1 < editing.count(),
            _ => true,
        }
    }

    fn run(&mut self, command: Command, ctx: &mut Context) {
        self.brush.lift();
        self.leaves_once_saved = false;
        let editing = &mut self.work.editing;
        match command {
            Command::Try => self
                .setup(ctx)
                .into_iter()
                .for_each(|setup| ctx.open(Solo::trial(setup))),
            Command::Use => {
                let Some(_playable) = self.setup(ctx) else { return };
                self.load_for_games(ctx);
                ctx.notify(tr!("New games will use it."));
            }
            Command::Undo => editing.undo(),
            Command::Redo => editing.redo(),
            Command::New => self.ask(Some(Question::New(None)), ctx),
            Command::Open => self.ask_for_path(command, ctx),
            Command::Save | Command::SaveAs => self.save(command, ctx),
            Command::Leave => self.leave_for(None, ctx),
            Command::Clear => editing.clear(),
            Command::Add | Command::Duplicate => editing.add(command == Command::Duplicate),
            Command::Remove => editing.remove(),
            Command::MoveEarlier | Command::MoveLater => editing.reorder(command == Command::MoveLater),
        }
    }

    /// Whether every piece has a cell. If not, the player is shown the one that has none.
    fn is_complete(&mut self, ctx: &mut Context) -> bool {
        let Some(blank) = self.work.editing.document().blank_piece() else {
            return true;
        };
        self.work.editing.select(blank);
        ctx.refuse(tr!("Piece {} has no cell: paint it or remove it.";
            blank + 1
        ));
        false
    }

    /// The chosen game with the document in place of what is loaded, if that can be played.
    fn setup(&mut self, ctx: &mut Context) -> Option<Setup> {
        self.is_complete(ctx)
            .then(|| self.with_document(ctx.chosen_setup()))
            .filter(|setup| ctx.accepts(setup))
    }

    fn with_document(&self, setup: Setup) -> Setup {
        let mut bitmaps = self.work.editing.document().bitmaps().cloned();
        match self.work.kind() {
            Kind::Pieces => Setup {
                pieces: piece::piece_set(bitmaps.collect()),
                ..setup
            },
            Kind::Map => Setup {
                map: bitmaps.next(),
                ..setup
            },
        }
    }

    fn load_for_games(&self, ctx: &mut Context) {
        let setup = self.with_document(ctx.chosen_setup());
        (ctx.content.pieces, ctx.content.map) = (setup.pieces, setup.map);
        ctx.content.set_source(
            self.work.kind(),
            self.work.path.as_deref().map_or(Source::Editor, Source::File),
        );
        ctx.save_content(self.work.kind());
    }

    fn ask(&mut self, question: Option<Question>, ctx: &mut Context) {
        self.question = question;
        ctx.refocus();
    }

    fn ask_for_path(&mut self, command: Command, ctx: &mut Context) {
        self.is_saving = command != Command::Open;
        let title = command.label().literal(ctx.language());
        ctx.ask_for_path(Dialog {
            title,
            saving: self.is_saving,
            start: self.work.path.clone(),
        });
    }

    fn save(&mut self, command: Command, ctx: &mut Context) {
        self.ask(None, ctx);
        if self.is_complete(ctx) {
            match self.work.path.clone().filter(|_| command == Command::Save) {
                Some(path) if self.work.would_replace(&path) => self.ask(Some(Question::Replace(path)), ctx),
                Some(path) => self.save_to(path, ctx),
                None => self.ask_for_path(Command::SaveAs, ctx),
            }
        }
    }

    fn save_to(&mut self, path: PathBuf, ctx: &mut Context) {
        if let Err(failure) = self.work.save(&path) {
            return self.fail(failure, ctx);
        }
        self.ask(None, ctx);
        if ctx.content.path(self.work.kind()) == Some(&path) {
            self.load_for_games(ctx);
        }
        if self.leaves_once_saved {
            self.leave(ctx);
        }
    }

    fn fail(&mut self, failure: FileError, ctx: &mut Context) {
        ctx.play(Sound::Refuse);
        self.ask(Some(Question::Failed(failure)), ctx);
    }

    fn leave_for(&mut self, next: Option<OpenDocument>, ctx: &mut Context) {
        self.next = next;
        if self.work.is_unsaved() {
            self.ask(Some(Question::Unsaved), ctx)
        } else {
            self.leave(ctx)
        }
    }

    fn leave(&mut self, ctx: &mut Context) {
        let Some(mut next) = self.next.take() else {
            return ctx.back();
        };
        // Opening the same file again means the file, and not its draft.
        if next.path != self.work.path {
            next = next.or_its_draft(ctx);
        } else if let Some(Ok(just_saved)) = next
            .path
            .as_deref()
            .filter(|_| self.leaves_once_saved)
            .map(OpenDocument::open)
        {
            next = just_saved;
        }
        ctx.replace(Editor::new(next));
    }

    fn answers(&self, question: &Question, page: &mut Page<Self>, ctx: &Context) {
        let mut rows = editor_view::answer_rows(ctx);
        match question {
            Question::New(_) => {
                for kind in Kind::ALL {
                    let make = page.button(rows.next(), editor_view::kind_name(kind), |editor, ctx, press| {
                        let Some(Question::New(path)) = editor.question.take() else {
                            return;
                        };
                        editor.leave_for(
                            Some(OpenDocument::new(Document::blank(Kind::ALL[press.tag]), path)),
                            ctx,
                        );
                    });
                    make.tag(kind as usize);
                }
            }
            Question::Unsaved => {
                page.button(rows.next(), Command::Save.label().clone(), |editor, ctx, _| {
                    editor.leaves_once_saved = true;
                    editor.save(Command::Save, ctx);
                });
                let keep = tr!("Keep as a Draft");
                page.button(rows.next(), keep, |editor, ctx, _| editor.leave(ctx));
                let discard = page.button(rows.next(), tr!("Discard"), |editor, ctx, _| {
                    editor.work.forget_changes();
                    editor.leave(ctx);
                });
                discard.warning(true);
            }
            Question::Replace(_) => {
                let replace = page.button(rows.next(), REPLACE, |editor, ctx, _| {
                    if let Some(Question::Replace(path)) = editor.question.take() {
                        editor.save_to(path, ctx);
                    }
                });
                replace.warning(true);
            }
            Question::Failed(_) => rows.skip(60),
        }
        let is_failure = matches!(question, Question::Failed(_));
        let cancel = if is_failure { Text::fixed("OK") } else { tr!("Cancel") };
        let button = page.button(rows.next(), cancel.clone(), |editor, ctx, _| editor.ask(None, ctx));
        button.is_first = matches!(question, Question::Replace(_));
        page.key(Key::Backspace, cancel, |editor, ctx, _| editor.ask(None, ctx));
    }
}

impl Screen for Editor {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        page.can_go_back = false;
        if let Some(question) = &self.question {
            return self.answers(question, page, ctx);
        }
        let editing = &self.work.editing;
        let layout = Layout::new(editing, ctx);
        // The brush takes the grid's input. This item only holds the focus, away from the buttons.
        page.row(layout.grid.inset(-3), |_, _, _| {})
            .enabled(self.brush.has_keys);
        for (tag, (command, label, _)) in COMMANDS.iter().enumerate() {
            if let Some(rect) = layout.button(*command) {
                let button = page.button(rect, label.clone(), |editor, ctx, press| {
                    editor.run(COMMANDS[press.tag].0, ctx)
                });
                button.tag(tag).enabled(self.allows(*command));
            }
        }
        let (mut rows, bitmap) = (layout.choices(), editing.bitmap());
        let width = tr!("Width {}"; bitmap.width);
        page.choice(rows.next(), Text::default(), width, |editor, _, press| {
            editor.work.editing.resize(press.step, 0)
        });
        let height = tr!("Height {}"; bitmap.height());
        page.choice(rows.next(), Text::default(), height, |editor, _, press| {
            editor.work.editing.resize(0, press.step)
        });
        page.hint("Space", tr!("Paint"));
        let other = if self.brush.has_keys {
            tr!("Buttons")
        } else {
            tr!("Grid")
        };
        page.key(Key::Tab, other, |editor, ctx, _| {
            editor.brush.has_keys ^= true;
            ctx.refocus();
        });
        page.hint("Shift+↑↓←→", tr!("Size"));
        page.hint("Ctrl+↑↓←→", tr!("Slide"));
        if self.work.kind() == Kind::Pieces {
            let place = tr!("Piece {}/{}"; editing.selected() + 1, editing.count());
            page.choice(rows.next(), Text::default(), place, |editor, _, press| {
                let editing = &mut editor.work.editing;
                editing.select(cycle(editing.selected(), press.step, editing.count()));
            });
            page.hint("PgUp/Dn", tr!("Piece"));
        }
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        self.brush.follow_held_keys(input);
        if self.question.is_some() {
            return false;
        }
        if let Some(command) = Command::of_input(input, self.brush.ctrl, self.brush.shift) {
            ctx.play(if self.allows(command) {
                Sound::Select
            } else {
                Sound::Refuse
            });
            self.run(command, ctx);
            return true;
        }
        self.brush.handle(input, &mut self.work.editing, ctx)
    }

    fn tick(&mut self, ctx: &mut Context) {
        // One write at a time: fast painting must not queue up copies of a large set.
        if self.work.is_draft_stale() && !ctx.store.is_busy() {
            self.work.update_draft(ctx);
        }
    }

    fn pace(&self) -> Pace {
        if self.work.is_draft_stale() {
            Pace::Normal
        } else {
            Pace::Resting
        }
    }

    fn shown(&mut self, _: &mut Context) {
        // Keys that were let go over another screen were not seen here.
        (self.brush.ctrl, self.brush.shift) = (false, false);
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        let Answer::Path(path) = answer else { return };
        if self.is_saving {
            return self.save_to(files::absolute(&path), ctx);
        }
        match OpenDocument::open(&path) {
            Ok(work) => self.leave_for(Some(work), ctx),
            Err(failure) => self.fail(failure, ctx),
        }
    }

    fn closed(&mut self, ctx: &mut Context) {
        self.work.update_draft(ctx);
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        editor_view::draw(painter, &self.work, &self.brush, self.question.is_none(), ctx);
        let words = match &self.question {
            None => return,
            Some(Question::Failed(failure)) => return editor_view::draw_failure(painter, failure, ctx),
            Some(Question::New(_)) => tr!("What will you make?"),
            Some(Question::Unsaved) => {
                tr!("The changes are not saved.")
            }
            Some(Question::Replace(path)) => tr!("Another program has changed {}.";
                file_name(path)
            ),
        };
        editor_view::draw_question(painter, &words, ctx);
    }
}
