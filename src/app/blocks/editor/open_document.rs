//! What is open in the editor: a document, the file that it belongs to, and its draft.
//!
//! Unsaved changes always have a draft among the stored data, so neither Esc nor a kill loses them.

use crate::app::blocks::library::content::{NO_TITLE, file_name};
use crate::app::state::AppState;
use crate::blocks::library::document::{self, Document, Kind};
use crate::blocks::library::editing::Editing;
use crate::blocks::{Bitmap, Setup, piece};
use crate::os::autosave::Autosave;
use crate::os::files::{self, FileError, MIB, TEXT_LIMIT};
use crate::os::folder::Folder;
use crate::os::store;
use crate::record::{self, Reader, Writer};
use crate::text::{self, ParseError, Text};
use crate::tr;
use std::path::{Path, PathBuf};

/// Holds files named `MILLISECONDS-RANDOM-KIND-PATHHASH.txt`.
const DRAFTS: &str = "drafts";

/// How writing a document to its file went.
pub enum Saving {
    /// With the hash of the file.
    Done(u64),
    WouldReplace,
    Failed(FileError),
}

pub struct OpenDocument {
    pub editing: Editing,
    pub path: Option<PathBuf>,
    /// The hash of the file as it was last read or written here.
    on_disk: u64,
    /// The version that needs no saving.
    saved: Option<u32>,
    draft: Autosave,
    /// The version that the draft holds, if there is one.
    drafted: Option<u32>,
}

impl OpenDocument {
    pub fn new(document: Document, path: Option<PathBuf>) -> OpenDocument {
        OpenDocument {
            editing: Editing::new(document),
            path,
            on_disk: hash(&[]),
            saved: Some(0),
            draft: Autosave::default(),
            drafted: None,
        }
    }

    pub fn open(path: &Path) -> Result<OpenDocument, FileError> {
        let bytes = files::read(path, TEXT_LIMIT)?;
        let text = files::to_text(path, &bytes)?;
        let document = Document::parse(&bytes).map_err(|error| files::locate(path, &text, error))?;
        Ok(OpenDocument {
            on_disk: hash(&bytes),
            ..OpenDocument::new(document, Some(files::absolute(path)))
        })
    }

    pub fn kind(&self) -> Kind {
        self.editing.document().kind
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.editing.version())
    }

    /// Whether it was read from a file or written to one; a path alone may only be planned.
    pub fn has_file(&self) -> bool {
        self.on_disk != hash(&[])
    }

    pub fn title(&self) -> Text {
        self.path
            .as_deref()
            .map_or(NO_TITLE, |path| Text::plain(file_name(path)))
    }

    /// The work of putting it into the chosen game. That is for a job, since turning thousands of pieces takes a while.
    pub fn setup_maker(&self, state: &AppState) -> impl FnOnce(&mut Folder) -> Setup + use<> {
        let (kind, mut setup) = (self.kind(), state.chosen_setup());
        let mut bitmaps: Vec<Bitmap> = self.editing.document().bitmaps().cloned().collect();
        move |_| {
            match kind {
                Kind::Pieces => setup.pieces = piece::piece_set(bitmaps),
                Kind::Map => setup.map = bitmaps.pop(),
            }
            setup
        }
    }

    /// The work of writing it to a file, for a job. Unless it `may_replace`, that leaves alone
    /// a file which holds something that was not opened here.
    pub fn writer(&self, path: PathBuf, may_replace: bool) -> impl FnOnce(&mut Folder) -> Saving + use<> {
        let document = self.editing.document().clone();
        let on_disk = self.on_disk;
        move |_| {
            let is_foreign = || match files::read(&path, TEXT_LIMIT) {
                Ok(bytes) => !bytes.is_empty() && hash(&bytes) != on_disk,
                Err(_) => path.is_file(),
            };
            if !may_replace && is_foreign() {
                return Saving::WouldReplace;
            }
            let bytes = document.to_bytes();
            if bytes.len() as u64 > TEXT_LIMIT {
                return Saving::Failed(FileError::new(&path, tr!("it would be over {} MiB"; TEXT_LIMIT / MIB)));
            }
            match files::write_atomically(&path, &bytes) {
                Ok(()) => Saving::Done(hash(&bytes)),
                Err(error) => Saving::Failed(error),
            }
        }
    }

    /// Takes note of a [`Saving::Done`].
    pub fn saved_as(&mut self, path: PathBuf, hash: u64) {
        self.path = Some(path);
        self.on_disk = hash;
        self.forget_changes();
    }

    /// Counts the document as saved, which lets its draft go.
    pub fn forget_changes(&mut self) {
        self.saved = Some(self.editing.version());
    }

    pub fn is_draft_stale(&self) -> bool {
        if self.is_unsaved() {
            self.drafted != Some(self.editing.version())
        } else {
            self.drafted.is_some()
        }
    }

    /// Writes the draft in the background, or removes it if all is saved.
    pub fn update_draft(&mut self, state: &mut AppState) {
        if !self.is_unsaved() {
            if self.drafted.take().is_some() {
                self.draft.remove(&mut state.store);
            }
            return;
        }
        let name = format!(
            "{DRAFTS}/{}-{}{}",
            store::stamp(),
            self.kind().name(),
            self.draft_ending()
        );
        self.drafted = Some(self.editing.version());
        let path = storable(&self.path).to_owned();
        let (on_disk, selected) = (self.on_disk, self.editing.selected());
        let document = self.editing.document().clone();
        self.draft.save(&mut state.store, name, move || {
            let mut out = Writer::new("draft");
            document::write_bytes(&mut out, "path", path.as_bytes());
            out.field("on-disk", &on_disk);
            out.field("selected", &selected);
            document.write(&mut out);
            out.finish()
        });
    }

    fn draft_ending(&self) -> String {
        format!("-{:x}.txt", hash(storable(&self.path).as_bytes()))
    }

    /// The newest draft whose name has `part` in it.
    pub fn find_draft(part: &str, folder: &Folder) -> Option<String> {
        folder
            .list(DRAFTS)
            .into_iter()
            .find(|name| name.contains(part))
            .map(|name| format!("{DRAFTS}/{name}"))
    }

    pub fn restore(draft: String, folder: &mut Folder) -> Option<OpenDocument> {
        let restored = folder.load(&draft, OpenDocument::parse_draft)?;
        folder.notices.push(tr!("Your unsaved draft is back."));
        Some(OpenDocument {
            draft: Autosave::of(draft),
            drafted: Some(restored.editing.version()),
            saved: None,
            ..restored
        })
    }

    /// The draft of this document's file if there is one, since it holds the latest changes.
    pub fn or_its_draft(self, folder: &mut Folder) -> OpenDocument {
        if self.path.is_none() {
            return self;
        }
        let Some(name) = OpenDocument::find_draft(&self.draft_ending(), folder) else {
            return self;
        };
        match OpenDocument::restore(name, folder) {
            // The name has only a hash of the path, which another path may share.
            Some(draft) if draft.path == self.path => draft,
            _ => self,
        }
    }

    fn parse_draft(text: &str) -> Result<OpenDocument, ParseError> {
        let mut reader = Reader::new(text, "draft")?;
        let path = text::decode(&document::read_bytes(&mut reader, "path")?).into_owned();
        let path = if path.is_empty() {
            None
        } else {
            Some(PathBuf::from(path))
        };
        let on_disk = reader.number("on-disk", 0..=u64::MAX)?;
        let selected = reader.number("selected", 0..=u64::MAX)?;
        let mut restored = OpenDocument::new(Document::read(&mut reader)?, path);
        reader.finish()?;
        restored.editing.select(selected as usize);
        Ok(OpenDocument { on_disk, ..restored })
    }
}

/// Empty for no path, and for one that is not Unicode: a draft of that file comes back untitled.
fn storable(path: &Option<PathBuf>) -> &str {
    path.as_deref().and_then(Path::to_str).unwrap_or_default()
}

fn hash(bytes: &[u8]) -> u64 {
    record::hash(bytes.iter().map(|&byte| byte.into()))
}
