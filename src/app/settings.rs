//! The player's settings, and their file.

use super::keys::{self, Command, KEY_SETS, KeySet};
use super::screen::cycle;
use crate::blocks::rules::MAX_START_LEVEL;
use crate::blocks::{Mode, RuleSet};
use crate::record::{Reader, Writer, split_word};
use crate::text::{Language, ParseError};

/// Each setting is a small number: an amount, or a place in a list of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Rules,
    Mode,
    Level,
    Shadow,
    ShowNext,
    Animations,
    /// In logical pixels.
    BlockSize,
    Patterns,
    Fullscreen,
    /// Ticks before a held sideways key repeats.
    RepeatDelay,
    /// Ticks between repeats; 0 is straight to the wall.
    RepeatRate,
    /// Ticks for a row of soft drop; 0 is straight to the floor.
    SoftDrop,
    Volume,
    Muted,
    Language,
}

enum Values {
    Names(&'static [&'static str]),
    Range(u8, u8),
}

const SWITCH: Values = Values::Names(&["off", "on"]);

/// Each [`Setting`] in its order, with its key, values and default.
const TABLE: [(Setting, &str, Values, u8); 15] = [
    (Setting::Rules, "rules", Values::Names(&RuleSet::NAMES), 0),
    (Setting::Mode, "mode", Values::Names(&Mode::NAMES), 0),
    (Setting::Level, "level", Values::Range(1, MAX_START_LEVEL as u8), 1),
    (Setting::Shadow, "shadow", Values::Names(&["off", "bar", "ghost"]), 2),
    (Setting::ShowNext, "show-next", SWITCH, 1),
    (Setting::Animations, "animations", SWITCH, 1),
    (Setting::BlockSize, "block-size", Values::Range(6, 40), 15),
    (Setting::Patterns, "patterns", SWITCH, 0),
    (Setting::Fullscreen, "fullscreen", SWITCH, 0),
    (Setting::RepeatDelay, "repeat-delay", Values::Range(0, 30), 10),
    (Setting::RepeatRate, "repeat-rate", Values::Range(0, 12), 2),
    (Setting::SoftDrop, "soft-drop", Values::Range(0, 12), 2),
    (Setting::Volume, "volume", Values::Range(1, 10), 5),
    (Setting::Muted, "muted", SWITCH, 0),
    (Setting::Language, "language", Values::Names(&["system", "en", "cs", "sk"]), 0),
];

impl Setting {
    pub fn all() -> [Setting; TABLE.len()] {
        TABLE.map(|row| row.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shadow {
    Off,
    /// Under the well.
    Bar,
    Ghost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    values: [u8; TABLE.len()],
    pub keys: [KeySet; KEY_SETS],
    /// The name last typed for a high score.
    pub name: String,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { values: TABLE.map(|row| row.3), keys: std::array::from_fn(KeySet::defaults), name: String::new() }
    }
}

impl Settings {
    pub const FILE: &str = "settings.txt";

    pub fn get(&self, setting: Setting) -> usize {
        self.values[setting as usize].into()
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) != 0
    }

    pub fn shadow(&self) -> Shadow {
        [Shadow::Off, Shadow::Bar, Shadow::Ghost][self.get(Setting::Shadow)]
    }

    /// `None` follows the system.
    pub fn language(&self) -> Option<Language> {
        self.get(Setting::Language).checked_sub(1).map(|index| Language::ALL[index])
    }

    /// Names go round; amounts stop at their ends.
    pub fn step(&mut self, setting: Setting, step: i32) {
        let value = &mut self.values[setting as usize];
        *value = match TABLE[setting as usize].2 {
            Values::Names(names) => cycle((*value).into(), step, names.len()) as u8,
            Values::Range(least, most) => value.saturating_add_signed(step as i8).clamp(least, most),
        };
    }

    pub fn to_text(&self) -> String {
        let mut out = Writer::new("settings");
        for ((_, key, values, _), &value) in TABLE.iter().zip(&self.values) {
            match values {
                Values::Names(names) => out.field(key, &names[usize::from(value)]),
                Values::Range(..) => out.field(key, &value),
            }
        }
        out.field("name", &self.name);
        for (set, keys) in self.keys.iter().enumerate() {
            for (command, slots) in Command::NAMES.iter().zip(keys.0).take(KeySet::commands_in(set)) {
                let [first, second, third] = slots.map(|slot| slot.map_or("-", |key| key.name()));
                out.field("keys", &format!("{set} {command} {first} {second} {third}"));
            }
        }
        out.finish()
    }

    /// The lines may come in any order, and a missing one has its default.
    pub fn parse(text: &str) -> Result<Settings, ParseError> {
        let mut reader = Reader::new(text, "settings")?;
        let mut settings = Settings::default();
        while let Some((key, value)) = reader.any() {
            settings.set(key, value).ok_or_else(|| reader.unreadable())?;
        }
        Ok(settings)
    }

    /// The settings on disk, where another running copy may have changed some, with this copy's own changes.
    pub fn merged(on_disk: Option<Settings>, old_text: &str, new_text: &str) -> String {
        let Some(mut settings) = on_disk else { return new_text.into() };
        for (_, line) in old_text.lines().zip(new_text.lines()).filter(|(old, new)| old != new) {
            let (key, value) = split_word(line);
            settings.set(key, value);
        }
        settings.to_text()
    }

    fn set(&mut self, key: &str, value: &str) -> Option<()> {
        match key {
            "name" => self.name = value.into(),
            "keys" => {
                let (set, rest) = split_word(value);
                let (command, names) = split_word(rest);
                let set = set.parse().ok().filter(|&set| set < KEY_SETS)?;
                let command = Command::NAMES[..KeySet::commands_in(set)].iter().position(|name| *name == command)?;
                self.keys[set].0[command] = keys::parse_slots(names)?;
            }
            _ => {
                let index = TABLE.iter().position(|row| row.1 == key)?;
                self.values[index] = match TABLE[index].2 {
                    Values::Names(names) => names.iter().position(|name| *name == value)? as u8,
                    Values::Range(least, most) => value.parse().ok().filter(|value| (least..=most).contains(value))?,
                };
            }
        }
        Some(())
    }
}
