//! A message that is put into a language only when it is shown, so that an
//! error can be made where no language is known.

use super::language::Language;
use std::borrow::Cow;
use std::fmt;

/// Words for the player. `Display` gives them in English.
#[derive(Clone, PartialEq, Eq)]
pub struct Text(Content);

/// It is two words long, since thousands of places make, pass on and drop one.
#[derive(Clone, PartialEq, Eq)]
enum Content {
    /// English that the language files translate.
    Message(&'static str),
    Made(Box<Made>),
}

#[derive(Clone, PartialEq, Eq)]
enum Made {
    /// The same in every language.
    Plain(Cow<'static, str>),
    /// A pattern, and a value for each of its `{}`.
    Filled(Text, Vec<Text>),
}

/// Makes a [`Text`] from an English message, which every language file has to translate.
/// Values after a semicolon fill its `{}` in order. Where one English word needs two
/// translations, a note tells them apart: `tr!("Ghost // the name of a map")`.
///
/// ```
/// use kostky::{text::Language, tr};
/// let player = tr!("Player {}"; 3);
/// assert_eq!(player.get(Language::of_locale("cs")), "Hráč 3");
/// ```
#[macro_export]
macro_rules! tr {
    ($english:literal) => {
        $crate::text::Text::message($english)
    };
    ($english:literal; $($value:expr),+ $(,)?) => {
        $crate::text::Text::message_with($english, &[$(&$value),+])
    };
}

/// Like `format!` for a pattern that needs no translation, though its values may:
/// `join!("{}: {}"; file, cause)`.
#[macro_export]
macro_rules! join {
    ($pattern:literal; $($value:expr),+ $(,)?) => {
        $crate::text::Text::fixed_with($pattern, &[$(&$value),+])
    };
}

impl Text {
    /// For [`tr!`](crate::tr), where the test of the language files can find the message.
    pub const fn message(english: &'static str) -> Text {
        Text(Content::Message(english))
    }

    /// A literal that is the same in every language.
    pub fn fixed(words: &'static str) -> Text {
        Text::untranslated(words.into())
    }

    /// Something that is not translated: a name, a number, a path, a system's message.
    pub fn plain(words: impl fmt::Display) -> Text {
        Text::untranslated(words.to_string().into())
    }

    fn untranslated(words: Cow<'static, str>) -> Text {
        // All empty texts are equal.
        if words.is_empty() {
            return Text::default();
        }
        Text(Content::Made(Box::new(Made::Plain(words))))
    }

    /// For [`tr!`](crate::tr). One call at each of its many uses takes fewer bytes than two.
    #[inline(never)]
    pub fn message_with(english: &'static str, values: &[&dyn Words]) -> Text {
        Text::message(english).filled(values)
    }

    /// For [`join!`](crate::join), likewise.
    #[inline(never)]
    pub fn fixed_with(pattern: &'static str, values: &[&dyn Words]) -> Text {
        Text::fixed(pattern).filled(values)
    }

    /// Puts the values in place of the text's `{}`.
    pub fn filled(self, values: &[&dyn Words]) -> Text {
        let values = values.iter().map(|value| value.to_text()).collect();
        Text(Content::Made(Box::new(Made::Filled(self, values))))
    }

    pub fn get(&self, language: Language) -> Cow<'_, str> {
        let made = match &self.0 {
            Content::Message("") => return "".into(),
            Content::Message(english) => return language.translate(english).into(),
            Content::Made(made) => &**made,
        };
        match made {
            Made::Plain(words) => Cow::Borrowed(words),
            Made::Filled(pattern, values) => {
                let mut values = values.iter();
                let mut whole = String::new();
                for part in pattern.get(language).split("{}") {
                    whole.push_str(part);
                    if let Some(value) = values.next() {
                        whole.push_str(&value.get(language));
                    }
                }
                whole.into()
            }
        }
    }

    /// For a dialog's title, which reaches a shell and so must be our own words. Any other text gives none.
    pub fn literal(&self, language: Language) -> &'static str {
        match self.0 {
            Content::Message(english) => language.translate(english),
            _ => "",
        }
    }
}

impl Default for Text {
    fn default() -> Text {
        Text::message("")
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.get(Language::ENGLISH))
    }
}

/// The same as `Display`, so that a `main` can return a `Text` as its error.
impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Whatever can be shown to the player: a [`Text`], a string or a number.
pub trait Words {
    fn words(&self, language: Language) -> Cow<'_, str>;

    fn to_text(&self) -> Text {
        Text::untranslated(self.words(Language::ENGLISH).into_owned().into())
    }
}

impl Words for Text {
    fn words(&self, language: Language) -> Cow<'_, str> {
        self.get(language)
    }

    fn to_text(&self) -> Text {
        self.clone()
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

    fn to_text(&self) -> Text {
        (*self).to_text()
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
words_by_display!(
    char,
    u8,
    u16,
    u32,
    u64,
    usize,
    i32,
    i64,
    std::io::Error,
    std::path::Display<'_>
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_translated_but_never_read_as_a_pattern() {
        let text = join!("{} and {} and {}"; "{}", "Play", tr!("Play"));
        assert_eq!(text.get(Language::of_locale("sk")), "{} and Play and Hrať");
    }

    #[test]
    fn a_note_for_translators_chooses_the_translation_and_is_not_shown() {
        let (shadow, map) = (tr!("Ghost"), tr!("Ghost // the name of a map"));
        let czech = Language::of_locale("cs");
        assert_eq!([shadow.get(czech), map.get(czech)], ["Obrys", "Strašidlo"]);
        assert_eq!(map.to_string(), "Ghost");
    }
}
