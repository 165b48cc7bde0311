//! One network match between computer players, with no window.

use crate::blocks::versus::Outcome;
use crate::blocks::{GameInput, replay};
use crate::cli::args::{Args, Failure};
use crate::cli::destination;
use crate::cli::output::{complain, report};
use crate::game_loop::TICKS_PER_SECOND;
use crate::net::{CALLED_OFF, Fault, Millis, Round};
use crate::play::bot_thread::BotThread;
use crate::play::network::Session;
use crate::play::player::Player;
use crate::text::Text;
use std::path::PathBuf;
use std::time::Duration;

/// How long the host stays after the match, for the result to reach every guest.
const LINGER_MILLIS: Millis = 2000;

pub struct Headless {
    record: Option<PathBuf>,
}

impl Headless {
    pub fn take(args: &mut Args) -> Result<Option<Headless>, Failure> {
        if !args.flag("headless") {
            return Ok(None);
        }
        let record = args.path("record")?;
        if let Some(path) = &record {
            destination::check_replay(path)?;
        }
        Ok(Some(Headless { record }))
    }

    /// A host gives the number of boards at which the match starts.
    pub fn play(&self, mut session: Session, players: &[Player], start_at: Option<usize>) -> Result<(), Failure> {
        let bot = |player: &Player| match *player {
            Player::Cpu(level) => Some(BotThread::new(level, fastrand::u64(..))),
            _ => None,
        };
        let mut bots: Vec<_> = players.iter().filter_map(bot).collect();
        let mut announced_boards = 0;
        let mut announced_start = false;
        let (outcome, replay) = loop {
            if start_at == Some(session.room().seats.len()) {
                session.start();
            }
            let polled = session.poll(&mut |_, _, _| {});
            if let Some(peer) = session.take_refused() {
                complain(&format_args!("refused {peer}: {}", Fault::NotNearby.text()));
            }
            let now = session.now();
            let room = session.room_mut();
            for departure in room.departures.drain(..) {
                complain(&departure.text(&Text::plain(&departure.name)));
            }
            let boards = room.seats.len();
            if room.round.is_some() && !announced_start {
                complain(&format_args!("boards in play: {boards}"));
                announced_start = true;
            } else if boards != announced_boards && !announced_start {
                complain(&format_args!("boards in the lobby: {boards}"));
                announced_boards = boards;
            }
            if let Some(round) = &mut room.round {
                if let Some(result) = round.result() {
                    break result.clone();
                }
                if round.is_called_off() {
                    return Err(CALLED_OFF.into());
                }
                run_ticks(round, &mut bots, now);
            }
            // Only now, because the result may have arrived just before the host hung up.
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
        let leave_at = session.now() + LINGER_MILLIS;
        while start_at.is_some() && session.room().seats.len() > bots.len() && session.now() < leave_at {
            wait_a_tick();
            session.poll(&mut |_, _, _| {})?;
        }
        // The result is printed even if the replay cannot be saved.
        let saved = match &self.record {
            Some(path) => destination::save_replay(path, &replay),
            None => Ok(()),
        };
        report("winner", &winner);
        report("checksum", &replay::hex(replay.checksum()));
        Ok(saved?)
    }
}

fn run_ticks(round: &mut Round, bots: &mut [BotThread], now: Millis) {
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

/// Sleeping overshoots a little, which [`Round::take_due_ticks`] makes up for.
pub fn wait_a_tick() {
    std::thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
}
