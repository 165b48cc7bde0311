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
const PATH_KEYS: [&str; 2] = ["pieces-path", "map-path"];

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
    /// The files that they were loaded from, by [`Kind`], for the editor to open.
    paths: [Option<PathBuf>; 2],
}

impl Default for Content {
    fn default() -> Content {
        Content {
            pieces: piece::tetrominoes(),
            pieces_name: String::new(),
            map: None,
            map_name: String::new(),
            paths: [None, None],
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
        self.paths[kind as usize].as_ref()
    }

    pub fn set_source(&mut self, kind: Kind, source: Source) {
        let name = if kind == Kind::Map {
            &mut self.map_name
        } else {
            &mut self.pieces_name
        };
        (*name, self.paths[kind as usize]) = match source {
            Source::BuiltIn(name) => (name.into(), None),
            Source::File(path) => (file_name(path), Some(path.into())),
            Source::Editor => (UNTITLED.into(), None),
        };
    }

    /// With the pieces or the map of `other`.
    pub fn with(self, kind: Kind, other: Content) -> Content {
        let (pieces, mut map) = if kind == Kind::Pieces {
            (other, self)
        } else {
            (self, other)
        };
        let [pieces_path, _] = pieces.paths;
        (map.pieces, map.pieces_name, map.paths[0]) = (pieces.pieces, pieces.pieces_name, pieces_path);
        map
    }

    pub fn to_text(&self) -> String {
        let mut out = Writer::new("content");
        out.field("pieces-name", &self.pieces_name);
        write_pieces(&mut out, &self.pieces);
        write_map(&mut out, self.map.as_ref());
        out.field("map-name", &self.map_name);
        for (key, path) in PATH_KEYS.iter().zip(&self.paths) {
            path.iter().for_each(|path| out.field(key, &path.display()));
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
            paths: PATH_KEYS.map(|key| reader.optional(key).map(PathBuf::from)),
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
