//! A network match between computer players, or several up to a number of wins, with no window.

use crate::blocks::versus::Outcome;
use crate::blocks::{GameInput, replay};
use crate::cli::args::{Args, Failure};
use crate::cli::destination;
use crate::cli::output::{complain, report};
use crate::game_loop::TICKS_PER_SECOND;
use crate::net::{BlocksRound, CALLED_OFF, Fault, Millis, Room, Round, Stage};
use crate::play::bot_thread::BotThread;
use crate::play::five::time_limits::MAX_MOVE_MILLIS;
use crate::play::network::Session;
use crate::play::network_engine::NetworkEngine;
use crate::play::player::{Player, STRONGEST};
use crate::text::Text;
use std::path::PathBuf;
use std::time::Duration;

/// How long the host stays after the match, for the result to reach every guest.
const LINGER_MILLIS: Millis = 2000;
const USUAL_MOVE_MILLIS: u32 = 200;

pub struct Headless {
    record: Option<PathBuf>,
    move_millis: u32,
}

impl Headless {
    pub fn take(args: &mut Args) -> Result<Option<Headless>, Failure> {
        if !args.flag("headless") {
            return Ok(None);
        }
        let move_millis = args.number("move-ms", 1..=MAX_MOVE_MILLIS.into())?;
        let move_millis = move_millis.map_or(USUAL_MOVE_MILLIS, |millis| millis as u32);
        let record = args.path("record")?;
        if let Some(path) = &record {
            destination::check_recording(path)?;
        }
        Ok(Some(Headless { record, move_millis }))
    }

    /// A host gives the number of seats at which the first match starts.
    pub fn play(&self, mut session: Session, players: &[Player], start_at: Option<usize>) -> Result<(), Failure> {
        let mut saved;
        loop {
            let (outcome, checksum) = self.play_one(&mut session, players, start_at)?;
            let room = session.room();
            // The result is printed even if the game cannot be saved.
            saved = match (&self.record, &room.round) {
                (Some(path), Some(round)) => destination::save_recording(path, &round.to_text()),
                _ => Ok(()),
            };
            report_result(room, outcome, checksum);
            if room.first_to == 0 || room.champion().is_some() {
                break;
            }
            if room.seats.len() < 2 {
                return Err(Text::fixed("nobody is left to play on").into());
            }
        }
        if let Some(bytes) = session.bytes_sent() {
            complain(&format_args!("sent {bytes} bytes in {} ms", session.now()));
        }
        let leave_at = session.now() + LINGER_MILLIS;
        while start_at.is_some() && session.room().seats.len() > players.len() && session.now() < leave_at {
            wait_a_tick();
            session.poll(&mut |_, _, _| {})?;
        }
        Ok(saved?)
    }

    /// Waits for the next match and plays it.
    fn play_one(
        &self,
        session: &mut Session,
        players: &[Player],
        start_at: Option<usize>,
    ) -> Result<(Outcome, u64), Text> {
        let mut bots: Vec<_> = players
            .iter()
            .filter_map(|player| Some(BotThread::new(player.block_level()?, fastrand::u64(..))))
            .collect();
        let level = players[0].level().unwrap_or(STRONGEST);
        let mut engine = NetworkEngine::new(level, self.move_millis);
        let last_match = session.room().match_number;
        let mut last_line = String::new();
        loop {
            let room = session.room();
            let is_due = room.stage != Stage::Gathering || start_at == Some(room.seats.len());
            if is_due && room.match_number == last_match {
                session.start();
            }
            let polled = session.poll(&mut |_, _, _| {});
            report_progress(session, last_match, &mut last_line);
            let now = session.now();
            let room = session.room_mut();
            match (room.stage, &mut room.round) {
                _ if room.match_number == last_match => {}
                (Stage::Decided(outcome, checksum), _) => return Ok((outcome, checksum)),
                (Stage::CalledOff, _) => return Err(CALLED_OFF),
                (_, Some(Round::Blocks(round))) => run_ticks(round, &mut bots, now),
                (_, Some(Round::Five(round))) => engine.play(round),
                (_, None) => {}
            }
            // Only now, because the result may have arrived just before the host hung up.
            polled?;
            wait_a_tick();
        }
    }
}

/// Says what has changed since the `last_line`.
fn report_progress(session: &mut Session, last_match: u8, last_line: &mut String) {
    if let Some(peer) = session.take_refused() {
        complain(&format_args!("refused {peer}: {}", Fault::NotNearby.text()));
    }
    let room = session.room_mut();
    for departure in room.departures.drain(..) {
        complain(&departure.text(&Text::plain(departure.seats[departure.seat].name())));
    }
    let line = match (&room.round, room.absence) {
        (_, Some(absence)) => format!("the game waits for the guest to come back: {}", absence.fault.text()),
        (Some(round), _) if room.match_number != last_match => format!("boards in play: {}", round.seats().len()),
        (None, _) if !room.seats.is_empty() => format!("boards in the lobby: {}", room.seats.len()),
        _ => return,
    };
    if line != *last_line {
        complain(&line);
        *last_line = line;
    }
}

fn report_result(room: &Room, outcome: Outcome, checksum: u64) {
    match outcome {
        Outcome::Winner(seat) => report("winner", &(seat + 1)),
        Outcome::Draw => report("winner", &"none"),
    }
    report("checksum", &replay::hex(checksum));
    if room.first_to > 0 {
        let wins: Vec<String> = room.seats.iter().map(|seat| seat.wins.to_string()).collect();
        report("wins", &wins.join(" "));
    }
    if let Some(seat) = room.champion() {
        report("champion", &(seat + 1));
    }
}

fn run_ticks(round: &mut BlocksRound, bots: &mut [BotThread], now: Millis) {
    for _ in 0..round.take_due_ticks(now) {
        for (index, bot) in round.my_boards().zip(&mut *bots) {
            while round.is_open(index)
                && let Some(action) = bot.next_action(round.boards()[index].game())
            {
                round.apply(index, GameInput::Act(action), &mut |_, _, _| {});
            }
            round.apply(index, GameInput::Tick, &mut |_, _, _| {});
        }
    }
}

/// Sleeping overshoots a little, which [`BlocksRound::take_due_ticks`] makes up for.
pub fn wait_a_tick() {
    std::thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
}
