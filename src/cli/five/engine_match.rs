//! `kostky match` for five in a row: its options, and the playing of one game.

use crate::cli::args::{Args, Failure};
use crate::cli::tournament::{Abort, GameResult, GameRunner, Pairing, Tournament};
use crate::five::board::{MAX_SIZE, MIN_SIZE, Rule, Side, USUAL_SIZE};
use crate::five::game::{Game, Move};
use crate::five::match_game::{Action, Clock, FIRST_CHOICE_STONES, MatchGame, Phase, Seat, Step};
use crate::five::psq::{self, Record};
use crate::five::{even_openings, notation, openings};
use crate::os::files::{self, FileError, MIB, TEXT_LIMIT};
use crate::os::job::{Stop, lock};
use crate::os::transcript::Transcript;
use crate::play::five::Fault;
use crate::play::five::referee::ComputerPlayer;
use crate::play::five::time_limits::{self, Limits, MAX_CLOCK_MILLIS, MAX_MOVE_MILLIS, USUAL_MEMORY};
use crate::record::hash;
use crate::text::Text;
use crate::{join, tr};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const DEFAULT_GAMES: u64 = 10;
const DEFAULT_MOVE_MILLIS: u32 = 100;
/// Under a match clock alone, the grace is that of a move which takes one part in so many of it.
const TYPICAL_MOVES: u32 = 30;
const MOST_MEMORY_MIB: u64 = 1 << 20;

/// What all the jobs of a match share.
struct Terms {
    size: u8,
    rule: Rule,
    swap2: bool,
    clock: Option<Clock>,
    openings: Openings,
    names: Vec<String>,
    save_folder: Option<SaveFolder>,
}

enum Openings {
    Listed(Vec<Vec<Move>>),
    /// Our own: their seed, and those made so far.
    Even(u64, Mutex<Vec<Vec<Move>>>),
}

pub fn play_match(mut args: Args) -> Result<(), Failure> {
    let mut tournament = Tournament::from_args(&mut args)?;
    let (limits, clock) = read_limits(&mut args)?;
    let size = args.number("size", MIN_SIZE.into()..=MAX_SIZE.into())?;
    let size = size.map_or(USUAL_SIZE, |size| size as u8);
    let rule = Rule::BOTH[args.choice("rule", &Rule::BOTH.map(Rule::word))?.unwrap_or(0)];
    let swap2 = args.flag("swap2");
    let seed = args.number("seed", 0..=u64::MAX)?.unwrap_or(0);
    let openings_path = args.path("openings")?;
    let save = args.path("save")?;
    args.finish()?;

    let mut default_games = DEFAULT_GAMES;
    let openings = match openings_path {
        Some(path) if path != Path::new("none") || path.is_file() => {
            let listed = files::load(&path, TEXT_LIMIT, |text| openings::parse(text, size, rule))?;
            if swap2 && listed.iter().any(|opening| opening.len() != FIRST_CHOICE_STONES) {
                return Err(
                    FileError::new(&path, Text::fixed("with --swap2, every opening must have three stones")).into(),
                );
            }
            default_games = 2 * listed.len() as u64;
            Openings::Listed(listed)
        }
        None if !swap2 => Openings::Even(seed, Mutex::default()),
        _ => Openings::Listed(vec![Vec::new()]),
    };
    let terms = Arc::new(Terms {
        size,
        rule,
        swap2,
        clock,
        openings,
        names: tournament.names(),
        save_folder: save.map(SaveFolder::open).transpose()?,
    });
    tournament.memory_limit = Some(limits.memory);
    tournament.run(default_games, &|transcripts: Vec<Transcript>| {
        let players = tournament.players.iter().zip(transcripts);
        let computers = players.filter_map(|(player, transcript)| ComputerPlayer::new(player, limits, transcript));
        Box::new(FiveRunner {
            terms: terms.clone(),
            computers: computers.collect(),
        })
    })
}

fn read_limits(args: &mut Args) -> Result<(Limits, Option<Clock>), Failure> {
    let mut millis = |name, least: u32, most: u32| {
        let number = args.number(name, least.into()..=most.into());
        number.map(|number| number.map(|number| number as u32))
    };
    let move_millis = millis("move-ms", 0, MAX_MOVE_MILLIS)?;
    let match_millis = millis("match-ms", 0, MAX_CLOCK_MILLIS)?.filter(|&millis| millis > 0);
    let increment_millis = millis("increment-ms", 0, MAX_MOVE_MILLIS)?;
    let grace_millis = millis("grace-ms", 0, MAX_MOVE_MILLIS)?;
    if increment_millis.is_some() && match_millis.is_none() {
        return Err(Failure::Usage("--increment-ms needs --match-ms".into()));
    }
    let typical_millis = move_millis.or(match_millis.map(|millis| millis / TYPICAL_MOVES));
    let grace_millis = grace_millis.unwrap_or(time_limits::grace_for(typical_millis.unwrap_or(DEFAULT_MOVE_MILLIS)));
    let memory_mib = args.number("memory-mib", 1..=MOST_MEMORY_MIB)?;
    let limits = Limits {
        move_millis: move_millis.or(match_millis).unwrap_or(DEFAULT_MOVE_MILLIS),
        grace_millis,
        pole_grace_millis: grace_millis,
        memory: memory_mib.map_or(USUAL_MEMORY, |count| count * MIB),
    };
    let clock = match_millis.map(|millis| Clock {
        millis,
        increment_millis: increment_millis.unwrap_or(0),
    });
    Ok((limits, clock))
}

impl Terms {
    fn new_game(&self, pairing: &Pairing) -> MatchGame {
        let mut start = Game::new(self.size, self.rule, Side::BOTH[pairing.starter()]);
        let index = pairing.opening() as usize;
        let opening = match &self.openings {
            Openings::Listed(listed) => listed[index % listed.len()].clone(),
            Openings::Even(seed, made) => {
                let mut made = lock(made);
                while made.len() <= index {
                    let empty = Game::new(self.size, self.rule, Side::O);
                    let cells = even_openings::for_match(&empty, hash([*seed, made.len() as u64]));
                    made.push(cells.into_iter().map(|cell| Move { cell, millis: 0 }).collect());
                }
                made[index].clone()
            }
        };
        for stone in opening {
            start.play(stone);
        }
        MatchGame::new(start, self.swap2, self.clock)
    }
}

struct FiveRunner {
    terms: Arc<Terms>,
    computers: Vec<ComputerPlayer>,
}

impl GameRunner for FiveRunner {
    fn play(&mut self, pairing: &Pairing, stop: &Stop) -> Result<GameResult, Abort> {
        let terms = &self.terms;
        let name = |seat: Seat| &terms.names[pairing.players[seat as usize]];
        let number = |seat: Seat| pairing.players[seat as usize] + 1;
        let mut game = terms.new_game(pairing);
        let mut result = GameResult::default();
        let mut forfeit = String::new();
        while !game.is_over() {
            let seat = game.to_act();
            let computer = &mut self.computers[pairing.players[seat as usize]];
            let turn = computer.choose(&game, stop);
            if stop.is_requested() {
                return Err(Text::default().into());
            }
            let played = turn.and_then(|turn| {
                let longest = &mut result.longest_millis[seat as usize];
                *longest = turn.millis.max(*longest);
                turn.play(&mut game)
            });
            let reason = match played {
                Ok(()) if game.winner() == Some(seat.other()) => tr!("ran out of time"),
                Ok(()) => continue,
                Err(Fault::Forfeit(reason)) => {
                    let action = Action::Forfeit;
                    game.apply(Step {
                        seat,
                        action,
                        millis: 0,
                    })?;
                    reason
                }
                Err(Fault::Unusable(cause)) => {
                    return Err(Abort {
                        cause: join!("{}: {}"; name(seat), cause),
                        error_lines: computer.transcript().error_lines(),
                    });
                }
            };
            result.error_lines = computer.transcript().error_lines();
            forfeit = format!("; {} forfeits: {reason}", name(seat));
        }

        let first_colour = game.seat_of(game.game().starter());
        let moves = game.game().moves().len();
        result.winner = game.winner().map(|seat| seat as usize);
        result.details = format!(" after {moves} moves, player {} started", number(game.opener()));
        if terms.swap2 && game.phase() == Phase::Play {
            result.details += &format!(", player {} took the first colour", number(first_colour));
        }
        result.details += &forfeit;
        let stones = notation::write(game.game());
        result.fingerprint = hash(stones.bytes().map(u64::from).chain([first_colour as u64]));
        result.peak_memory = pairing
            .players
            .map(|index| self.computers[index].transcript().peak_memory());
        if let Some(folder) = &terms.save_folder {
            let record = Record {
                game: game.game().clone(),
                names: Side::BOTH.map(|side| name(game.seat_of(side)).clone()),
            };
            folder.add(pairing.number, &record).map_err(|error| error.text())?;
        }
        Ok(result)
    }
}

/// A folder of numbered games, to which any number of matches may add at once.
struct SaveFolder {
    folder: PathBuf,
    earlier_games: u64,
}

impl SaveFolder {
    fn open(folder: PathBuf) -> Result<SaveFolder, FileError> {
        fs::create_dir_all(&folder).map_err(|error| FileError::io(&folder, error))?;
        let mut save_folder = SaveFolder {
            folder,
            earlier_games: 0,
        };
        while save_folder.path(1).exists() {
            save_folder.earlier_games += 1;
        }
        Ok(save_folder)
    }

    fn path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("game-{:04}.psq", self.earlier_games + number))
    }

    /// Takes the first free name from the game's own number on. Only one match can create a file, so none is replaced.
    fn add(&self, mut number: u64, record: &Record) -> Result<(), FileError> {
        loop {
            let path = self.path(number);
            let written = match File::create_new(&path) {
                Ok(mut file) => file.write_all(psq::write(record).as_bytes()).inspect_err(|_| {
                    // A part of a game would open as a shorter game.
                    let _ = fs::remove_file(&path);
                }),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    number += 1;
                    continue;
                }
                Err(error) => Err(error),
            };
            return written.map_err(|error| FileError::io(&path, error));
        }
    }
}
