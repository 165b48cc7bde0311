//! The screens of network play: a [`Form`], then the lobby and its matches, then a word on why it ended.

mod disconnected;
mod form;
mod lobby;
mod online;
mod remembered;

use crate::app::screen::Context;
use crate::blocks::Setup;
use crate::blocks::versus::MAX_BOARDS;
use crate::os::address::Address;
use crate::play::network::{self, Session};
use crate::play::player::Player;
use form::Form;
use online::Online;
use remembered::Remembered;
use std::net::TcpListener;

/// What the form or the command line asked for, with this machine's players.
pub enum NetStart {
    Host(Vec<TcpListener>, Setup, Vec<Player>),
    Join(Address, Vec<Player>),
}

pub fn start(ctx: &mut Context, start: NetStart) {
    let online = match start {
        NetStart::Host(listeners, setup, players) => {
            let seats = network::seats(&players, &ctx.settings.name);
            Online::new(
                Session::host(listeners, setup, seats, MAX_BOARDS),
                players,
                String::new(),
            )
        }
        NetStart::Join(address, players) => {
            let (seats, typed) = (network::seats(&players, &ctx.settings.name), address.to_text());
            Remembered {
                address: typed.clone(),
                ..Remembered::load(ctx)
            }
            .save(ctx);
            Online::new(Session::join(address, seats), players, typed)
        }
    };
    ctx.open(online);
}

/// From the main menu.
pub fn host(ctx: &mut Context) {
    let form = Form::new(true, ctx);
    ctx.open(form);
}

/// From the main menu.
pub fn join(ctx: &mut Context) {
    let form = Form::new(false, ctx);
    ctx.open(form);
}
