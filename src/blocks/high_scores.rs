//! The top-ten tables, one for each rule set, mode, piece set and map.

use super::game::{Ending, Game};
use super::rules::RuleSet;
use super::setup::{Mode, Setup};
use crate::record::{Reader, Writer, split_word};
use crate::text::ParseError;

pub const PLACES: usize = 10;
const WITH_HELP: &str = "with-help";
/// The keys of the lines that begin a table, in their order.
const HEADING: [&str; 4] = ["pieces", "map", "rules", "mode"];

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
    /// The pieces placed. Format 1 did not keep them.
    pub pieces: Option<u32>,
    /// The name of its replay's file, which also tells two entries apart.
    pub replay: String,
    pub name: String,
}

impl Entry {
    /// What the mode ranks by: a race's ticks, or the score.
    pub fn result(&self, mode: Mode) -> u64 {
        if mode.is_race() { self.ticks.into() } else { self.score }
    }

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
            pieces: Some(game.pieces_locked()),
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
    /// The goal was reached with a hint or in slow motion. That earns no entry, but it counts in the campaign.
    pub is_cleared_with_help: bool,
    /// The fewest pieces that a dig was finished with, even by a game too slow for the table.
    pub fewest_pieces: Option<u32>,
}

impl Table {
    /// With no names and no entries.
    pub fn empty(setup: &Setup) -> Table {
        Table {
            category: Category::of(setup),
            pieces_name: String::new(),
            map_name: String::new(),
            entries: Vec::new(),
            is_cleared_with_help: false,
            fewest_pieces: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HighScores {
    pub tables: Vec<Table>,
}

impl HighScores {
    pub const FILE: &str = "scores.txt";

    pub fn table(&self, category: Category) -> Option<&Table> {
        self.tables.iter().find(|table| table.category == category)
    }

    pub fn best(&self, category: Category) -> Option<&Entry> {
        self.table(category)?.entries.first()
    }

    /// Whether the game with this replay is in a table.
    pub fn has(&self, replay: &str) -> bool {
        let mut entries = self.tables.iter().flat_map(|table| &table.entries);
        entries.any(|entry| entry.replay == replay)
    }

    /// Merges in a table's entries, replacing any with the same replay. The
    /// answer is the zero-based place of the last one, if it made the top ten.
    pub fn enter(&mut self, new: Table) -> Option<usize> {
        let is_race = new.category.mode.is_race();
        let table = self.table_like(&new);
        table.is_cleared_with_help |= new.is_cleared_with_help;
        if new.category.mode == Mode::Dig {
            let counts = new.entries.iter().filter_map(|entry| entry.pieces);
            table.fewest_pieces = counts.chain(table.fewest_pieces).min();
        }
        let entries = &mut table.entries;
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
            is_cleared_with_help,
            fewest_pieces,
        } in &self.tables
        {
            out.field("pieces", &format!("{} {pieces_name}", category.pieces_hash));
            out.field("map", &format!("{} {map_name}", category.map_hash));
            out.field("rules", &category.rules.name());
            out.field("mode", &category.mode.name());
            if *is_cleared_with_help {
                out.field("cleared", &WITH_HELP);
            }
            if let Some(pieces) = fewest_pieces {
                out.field("fewest-pieces", pieces);
            }
            for Entry {
                score,
                lines,
                ticks,
                pieces,
                replay,
                name,
            } in entries
            {
                let pieces = pieces.map(|count| format!("{count} ")).unwrap_or_default();
                out.field("entry", &format!("{score} {lines} {ticks} {pieces}{replay} {name}"));
            }
        }
        out.finish()
    }

    /// An entry is refused unless the whole heading of its table comes before it. So whichever
    /// lines are left out of a damaged file, the others are never counted in a wrong table.
    pub fn parse(text: &str) -> Result<HighScores, ParseError> {
        let mut reader = Reader::new(text, "scores")?;
        let mut scores = HighScores::default();
        let mut table = Table::empty(&Setup::standard(RuleSet::Original, 0));
        // How many lines of the heading have come in their order.
        let mut heading_lines = 0;
        while let Some((key, mut value)) = reader.any() {
            if let Some(index) = HEADING.iter().position(|&known| known == key) {
                heading_lines = if index == 0 || index == heading_lines {
                    index + 1
                } else {
                    0
                };
            }
            let has_heading = heading_lines == HEADING.len();
            let place_in = |names: &[&str]| {
                let place = names.iter().position(|name| name.eq_ignore_ascii_case(value));
                place.ok_or_else(|| reader.unreadable())
            };
            match key {
                "pieces" => {
                    table.category.pieces_hash = take_number(&reader, &mut value, u64::MAX)?;
                    table.pieces_name = value.into();
                }
                "map" => {
                    table.category.map_hash = take_number(&reader, &mut value, u64::MAX)?;
                    table.map_name = value.into();
                }
                "rules" => table.category.rules = RuleSet::ALL[place_in(&RuleSet::NAMES)?],
                "mode" => table.category.mode = Mode::ALL[place_in(&Mode::NAMES)?],
                "cleared" if has_heading && value == WITH_HELP => scores.table_like(&table).is_cleared_with_help = true,
                "fewest-pieces" if has_heading => {
                    scores.table_like(&table).fewest_pieces =
                        Some(reader.number_in(value, 0..=u32::MAX.into())? as u32);
                }
                "entry" if has_heading && scores.table_like(&table).entries.len() < PLACES => {
                    scores.table_like(&table).entries.push(read_entry(&reader, value)?);
                }
                _ => return Err(reader.unreadable()),
            }
        }
        Ok(scores)
    }
}

fn read_entry(reader: &Reader, mut words: &str) -> Result<Entry, ParseError> {
    let score = take_number(reader, &mut words, u64::MAX)?;
    let lines = take_number(reader, &mut words, u32::MAX.into())? as u32;
    let ticks = take_number(reader, &mut words, u32::MAX.into())? as u32;
    // No replay's name is a number.
    let (word, rest) = split_word(words);
    let pieces = word.parse().ok();
    let (replay, name) = split_word(if pieces.is_some() { rest } else { words });
    if replay.is_empty() {
        return Err(reader.unreadable());
    }
    Ok(Entry {
        score,
        lines,
        ticks,
        pieces,
        replay: replay.into(),
        name: name.into(),
    })
}

fn take_number(reader: &Reader, words: &mut &str, most: u64) -> Result<u64, ParseError> {
    let (number, rest) = split_word(words);
    *words = rest;
    reader.number_in(number, 0..=most)
}
