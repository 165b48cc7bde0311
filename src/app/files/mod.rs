//! The screens for the player's pieces and maps.

mod load;

use super::context::Context;
use crate::text::Text;
use crate::tr;
use load::{Load, Subject};
use std::path::PathBuf;

pub const LOAD_PIECES: Text = tr!("Load Objects", "Načíst objekty", "Načítať objekty");
pub const LOAD_MAP: Text = tr!("Load Map", "Načíst mapu", "Načítať mapu");

pub fn load_pieces(ctx: &mut Context) {
    ctx.open(Load::new(Subject::Pieces));
}

pub fn load_map(ctx: &mut Context) {
    ctx.open(Load::new(Subject::Map));
}

pub fn campaign(_ctx: &mut Context) {}

/// From `kostky edit`.
pub fn edit(_ctx: &mut Context, _path: Option<PathBuf>) {}
