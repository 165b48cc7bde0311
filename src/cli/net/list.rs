//! `kostky join --list`.

use crate::cli::args::Failure;
use crate::cli::output::{complain, report};
use crate::net::FiveSetup;
use crate::net::announcement::{ANNOUNCE_EVERY, GameSummary};
use crate::net::lobby_list::FoundLobby;
use crate::os::clock;
use crate::play::finder::Finder;

/// Each lobby gets at least two chances to be heard.
const LISTEN_MILLIS: u64 = 2 * ANNOUNCE_EVERY + ANNOUNCE_EVERY / 2;

pub fn run() -> Result<(), Failure> {
    let mut finder = Finder::open()?;
    let until = clock::millis() + LISTEN_MILLIS;
    while clock::millis() < until {
        super::headless::wait_a_tick();
        finder.poll();
    }
    for lobby in finder.lobbies() {
        report("game", &describe(lobby));
    }
    if finder.lobbies().is_empty() {
        complain(&"no games found");
    }
    Ok(())
}

/// The host's name comes last, so that it cannot pass for any other part.
fn describe(
    FoundLobby {
        address, announcement, ..
    }: &FoundLobby,
) -> String {
    let mut line = format!("{address} ");
    if let Some(details) = announcement.details {
        line += &match details.game {
            GameSummary::Blocks(set) => format!("blocks {}", set.name()),
            GameSummary::Five(setup) => describe_five(setup),
        };
        line += &format!(", free seats {}, ", details.free_seats);
    }
    if let Some(fault) = announcement.obstacle() {
        line += &format!("cannot be joined: {}, ", fault.text());
    }
    line + "hosted by " + &announcement.host
}

fn describe_five(
    FiveSetup {
        size,
        rule,
        swap2,
        clock,
    }: FiveSetup,
) -> String {
    let mut words = format!("five {} {size}x{size}", rule.word());
    if swap2 {
        words += " swap2";
    }
    if let Some(clock) = clock {
        words += &format!(" {}+{} ms", clock.millis, clock.increment_millis);
    }
    words
}
