//! The editor of piece sets and maps.

mod brush;
mod command;
mod editor_view;
mod layout;
pub mod open_document;
mod playing;
mod question;
pub mod screen;

use crate::app::screen::Context;
use crate::blocks::library::document::{Document, Kind};
use crate::os::files::{self, FileError};
use crate::os::folder::Folder;
use open_document::OpenDocument;
use screen::Editor;
use std::path::{Path, PathBuf};

/// The file that `kostky edit` names.
pub enum EditedFile {
    New(PathBuf),
    Opened(Box<OpenDocument>),
}

impl EditedFile {
    /// One that is missing or empty is made anew.
    pub fn open(path: &Path) -> Result<EditedFile, FileError> {
        let is_new = match path.metadata() {
            Ok(about) => about.is_file() && about.len() == 0,
            Err(error) => error.kind() == std::io::ErrorKind::NotFound && path.file_name().is_some(),
        };
        if is_new {
            return Ok(EditedFile::New(files::absolute(path)));
        }
        Ok(EditedFile::Opened(OpenDocument::open(path)?.into()))
    }
}

/// From `kostky edit`. A draft comes first: the file's own, or with no file the newest.
pub fn edit(ctx: &mut Context, file: Option<EditedFile>) {
    ctx.load_and_open(|folder| first_editor(file, folder), Context::open);
}

fn first_editor(file: Option<EditedFile>, folder: &mut Folder) -> Editor {
    match file {
        Some(EditedFile::Opened(document)) => Editor::new(document.or_its_draft(folder)),
        Some(EditedFile::New(path)) => {
            let blank = OpenDocument::new(Document::blank(Kind::Pieces), Some(path));
            let document = blank.or_its_draft(folder);
            let is_draft = document.is_unsaved();
            if is_draft {
                Editor::new(document)
            } else {
                Editor::for_new_file(document.path)
            }
        }
        None => match OpenDocument::find_draft("", folder).and_then(|draft| OpenDocument::restore(draft, folder)) {
            Some(draft) => Editor::new(draft),
            None => Editor::for_new_file(None),
        },
    }
}
