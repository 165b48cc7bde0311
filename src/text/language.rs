//! The languages that the game speaks.

use super::catalog::{Catalog, Lookup, catalog};
use std::fmt;

#[derive(Clone, Copy)]
pub struct Language {
    /// As in a locale's name, and in the settings file.
    pub code: &'static str,
    /// What its speakers call it.
    pub name: &'static str,
    lookup: Option<Lookup>,
}

impl Language {
    pub const ENGLISH: Language = Language {
        code: "en",
        name: "English",
        lookup: None,
    };

    /// A new language needs a line here.
    pub const ALL: &[Language] = &[
        Language::ENGLISH,
        Language::translated("cs", "Čeština", catalog!("cs.txt")),
        Language::translated("sk", "Slovenčina", catalog!("sk.txt")),
    ];

    const fn translated(code: &'static str, name: &'static str, lookup: Lookup) -> Language {
        Language {
            code,
            name,
            lookup: Some(lookup),
        }
    }

    pub fn with_code(code: &str) -> Option<Language> {
        Language::ALL.iter().copied().find(|language| language.code == code)
    }

    /// The language of a locale name such as `cs_CZ.UTF-8` or `sk-SK`; English, if the game does not speak it.
    pub fn of_locale(locale: &str) -> Language {
        let code = locale.split(['_', '-', '.', ':']).next().unwrap_or_default();
        Language::with_code(code).unwrap_or(Language::ENGLISH)
    }

    /// A message in this language. With no translation it stays English, less its note for translators.
    pub fn translate(self, message: &'static str) -> &'static str {
        match self.lookup.and_then(|lookup| lookup(message)) {
            Some(translation) => translation,
            None => message.split_once(" // ").map_or(message, |(english, _note)| english),
        }
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Language) -> bool {
        self.code == other.code
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locales_choose_a_language() {
        let codes = ["cs_CZ.UTF-8", "sk-SK", "csb_PL", ""].map(|locale| Language::of_locale(locale).code);
        assert_eq!(codes, ["cs", "sk", "en", "en"]);
    }
}
