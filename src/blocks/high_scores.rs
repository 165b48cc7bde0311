//! The top-ten tables, one for each rule set, mode, piece set and map.

use super::game::{Ending, Game};
use super::rules::RuleSet;
use super::setup::{Mode, Setup};
use crate::record::{Reader, Writer, split_word};
use crate::text::ParseError;

pub const PLACES: usize = 10;

/// What games must share to be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Category {
    pub rules: RuleSet,
    pub mode: Mode,
    pub pieces_hash: u64,
    pub map_hash: u64,
}

impl Category {
    pub fn of(setup: &Setup) -> Category {
        let pieces_hash = setup.pieces_hash();
        let map_hash = setup.map_hash();
        Category {
            rules: setup.rules.set,
            mode: setup.mode,
            pieces_hash,
            map_hash,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: u64,
    pub lines: u32,
    pub ticks: u32,
    /// The name of its replay's file, which also tells two entries apart.
    pub replay: String,
    pub name: String,
}

impl Entry {
    /// `None` for a game with no result: a race that was not finished, or no points.
    pub fn of(game: &Game, replay: String, name: String) -> Option<Entry> {
        let counts = if game.setup().mode.is_race() {
            game.ending() == Some(Ending::Finished)
        } else {
            game.score() > 0
        };
        if !counts {
            return None;
        }
        Some(Entry {
            score: game.score(),
            lines: game.lines(),
            ticks: game.ticks(),
            replay,
            name,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub category: Category,
    pub pieces_name: String,
    pub map_name: String,
    /// Best first.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HighScores {
    pub tables: Vec<Table>,
}

impl HighScores {
    /// Merges in a table's entries, replacing any with the same replay. The
    /// answer is the zero-based place of the last one, if it made the top ten.
    pub fn enter(&mut self, new: Table) -> Option<usize> {
        let is_race = new.category.mode.is_race();
        let entries = &mut self.table_like(&new).entries;
        let mut last_place = None;
        for entry in new.entries {
            let is_beaten = |other: &Entry| {
                if is_race {
                    entry.ticks < other.ticks
                } else {
                    entry.score > other.score
                }
            };
            let place = match entries.iter().position(|other| other.replay == entry.replay) {
                Some(known) => {
                    entries.remove(known);
                    known
                }
                None => entries.iter().position(is_beaten).unwrap_or(entries.len()),
            };
            entries.insert(place, entry);
            entries.truncate(PLACES);
            last_place = if place < PLACES { Some(place) } else { None };
        }
        last_place
    }

    /// The table of the same category, which starts empty if there is none yet.
    fn table_like(&mut self, other: &Table) -> &mut Table {
        let known = self.tables.iter().position(|table| table.category == other.category);
        let index = known.unwrap_or(self.tables.len());
        if known.is_none() {
            self.tables.push(Table {
                entries: Vec::new(),
                ..other.clone()
            });
        }
        &mut self.tables[index]
    }

    pub fn to_text(&self) -> String {
        let mut out = Writer::new("scores");
        for Table {
            category,
            pieces_name,
            map_name,
            entries,
        } in &self.tables
        {
            out.field("pieces", &format!("{} {pieces_name}", category.pieces_hash));
            out.field("map", &format!("{} {map_name}", category.map_hash));
            out.field("rules", &category.rules.name());
            out.field("mode", &category.mode.name());
            for Entry {
                score,
                lines,
                ticks,
                replay,
                name,
            } in entries
            {
                out.field("entry", &format!("{score} {lines} {ticks} {replay} {name}"));
            }
        }
        out.finish()
    }

    pub fn parse(text: &str) -> Result<HighScores, ParseError> {
        let mut reader = Reader::new(text, "scores")?;
        let mut scores = HighScores::default();
        while let Some(mut pieces_name) = reader.optional("pieces") {
            let pieces_hash = take_number(&reader, &mut pieces_name, u64::MAX)?;
            let mut map_name = reader.field("map")?;
            let map_hash = take_number(&reader, &mut map_name, u64::MAX)?;
            let rules = RuleSet::ALL[reader.choice("rules", &RuleSet::NAMES)?];
            let mode = Mode::ALL[reader.choice("mode", &Mode::NAMES)?];
            let mut entries = Vec::new();
            while let Some(mut rest) = reader.optional("entry") {
                let score = take_number(&reader, &mut rest, u64::MAX)?;
                let lines = take_number(&reader, &mut rest, u32::MAX.into())? as u32;
                let ticks = take_number(&reader, &mut rest, u32::MAX.into())? as u32;
                let (replay, name) = split_word(rest);
                if replay.is_empty() || entries.len() == PLACES {
                    return Err(reader.unreadable());
                }
                entries.push(Entry {
                    score,
                    lines,
                    ticks,
                    replay: replay.into(),
                    name: name.into(),
                });
            }
            let category = Category {
                rules,
                mode,
                pieces_hash,
                map_hash,
            };
            scores.tables.push(Table {
                category,
                pieces_name: pieces_name.into(),
                map_name: map_name.into(),
                entries,
            });
        }
        reader.finish()?;
        Ok(scores)
    }
}

fn take_number(reader: &Reader, words: &mut &str, most: u64) -> Result<u64, ParseError> {
    let (number, rest) = split_word(words);
    *words = rest;
    reader.number_in(number, 0..=most)
}
