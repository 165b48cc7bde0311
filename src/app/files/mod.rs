//! The screens for the player's pieces and maps.

mod brush;
mod campaign;
mod command;
mod editor;
mod editor_view;
mod load;
mod work;

use super::Start;
use super::context::Context;
use crate::blocks::library::document::{Document, Kind};
use crate::host::files::{self, FileError};
use crate::text::Text;
use crate::tr;
use editor::Editor;
use load::Load;
use std::path::{Path, PathBuf};
use work::Work;

pub const LOAD_PIECES: Text = tr!("Load Objects", "Načíst objekty", "Načítať objekty");
pub const LOAD_MAP: Text = tr!("Load Map", "Načíst mapu", "Načítať mapu");
pub const CAMPAIGN: Text = tr!("Dig Campaign", "Kampaň: kopání", "Kampaň: kopanie");

pub fn load_pieces(ctx: &mut Context) {
    ctx.open(Load::new(Kind::Pieces));
}

pub fn load_map(ctx: &mut Context) {
    ctx.open(Load::new(Kind::Map));
}

pub fn campaign(ctx: &mut Context) {
    ctx.open(campaign::Campaign::default());
}

/// The file that `kostky edit` names.
pub enum EditedFile {
    New(PathBuf),
    Opened(Box<Work>),
}

impl Start {
    /// The editor on a file. One that is missing or empty is made anew.
    pub fn edit(path: &Path) -> Result<Start, FileError> {
        let is_new = match path.metadata() {
            Ok(about) => about.is_file() && about.len() == 0,
            Err(error) => error.kind() == std::io::ErrorKind::NotFound && path.file_name().is_some(),
        };
        let file =
            if is_new { EditedFile::New(files::absolute(path)) } else { EditedFile::Opened(Work::open(path)?.into()) };
        Ok(Start::Edit(Some(file)))
    }
}

/// From `kostky edit`. A draft comes first: the file's own, or with no file the newest.
pub fn edit(ctx: &mut Context, file: Option<EditedFile>) {
    let editor = match file {
        Some(EditedFile::Opened(work)) => Editor::new(work.or_its_draft(ctx)),
        Some(EditedFile::New(path)) => match Work::new(Document::blank(Kind::Pieces), Some(path)).or_its_draft(ctx) {
            draft if draft.is_unsaved() => Editor::new(draft),
            blank => Editor::for_new_file(blank.path),
        },
        None => match Work::find_draft("", ctx).and_then(|draft| Work::restore(draft, ctx)) {
            Some(draft) => Editor::new(draft),
            None => Editor::for_new_file(None),
        },
    };
    ctx.open(editor);
}
