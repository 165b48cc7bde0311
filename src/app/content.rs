//! The loaded pieces and map. They are stored whole, so their files may move or go.

use crate::blocks::setup::{read_map, read_pieces, write_map, write_pieces};
use crate::blocks::{Bitmap, Pieces, piece};
use crate::record::{Reader, Writer};
use crate::text::{ParseError, Text};
use crate::tr;

pub struct Content {
    pub pieces: Pieces,
    /// Its file's name; empty for the built-in pieces.
    pub pieces_name: String,
    pub map: Option<Bitmap>,
    /// Its file's name; empty with no map.
    pub map_name: String,
}

impl Default for Content {
    fn default() -> Content {
        Content { pieces: piece::tetrominoes(), pieces_name: String::new(), map: None, map_name: String::new() }
    }
}

impl Content {
    pub const FILE: &str = "content.txt";

    pub fn to_text(&self) -> String {
        let mut out = Writer::new("content");
        out.field("pieces-name", &self.pieces_name);
        write_pieces(&mut out, &self.pieces);
        write_map(&mut out, self.map.as_ref());
        out.field("map-name", &self.map_name);
        out.finish()
    }

    pub fn parse(text: &str) -> Result<Content, ParseError> {
        let mut reader = Reader::new(text, "content")?;
        let content = Content {
            pieces_name: reader.field("pieces-name")?.into(),
            pieces: read_pieces(&mut reader)?,
            map: read_map(&mut reader)?,
            map_name: reader.field("map-name")?.into(),
        };
        reader.finish()?;
        Ok(content)
    }
}

/// How a [`Content::pieces_name`] is shown.
pub fn pieces_title(name: &str) -> Text {
    if name.is_empty() { tr!("Tetrominoes", "Tetromina", "Tetrominá") } else { Text::plain(name) }
}

/// How a [`Content::map_name`] is shown.
pub fn map_title(name: &str) -> Text {
    if name.is_empty() { tr!("Empty map", "Prázdná mapa", "Prázdna mapa") } else { Text::plain(name) }
}
