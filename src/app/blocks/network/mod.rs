//! The screens of network play: a [`Form`], then the lobby and its matches, then a word on why it ended.

mod connect;
mod disconnected;
mod form;
mod lobby;
mod online;
mod remembered;

pub use connect::{NetStart, start};

use crate::app::screen::Context;
use form::{Form, Role};

/// From the main menu.
pub fn host(ctx: &mut Context) {
    let form = Form::new(Role::Host, ctx);
    ctx.open(form);
}

/// From the main menu.
pub fn join(ctx: &mut Context) {
    let form = Form::new(Role::Guest, ctx);
    ctx.open(form);
}
