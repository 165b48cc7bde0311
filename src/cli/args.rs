//! A command's options and words, and the two ways in which a command fails.

use crate::blocks::bot::Speed;
use crate::os::files::FileError;
use crate::play::player::Player;
use crate::text::Text;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

#[derive(Debug)]
pub enum Failure {
    /// Exit code 2.
    Usage(String),
    /// Exit code 1.
    Failed(Text),
}

pub fn usage(cause: &str) -> Failure {
    Failure::Usage(cause.into())
}

impl From<Text> for Failure {
    fn from(cause: Text) -> Failure {
        Failure::Failed(cause)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Failure {
        Failure::Failed(error.text())
    }
}

impl From<lexopt::Error> for Failure {
    fn from(error: lexopt::Error) -> Failure {
        Failure::Usage(error.to_string())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum GameKind {
    Blocks,
    Five,
}

/// The options that take no value.
const FLAGS: [&str; 5] = ["swap2", "list", "headless", "help", "version"];

/// A command takes what it knows, then calls [`Args::finish`] to refuse the rest.
pub struct Args {
    options: Vec<(String, OsString)>,
    words: Vec<OsString>,
}

impl Args {
    pub fn parse(arguments: Vec<OsString>) -> Result<Args, Failure> {
        let mut parser = lexopt::Parser::from_args(arguments);
        let mut args = Args {
            options: Vec::new(),
            words: Vec::new(),
        };
        while let Some(argument) = parser.next()? {
            let name = match argument {
                lexopt::Arg::Long(name) => name.to_owned(),
                lexopt::Arg::Short('h') => "help".into(),
                lexopt::Arg::Short('V') => "version".into(),
                lexopt::Arg::Short(letter) => return Err(Failure::Usage(format!("unknown option -{letter}"))),
                lexopt::Arg::Value(word) => {
                    args.words.push(word);
                    continue;
                }
            };
            if args.options.iter().any(|(given, _)| *given == name) {
                return Err(Failure::Usage(format!("--{name} is given twice")));
            }
            // A missing value is reported by whoever asks for it; until then the option may be unknown.
            let value = if FLAGS.contains(&&*name) {
                OsString::new()
            } else {
                parser.value().unwrap_or_default()
            };
            args.options.push((name, value));
        }
        Ok(args)
    }

    fn take(&mut self, name: &str) -> Option<OsString> {
        let index = self.options.iter().position(|(given, _)| *given == name)?;
        let (_, value) = self.options.remove(index);
        Some(value)
    }

    pub fn flag(&mut self, name: &str) -> bool {
        self.take(name).is_some()
    }

    pub fn path(&mut self, name: &str) -> Result<Option<PathBuf>, Failure> {
        match self.take(name) {
            Some(value) if value.is_empty() => Err(Failure::Usage(format!("--{name} needs a value"))),
            value => Ok(value.map(PathBuf::from)),
        }
    }

    pub fn text(&mut self, name: &str) -> Result<Option<String>, Failure> {
        Ok(self.path(name)?.map(|value| value.to_string_lossy().into_owned()))
    }

    pub fn number(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<Option<u64>, Failure> {
        let Some(value) = self.text(name)? else { return Ok(None) };
        let (least, most) = (range.start(), range.end());
        match value.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => Err(Failure::Usage(format!(
                "--{name} takes a number from {least} to {most}, not '{value}'"
            ))),
        }
    }

    /// The place of the option's value in `names`.
    pub fn choice(&mut self, name: &str, names: &[&str]) -> Result<Option<usize>, Failure> {
        let Some(value) = self.text(name)? else { return Ok(None) };
        match names.iter().position(|known| *known == value) {
            Some(index) => Ok(Some(index)),
            None => Err(Failure::Usage(format!(
                "--{name} takes {}, not '{value}'",
                names.join("|")
            ))),
        }
    }

    /// Which game `--game` names.
    pub fn game(&mut self) -> Result<Option<GameKind>, Failure> {
        let place = self.choice("game", &["five", "blocks"])?;
        Ok(place.map(|place| [GameKind::Five, GameKind::Blocks][place]))
    }

    /// The file that a command cannot do without.
    pub fn file(&mut self, if_missing: &str) -> Result<PathBuf, Failure> {
        self.word().map(PathBuf::from).ok_or_else(|| usage(if_missing))
    }

    /// The next word that is no option.
    pub fn word(&mut self) -> Option<OsString> {
        if self.words.is_empty() {
            None
        } else {
            Some(self.words.remove(0))
        }
    }

    /// All the remaining words, as players.
    pub fn players(&mut self) -> Result<Vec<Player>, Failure> {
        let unknown = |word: &OsString| {
            let (word, slowest, fastest) = (word.display(), Speed::SLOWEST, Speed::FASTEST);
            Failure::Usage(format!(
                "'{word}': the levels are cpu:1 to cpu:5, and the speeds @{slowest} to @{fastest}"
            ))
        };
        self.words
            .drain(..)
            .map(|word| Player::parse(&word).ok_or_else(|| unknown(&word)))
            .collect()
    }

    pub fn finish(&self) -> Result<(), Failure> {
        match (self.options.first(), self.words.first()) {
            (Some((name, _)), _) => Err(Failure::Usage(format!("unknown option --{name}"))),
            (_, Some(word)) => Err(Failure::Usage(format!("unexpected argument '{}'", word.display()))),
            _ => Ok(()),
        }
    }
}
