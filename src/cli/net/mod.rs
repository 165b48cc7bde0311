//! `kostky host` and `kostky join`.

mod game_options;
mod headless;
mod list;

use super::args::{Args, Failure, usage};
use super::output::complain;
use super::terms;
use crate::app::{NetStart, Start};
use crate::blocks::terms::{Handicaps, MAX_BOARDS, Terms};
use crate::net::Host;
use crate::os::address::{Address, DEFAULT_PORT};
use crate::os::confinement;
use crate::os::listener::Listen;
use crate::play::network::{self, Session};
use crate::play::player::{Player, STRONGEST};
use game_options::GameOptions;
use headless::Headless;

/// A keyboard has this many sets of keys.
const MOST_HUMANS: usize = 4;

pub fn host(mut args: Args) -> Result<Option<Start>, Failure> {
    let game = GameOptions::take(&mut args)?;
    let listen = match args.text("listen")? {
        Some(text) => {
            Listen::parse(&text).ok_or_else(|| usage("--listen takes an IP address, localhost or anywhere"))?
        }
        None => Listen::LocalNetwork,
    };
    let port = args
        .number("port", 0..=u16::MAX.into())?
        .map_or(DEFAULT_PORT, |port| port as u16);
    let mut boards = args
        .number("players", 2..=MAX_BOARDS as u64)?
        .map(|boards| boards as usize);
    let first_to = terms::take_first_to(&mut args)?;
    let headless = Headless::take(&mut args)?;
    let (players, handicaps) = players(&mut args, headless.is_some())?;
    if let GameOptions::Five(_) = game {
        if players.len() > 1 || boards > Some(2) || handicaps[0].steps() > 0 {
            return Err(usage(
                "five in a row takes one player at each of two computers, and no handicap",
            ));
        }
        boards = boards.or(headless.as_ref().map(|_| 2));
    }
    if boards.is_some() != headless.is_some() {
        return Err(usage("host --headless needs --players N, and a window takes none"));
    }
    if boards.is_some_and(|boards| players.len() > boards) {
        return Err(usage("there are more players than --players allows"));
    }
    let setup = game.load()?;
    confinement::allow_the_network();
    let listener = listen.bind(port)?;
    let Some((headless, boards)) = headless.zip(boards) else {
        let terms = Terms { first_to, handicaps };
        return Ok(Some(Start::Network(NetStart::Host(listener, setup, players, terms))));
    };
    complain(&format_args!(
        "hosting at {} on port {}",
        listener.names().join(", "),
        listener.port()
    ));
    complain(&listener.listen().who_can_join());
    let mut host = Host::new(setup, network::seats(&players, "", &handicaps), boards);
    host.room.first_to = first_to;
    headless.play(Session::host(listener, host), &players, Some(boards))?;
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
    let (players, handicaps) = players(&mut args, headless.is_some())?;
    let Some(headless) = headless else {
        return Ok(Some(Start::Network(NetStart::Join(address, players, handicaps))));
    };
    let session = Session::join(address, network::seats(&players, "", &handicaps));
    headless.play(session, &players, None)?;
    Ok(None)
}

/// The rest of the arguments: this machine's players, and their handicaps.
fn players(args: &mut Args, is_headless: bool) -> Result<(Vec<Player>, Handicaps), Failure> {
    let players = args.players()?;
    let handicaps = terms::take_handicaps(args, players.len().max(1))?;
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
    Ok((if players.is_empty() { vec![usual] } else { players }, handicaps))
}
