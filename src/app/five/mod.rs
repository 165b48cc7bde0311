//! The screens of five in a row.

use super::context::Context;
use crate::five::psq::Record;
use crate::host::player::Player;

/// From the main menu.
pub fn open(_ctx: &mut Context) {}

/// From `kostky five`.
pub fn start(_ctx: &mut Context, _players: Option<[Player; 2]>) {}

pub fn review(_ctx: &mut Context, _record: Record) {}
