//! Load Objects and Load Map.

use crate::app::blocks::summary;
use crate::app::content::{self, Content};
use crate::app::context::Context;
use crate::app::screen::{Answer, Page, Screen};
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::format;
use crate::gfx::{Rect, font};
use crate::host::files::{self, FileError, TEXT_LIMIT};
use crate::input::Dialog;
use crate::sound::Sound;
use crate::text::Text;
use crate::{join, tr};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Pieces,
    Map,
}

pub struct Load {
    subject: Subject,
    failure: Option<FileError>,
    last_path: Option<PathBuf>,
}

impl Load {
    pub fn new(subject: Subject) -> Load {
        Load { subject, failure: None, last_path: None }
    }

    fn title(&self) -> Text {
        if self.subject == Subject::Pieces { super::LOAD_PIECES } else { super::LOAD_MAP }
    }

    fn load(&self, path: &Path, content: &mut Content) -> Result<(), FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match self.subject {
            Subject::Pieces => {
                (content.pieces, content.pieces_name) = (files::load(path, TEXT_LIMIT, format::parse_pieces)?, name)
            }
            Subject::Map => {
                (content.map, content.map_name) = (Some(files::load(path, TEXT_LIMIT, format::parse_map)?), name)
            }
        }
        Ok(())
    }

    fn reset(&mut self, ctx: &mut Context) {
        let built_in = Content::default();
        match self.subject {
            Subject::Pieces => (ctx.content.pieces, ctx.content.pieces_name) = (built_in.pieces, built_in.pieces_name),
            Subject::Map => (ctx.content.map, ctx.content.map_name) = (built_in.map, built_in.map_name),
        }
        self.failure = None;
        ctx.save_content();
    }
}

impl Screen for Load {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let stage = ctx.stage();
        let mut rows = Rows::new(stage.x + 20, stage.y + 46, 130);
        page.button(rows.next(), self.title(), |screen, ctx, _| {
            let title = screen.title().literal(ctx.language());
            ctx.ask_for_path(Dialog { title, saving: false, start: screen.last_path.clone() });
        });
        // As in the original game, a failed load takes the way back away.
        page.can_go_back = self.failure.is_none();
        if page.can_go_back {
            page.return_button(rows.next())
        } else {
            page.end_button(rows.next())
        };
        rows.skip(10);
        let built_in = match self.subject {
            Subject::Pieces => tr!("Built-in Pieces", "Vestavěné dílky", "Vstavané dieliky"),
            Subject::Map => tr!("Empty Map", "Prázdná mapa", "Prázdna mapa"),
        };
        page.button(rows.next(), built_in, |screen, ctx, _| screen.reset(ctx));
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        let Answer::Path(path) = answer else { return };
        self.failure = self.load(&path, &mut ctx.content).err();
        self.last_path = Some(path);
        match self.failure {
            Some(_) => ctx.play(Sound::Refuse),
            None => ctx.save_content(),
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        painter.heading(stage, &self.title());
        let mut view = Rect::new(stage.x + 160, stage.y + 46, 300, 286);
        if let Some(failure) = &self.failure {
            let taken = draw_failure(painter, view, failure) + 6;
            (view.y, view.h) = (view.y + taken, view.h - taken);
        }
        painter.inset_panel(view);
        let picture = Rect { y: view.y + 16, h: view.h - 16, ..view }.inset(8);
        let caption = match self.subject {
            Subject::Pieces => {
                summary::draw_pieces(painter, picture, ctx, &ctx.content.pieces);
                join!("{} ({})"; content::pieces_title(&ctx.content.pieces_name), ctx.content.pieces.len())
            }
            Subject::Map => {
                summary::draw_start(
                    painter,
                    picture,
                    ctx,
                    &crate::blocks::Setup { mode: crate::blocks::Mode::Endless, ..ctx.chosen_setup() },
                );
                content::map_title(&ctx.content.map_name)
            }
        };
        painter.label(Rect { h: 22, ..view }.inset(5), &caption, palette::TEXT, Align::Centre);
        if let Err(cause) = ctx.chosen_setup().check() {
            let warning =
                tr!("With the chosen rules, {}.", "Se zvolenými pravidly: {}.", "So zvolenými pravidlami: {}."; cause);
            painter.paragraph(Rect::new(stage.x + 20, stage.y + 240, 130, 96), &warning, palette::DANGER, Align::Left);
        }
    }
}

/// Draws a box at the top of `view` with the file, the place, the cause and the line. The answer is its height.
pub fn draw_failure(painter: &mut Painter, view: Rect, failure: &FileError) -> i32 {
    let name = failure.path.file_name().map_or(failure.path.as_path(), Path::new);
    let message = FileError { path: name.into(), cause: failure.cause.clone(), place: failure.place.clone() }.text();
    let words = Rect { h: painter.paragraph_height(view.w - 16, &message).min(8 * font::HEIGHT), ..view.inset(8) };
    let frame = Rect { h: words.h + 16 + if failure.place.is_some() { 24 } else { 0 }, ..view };
    painter.inset_panel(frame);
    painter.outline(frame, palette::DANGER);
    painter.paragraph(words, &message, palette::TEXT, Align::Left);
    if let Some(place) = &failure.place {
        let line = Rect::new(words.x, words.bottom() + 6, words.w, 18);
        let room = (line.w / font::WIDTH - 2) as usize;
        let skipped = place.column.saturating_sub(room - 4);
        let shown: String = place.offending_line.chars().skip(skipped).take(room).collect();
        let mark = Rect::new(line.x + 4 + (place.column - 1 - skipped) as i32 * font::WIDTH - 1, line.y + 2, 7, 14);
        painter.fill(line, palette::BACKGROUND);
        painter.blend(mark, palette::DANGER, 60);
        painter.label(line.inset(4), &shown, palette::TEXT, Align::Left);
    }
    frame.h
}
