//! The part of `kostky match` that knows no game: who meets whom, several games at once, and the end on Ctrl+C.

mod elo;
mod pairing;
mod standings;

pub use pairing::{GameResult, Pairing};

use super::args::{Args, Failure};
use super::output::{Progress, complain, print};
use crate::join;
use crate::os::job::{Job, Stop, lock};
use crate::os::transcript::{Log, Transcript};
use crate::platform::interrupt;
use crate::play::player::Player;
use crate::text::Text;
use standings::Standings;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

const MOST_GAMES: u64 = 1_000_000;
const MOST_JOBS: u64 = 256;
const MOST_PLAYERS: usize = 64;
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Why the match cannot go on.
pub struct Abort {
    pub cause: Text,
    pub error_lines: Vec<String>,
}

impl From<Text> for Abort {
    fn from(cause: Text) -> Abort {
        Abort {
            cause,
            error_lines: Vec::new(),
        }
    }
}

/// Plays one game at a time, with its own copy of each player. After a `stop` it gives an error, not a forfeit.
pub trait GameRunner: Send {
    fn play(&mut self, pairing: &Pairing, stop: &Stop) -> Result<GameResult, Abort>;
}

pub struct Tournament {
    pub players: Vec<Player>,
    /// For each pair.
    pub games: Option<u64>,
    /// What the programs were told, in bytes.
    pub memory_limit: Option<u64>,
    jobs: u64,
    log_path: Option<PathBuf>,
}

/// What the jobs share with the thread that prints.
struct Schedule {
    pairs: Vec<[usize; 2]>,
    total: u64,
    started: u64,
    finished: Vec<(Pairing, Result<GameResult, Abort>)>,
}

impl Schedule {
    /// Every pair plays a round before any plays the next, so that totals are fair at any moment.
    fn next(&mut self) -> Option<Pairing> {
        if self.started == self.total {
            return None;
        }
        let (index, pairs) = (self.started, self.pairs.len() as u64);
        self.started += 1;
        Some(Pairing {
            number: index + 1,
            round: index / pairs,
            players: self.pairs[(index % pairs) as usize],
        })
    }
}

impl Tournament {
    /// Takes the players, `--games`, `--jobs` and `--log`.
    pub fn from_args(args: &mut Args) -> Result<Tournament, Failure> {
        let players = args.players()?;
        let can_play = |player: &Player| matches!(player, Player::Cpu(_) | Player::Program(_));
        if !(2..=MOST_PLAYERS).contains(&players.len()) || !players.iter().all(can_play) {
            let cause = format!("match takes two players or up to {MOST_PLAYERS}, each cpu, cpu:LEVEL or a program");
            return Err(Failure::Usage(cause));
        }
        Ok(Tournament {
            players,
            games: args.number("games", 1..=MOST_GAMES)?,
            memory_limit: None,
            jobs: args.number("jobs", 1..=MOST_JOBS)?.unwrap_or(1),
            log_path: args.path("log")?,
        })
    }

    pub fn names(&self) -> Vec<String> {
        let name = |index| Player::name_among(&self.players, index).to_string();
        (0..self.players.len()).map(name).collect()
    }

    /// Plays the games and prints the results. `new_runner` is called for each job, with a transcript for each player.
    pub fn run(
        &self,
        default_games: u64,
        new_runner: &dyn Fn(Vec<Transcript>) -> Box<dyn GameRunner>,
    ) -> Result<(), Failure> {
        let log = self.log_path.as_deref().map(Log::open).transpose()?;
        let count = self.players.len();
        let mut pairs = Vec::new();
        for first in 0..count {
            pairs.extend((first + 1..count).map(|second| [first, second]));
        }
        let total = pairs.len() as u64 * self.games.unwrap_or(default_games);
        let schedule = Arc::new(Mutex::new(Schedule {
            pairs,
            total,
            started: 0,
            finished: Vec::new(),
        }));
        interrupt::catch();
        let mut jobs = Vec::new();
        for number in 1..=self.jobs.min(total) {
            let prefix = if self.jobs > 1 {
                format!("job-{number} ")
            } else {
                String::new()
            };
            let transcript = |name: String| Transcript::new(format!("{prefix}{name}"), log.clone());
            let runner = new_runner(self.names().into_iter().map(transcript).collect());
            let (schedule, log) = (schedule.clone(), log.clone());
            jobs.push(Job::spawn(move |stop| {
                play_games(runner, &schedule, log, &prefix, stop)
            }));
        }

        let mut standings = Standings::new(self.names());
        let mut progress = Progress::default();
        let mut abort: Option<Abort> = None;
        while !jobs.is_empty() {
            std::thread::sleep(POLL_INTERVAL);
            jobs.retain_mut(|job| job.poll().is_none());
            let finished = std::mem::take(&mut lock(&schedule).finished);
            for (pairing, result) in finished {
                match result {
                    Ok(result) => {
                        progress.wipe();
                        print_game(&pairing, &result, count, log.as_ref());
                        standings.add(&pairing, &result);
                    }
                    Err(error) => abort = abort.or(Some(error)),
                }
            }
            progress.show(standings.games(), total);
            if let Some(Err(error)) = log.as_ref().map(Log::check) {
                abort = abort.or(Some(error.text().into()));
            }
            if abort.is_some() || interrupt::is_caught() {
                jobs.iter().for_each(Job::request_stop);
            }
        }
        progress.wipe();
        if standings.games() > 0 || abort.is_none() {
            standings.print(self.memory_limit);
        }
        match abort {
            Some(abort) => {
                print_error_lines(&abort.error_lines);
                Err(abort.cause.into())
            }
            None if standings.games() < total => {
                Err(join!("stopped after {} of {} games"; standings.games(), total).into())
            }
            None => Ok(()),
        }
    }
}

fn play_games(
    mut runner: Box<dyn GameRunner>,
    schedule: &Mutex<Schedule>,
    log: Option<Log>,
    prefix: &str,
    stop: &Stop,
) {
    while !stop.is_requested() {
        let Some(pairing) = lock(schedule).next() else { return };
        if let Some(log) = &log {
            log.add(&format!("{prefix}game {} begins", pairing.number));
        }
        let result = runner.play(&pairing, stop);
        let has_failed = result.is_err();
        if !(has_failed && stop.is_requested()) {
            lock(schedule).finished.push((pairing, result));
        }
        if has_failed {
            return;
        }
    }
}

fn print_game(pairing: &Pairing, result: &GameResult, player_count: usize, log: Option<&Log>) {
    let [first, second] = pairing.players.map(|index| index + 1);
    let mut line = format!("game {}: ", pairing.number);
    line += &match result.winner {
        Some(winner) => format!("player {} wins", pairing.players[winner] + 1),
        None => "draw".into(),
    };
    if player_count > 2 {
        line += &format!(" in {first} against {second}");
    }
    line += &result.details;
    print(&line);
    print_error_lines(&result.error_lines);
    if let Some(log) = log {
        log.add(&line);
    }
}

fn print_error_lines(lines: &[String]) {
    for line in lines {
        complain(&format_args!("  stderr: {line}"));
    }
}
