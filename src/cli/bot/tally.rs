//! The figures of a series of games, with their 95% intervals.

use crate::cli::output::report;
use std::time::Instant;

/// Student's t for 95%, for 2 to 6 games. A formula is close enough for more.
const FEW_GAMES_T: [f64; 5] = [12.71, 4.30, 3.18, 2.78, 2.57];

/// One number from each game.
#[derive(Default)]
struct Samples {
    sum: f64,
    squares: f64,
}

impl Samples {
    fn add(&mut self, sample: f64) {
        self.sum += sample;
        self.squares += sample * sample;
    }

    /// Around the mean of two or more games.
    fn report_interval(&self, name: &str, games: u32, decimals: u32) {
        let count = f64::from(games);
        let t = FEW_GAMES_T
            .get(games as usize - 2)
            .copied()
            .unwrap_or(1.96 + 2.4 / (count - 2.0));
        let mean = self.sum / count;
        let variance = (self.squares / count - mean * mean).max(0.0);
        let margin = t * (variance / (count - 1.0)).sqrt();
        report(
            name,
            &format_args!(
                "{} to {}",
                fixed(mean - margin, decimals),
                fixed(mean + margin, decimals)
            ),
        );
    }
}

/// Prints by way of integers, since the code that prints floats is large. A negative number gives zero.
fn fixed(number: f64, decimals: u32) -> String {
    let one = 10u64.pow(decimals);
    let units = (number * one as f64 + 0.5) as u64;
    format!("{}.{:02$}", units / one, units % one, decimals as usize)
}

pub struct Tally {
    started: Instant,
    games: u32,
    topped_out: u32,
    pieces: u64,
    attack: u64,
    lines: Samples,
    attack_per_piece: Samples,
}

impl Tally {
    pub fn start() -> Tally {
        Tally {
            started: Instant::now(),
            games: 0,
            topped_out: 0,
            pieces: 0,
            attack: 0,
            lines: Samples::default(),
            attack_per_piece: Samples::default(),
        }
    }

    pub fn add(&mut self, pieces: u64, lines: u64, attack: u64, topped_out: bool) {
        self.games += 1;
        self.topped_out += u32::from(topped_out);
        self.pieces += pieces;
        self.attack += attack;
        self.lines.add(lines as f64);
        self.attack_per_piece.add(attack as f64 / pieces.max(1) as f64);
    }

    pub fn report(&self) {
        report("games", &self.games);
        report("topped-out", &self.topped_out);
        report("mean-lines", &fixed(self.lines.sum / f64::from(self.games), 1));
        report(
            "attack-per-piece",
            &fixed(self.attack as f64 / self.pieces.max(1) as f64, 3),
        );
        report(
            "pieces-per-second",
            &fixed(self.pieces as f64 / self.started.elapsed().as_secs_f64(), 1),
        );
        if self.games > 1 {
            self.lines.report_interval("lines-interval", self.games, 1);
            self.attack_per_piece.report_interval("attack-interval", self.games, 3);
        }
    }
}
