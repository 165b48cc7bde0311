//! Starts to host or to join, and opens the screen that holds the connection.

use super::online::Online;
use super::remembered::Remembered;
use crate::app::screen::Context;
use crate::blocks::Setup;
use crate::blocks::versus::MAX_BOARDS;
use crate::os::address::Address;
use crate::os::listener::Listener;
use crate::play::network::{self, Session};
use crate::play::player::Player;

/// What the form or the command line asked for, with this machine's players.
pub enum NetStart {
    Host(Listener, Setup, Vec<Player>),
    Join(Address, Vec<Player>),
}

pub fn start(ctx: &mut Context, start: NetStart) {
    let online = match start {
        NetStart::Host(listener, setup, players) => {
            let seats = network::seats(&players, &ctx.settings.name);
            let session = Session::host(listener, setup, seats, MAX_BOARDS);
            Online::new(session, players, String::new())
        }
        NetStart::Join(address, players) => {
            let seats = network::seats(&players, &ctx.settings.name);
            let asked_for = address.to_text();
            Remembered::save_address(asked_for.clone(), ctx);
            Online::new(Session::join(address, seats), players, asked_for)
        }
    };
    ctx.open(online);
}
