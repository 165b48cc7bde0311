//! The player's settings, and their file.

use super::block_size::BlockSize;
use super::delay;
use super::field::{Choice, SettingField};
use super::keys::{self, Command, KEY_SETS, KeySet};
use crate::app::listed_enum::listed_enum;
use crate::blocks::rules::MAX_START_LEVEL;
use crate::blocks::{Mode, RuleSet};
use crate::record::{Reader, Writer, split_word};
use crate::text::{Language, ParseError};

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rules: RuleSet,
    pub mode: Mode,
    pub level: u32,
    pub shadow: Shadow,
    pub show_next: bool,
    pub animations: bool,
    pub block_size: BlockSize,
    /// Tiles for colour-blind players.
    pub patterns: bool,
    pub fullscreen: bool,
    /// Five in a row is played on a blackboard.
    pub dark_board: bool,
    pub move_numbers: bool,
    /// Pieces a second and finesse faults, beside the well.
    pub live_statistics: bool,
    /// Milliseconds before a held sideways key repeats.
    pub repeat_delay: u32,
    /// Milliseconds between repeats; 0 is straight to the wall.
    pub repeat_rate: u32,
    /// Milliseconds for a row of soft drop; 0 is straight to the floor.
    pub soft_drop: u32,
    /// Milliseconds after a lock in which a held sideways key does not repeat.
    pub cut_delay: u32,
    /// A held soft drop carries on to the next piece.
    pub keeps_soft_drop: bool,
    pub volume: u32,
    pub muted: bool,
    /// `None` follows the system.
    pub language: Option<Language>,
    pub keys: [KeySet; KEY_SETS],
    /// The name last typed for a high score.
    pub name: String,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            rules: RuleSet::Original,
            mode: Mode::Endless,
            level: 1,
            shadow: Shadow::Ghost,
            show_next: true,
            animations: true,
            block_size: BlockSize::Fit,
            patterns: false,
            fullscreen: false,
            dark_board: false,
            move_numbers: false,
            live_statistics: false,
            repeat_delay: 167,
            repeat_rate: 33,
            soft_drop: 33,
            cut_delay: 0,
            keeps_soft_drop: false,
            volume: 5,
            muted: false,
            language: None,
            keys: std::array::from_fn(KeySet::defaults),
            name: String::new(),
        }
    }
}

listed_enum! {
    /// Names a field of [`Settings`] that the player steps through.
    pub enum Setting {
        Rules,
        Mode,
        Level,
        Shadow,
        ShowNext,
        Animations,
        BlockSize,
        Patterns,
        Fullscreen,
        DarkBoard,
        MoveNumbers,
        LiveStatistics,
        RepeatDelay,
        RepeatRate,
        SoftDrop,
        CutDelay,
        KeepsSoftDrop,
        Volume,
        Muted,
        Language,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shadow {
    Off,
    /// Under the well.
    Bar,
    Ghost,
}

impl Choice for Shadow {
    fn all() -> Vec<Shadow> {
        vec![Shadow::Off, Shadow::Bar, Shadow::Ghost]
    }

    fn word(self) -> &'static str {
        match self {
            Shadow::Off => "off",
            Shadow::Bar => "bar",
            Shadow::Ghost => "ghost",
        }
    }
}

impl Choice for RuleSet {
    fn all() -> Vec<RuleSet> {
        RuleSet::ALL.into()
    }

    fn word(self) -> &'static str {
        self.name()
    }
}

impl Choice for Mode {
    fn all() -> Vec<Mode> {
        Mode::ALL.into()
    }

    fn word(self) -> &'static str {
        self.name()
    }
}

impl Choice for Option<Language> {
    fn all() -> Vec<Option<Language>> {
        let mut all = vec![None];
        all.extend(Language::ALL.iter().copied().map(Some));
        all
    }

    fn word(self) -> &'static str {
        self.map_or("system", |language| language.code)
    }
}

/// People also type `Muted On`, `muted=on` and `muted: on`.
fn typed_field<'a>(first_word: &'a str, rest: &'a str) -> (String, &'a str) {
    const SEPARATORS: [char; 2] = ['=', ':'];
    let (key, value) = match first_word.split_once(SEPARATORS) {
        Some((key, "")) => (key, rest),
        Some((key, value)) if rest.is_empty() => (key, value),
        _ => match split_word(rest) {
            ("=" | ":", value) if !value.is_empty() => (first_word, value),
            _ => (first_word, rest),
        },
    };
    (key.to_ascii_lowercase(), value)
}

impl Settings {
    pub const FILE: &str = "settings.txt";

    /// A setting's key in the file, and its field.
    fn field(&mut self, setting: Setting) -> (&'static str, SettingField<'_>) {
        use SettingField::{Amount, Choice};
        match setting {
            Setting::Rules => ("rules", Choice(&mut self.rules)),
            Setting::Mode => ("mode", Choice(&mut self.mode)),
            Setting::Level => ("level", Amount(&mut self.level, 1..=MAX_START_LEVEL)),
            Setting::Shadow => ("shadow", Choice(&mut self.shadow)),
            Setting::ShowNext => ("show-next", Choice(&mut self.show_next)),
            Setting::Animations => ("animations", Choice(&mut self.animations)),
            Setting::BlockSize => ("block-size", Choice(&mut self.block_size)),
            Setting::Patterns => ("patterns", Choice(&mut self.patterns)),
            Setting::Fullscreen => ("fullscreen", Choice(&mut self.fullscreen)),
            Setting::DarkBoard => ("dark-board", Choice(&mut self.dark_board)),
            Setting::MoveNumbers => ("move-numbers", Choice(&mut self.move_numbers)),
            Setting::LiveStatistics => ("live-statistics", Choice(&mut self.live_statistics)),
            Setting::RepeatDelay => ("repeat-delay-ms", Amount(&mut self.repeat_delay, 0..=500)),
            Setting::RepeatRate => ("repeat-rate-ms", Amount(&mut self.repeat_rate, 0..=200)),
            Setting::SoftDrop => ("soft-drop-ms", Amount(&mut self.soft_drop, 0..=200)),
            Setting::CutDelay => ("cut-delay-ms", Amount(&mut self.cut_delay, 0..=333)),
            Setting::KeepsSoftDrop => ("keep-soft-drop", Choice(&mut self.keeps_soft_drop)),
            Setting::Volume => ("volume", Amount(&mut self.volume, 1..=10)),
            Setting::Muted => ("muted", Choice(&mut self.muted)),
            Setting::Language => ("language", Choice(&mut self.language)),
        }
    }

    pub fn step(&mut self, setting: Setting, step: i32) {
        let (_, field) = self.field(setting);
        field.step(step);
    }

    pub fn to_text(&self) -> String {
        let mut out = Writer::new("settings");
        // A field can only be borrowed for changing, so a copy is written.
        let mut copy = self.clone();
        for setting in Setting::ALL {
            let (key, field) = copy.field(setting);
            out.field(key, &field.write());
        }
        out.field("name", &self.name);
        for (set, keys) in self.keys.iter().enumerate() {
            for (command, slots) in Command::NAMES.iter().zip(keys.0).take(KeySet::commands_in(set)) {
                let [first, second, third, fourth] = slots.map(|slot| slot.map_or("-", |key| key.name()));
                out.field("keys", &format!("{set} {command} {first} {second} {third} {fourth}"));
            }
        }
        out.finish()
    }

    /// The lines may come in any order, and a missing one has its default.
    pub fn parse(text: &str) -> Result<Settings, ParseError> {
        let mut reader = Reader::new(text, "settings")?;
        let mut settings = Settings::default();
        while let Some((key, value)) = reader.any() {
            let (key, value) = typed_field(key, value);
            settings.set(&key, value).ok_or_else(|| reader.unreadable())?;
        }
        if reader.version() == 1 {
            keys::unbind_taken_defaults(&mut settings.keys);
            if settings.block_size == BlockSize::FORMER_DEFAULT {
                settings.block_size = BlockSize::Fit;
            }
        }
        Ok(settings)
    }

    /// The settings on disk, where another running copy may have changed some, with this copy's own changes.
    pub fn merged(on_disk: Option<Settings>, old_text: &str, new_text: &str) -> String {
        let Some(mut settings) = on_disk else {
            return new_text.into();
        };
        for (old_line, new_line) in old_text.lines().zip(new_text.lines()) {
            if old_line != new_line {
                let (key, value) = split_word(new_line);
                settings.set(key, value);
            }
        }
        settings.to_text()
    }

    /// Takes one line of the file. `None` if it cannot be read.
    fn set(&mut self, key: &str, value: &str) -> Option<()> {
        match key {
            "name" => {
                self.name = value.into();
                Some(())
            }
            "keys" => self.set_keys(value),
            // Format 1 has these in ticks.
            "repeat-delay" | "repeat-rate" | "soft-drop" => {
                let millis = delay::millis_of(value.parse::<u8>().ok()?.into());
                self.set_field(&format!("{key}-ms"), &millis.to_string())
            }
            _ => self.set_field(key, value),
        }
    }

    /// From a set's number, a command's name and the names of its keys.
    fn set_keys(&mut self, words: &str) -> Option<()> {
        let (set, rest) = split_word(words);
        let (command, key_names) = split_word(rest);
        let set: usize = set.parse().ok()?;
        let keys = self.keys.get_mut(set)?;
        let commands = &Command::NAMES[..KeySet::commands_in(set)];
        let command = commands.iter().position(|name| name.eq_ignore_ascii_case(command))?;
        keys.0[command] = keys::parse_slots(key_names, Command::ALL[command], keys.0[command])?;
        Some(())
    }

    fn set_field(&mut self, key: &str, value: &str) -> Option<()> {
        for setting in Setting::ALL {
            let (field_key, field) = self.field(setting);
            if field_key == key {
                return field.read(value);
            }
        }
        None
    }
}
