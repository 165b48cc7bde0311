//! What the window opens on.

use super::blocks::editor::{self, EditedFile};
use super::blocks::library::watch;
use super::blocks::solo::screen::Solo;
use super::blocks::versus::screen::Versus;
use super::five;
use super::network::{self, NetStart};
use super::screen::Context;
use crate::blocks::Setup;
use crate::blocks::terms::Terms;
use crate::os::files::FileError;
use crate::play::player::Player;
use crate::play::recording::Recording;
use std::path::Path;

pub enum Start {
    Menu,
    Play(Setup),
    Versus(Setup, Vec<Player>, Terms),
    Network(NetStart),
    /// With no players, they are chosen on screen.
    Five(Option<[Player; 2]>),
    Edit(Option<EditedFile>),
    Watch(Recording),
}

impl Start {
    /// The editor on a file.
    pub fn edit(path: &Path) -> Result<Start, FileError> {
        Ok(Start::Edit(Some(EditedFile::open(path)?)))
    }

    pub(super) fn open(self, ctx: &mut Context) {
        match self {
            Start::Menu => {}
            Start::Play(setup) => ctx.open(Solo::new(setup)),
            Start::Versus(setup, players, terms) => ctx.open(Versus::new(setup, players).on_terms(terms)),
            Start::Network(start) => network::start(ctx, start),
            Start::Five(players) => five::start(ctx, players),
            Start::Edit(file) => editor::edit(ctx, file),
            Start::Watch(recording) => watch::open(ctx, recording),
        }
    }
}
