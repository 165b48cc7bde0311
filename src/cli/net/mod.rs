//! `kostky host` and `kostky join`.

mod headless;

use super::args::{Args, Failure};
use super::output::complain;
use super::setup::SetupOptions;
use crate::app::Start;
use crate::blocks::versus::MAX_BOARDS;
use crate::host::net::{Address, DEFAULT_PORT, Listen, Session};
use crate::host::player::Player;
use headless::Headless;

pub fn host(mut args: Args) -> Result<Option<Start>, Failure> {
    let setup = SetupOptions::take(&mut args)?;
    let listen = match args.text("listen")? {
        Some(text) => Listen::parse(&text).ok_or_else(|| usage("--listen takes an IP address or localhost"))?,
        None => Listen::Everywhere,
    };
    let port = args.number("port", 0..=u16::MAX.into())?.map_or(DEFAULT_PORT, |port| port as u16);
    let boards = args.number("players", 2..=MAX_BOARDS as u64)?;
    let headless = Headless::take(&mut args)?;
    let Some(headless) = headless else { return Err(usage("the window has no lobby yet")) };
    let boards = boards.ok_or_else(|| usage("host --headless needs --players N"))? as usize;
    if headless.seats().len() > boards {
        return Err(usage("there are more players than --players allows"));
    }
    let setup = setup.load()?;
    let seed = setup.seed;
    let session = Session::host(listen, port, setup, headless.seats(), boards)?;
    if let Some((port, names)) = session.whereabouts() {
        complain(&format_args!("hosting at {} on port {port}", names.join(", ")));
    }
    headless.play(session, Some((boards, seed))).map(|()| None)
}

pub fn join(mut args: Args) -> Result<Option<Start>, Failure> {
    let address = args.word().ok_or_else(|| usage("join needs HOST[:PORT]"))?;
    let address = Address::parse(&address.to_string_lossy()).map_err(|cause| Failure::Usage(cause.to_string()))?;
    let Some(headless) = Headless::take(&mut args)? else { return Err(usage("the window has no lobby yet")) };
    let session = Session::join(address, headless.seats());
    headless.play(session, None).map(|()| None)
}

/// The rest of the arguments: this machine's players, or `usual` if none is named.
fn players(args: &mut Args, usual: Player) -> Result<Vec<Player>, Failure> {
    let players = args.players()?;
    args.finish()?;
    if players.iter().any(|player| matches!(player, Player::Program(_))) {
        return Err(usage("a player is _, cpu or cpu:1 to cpu:5"));
    }
    if players.len() >= MAX_BOARDS {
        return Err(usage("a machine brings at most nine players"));
    }
    Ok(if players.is_empty() { vec![usual] } else { players })
}

fn usage(cause: &str) -> Failure {
    Failure::Usage(cause.into())
}
