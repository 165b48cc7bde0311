//! Starts to host or to join, and opens the screen that holds the connection.

use super::network_settings::NetworkSettings;
use super::online::Online;
use crate::app::screen::Context;
use crate::blocks::terms::{Handicaps, MAX_BOARDS, Terms};
use crate::net::{GameSetup, Host};
use crate::os::address::Address;
use crate::os::listener::Listener;
use crate::play::network::{self, Session};
use crate::play::player::Player;

/// What the form or the command line asked for, with this machine's players and their handicaps.
pub enum NetStart {
    Host(Listener, GameSetup, Vec<Player>, Terms),
    Join(Address, Vec<Player>, Handicaps),
}

pub fn start(ctx: &mut Context, start: NetStart) {
    let online = connect(ctx, start);
    ctx.open(online);
}

pub fn connect(ctx: &mut Context, start: NetStart) -> Online {
    match start {
        NetStart::Host(listener, setup, players, terms) => {
            let seats = network::seats(&players, &ctx.settings.name, &terms.handicaps);
            let mut host = Host::new(setup, seats, MAX_BOARDS);
            host.room.first_to = terms.first_to;
            Online::new(Session::host(listener, host), players, String::new(), ctx)
        }
        NetStart::Join(address, players, handicaps) => {
            let seats = network::seats(&players, &ctx.settings.name, &handicaps);
            let asked_for = address.to_text();
            NetworkSettings::save_address(asked_for.clone(), ctx);
            Online::new(Session::join(address, seats), players, asked_for, ctx)
        }
    }
}
