//! `kostky host` and `kostky join`.

mod headless;
mod list;

use super::args::{Args, Failure};
use super::output::complain;
use super::setup::SetupOptions;
use crate::app::{NetStart, Start};
use crate::blocks::Mode;
use crate::blocks::versus::MAX_BOARDS;
use crate::os::address::{Address, DEFAULT_PORT};
use crate::os::confinement;
use crate::os::listener::Listen;
use crate::play::network::{self, Session};
use crate::play::player::{Player, STRONGEST};
use headless::Headless;

/// A keyboard has this many sets of keys.
const MOST_HUMANS: usize = 4;

pub fn host(mut args: Args) -> Result<Option<Start>, Failure> {
    let setup = SetupOptions::take(&mut args)?;
    let listen = match args.text("listen")? {
        Some(text) => {
            Listen::parse(&text).ok_or_else(|| usage("--listen takes an IP address, localhost or anywhere"))?
        }
        None => Listen::LocalNetwork,
    };
    let port = args
        .number("port", 0..=u16::MAX.into())?
        .map_or(DEFAULT_PORT, |port| port as u16);
    let boards = args.number("players", 2..=MAX_BOARDS as u64)?;
    let headless = Headless::take(&mut args)?;
    let players = players(&mut args, headless.is_some())?;
    if boards.is_some() != headless.is_some() {
        return Err(usage("host --headless needs --players N, and a window takes none"));
    }
    if boards.is_some_and(|boards| players.len() as u64 > boards) {
        return Err(usage("there are more players than --players allows"));
    }
    let setup = setup.load()?;
    if setup.mode != Mode::Endless {
        return Err(usage("host has no --mode"));
    }
    confinement::allow_the_network();
    let listener = listen.bind(port)?;
    let Some((headless, boards)) = headless.zip(boards) else {
        return Ok(Some(Start::Network(NetStart::Host(listener, setup, players))));
    };
    complain(&format_args!(
        "hosting at {} on port {}",
        listener.names().join(", "),
        listener.port()
    ));
    complain(&listener.listen().who_can_join());
    let session = Session::host(listener, setup, network::seats(&players, ""), boards as usize);
    headless.play(session, &players, Some(boards as usize))?;
    Ok(None)
}

pub fn join(mut args: Args) -> Result<Option<Start>, Failure> {
    confinement::allow_the_network();
    if args.flag("list") {
        args.finish()?;
        list::run()?;
        return Ok(None);
    }
    let address = args.word().ok_or_else(|| usage("join needs HOST[:PORT], or --list"))?;
    let address = Address::parse(&address.to_string_lossy()).map_err(|cause| Failure::Usage(cause.to_string()))?;
    let headless = Headless::take(&mut args)?;
    let players = players(&mut args, headless.is_some())?;
    let Some(headless) = headless else {
        return Ok(Some(Start::Network(NetStart::Join(address, players))));
    };
    let session = Session::join(address, network::seats(&players, ""));
    headless.play(session, &players, None)?;
    Ok(None)
}

/// The rest of the arguments: this machine's players.
fn players(args: &mut Args, is_headless: bool) -> Result<Vec<Player>, Failure> {
    let players = args.players()?;
    args.finish()?;
    if players.iter().any(|player| matches!(player, Player::Program(_))) {
        return Err(usage("a player is _, cpu or cpu:1 to cpu:5"));
    }
    let humans = players.iter().filter(|player| **player == Player::Human).count();
    if players.len() >= MAX_BOARDS || humans > MOST_HUMANS {
        return Err(usage("a machine brings at most nine players, and four humans"));
    }
    if is_headless && players.contains(&Player::Human) {
        return Err(usage("a human cannot play with --headless"));
    }
    let usual = if is_headless {
        Player::Cpu(STRONGEST)
    } else {
        Player::Human
    };
    Ok(if players.is_empty() { vec![usual] } else { players })
}

fn usage(cause: &str) -> Failure {
    Failure::Usage(cause.into())
}
