//! Load Objects and Load Map.

use super::campaign::{draw_map, map_color};
use super::content::{self, Content, Source};
use crate::app::blocks::editor::open_document::OpenDocument;
use crate::app::blocks::editor::screen::Editor;
use crate::app::blocks::view::summary;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::library::document::{Document, Kind};
use crate::blocks::library::{BuiltIn, MAPS, PIECE_SETS};
use crate::blocks::{Bitmap, format};
use crate::gfx::{Rect, font};
use crate::input::Dialog;
use crate::os::files::{self, FileError, TEXT_LIMIT};
use crate::sound::Sound;
use crate::text::Text;
use crate::{join, tr};
use std::path::{Path, PathBuf};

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
            crate::app::blocks::names::LOAD_PIECES
        } else {
            crate::app::blocks::names::LOAD_MAP
        }
    }

    fn load(&self, path: &Path, content: &mut Content) -> Result<(), FileError> {
        match self.kind {
            Kind::Pieces => content.pieces = files::load(path, TEXT_LIMIT, format::parse_pieces)?,
            Kind::Map => content.map = Some(files::load(path, TEXT_LIMIT, format::parse_map)?),
        }
        content.set_source(self.kind, Source::File(&files::absolute(path)));
        Ok(())
    }

    fn built_ins(&self) -> &'static [BuiltIn] {
        if self.kind == Kind::Pieces { &PIECE_SETS } else { &MAPS }
    }

    /// The place of a built-in's picture.
    fn card(&self, index: usize, ctx: &Context) -> Rect {
        let (index, (left, top)) = (index as i32, (ctx.stage().x + 20, ctx.stage().y + 166));
        match self.kind {
            Kind::Pieces => Rect::new(left, top + index * 42, 130, 40),
            Kind::Map => Rect::new(left + index % 3 * 44, top + index / 3 * 34, 42, 30),
        }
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
        let file = ctx
            .content
            .path(self.kind)
            .and_then(|path| OpenDocument::open(path).ok());
        let rules = ctx.chosen_setup().rules;
        let bitmaps = match (self.kind, &ctx.content.map) {
            (Kind::Pieces, _) => ctx.content.pieces.iter().map(|piece| piece.bitmap.clone()).collect(),
            (Kind::Map, Some(map)) => vec![map.clone()],
            (Kind::Map, None) => vec![Bitmap::empty(rules.width as usize, rules.height as usize)],
        };
        let work = match file.filter(|work| work.kind() == self.kind) {
            Some(work) => work.or_its_draft(ctx),
            None => OpenDocument::new(Document::new(self.kind, bitmaps), None),
        };
        self.open_editor(work, ctx);
    }

    /// The editor can load its work, so a failed load no longer has the last word.
    fn open_editor(&mut self, work: OpenDocument, ctx: &mut Context) {
        self.failure = None;
        ctx.open(Editor::new(work));
    }

    fn draw_built_ins(&self, painter: &mut Painter, ctx: &Context) {
        for (index, built_in) in self.built_ins().iter().enumerate() {
            let card = self.card(index, ctx);
            painter.inset_panel(card);
            if built_in.name == ctx.content.name(self.kind) {
                painter.fill(card, palette::PANEL);
                painter.outline(card, palette::MUTED);
            }
            if self.kind == Kind::Map {
                draw_map(painter, card.inset(2), built_in, map_color(index), ctx);
            } else {
                painter.label(Rect { h: 14, ..card }, &built_in.title, palette::TEXT, Align::Centre);
                summary::draw_pieces(
                    painter,
                    Rect {
                        y: card.y + 14,
                        h: 24,
                        ..card
                    }
                    .inset(2),
                    ctx,
                    &built_in.pieces(),
                );
            }
        }
    }
}

impl Screen for Load {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let stage = ctx.stage();
        let mut rows = Rows::new(stage.x + 20, stage.y + 46, 130);
        page.button(rows.next(), self.title(), |screen, ctx, _| {
            let title = screen.title().literal(ctx.language());
            let start = screen.last_path.as_ref().or(ctx.content.path(screen.kind)).cloned();
            ctx.ask_for_path(Dialog {
                title,
                saving: false,
                start,
            });
        });
        // As in the original game, a failed load takes the way back away.
        page.can_go_back = self.failure.is_none();
        if page.can_go_back {
            page.return_button(rows.next())
        } else {
            page.end_button(rows.next())
        };
        rows.skip(8);
        let built_in = match self.kind {
            Kind::Pieces => tr!("Built-in Pieces"),
            Kind::Map => tr!("Empty Map"),
        };
        page.button(rows.next(), built_in, |screen, ctx, _| screen.pick(None, ctx));
        page.button(rows.next(), tr!("Edit"), |screen, ctx, _| screen.edit(ctx));
        let resume = tr!("Continue Draft");
        let resume = page.button(rows.next(), resume, |screen, ctx, _| {
            match screen.draft.take().and_then(|draft| OpenDocument::restore(draft, ctx)) {
                Some(work) => screen.open_editor(work, ctx),
                None => screen.shown(ctx),
            }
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
        self.draft = OpenDocument::find_draft(self.kind.name(), ctx);
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        let Answer::Path(path) = answer else { return };
        self.failure = self.load(&path, &mut ctx.content).err();
        self.last_path = Some(path);
        match self.failure {
            Some(_) => ctx.play(Sound::Refuse),
            None => ctx.save_content(self.kind),
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        painter.heading(stage, &self.title());
        self.draw_built_ins(painter, ctx);
        let mut view = Rect::new(stage.x + 160, stage.y + 46, 300, 286);
        if let Some(failure) = &self.failure {
            let taken = draw_failure(painter, view, failure) + 6;
            (view.y, view.h) = (view.y + taken, view.h - taken);
        }
        painter.inset_panel(view);
        if let Err(cause) = ctx.chosen_setup().check() {
            let warning = tr!("With the chosen rules, {}."; cause);
            view.h -= 28;
            painter.paragraph(
                Rect {
                    y: view.bottom(),
                    h: 24,
                    ..view.inset(6)
                },
                &warning,
                palette::DANGER,
                Align::Centre,
            );
        }
        let picture = Rect {
            y: view.y + 16,
            h: view.h - 16,
            ..view
        }
        .inset(8);
        let caption = match self.kind {
            Kind::Pieces => {
                summary::draw_pieces(painter, picture, ctx, &ctx.content.pieces);
                join!("{} ({})"; content::pieces_title(&ctx.content.pieces_name), ctx.content.pieces.len())
            }
            Kind::Map => {
                summary::draw_start(
                    painter,
                    picture,
                    ctx,
                    &crate::blocks::Setup {
                        mode: crate::blocks::Mode::Endless,
                        ..ctx.chosen_setup()
                    },
                );
                content::map_title(&ctx.content.map_name)
            }
        };
        painter.label(Rect { h: 22, ..view }.inset(5), &caption, palette::TEXT, Align::Centre);
    }
}

/// Draws a box at the top of `view` with the file, the place, the cause and the line. The answer is its height.
pub fn draw_failure(painter: &mut Painter, view: Rect, failure: &FileError) -> i32 {
    let name = failure.path.file_name().map_or(failure.path.as_path(), Path::new);
    let message = FileError {
        path: name.into(),
        cause: failure.cause.clone(),
        place: failure.place.clone(),
    }
    .text();
    let words = Rect {
        h: painter.paragraph_height(view.w - 16, &message).min(8 * font::HEIGHT),
        ..view.inset(8)
    };
    let frame = Rect {
        h: words.h + 16 + if failure.place.is_some() { 24 } else { 0 },
        ..view
    };
    painter.inset_panel(frame);
    painter.outline(frame, palette::DANGER);
    painter.paragraph(words, &message, palette::TEXT, Align::Left);
    if let Some(place) = &failure.place {
        let line = Rect::new(words.x, words.bottom() + 6, words.w, 18);
        let room = (line.w / font::WIDTH - 2) as usize;
        let skipped = place.column.saturating_sub(room - 4);
        let shown: String = place.offending_line.chars().skip(skipped).take(room).collect();
        let mark = Rect::new(
            line.x + 4 + (place.column - 1 - skipped) as i32 * font::WIDTH - 1,
            line.y + 2,
            7,
            14,
        );
        painter.fill(line, palette::BACKGROUND);
        painter.blend(mark, palette::DANGER, 60);
        painter.label(line.inset(4), &shown, palette::TEXT, Align::Left);
    }
    frame.h
}
