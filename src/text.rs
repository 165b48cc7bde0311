//! Words for the player, in English, Czech and Slovak.
//!
//! A [`Text`] holds all three versions, so an error can be made where no
//! language is known and shown later in any. The [`tr!`](crate::tr) macro takes
//! the three together: a missing translation does not compile.

use std::borrow::Cow;
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Czech,
    Slovak,
}

impl Language {
    pub const ALL: [Language; 3] = [Language::English, Language::Czech, Language::Slovak];

    /// The language of a locale name such as `cs_CZ.UTF-8` or `sk-SK`.
    pub fn of_locale(locale: &str) -> Language {
        match locale.split(['_', '-', '.', ':']).next() {
            Some("cs") => Language::Czech,
            Some("sk") => Language::Slovak,
            _ => Language::English,
        }
    }
}

/// Joins the versions. One literal instead of three keeps the executable small.
const SEPARATOR: char = '\x1f';

/// A message in every language. `Display` gives the English one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Cow<'static, str>);

/// Makes a [`Text`] from its English, Czech and Slovak versions. Values after a
/// semicolon fill each version's `{}` in order.
///
/// ```
/// use kostky::{text::Language, tr};
/// let level = tr!("Level {}", "Úroveň {}", "Úroveň {}"; 3);
/// assert_eq!(level.get(Language::Czech), "Úroveň 3");
/// ```
#[macro_export]
macro_rules! tr {
    ($en:literal, $cs:literal, $sk:literal $(,)?) => {
        $crate::text::Text::joined(concat!($en, "\x1f", $cs, "\x1f", $sk))
    };
    ($en:literal, $cs:literal, $sk:literal; $($value:expr),+ $(,)?) => {
        $crate::text::Text::filled(concat!($en, "\x1f", $cs, "\x1f", $sk), &[$(&$value),+])
    };
}

/// Like `format!` for a pattern that needs no translation, keeping the
/// languages of the values: `join!("{}: {}"; file, cause)`.
#[macro_export]
macro_rules! join {
    ($pattern:literal; $($value:expr),+ $(,)?) => {
        $crate::text::Text::filled($pattern, &[$(&$value),+])
    };
}

impl Text {
    /// For [`tr!`](crate::tr), and for a literal that is the same in every language.
    pub const fn joined(versions: &'static str) -> Text {
        Text(Cow::Borrowed(versions))
    }

    /// For [`tr!`](crate::tr) and [`join!`](crate::join).
    pub fn filled(patterns: &'static str, values: &[&dyn Words]) -> Text {
        let mut all = String::new();
        for language in Language::ALL {
            let mut values = values.iter();
            for part in version(patterns, language).split("{}") {
                all.push_str(part);
                if let Some(value) = values.next() {
                    all.push_str(&value.words(language).replace(SEPARATOR, "\u{fffd}"));
                }
            }
            all.push(SEPARATOR);
        }
        Text(Cow::Owned(all))
    }

    /// Something that is not translated: a name, a path, a system's message.
    pub fn plain(words: impl fmt::Display) -> Text {
        Text::filled("{}", &[&words.to_string()])
    }

    pub fn get(&self, language: Language) -> &str {
        version(&self.0, language)
    }

    /// For a dialog's title, which must be our own words: any other text gives the game's name.
    pub fn literal(&self, language: Language) -> &'static str {
        if let Cow::Borrowed(versions) = self.0 { version(versions, language) } else { "Kostky" }
    }
}

fn version(versions: &str, language: Language) -> &str {
    versions.split(SEPARATOR).nth(language as usize).unwrap_or(versions)
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.get(Language::English))
    }
}

/// Whatever can be shown to the player: a [`Text`], a string or a number.
pub trait Words {
    fn words(&self, language: Language) -> Cow<'_, str>;
}

impl Words for Text {
    fn words(&self, language: Language) -> Cow<'_, str> {
        self.get(language).into()
    }
}

impl Words for &str {
    fn words(&self, _: Language) -> Cow<'_, str> {
        (*self).into()
    }
}

impl Words for String {
    fn words(&self, _: Language) -> Cow<'_, str> {
        self.into()
    }
}

impl<T: Words> Words for &T {
    fn words(&self, language: Language) -> Cow<'_, str> {
        (*self).words(language)
    }
}

macro_rules! words_by_display {
    ($($kind:ty),+) => {$(
        impl Words for $kind {
            fn words(&self, _: Language) -> Cow<'_, str> {
                self.to_string().into()
            }
        }
    )+};
}
words_by_display!(char, u8, u16, u32, u64, usize, i32, i64, std::io::Error, std::path::Display<'_>);

/// White space as all our text formats see it: a byte order mark counts.
pub fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

/// The lines of a file with their one-based numbers, whether they end in LF,
/// CRLF or CR, and without trailing white space or a leading byte order mark.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}').trim_end_matches(is_space)))
}

/// Why a text file was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// One-based.
    pub line: usize,
    /// One-based, in characters.
    pub column: usize,
    pub cause: Text,
}

impl ParseError {
    pub fn new(line: usize, column: usize, cause: Text) -> ParseError {
        ParseError { line, column, cause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_read_as_a_pattern() {
        let text = tr!("{} and {}", "{} a {}", "{} aj {}"; "{}\x1f", tr!("one", "jedna", "jeden"));
        assert_eq!(text.get(Language::Slovak), "{}\u{fffd} aj jeden");
    }

    #[test]
    fn locales_choose_a_language() {
        let languages = ["cs_CZ.UTF-8", "sk-SK", "csb_PL", ""].map(Language::of_locale);
        assert_eq!(languages, [Language::Czech, Language::Slovak, Language::English, Language::English]);
    }

    #[test]
    fn every_line_end_counts_once() {
        let lines: Vec<_> = numbered_lines("\u{feff}a \r\nb\rc\n\nd").collect();
        assert_eq!(lines, [(1, "a"), (2, "b"), (3, "c"), (4, ""), (5, "d")]);
    }
}
