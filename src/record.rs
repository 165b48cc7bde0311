//! The form that all stored files share: a `kostky KIND VERSION` line, then `key value` lines.

use crate::text::{Language, ParseError, Text, Words, is_space, numbered_lines};
use crate::tr;
use std::ops::RangeInclusive;

/// The version of the stored formats that is written. Every earlier one is read too.
pub const VERSION: u64 = 2;

pub struct Writer(String);

impl Writer {
    pub fn new(kind: &str) -> Writer {
        Writer(format!("kostky {kind} {VERSION}\n"))
    }

    /// Adds a line. A line break in the value would start a new field, so it becomes a space.
    pub fn field(&mut self, key: &str, value: &dyn Words) {
        self.0.push_str(key);
        self.0.push(' ');
        let words = value.words(Language::ENGLISH);
        if words.as_bytes().iter().any(|byte| matches!(byte, b'\r' | b'\n')) {
            self.0.push_str(&words.replace(['\r', '\n'], " "));
        } else {
            self.0.push_str(&words);
        }
        self.0.push('\n');
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn finish(self) -> String {
        self.0
    }
}

#[derive(Clone, Copy)]
struct Field<'a> {
    line: usize,
    key: &'a str,
    value: &'a str,
}

/// Reads the fields in order; blank lines do not count.
pub struct Reader<'a> {
    lines: Box<dyn Iterator<Item = (usize, &'a str)> + 'a>,
    next: Option<Field<'a>>,
    /// The line last taken or refused.
    line: usize,
    version: u64,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, kind: &str) -> Result<Reader<'a>, ParseError> {
        let mut reader = Reader {
            lines: Box::new(numbered_lines(text)),
            next: None,
            line: 1,
            version: VERSION,
        };
        reader.advance();
        let version = match reader.optional("kostky").map(split_word) {
            Some((found_kind, version)) if found_kind == kind => version.parse::<u64>().ok(),
            _ => None,
        };
        match version {
            Some(version @ 1..=VERSION) => Ok(Reader { version, ..reader }),
            Some(version) if version > VERSION => Err(reader.error(tr!("written by a newer Kostky (format {})";
                version
            ))),
            _ => Err(reader.error(tr!("this is not a Kostky {} file";
                kind
            ))),
        }
    }

    /// The format version in which the file was written.
    pub fn version(&self) -> u64 {
        self.version
    }

    fn advance(&mut self) {
        self.next = self.lines.find(|(_, text)| !text.is_empty()).map(|(line, text)| {
            let (key, value) = split_word(text);
            Field { line, key, value }
        });
    }

    /// The next field, whatever its key.
    pub fn any(&mut self) -> Option<(&'a str, &'a str)> {
        let Field { line, key, value } = self.next?;
        self.line = line;
        self.advance();
        Some((key, value))
    }

    /// The next field's value, if it has this key.
    pub fn optional(&mut self, key: &str) -> Option<&'a str> {
        if self.next?.key == key {
            self.any().map(|(_, value)| value)
        } else {
            None
        }
    }

    /// The last field's value, joined to the lines onto which mail has wrapped it.
    /// `continues` tells such a line by its first word.
    pub fn unwrapped(&mut self, value: &str, continues: fn(&str) -> bool) -> String {
        let mut whole = value.to_owned();
        while self.next.is_some_and(|next| continues(next.key))
            && let Some((word, rest)) = self.any()
        {
            whole.push_str(word);
            whole.push_str(rest);
        }
        whole
    }

    pub fn field(&mut self, key: &str) -> Result<&'a str, ParseError> {
        self.optional(key).ok_or_else(|| match self.next {
            Some(next) => ParseError::new(next.line, 1, tr!("expected '{}' here"; key)),
            None => self.error(tr!("the file is cut short: '{}' is missing";
                key
            )),
        })
    }

    pub fn number(&mut self, key: &str, range: RangeInclusive<u64>) -> Result<u64, ParseError> {
        let value = self.field(key)?;
        self.number_in(value, range)
    }

    /// A part of the last field, as a number.
    pub fn number_in(&self, value: &str, range: RangeInclusive<u64>) -> Result<u64, ParseError> {
        match value.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(self.error(tr!("expected a number from {} to {}"; range.start(), range.end()))),
        }
    }

    /// The place of the next field's value in `names`.
    pub fn choice(&mut self, key: &str, names: &[&str]) -> Result<usize, ParseError> {
        let value = self.field(key)?;
        names
            .iter()
            .position(|name| *name == value)
            .ok_or_else(|| self.unreadable())
    }

    /// Refuses any field that is left.
    pub fn finish(&mut self) -> Result<(), ParseError> {
        match self.any() {
            Some(_) => Err(self.unreadable()),
            None => Ok(()),
        }
    }

    pub fn unreadable(&self) -> ParseError {
        self.error(tr!("this line is damaged"))
    }

    /// An error on the line last taken.
    pub fn error(&self, cause: Text) -> ParseError {
        ParseError::new(self.line, 1, cause)
    }
}

/// The first word and the rest.
pub fn split_word(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(is_space);
    let (word, rest) = line.split_once(is_space).unwrap_or((line, ""));
    (word, rest.trim_start_matches(is_space))
}

/// A hash in the manner of FNV-1a, a number at a time. It notices accidents, not forgery.
pub fn hash(numbers: impl IntoIterator<Item = u64>) -> u64 {
    numbers.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, number| {
        // The rotation lets a number's high bits reach the hash's low ones.
        (hash ^ number).wrapping_mul(0x0100_0000_01b3).rotate_left(23)
    })
}
