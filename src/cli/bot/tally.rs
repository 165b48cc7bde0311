//! The figures of a series of games, with their 95% intervals, in fixed point.

use crate::cli::output::report;
use std::time::Instant;

/// Student's t for 95%, in hundredths, for 2 to 6 games.
const FEW_GAMES_T: [u128; 5] = [1271, 430, 318, 278, 257];

/// One number from each game, in thousandths.
#[derive(Default)]
struct Samples {
    sum: u128,
    squares: u128,
}

impl Samples {
    fn add(&mut self, thousandths: u64) {
        self.sum += u128::from(thousandths);
        self.squares += u128::from(thousandths).pow(2);
    }

    /// Around the mean of two or more games.
    fn report_interval(&self, name: &str, games: u64, decimals: u32) {
        let count = u128::from(games);
        let t = FEW_GAMES_T.get(games as usize - 2).copied().unwrap_or_else(|| 196 + 280 / (count - 2));
        let variance = (self.squares - self.sum.pow(2) / count) / (count - 1);
        let (mean, reach) = ((self.sum / count) as u64, (t * (variance / count).isqrt() / 100) as u64);
        report(
            name,
            &format_args!("{} to {}", fixed(mean.saturating_sub(reach), decimals), fixed(mean + reach, decimals)),
        );
    }
}

fn fixed(thousandths: u64, decimals: u32) -> String {
    let unit = 10u64.pow(3 - decimals);
    let (rounded, one) = ((thousandths + unit / 2) / unit, 1000 / unit);
    format!("{}.{:02$}", rounded / one, rounded % one, decimals as usize)
}

pub struct Tally {
    started: Instant,
    games: u64,
    topped_out: u64,
    pieces: u64,
    attack: u64,
    lines: Samples,
    attack_per_piece: Samples,
}

impl Tally {
    pub fn start() -> Tally {
        let (lines, attack_per_piece) = Default::default();
        Tally { started: Instant::now(), games: 0, topped_out: 0, pieces: 0, attack: 0, lines, attack_per_piece }
    }

    pub fn add(&mut self, pieces: u64, lines: u64, attack: u64, topped_out: bool) {
        self.games += 1;
        self.topped_out += u64::from(topped_out);
        self.pieces += pieces;
        self.attack += attack;
        self.lines.add(1000 * lines);
        self.attack_per_piece.add(1000 * attack / pieces.max(1));
    }

    pub fn report(&self) {
        let micros = (self.started.elapsed().as_micros() as u64).max(1);
        report("games", &self.games);
        report("topped-out", &self.topped_out);
        report("mean-lines", &fixed((self.lines.sum / u128::from(self.games)) as u64, 1));
        report("attack-per-piece", &fixed(1000 * self.attack / self.pieces.max(1), 3));
        report("pieces-per-second", &fixed((u128::from(self.pieces) * 1_000_000_000 / u128::from(micros)) as u64, 1));
        if self.games > 1 {
            self.lines.report_interval("lines-interval", self.games, 1);
            self.attack_per_piece.report_interval("attack-interval", self.games, 3);
        }
    }
}
