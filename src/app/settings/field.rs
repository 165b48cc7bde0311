//! How one setting is stepped through on the screen, and written in the file.

use crate::app::ui::cycle::cycle;
use std::ops::RangeInclusive;

/// A setting's field, whatever its type.
pub enum SettingField<'a> {
    /// It stops at the ends of its range.
    Amount(&'a mut u32, RangeInclusive<u32>),
    /// It goes round and round.
    Choice(&'a mut dyn AnyChoice),
}

impl SettingField<'_> {
    pub fn step(self, step: i32) {
        match self {
            SettingField::Amount(amount, range) => {
                *amount = amount.saturating_add_signed(step).clamp(*range.start(), *range.end())
            }
            SettingField::Choice(choice) => choice.step(step),
        }
    }

    pub fn write(self) -> String {
        match self {
            SettingField::Amount(amount, _) => amount.to_string(),
            SettingField::Choice(choice) => choice.write(),
        }
    }

    /// Takes the value from a word that [`SettingField::write`] gave; `None` for any other.
    pub fn read(self, word: &str) -> Option<()> {
        match self {
            SettingField::Amount(amount, range) => *amount = word.parse().ok().filter(|read| range.contains(read))?,
            SettingField::Choice(choice) => choice.read(word)?,
        }
        Some(())
    }
}

/// A type with a few values, each of which has a word in the file.
pub trait Choice: Copy + PartialEq {
    fn all() -> Vec<Self>;
    fn word(self) -> &'static str;
}

impl Choice for bool {
    fn all() -> Vec<bool> {
        vec![false, true]
    }

    fn word(self) -> &'static str {
        if self { "on" } else { "off" }
    }
}

/// A [`Choice`] as a trait object, so that one [`SettingField`] serves every type.
pub trait AnyChoice {
    fn step(&mut self, step: i32);
    fn write(&self) -> String;
    fn read(&mut self, word: &str) -> Option<()>;
}

impl<C: Choice> AnyChoice for C {
    fn step(&mut self, step: i32) {
        let all = C::all();
        let index = all.iter().position(|choice| choice == self).unwrap_or(0);
        *self = all[cycle(index, step, all.len())];
    }

    fn write(&self) -> String {
        self.word().into()
    }

    fn read(&mut self, word: &str) -> Option<()> {
        *self = C::all()
            .into_iter()
            .find(|choice| choice.word().eq_ignore_ascii_case(word))?;
        Some(())
    }
}
