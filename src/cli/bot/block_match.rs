//! `kostky match --game blocks`: versus under `modern`, in turns of one piece with equal thinking time.
//!
//! No tick ever passes, so nothing falls or locks by itself and the speed of the keys does not count.

use super::tbp::think_millis;
use crate::blocks::bot::{Plan, View, keys_at_once};
use crate::blocks::versus::Match;
use crate::blocks::{Game, GameInput, RuleSet, Setup};
use crate::cli::args::{Args, Failure};
use crate::cli::tournament::{Abort, GameResult, GameRunner, Pairing, Tournament};
use crate::join;
use crate::os::job::Stop;
use crate::os::transcript::Transcript;
use crate::play::player::Player;
use crate::play::tbp::TbpProgram;
use crate::play::timed_bot::TimedBot;
use crate::record::hash;
use crate::text::Text;
use std::time::Instant;

const DEFAULT_GAMES: u64 = 10;
/// A game in which each board has placed this many is a draw.
const DEFAULT_PIECES: u64 = 2000;
const MOST_PIECES: u64 = 1_000_000;

pub fn play_match(mut args: Args) -> Result<(), Failure> {
    let tournament = Tournament::from_args(&mut args)?;
    let millis = think_millis(&mut args)?;
    let most_pieces = args.number("max-pieces", 1..=MOST_PIECES)?.unwrap_or(DEFAULT_PIECES);
    let seed = args.number("seed", 0..=u64::MAX)?.unwrap_or_else(|| fastrand::u64(..));
    args.finish()?;
    tournament.run(DEFAULT_GAMES, &|transcripts| {
        let mut contestants = Vec::new();
        for ((player, name), transcript) in tournament.players.iter().zip(tournament.names()).zip(transcripts) {
            contestants.push(Contestant {
                cpu: player.block_level().map(|level| TimedBot::new(level, millis)),
                running: None,
                player: player.clone(),
                name,
                transcript,
            });
        }
        Box::new(BlockRunner {
            contestants,
            millis,
            most_pieces,
            seed,
        })
    })
}

struct Contestant {
    player: Player,
    name: String,
    transcript: Transcript,
    cpu: Option<TimedBot>,
    /// A program, from its first game until it forfeits.
    running: Option<TbpProgram>,
}

impl Contestant {
    /// A program that cannot even start has no game to lose, so an error here ends the match.
    fn prepare(&mut self, game: &Game, stop: &Stop) -> Result<(), Abort> {
        if let Player::Program(path) = &self.player
            && self.running.is_none()
        {
            let started = TbpProgram::start(path, game, &self.transcript, stop);
            self.running = Some(started.map_err(|cause| Abort {
                cause: join!("{}: {}"; self.name, cause),
                error_lines: self.transcript.error_lines(),
            })?);
        }
        Ok(())
    }

    /// An error is the reason for a forfeit.
    fn choose(&mut self, game: &Game, millis: u32, noise_seed: u64, stop: &Stop) -> Result<Option<Plan>, Text> {
        if let Some(mut program) = self.running.take() {
            let plan = program.choose(game, millis, stop)?;
            self.running = Some(program);
            return Ok(Some(plan));
        }
        let view = View::new(game).without_gravity();
        Ok(self.cpu.as_mut().and_then(|cpu| cpu.choose(view, noise_seed)))
    }
}

struct BlockRunner {
    contestants: Vec<Contestant>,
    millis: u32,
    most_pieces: u64,
    seed: u64,
}

impl GameRunner for BlockRunner {
    fn play(&mut self, pairing: &Pairing, stop: &Stop) -> Result<GameResult, Abort> {
        let mut setup = Setup::standard(RuleSet::Modern, self.seed.wrapping_add(pairing.opening()));
        setup.rules.garbage_delay = 0;
        let mut duel = Match::new(setup.into(), 2);
        for player in pairing.players {
            self.contestants[player].prepare(duel.boards()[0].game(), stop)?;
        }
        let starter = pairing.starter();
        let mut result = GameResult::default();
        let mut forfeit = String::new();
        for turn in 0..2 * self.most_pieces {
            let side = (starter + turn as usize) % 2;
            let contestant = &mut self.contestants[pairing.players[side]];
            let started = Instant::now();
            let noise_seed = hash([self.seed, pairing.number, turn]);
            let chosen = contestant.choose(duel.boards()[side].game(), self.millis, noise_seed, stop);
            if stop.is_requested() {
                return Err(Text::default().into());
            }
            match chosen {
                Ok(plan) => {
                    let longest = &mut result.longest_millis[side];
                    *longest = (started.elapsed().as_millis() as u32).max(*longest);
                    place(&mut duel, side, plan);
                }
                Err(reason) => {
                    duel.apply(side, GameInput::Forfeit, &mut |_, _, _| {});
                    forfeit = format!("; {} forfeits: {reason}", contestant.name);
                    result.error_lines = contestant.transcript.error_lines();
                }
            }
            if duel.boards()[side].game().is_over() {
                result.winner = Some(1 - side);
                break;
            }
        }
        let pieces = duel.boards()[starter].game().pieces_locked();
        let number = pairing.players[starter] + 1;
        result.details = format!(" after {pieces} pieces, player {number} started{forfeit}");
        let checksums = duel.boards().iter().map(|board| board.game().checksum());
        result.fingerprint = hash(checksums.chain([starter as u64]));
        result.peak_memory = pairing
            .players
            .map(|player| self.contestants[player].transcript.peak_memory());
        Ok(result)
    }
}

fn place(duel: &mut Match, side: usize, plan: Option<Plan>) {
    let game = duel.boards()[side].game();
    let piece = game.pieces_locked();
    for action in keys_at_once(game, plan) {
        // A piece that runs out of moves locks early, and the keys that are left must not move the next.
        if duel.boards()[side].game().pieces_locked() == piece {
            duel.apply(side, GameInput::Act(action), &mut |_, _, _| {});
        }
    }
}
