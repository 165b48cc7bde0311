//! One network match between computer players, with no window.

use crate::blocks::net::{Millis, Round};
use crate::blocks::versus::Outcome;
use crate::blocks::{GameInput, replay};
use crate::cli::args::{Args, Failure};
use crate::cli::output::{complain, report};
use crate::game_loop::TICKS_PER_SECOND;
use crate::os::files;
use crate::play::bot_thread::BotThread;
use crate::play::network::Session;
use crate::play::player::Player;
use crate::text::Text;
use std::path::PathBuf;
use std::time::Duration;

/// How long the host stays after the match, for the result to reach every guest.
const FAREWELL: Millis = 2000;

pub struct Headless {
    record: Option<PathBuf>,
}

impl Headless {
    pub fn take(args: &mut Args) -> Result<Option<Headless>, Failure> {
        Ok(if args.flag("headless") {
            Some(Headless {
                record: args.path("record")?,
            })
        } else {
            None
        })
    }

    /// A host gives the number of boards at which the match starts.
    pub fn play(&self, mut session: Session, players: &[Player], start: Option<usize>) -> Result<(), Failure> {
        let bot = |player: &Player| match *player {
            Player::Cpu(level) => Some(BotThread::new(level, fastrand::u64(..))),
            _ => None,
        };
        let mut pilots: Vec<_> = players.iter().filter_map(bot).collect();
        let mut told = (0, false);
        let (outcome, replay) = loop {
            if start == Some(session.room().seats.len()) {
                session.start();
            }
            let polled = session.poll(&mut |_, _, _| {});
            let now = session.now();
            let room = session.room_mut();
            room.departures
                .drain(..)
                .for_each(|gone| complain(&gone.text(&Text::plain(&gone.name))));
            if !told.1 && told != (room.seats.len(), room.round.is_some()) {
                told = (room.seats.len(), room.round.is_some());
                complain(&format_args!(
                    "{}: {}",
                    if told.1 {
                        "boards in play"
                    } else {
                        "boards in the lobby"
                    },
                    told.0
                ));
            }
            if let Some(round) = &mut room.round {
                if let Some(result) = round.result() {
                    break result.clone();
                }
                run_ticks(round, &mut pilots, now);
            }
            polled?;
            wait_a_tick();
        };

        if let Some(bytes) = session.bytes_sent() {
            complain(&format_args!("sent {bytes} bytes in {} ms", session.now()));
        }
        let winner = if let Outcome::Winner(index) = outcome {
            (index + 1).to_string()
        } else {
            "none".into()
        };
        let leave_at = session.now() + FAREWELL;
        while start.is_some() && session.room().seats.len() > pilots.len() && session.now() < leave_at {
            wait_a_tick();
            session.poll(&mut |_, _, _| {})?;
        }
        let saved = self
            .record
            .as_ref()
            .map(|path| files::write_atomically(path, replay.to_text().as_bytes()));
        report("winner", &winner);
        report("checksum", &replay::hex(replay.checksum()));
        Ok(saved.unwrap_or(Ok(()))?)
    }
}

fn run_ticks(round: &mut Round, pilots: &mut [BotThread], now: Millis) {
    for _ in 0..round.take_due_ticks(now) {
        for (index, bot) in round.my_boards().zip(&mut *pilots) {
            while round.is_open(index)
                && let Some(action) = bot.next_action(round.boards()[index].game())
            {
                round.apply(index, GameInput::Act(action), &mut |_, _, _| {});
            }
            round.apply(index, GameInput::Tick, &mut |_, _, _| {});
        }
    }
}

/// Sleeping overshoots a little, which [`Round::take_due_ticks`] makes up for.
fn wait_a_tick() {
    std::thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
}
