//! Load Objects and Load Map.

use super::content::{self, Content, Source};
use crate::app::blocks::editor::open_document::OpenDocument;
use crate::app::blocks::editor::screen::Editor;
use crate::app::blocks::view::{map_picture, summary};
use crate::app::names;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::layout::{self, GAP, MARGIN, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::{failure, palette};
use crate::blocks::library::document::{Document, Kind};
use crate::blocks::library::{BuiltIn, MAPS, PIECE_SETS};
use crate::blocks::{Bitmap, Mode, Setup, format};
use crate::gfx::{Rect, font};
use crate::os::files::{self, FileError, TEXT_LIMIT};
use crate::os::folder::Folder;
use crate::sound::Sound;
use crate::text::Text;
use crate::{join, tr};
use std::path::{Path, PathBuf};

const COLUMN_WIDTH: i32 = 136;
const BUTTONS: i32 = 5;
const CARD_PADDING: i32 = 2;
const SET_TITLE_HEIGHT: i32 = 12;
const MAP_COLUMNS: i32 = 3;
const PREVIEW_PADDING: i32 = 8;
/// Between a failure's box and the preview below it.
const FAILURE_GAP: i32 = 6;
const WARNING_HEIGHT: i32 = 3 * font::HEIGHT + 4;
const WARNING_PADDING: i32 = 6;
const CAPTION_PADDING: i32 = 5;
const PICTURE_TOP: i32 = 16;

pub struct Load {
    kind: Kind,
    failure: Option<FileError>,
    last_path: Option<PathBuf>,
    /// The editor's newest draft of this kind.
    draft: Option<String>,
}

impl Load {
    pub fn new(kind: Kind) -> Load {
        Load {
            kind,
            failure: None,
            last_path: None,
            draft: None,
        }
    }

    fn title(&self) -> Text {
        if self.kind == Kind::Pieces {
            names::LOAD_PIECES
        } else {
            names::LOAD_MAP
        }
    }

    /// The content with a file's pieces or map in it.
    fn load(kind: Kind, path: &Path, mut content: Content) -> Result<Content, FileError> {
        match kind {
            Kind::Pieces => content.pieces = files::load(path, TEXT_LIMIT, format::parse_pieces)?,
            Kind::Map => content.map = Some(files::load(path, TEXT_LIMIT, format::parse_map)?),
        }
        content.set_source(kind, Source::File(&files::absolute(path)));
        Ok(content)
    }

    fn built_ins(&self) -> &'static [BuiltIn] {
        if self.kind == Kind::Pieces { &PIECE_SETS } else { &MAPS }
    }

    /// The place of a built-in's picture.
    fn card(&self, index: usize, ctx: &Context) -> Rect {
        let mut cards = layout::body(ctx.stage()).cut_left(COLUMN_WIDTH);
        cards.cut_top(BUTTONS * Rows::PITCH + 2 * GAP);
        let columns = if self.kind == Kind::Map { MAP_COLUMNS } else { 1 };
        layout::grid_cell(cards, columns, self.built_ins().len() as i32 / columns, index, GAP)
    }

    /// With `None`, the tetrominoes or the empty map.
    fn pick(&mut self, built_in: Option<&BuiltIn>, ctx: &mut Context) {
        match self.kind {
            Kind::Pieces => ctx.content.pieces = built_in.unwrap_or(&PIECE_SETS[0]).pieces(),
            Kind::Map => ctx.content.map = built_in.and_then(BuiltIn::map),
        }
        ctx.content.set_source(
            self.kind,
            Source::BuiltIn(built_in.map_or("", |built_in| built_in.name)),
        );
        self.failure = None;
        ctx.save_content(self.kind);
    }

    /// Opens the loaded file while it can be read, for the sake of its comments; else a copy of what is loaded.
    fn edit(&mut self, ctx: &mut Context) {
        let kind = self.kind;
        let path = ctx.content.path(kind).cloned();
        let rules = ctx.chosen_setup().rules;
        let bitmaps = match (self.kind, &ctx.content.map) {
            (Kind::Pieces, _) => ctx.content.pieces.iter().map(|piece| piece.bitmap.clone()).collect(),
            (Kind::Map, Some(map)) => vec![map.clone()],
            (Kind::Map, None) => vec![Bitmap::empty(rules.width as usize, rules.height as usize)],
        };
        let open = move |folder: &mut Folder| match path.map(|path| OpenDocument::open(&path)) {
            Some(Ok(document)) if document.kind() == kind => document.or_its_draft(folder),
            _ => OpenDocument::new(Document::new(kind, bitmaps), None),
        };
        ctx.use_disk(open, Load::open_editor);
    }

    /// Forgets a failed load, because the editor may load something in its place.
    fn open_editor(&mut self, ctx: &mut Context, document: OpenDocument) {
        self.failure = None;
        ctx.open(Editor::new(document));
    }

    fn draw_built_ins(&self, painter: &mut Painter, ctx: &Context) {
        for (index, built_in) in self.built_ins().iter().enumerate() {
            let card = self.card(index, ctx);
            painter.inset_panel(card);
            if built_in.name == ctx.content.name(self.kind) {
                painter.card(card, palette::GOOD);
            }
            if self.kind == Kind::Map {
                map_picture::draw(painter, card.inset(CARD_PADDING), index, map_picture::color(index), ctx);
            } else {
                let mut picture = card.inset(1);
                painter.label(
                    picture.cut_top(SET_TITLE_HEIGHT),
                    &built_in.title,
                    palette::TEXT,
                    Align::Centre,
                );
                summary::draw_pieces(painter, picture.inset(CARD_PADDING), ctx, &built_in.pieces());
            }
        }
    }

    /// What is loaded now, with a warning below it if it cannot be played.
    fn draw_preview(&self, painter: &mut Painter, mut view: Rect, ctx: &Context) {
        painter.inset_panel(view);
        if let Err(cause) = ctx.chosen_setup().check() {
            let warning = tr!("With the chosen rules, {}."; cause);
            view.h -= WARNING_HEIGHT;
            let inner = view.inset(WARNING_PADDING);
            let place = Rect::new(inner.x, view.bottom(), inner.w, 3 * font::HEIGHT);
            painter.paragraph(place, &warning, palette::DANGER, Align::Centre);
        }
        let picture = Rect::new(view.x, view.y + PICTURE_TOP, view.w, view.h - PICTURE_TOP).inset(PREVIEW_PADDING);
        let caption = match self.kind {
            Kind::Pieces => {
                summary::draw_pieces(painter, picture, ctx, &ctx.content.pieces);
                join!("{} ({})"; content::pieces_title(&ctx.content.pieces_name), ctx.content.pieces.len())
            }
            Kind::Map => {
                let setup = Setup {
                    mode: Mode::Endless,
                    ..ctx.chosen_setup()
                };
                summary::draw_start(painter, picture, ctx, &setup);
                content::map_title(&ctx.content.map_name)
            }
        };
        let line = Rect {
            h: font::HEIGHT,
            ..view.inset(CAPTION_PADDING)
        };
        painter.label(line, &caption, palette::TEXT, Align::Centre);
    }
}

impl Screen for Load {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let mut rows = Rows::inside(layout::body(ctx.stage()).cut_left(COLUMN_WIDTH));
        page.button(rows.next(), self.title(), |screen, ctx, _| {
            let start = screen.last_path.as_ref().or(ctx.content.path(screen.kind)).cloned();
            ctx.ask_to_open(screen.title(), start);
        });
        // As in the original game, after a failed load the player must load something else or quit.
        page.can_go_back = self.failure.is_none();
        if page.can_go_back {
            page.return_button(rows.next());
        } else {
            page.end_button(rows.next());
        }
        let built_in = match self.kind {
            Kind::Pieces => tr!("Built-in Pieces"),
            Kind::Map => tr!("Empty Map"),
        };
        page.button(rows.next(), built_in, |screen, ctx, _| screen.pick(None, ctx));
        page.button(rows.next(), tr!("Edit"), |screen, ctx, _| screen.edit(ctx));
        let resume = tr!("Continue Draft");
        let resume = page.button(rows.next(), resume, |screen, ctx, _| {
            let draft = screen.draft.take();
            ctx.use_disk(
                |folder| OpenDocument::restore(draft?, folder),
                |screen: &mut Self, ctx, restored| match restored {
                    Some(document) => screen.open_editor(ctx, document),
                    None => screen.shown(ctx),
                },
            );
        });
        resume.enabled(self.draft.is_some());
        for index in 0..self.built_ins().len() {
            let pick = page.row(self.card(index, ctx), |screen, ctx, press| {
                screen.pick(screen.built_ins().get(press.tag), ctx);
            });
            pick.tag(index);
        }
    }

    fn shown(&mut self, ctx: &mut Context) {
        let kind = self.kind;
        ctx.use_disk(
            move |folder| OpenDocument::find_draft(kind.name(), folder),
            |screen: &mut Self, _, draft| screen.draft = draft,
        );
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        let Answer::Path(path) = answer else { return };
        self.last_path = Some(path.clone());
        let (kind, content) = (self.kind, ctx.content.clone());
        ctx.use_disk(
            move |_| Load::load(kind, &path, content),
            |screen: &mut Self, ctx, loaded| match loaded {
                Ok(content) => {
                    screen.failure = None;
                    ctx.content = content;
                    ctx.save_content(screen.kind);
                }
                Err(failure) => {
                    screen.failure = Some(failure);
                    ctx.play(Sound::Refuse);
                }
            },
        );
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        painter.heading(stage, &self.title());
        self.draw_built_ins(painter, ctx);
        let mut view = layout::body(stage);
        view.cut_left(COLUMN_WIDTH + MARGIN);
        if let Some(error) = &self.failure {
            let taken = failure::draw(painter, view, error) + FAILURE_GAP;
            view.y += taken;
            view.h -= taken;
        }
        self.draw_preview(painter, view, ctx);
    }
}
