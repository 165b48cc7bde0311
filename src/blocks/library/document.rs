//! A piece file or a map file, taken apart so that it can be changed and put together again.
//!
//! Both kinds have one shape: notes, a header (the number of pieces, or the map's `% size` comment),
//! bitmaps that each follow their own notes, and notes at the end. Notes are the comments and blank
//! lines. They stay bytes, so that they come back unharmed in whatever encoding they have.

use crate::blocks::Bitmap;
use crate::blocks::format::{self, MAP_SIZE};
use crate::blocks::piece::{MAX_PIECES, MAX_SIDE};
use crate::blocks::rules::{HEIGHTS, WIDTHS};
use crate::record::{Reader, Writer};
use crate::text::{self, ParseError, is_space, numbered_lines};
use std::ops::RangeInclusive;
use std::sync::Arc;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pieces,
    Map,
}

impl Kind {
    pub const ALL: [Kind; 2] = [Kind::Pieces, Kind::Map];
    const NAMES: [&str; 2] = ["pieces", "map"];

    pub fn name(self) -> &'static str {
        Kind::NAMES[self as usize]
    }

    /// The widths and the heights that a bitmap may have.
    pub fn sizes(self) -> (RangeInclusive<usize>, RangeInclusive<usize>) {
        if self == Kind::Map {
            (WIDTHS, HEIGHTS)
        } else {
            (1..=MAX_SIDE, 1..=MAX_SIDE)
        }
    }

    pub fn most_bitmaps(self) -> usize {
        if self == Kind::Map { 1 } else { MAX_PIECES }
    }
}

/// Runs of lines that end in `\n`. They are shared, so that an undo step never copies a long comment.
pub(super) type Notes = Vec<Arc<[u8]>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Part {
    pub notes: Notes,
    pub bitmap: Bitmap,
}

impl Part {
    pub fn piece(bitmap: Bitmap) -> Part {
        Part {
            notes: notes(b"\n"),
            bitmap,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub kind: Kind,
    head: Notes,
    /// Never empty.
    pub(super) parts: Vec<Part>,
    pub(super) tail: Notes,
    has_crlf: bool,
    /// A map of this size needs no header: it is the usual one, or the notes state it in their own words.
    implied_size: (usize, usize),
}

impl Document {
    /// From at least one bitmap.
    pub fn new(kind: Kind, bitmaps: Vec<Bitmap>) -> Document {
        let part = |bitmap| {
            if kind == Kind::Map {
                Part {
                    notes: Vec::new(),
                    bitmap,
                }
            } else {
                Part::piece(bitmap)
            }
        };
        let parts = bitmaps.into_iter().map(part).collect();
        Document {
            kind,
            head: Vec::new(),
            parts,
            tail: Vec::new(),
            has_crlf: false,
            implied_size: MAP_SIZE,
        }
    }

    pub fn blank(kind: Kind) -> Document {
        let (width, height) = if kind == Kind::Map { MAP_SIZE } else { (3, 3) };
        Document::new(kind, vec![Bitmap::empty(width, height)])
    }

    /// Reads a file of either kind, and refuses just what the game would.
    pub fn parse(bytes: &[u8]) -> Result<Document, ParseError> {
        let text = text::decode(bytes);
        let first_content = numbered_lines(&text).find(|(_, line)| !is_note(line));
        let is_map = first_content.is_some_and(|(_, line)| line.contains(['#', '.']));
        let mut document = if is_map {
            Document::new(Kind::Map, vec![format::parse_map(&text)?])
        } else {
            let pieces = format::parse_pieces(&text)?;
            Document::new(Kind::Pieces, pieces.iter().map(|piece| piece.bitmap.clone()).collect())
        };
        document.has_crlf = text.contains("\r\n");
        document.take_notes(bytes);
        Ok(document)
    }

    /// Hands out the notes of a file that has just been parsed.
    fn take_notes(&mut self, bytes: &[u8]) {
        let is_map = self.kind == Kind::Map;
        let header = self.header();
        let body = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        let mut gathered = bytes[..bytes.len() - body.len()].to_vec();
        let mut has_header = false;
        let mut next_part = 0;
        // Of the bitmap that is being passed over.
        let mut lines_left = 0;
        self.implied_size = (0, 0);
        for line in byte_lines(body) {
            let text = text::decode(line);
            let text = text.trim_matches(is_space);
            let could_be_header = if is_map { text == header } else { !is_note(text) };
            if could_be_header && !has_header && next_part == 0 {
                self.head = notes(&std::mem::take(&mut gathered));
                has_header = true;
            } else if is_note(text) {
                gathered.extend_from_slice(line);
                gathered.push(b'\n');
            } else if lines_left > 0 {
                lines_left -= 1;
            } else if let Some(part) = self.parts.get_mut(next_part) {
                part.notes = notes(&std::mem::take(&mut gathered));
                next_part += 1;
                // A piece has its size line as well as its rows.
                lines_left = part.bitmap.height() - usize::from(is_map);
            }
        }
        self.tail = notes(&gathered);
        if !has_header {
            self.head = std::mem::take(&mut self.parts[0].notes);
            self.implied_size = self.size();
        }
    }

    pub fn bitmaps(&self) -> impl ExactSizeIterator<Item = &Bitmap> {
        self.parts.iter().map(|part| &part.bitmap)
    }

    /// A piece with no cell, which neither a file nor a game may have.
    pub fn blank_piece(&self) -> Option<usize> {
        match self.kind {
            Kind::Pieces => self.bitmaps().position(Bitmap::is_blank),
            Kind::Map => None,
        }
    }

    /// The file, with the line ends that it came with.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.head.concat();
        if self.kind == Kind::Pieces || self.size() != self.implied_size {
            bytes.extend_from_slice((self.header() + "\n").as_bytes());
        }
        for Part { notes, bitmap } in &self.parts {
            bytes.extend_from_slice(&notes.concat());
            if self.kind == Kind::Pieces {
                bytes.extend_from_slice(format!("{} {}\n", bitmap.width, bitmap.height()).as_bytes());
            }
            bytes.extend_from_slice((bitmap.to_text('\n') + "\n").as_bytes());
        }
        bytes.extend_from_slice(&self.tail.concat());
        let line_end: &[u8] = if self.has_crlf { b"\r\n" } else { b"\n" };
        bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(line_end)
    }

    fn size(&self) -> (usize, usize) {
        (self.parts[0].bitmap.width, self.parts[0].bitmap.height())
    }

    fn header(&self) -> String {
        let (width, height) = self.size();
        if self.kind == Kind::Map {
            format!("% size {width} {height}")
        } else {
            self.parts.len().to_string()
        }
    }

    /// Stores it as it is, blank pieces included.
    pub fn write(&self, out: &mut Writer) {
        out.field("kind", &self.kind.name());
        out.field("crlf", &u8::from(self.has_crlf));
        out.field("implied-width", &self.implied_size.0);
        out.field("implied-height", &self.implied_size.1);
        write_bytes(out, "notes", &self.head.concat());
        for part in &self.parts {
            write_bytes(out, "notes", &part.notes.concat());
            out.field("bitmap", &part.bitmap.to_text('/'));
        }
        write_bytes(out, "notes", &self.tail.concat());
    }

    pub fn read(reader: &mut Reader) -> Result<Document, ParseError> {
        let mut document = Document::new(Kind::ALL[reader.choice("kind", &Kind::NAMES)?], Vec::new());
        document.has_crlf = reader.number("crlf", 0..=1)? == 1;
        let mut side = |key| reader.number(key, 0..=*HEIGHTS.end() as u64).map(|side| side as usize);
        document.implied_size = (side("implied-width")?, side("implied-height")?);
        document.head = notes(&read_bytes(reader, "notes")?);
        let (widths, heights) = document.kind.sizes();
        loop {
            document.tail = notes(&read_bytes(reader, "notes")?);
            let Some(line) = reader.optional("bitmap") else { break };
            let bitmap = Bitmap::from_line(line).ok_or_else(|| reader.unreadable())?;
            let has_allowed_size = widths.contains(&bitmap.width) && heights.contains(&bitmap.height());
            if !has_allowed_size || document.parts.len() >= document.kind.most_bitmaps() {
                return Err(reader.unreadable());
            }
            document.parts.push(Part {
                notes: std::mem::take(&mut document.tail),
                bitmap,
            });
        }
        if document.parts.is_empty() {
            Err(reader.unreadable())
        } else {
            Ok(document)
        }
    }
}

fn notes(bytes: &[u8]) -> Notes {
    vec![bytes.into()]
}

fn is_note(line: &str) -> bool {
    line.is_empty() || line.starts_with('%')
}

/// Breaks lines where [`numbered_lines`] does.
fn byte_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes
        .strip_suffix(b"\n")
        .unwrap_or(bytes)
        .split(|&byte| byte == b'\n')
        .flat_map(|mut line| {
            while let [rest @ .., b'\r'] = line {
                line = rest;
            }
            line.split(|&byte| byte == b'\r')
        })
}

/// A field that can hold any bytes: all but visible ASCII become `=` and two hexadecimal digits.
pub fn write_bytes(out: &mut Writer, key: &str, bytes: &[u8]) {
    let mut text = String::new();
    for &byte in bytes {
        if byte.is_ascii_graphic() && byte != b'=' {
            text.push(byte.into());
        } else {
            text += &format!("={byte:02x}");
        }
    }
    out.field(key, &text);
}

pub fn read_bytes(reader: &mut Reader, key: &str) -> Result<Vec<u8>, ParseError> {
    let mut runs = reader.field(key)?.split('=');
    let mut bytes = runs.next().unwrap_or_default().as_bytes().to_vec();
    for run in runs {
        let (digits, rest) = run.split_at_checked(2).unwrap_or_default();
        bytes.push(u8::from_str_radix(digits, 16).map_err(|_| reader.unreadable())?);
        bytes.extend_from_slice(rest.as_bytes());
    }
    Ok(bytes)
}
