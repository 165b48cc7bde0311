//! `kostky match` for five in a row: its options, and the playing of one game.

use super::options::{take_millis, take_setup};
use super::save_folder::SaveFolder;
use crate::cli::args::{Args, Failure};
use crate::cli::tournament::{Abort, GameResult, GameRunner, Pairing, Tournament};
use crate::five::board::Side;
use crate::five::game::{Game, Move};
use crate::five::match_game::{Action, Clock, FIRST_CHOICE_STONES, MatchGame, Phase, Seat, Step};
use crate::five::psq::Record;
use crate::five::{even_openings, notation, openings};
use crate::net::FiveSetup;
use crate::os::files::{self, FileError, MIB, TEXT_LIMIT};
use crate::os::job::{Stop, lock};
use crate::os::transcript::Transcript;
use crate::play::five::Fault;
use crate::play::five::referee::ComputerPlayer;
use crate::play::five::time_limits::{self, Limits, MAX_MOVE_MILLIS, USUAL_MEMORY};
use crate::record::hash;
use crate::text::Text;
use crate::{join, tr};
use std::path::Path;
use std::sync::{Arc, Mutex};

const DEFAULT_GAMES: u64 = 10;
const DEFAULT_MOVE_MILLIS: u32 = 100;
/// Under a match clock alone, the grace is that of a move which takes one part in so many of it.
const TYPICAL_MOVES: u32 = 30;
const MOST_MEMORY_MIB: u64 = 1 << 20;

/// What all the jobs of a match share.
struct MatchOptions {
    setup: FiveSetup,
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
    let setup = take_setup(&mut args)?;
    let FiveSetup {
        size,
        rule,
        swap2,
        clock,
    } = setup;
    let limits = take_limits(&mut args, clock)?;
    let seed = args.number("seed", 0..=u64::MAX)?.unwrap_or(0);
    let openings_path = args.path("openings")?;
    let save = args.path("save")?;
    args.finish()?;

    let mut default_games = DEFAULT_GAMES;
    let openings = match openings_path {
        Some(path) if path != Path::new("none") || path.is_file() => {
            let listed = files::load(&path, TEXT_LIMIT, |text| openings::parse(text, size, rule))?;
            if swap2 && listed.iter().any(|opening| opening.len() != FIRST_CHOICE_STONES) {
                let cause = Text::fixed("with --swap2, every opening must have three stones");
                return Err(FileError::new(&path, cause).into());
            }
            default_games = 2 * listed.len() as u64;
            Openings::Listed(listed)
        }
        None if !swap2 => Openings::Even(seed, Mutex::default()),
        _ => Openings::Listed(vec![Vec::new()]),
    };
    let options = Arc::new(MatchOptions {
        setup,
        openings,
        names: tournament.names(),
        save_folder: save.map(SaveFolder::open).transpose()?,
    });
    tournament.memory_limit = Some(limits.memory);
    tournament.run(default_games, &|transcripts: Vec<Transcript>| {
        let players = tournament.players.iter().zip(transcripts);
        let computers = players.filter_map(|(player, transcript)| ComputerPlayer::new(player, limits, transcript));
        Box::new(FiveRunner {
            options: options.clone(),
            computers: computers.collect(),
        })
    })
}

fn take_limits(args: &mut Args, clock: Option<Clock>) -> Result<Limits, Failure> {
    let match_millis = clock.map(|clock| clock.millis);
    let move_millis = take_millis(args, "move-ms", MAX_MOVE_MILLIS)?;
    let grace_millis = take_millis(args, "grace-ms", MAX_MOVE_MILLIS)?;
    let typical_millis = move_millis.or(match_millis.map(|millis| millis / TYPICAL_MOVES));
    let grace_millis = grace_millis.unwrap_or(time_limits::grace_for(typical_millis.unwrap_or(DEFAULT_MOVE_MILLIS)));
    let memory_mib = args.number("memory-mib", 1..=MOST_MEMORY_MIB)?;
    Ok(Limits {
        move_millis: move_millis.or(match_millis).unwrap_or(DEFAULT_MOVE_MILLIS),
        grace_millis,
        pole_grace_millis: grace_millis,
        memory: memory_mib.map_or(USUAL_MEMORY, |count| count * MIB),
    })
}

impl MatchOptions {
    fn new_game(&self, pairing: &Pairing) -> MatchGame {
        let mut start = Game::new(self.setup.size, self.setup.rule, Side::BOTH[pairing.starter()]);
        let index = pairing.opening() as usize;
        let opening = match &self.openings {
            Openings::Listed(listed) => listed[index % listed.len()].clone(),
            Openings::Even(seed, made) => {
                let mut made = lock(made);
                while made.len() <= index {
                    let empty = Game::new(self.setup.size, self.setup.rule, Side::O);
                    let cells = even_openings::for_match(&empty, hash([*seed, made.len() as u64]));
                    made.push(cells.into_iter().map(|cell| Move { cell, millis: 0 }).collect());
                }
                made[index].clone()
            }
        };
        for stone in opening {
            start.play(stone);
        }
        MatchGame::new(start, self.setup.swap2, self.setup.clock)
    }
}

struct FiveRunner {
    options: Arc<MatchOptions>,
    computers: Vec<ComputerPlayer>,
}

impl GameRunner for FiveRunner {
    fn play(&mut self, pairing: &Pairing, stop: &Stop) -> Result<GameResult, Abort> {
        let options = &self.options;
        let name = |seat: Seat| &options.names[pairing.players[seat as usize]];
        let number = |seat: Seat| pairing.players[seat as usize] + 1;
        let mut game = options.new_game(pairing);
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
        if options.setup.swap2 && game.phase() == Phase::Play {
            result.details += &format!(", player {} took the first colour", number(first_colour));
        }
        result.details += &forfeit;
        let stones = notation::write(game.game());
        result.fingerprint = hash(stones.bytes().map(u64::from).chain([first_colour as u64]));
        result.peak_memory = pairing
            .players
            .map(|index| self.computers[index].transcript().peak_memory());
        if let Some(folder) = &options.save_folder {
            let record = Record {
                game: game.game().clone(),
                names: Side::BOTH.map(|side| name(game.seat_of(side)).clone()),
            };
            folder.add(pairing.number, &record).map_err(|error| error.text())?;
        }
        Ok(result)
    }
}
