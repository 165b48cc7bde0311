//! What the window opens on.

use super::blocks::{solo::Solo, versus::Versus, watch};
use super::context::Context;
use crate::blocks::Setup;
use crate::host::player::Player;
use crate::host::recording::Recording;

pub use super::net::NetStart;

pub enum Start {
    Menu,
    Play(Setup),
    Versus(Setup, Vec<Player>),
    Network(NetStart),
    /// With no players, they are chosen on screen.
    Five(Option<[Player; 2]>),
    Edit(Option<super::files::EditedFile>),
    Watch(Recording),
}

impl Start {
    pub(super) fn open(self, ctx: &mut Context) {
        match self {
            Start::Menu => {}
            Start::Play(setup) => ctx.open(Solo::new(setup)),
            Start::Versus(setup, players) => ctx.open(Versus::new(setup, players)),
            Start::Network(start) => super::net::start(ctx, start),
            Start::Five(players) => super::five::start(ctx, players),
            Start::Edit(file) => super::files::edit(ctx, file),
            Start::Watch(recording) => watch::open(ctx, recording),
        }
    }
}
