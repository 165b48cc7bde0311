//! The screens of network play: a [`Form`], then the lobby and its matches, then a word on why it ended.

mod connect;
mod disconnected;
mod form;
mod game_list;
mod host_choices;
mod lobby;
mod network_settings;
mod online;

pub use connect::{NetStart, start};

use crate::app::screen::Context;
use form::{Form, Role};
use network_settings::NetworkSettings;

/// From the main menu.
pub fn host(ctx: &mut Context) {
    open_form(ctx, Role::Host);
}

/// From the main menu.
pub fn join(ctx: &mut Context) {
    open_form(ctx, Role::Guest);
}

fn open_form(ctx: &mut Context, role: Role) {
    ctx.load_and_open(NetworkSettings::load, move |ctx, settings| {
        ctx.open(Form::new(role, settings))
    });
}
