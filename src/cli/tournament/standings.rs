//! The totals of a match, and the cross table of a round robin.

use super::elo::elo;
use super::pairing::{GameResult, Pairing};
use crate::cli::output::{print, report};
use crate::os::files::MIB;
use crate::record::hash;

/// Of one player.
#[derive(Clone, Copy, Default)]
struct Results {
    wins: u64,
    draws: u64,
    losses: u64,
}

impl Results {
    fn add(&mut self, winner: Option<usize>, own: usize) {
        match winner {
            None => self.draws += 1,
            Some(winner) if winner == own => self.wins += 1,
            Some(_) => self.losses += 1,
        }
    }

    fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn elo(self) -> String {
        elo(self.wins, self.losses, self.games())
    }

    fn words(self) -> String {
        format!("+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

struct Row {
    name: String,
    against: Vec<Results>,
    total: Results,
    /// Without repeats of a game, which say nothing new about strength.
    distinct: Results,
    longest_millis: u32,
    peak_memory: Option<u64>,
}

pub struct Standings {
    rows: Vec<Row>,
    /// Sorted.
    fingerprints: Vec<u64>,
}

impl Standings {
    pub fn new(names: Vec<String>) -> Standings {
        let count = names.len();
        let row = |name| Row {
            name,
            against: vec![Results::default(); count],
            total: Results::default(),
            distinct: Results::default(),
            longest_millis: 0,
            peak_memory: None,
        };
        Standings {
            rows: names.into_iter().map(row).collect(),
            fingerprints: Vec::new(),
        }
    }

    pub fn games(&self) -> u64 {
        self.rows.iter().map(|row| row.total.games()).sum::<u64>() / 2
    }

    pub fn add(&mut self, pairing: &Pairing, result: &GameResult) {
        let [first, second] = pairing.players;
        let winner = result.winner.map_or(0, |winner| winner as u64 + 1);
        let fingerprint = hash([first as u64, second as u64, winner, result.fingerprint]);
        let place = self.fingerprints.binary_search(&fingerprint);
        if let Err(place) = place {
            self.fingerprints.insert(place, fingerprint);
        }
        for own in 0..2 {
            let row = &mut self.rows[pairing.players[own]];
            row.against[pairing.players[1 - own]].add(result.winner, own);
            row.total.add(result.winner, own);
            if place.is_err() {
                row.distinct.add(result.winner, own);
            }
            row.longest_millis = row.longest_millis.max(result.longest_millis[own]);
            row.peak_memory = row.peak_memory.max(result.peak_memory[own]);
        }
    }

    pub fn print(&self, memory_limit: Option<u64>) {
        let is_round_robin = self.rows.len() > 2;
        if is_round_robin {
            self.print_cross_table();
        }
        self.report_each("wins", &|row| Some(row.total.wins.to_string()));
        report("draws", &(self.rows.iter().map(|row| row.total.draws).sum::<u64>() / 2));
        if is_round_robin {
            self.report_each("elo", &|row| Some(row.distinct.elo()));
        } else {
            report("elo", &self.rows[0].distinct.elo());
        }
        report("distinct-games", &self.fingerprints.len());
        self.report_each("name", &|row| Some(row.name.clone()));
        self.report_each("longest-move-ms", &|row| Some(row.longest_millis.to_string()));
        self.report_each("peak-memory-mib", &|row| {
            let peak = row.peak_memory?;
            let against_limit = match memory_limit {
                Some(limit) if peak > limit => format!(" (over the limit of {})", limit / MIB),
                Some(limit) => format!(" (limit {})", limit / MIB),
                None => String::new(),
            };
            Some(format!("{}{against_limit}", peak.div_ceil(MIB)))
        });
    }

    /// Prints `name-1: value` and so on, for each player that has a value.
    fn report_each(&self, name: &str, value: &dyn Fn(&Row) -> Option<String>) {
        for (index, row) in self.rows.iter().enumerate() {
            if let Some(value) = value(row) {
                report(&format!("{name}-{}", index + 1), &value);
            }
        }
    }

    /// A row holds a player's wins, draws and losses against each other player.
    fn print_cross_table(&self) {
        let width = self.rows.iter().map(|row| row.total.words().len()).max().unwrap_or(0) + 2;
        let mut heading = String::from("  ");
        for number in 1..=self.rows.len() {
            heading += &format!("{number:>width$}");
        }
        print(&format_args!("{heading}{:>width$}", "total"));
        for (index, row) in self.rows.iter().enumerate() {
            let mut line = format!("{:2}", index + 1);
            for (opponent, results) in row.against.iter().chain([&row.total]).enumerate() {
                let words = if opponent == index { ".".into() } else { results.words() };
                line += &format!("{words:>width$}");
            }
            print(&format_args!("{line}  {}", row.name));
        }
    }
}
