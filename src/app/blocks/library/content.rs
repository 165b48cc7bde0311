//! The loaded pieces and map. They are stored whole, so their files may move or go.

use crate::blocks::library::document::Kind;
use crate::blocks::library::{BuiltIn, MAPS, PIECE_SETS};
use crate::blocks::setup::{read_map, read_pieces, write_map, write_pieces};
use crate::blocks::{Bitmap, Pieces, piece};
use crate::record::{Reader, Writer};
use crate::text::{ParseError, Text};
use crate::tr;
use std::path::{Path, PathBuf};

/// The name of what came from the editor without a file.
const UNTITLED: &str = "editor/untitled";

/// Where loaded pieces or a loaded map came from.
pub enum Source<'a> {
    /// By its [`BuiltIn::name`], which is empty for the defaults.
    BuiltIn(&'a str),
    File(&'a Path),
    Editor,
}

#[derive(Clone)]
pub struct Content {
    pub pieces: Pieces,
    /// Its file's name, or a [`BuiltIn::name`].
    pub pieces_name: String,
    pub map: Option<Bitmap>,
    /// The same; empty with no map.
    pub map_name: String,
    /// The files that they were loaded from, for the editor to open.
    pieces_path: Option<PathBuf>,
    map_path: Option<PathBuf>,
}

impl Default for Content {
    fn default() -> Content {
        Content {
            pieces: piece::tetrominoes(),
            pieces_name: String::new(),
            map: None,
            map_name: String::new(),
            pieces_path: None,
            map_path: None,
        }
    }
}

impl Content {
    pub const FILE: &str = "content.txt";

    pub fn name(&self, kind: Kind) -> &str {
        if kind == Kind::Map {
            &self.map_name
        } else {
            &self.pieces_name
        }
    }

    pub fn path(&self, kind: Kind) -> Option<&PathBuf> {
        match kind {
            Kind::Pieces => self.pieces_path.as_ref(),
            Kind::Map => self.map_path.as_ref(),
        }
    }

    pub fn set_source(&mut self, kind: Kind, source: Source) {
        let (name, path) = match source {
            Source::BuiltIn(name) => (name.into(), None),
            Source::File(path) => (file_name(path), Some(path.into())),
            Source::Editor => (UNTITLED.into(), None),
        };
        match kind {
            Kind::Pieces => {
                self.pieces_name = name;
                self.pieces_path = path;
            }
            Kind::Map => {
                self.map_name = name;
                self.map_path = path;
            }
        }
    }

    /// With the pieces or the map of `other`.
    pub fn with(self, kind: Kind, other: Content) -> Content {
        match kind {
            Kind::Pieces => Content {
                pieces: other.pieces,
                pieces_name: other.pieces_name,
                pieces_path: other.pieces_path,
                ..self
            },
            Kind::Map => Content {
                map: other.map,
                map_name: other.map_name,
                map_path: other.map_path,
                ..self
            },
        }
    }

    pub fn to_text(&self) -> String {
        let mut out = Writer::new("content");
        out.field("pieces-name", &self.pieces_name);
        write_pieces(&mut out, &self.pieces);
        write_map(&mut out, self.map.as_ref());
        out.field("map-name", &self.map_name);
        if let Some(path) = &self.pieces_path {
            out.field("pieces-path", &path.display());
        }
        if let Some(path) = &self.map_path {
            out.field("map-path", &path.display());
        }
        out.finish()
    }

    pub fn parse(text: &str) -> Result<Content, ParseError> {
        let mut reader = Reader::new(text, "content")?;
        let content = Content {
            pieces_name: reader.field("pieces-name")?.into(),
            pieces: read_pieces(&mut reader)?,
            map: read_map(&mut reader)?,
            map_name: reader.field("map-name")?.into(),
            pieces_path: reader.optional("pieces-path").map(PathBuf::from),
            map_path: reader.optional("map-path").map(PathBuf::from),
        };
        reader.finish()?;
        Ok(content)
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// How a [`Content::pieces_name`] is shown.
pub fn pieces_title(name: &str) -> Text {
    title(name, &PIECE_SETS)
}

/// How a [`Content::map_name`] is shown.
pub fn map_title(name: &str) -> Text {
    if name.is_empty() {
        tr!("Empty map")
    } else {
        title(name, &MAPS)
    }
}

/// How something with no file is shown.
pub const NO_TITLE: Text = tr!("Untitled");

fn title(name: &str, built_ins: &[BuiltIn]) -> Text {
    match built_ins.iter().find(|built_in| built_in.name == name) {
        Some(built_in) => built_in.title.clone(),
        None if name == UNTITLED => NO_TITLE,
        None => Text::plain(name),
    }
}
