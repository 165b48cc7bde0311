//! The screens of network play.

use super::context::Context;

/// What `kostky host` or `kostky join` asked for.
pub struct NetStart;

pub fn start(_ctx: &mut Context, _start: NetStart) {}

/// From the main menu.
pub fn host(_ctx: &mut Context) {}

/// From the main menu.
pub fn join(_ctx: &mut Context) {}
