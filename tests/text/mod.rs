//! Each language's file against the messages in the code.

use kostky::gfx::font;
use kostky::text::{Language, Text};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The English of every `tr!` under a folder. No message has a quotation mark or a line break.
fn collect_messages(folder: &Path, messages: &mut BTreeSet<String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            collect_messages(&path, messages);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let code = fs::read_to_string(&path).unwrap();
            for (at, _) in code.match_indices("tr!(") {
                // `include_str!(` ends the same way.
                if !code[..at].ends_with('s') {
                    messages.insert(code[at..].split('"').nth(1).unwrap().to_owned());
                }
            }
        }
    }
}

/// A file's messages with their translations.
fn pairs(file: &str) -> Result<Vec<(&str, &str)>, String> {
    let mut lines = file
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut pairs = Vec::new();
    while let Some(english) = lines.next() {
        let translation = lines.next().and_then(|line| line.strip_prefix("= "));
        pairs.push((english, translation.ok_or(format!("no translation after: {english}"))?));
    }
    Ok(pairs)
}

fn faults(messages: &BTreeSet<String>, file: &str) -> Vec<String> {
    let pairs = match pairs(file) {
        Ok(pairs) => pairs,
        Err(fault) => return vec![fault],
    };
    let mut faults = Vec::new();
    let mut missing = messages.clone();
    let braces = |text: &str| (text.matches("{}").count(), text.matches(['{', '}']).count());
    for (english, translation) in pairs {
        if !missing.remove(english) {
            faults.push(format!("unused or repeated: {english}"));
        }
        if braces(english) != braces(translation) {
            faults.push(format!("wrong placeholders: {translation}"));
        }
        if let Some(letter) = translation.chars().find(|&letter| !font::has(letter)) {
            faults.push(format!("no glyph for {letter}: {translation}"));
        }
    }
    faults.extend(missing.iter().map(|english| format!("missing: {english}")));
    faults
}

#[test]
fn every_language_translates_every_message_and_nothing_else() {
    let mut messages = BTreeSet::new();
    collect_messages(&source_folder(), &mut messages);
    assert!(messages.len() > 200, "only {} messages were found", messages.len());
    for words in messages
        .iter()
        .map(String::as_str)
        .chain(Language::ALL.iter().map(|language| language.name))
    {
        assert!(words.chars().all(font::has), "a glyph is missing for: {words}");
    }
    for &language in Language::ALL.iter().filter(|&&language| language != Language::ENGLISH) {
        let path = source_folder().join(format!("text/{}.txt", language.code));
        let file = fs::read_to_string(&path).unwrap().leak();
        let faults = faults(&messages, file);
        assert!(faults.is_empty(), "{}:\n{}", path.display(), faults.join("\n"));
        for (english, translation) in pairs(file).unwrap() {
            assert_eq!(
                Text::message(english).get(language),
                translation,
                "the game looks up: {english}"
            );
        }
    }
}

#[test]
fn each_kind_of_fault_is_found() {
    let messages = BTreeSet::from(["Level {}".to_owned(), "Play".to_owned()]);
    let found = |file: &str| faults(&messages, file).join("; ");
    assert_eq!(found("# Note\r\nLevel {}\r\n= Úroveň {}\r\n\r\nPlay\r\n= Hrát"), "");
    assert_eq!(found("Play\n= Hrát"), "missing: Level {}");
    assert_eq!(
        found("Level {}\n= {}\nPlay\n= Hrát\nStop\n= Stát"),
        "unused or repeated: Stop"
    );
    assert_eq!(
        found("Level {}\n= Úroveň { }\nPlay\n= Hrát"),
        "wrong placeholders: Úroveň { }"
    );
    assert_eq!(found("Level {}\n= {}\nPlay\n= 遊"), "no glyph for 遊: 遊");
    assert_eq!(found("Level {}\nPlay\n= Hrát"), "no translation after: Level {}");
}
