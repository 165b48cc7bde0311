//! Playing with what is open in the editor: in a trial, or in all new games.

use super::open_document::OpenDocument;
use crate::app::blocks::library::content::Source;
use crate::app::blocks::solo::screen::Solo;
use crate::app::screen::Context;
use crate::blocks::Setup;
use crate::blocks::library::document::Kind;
use crate::tr;
use std::path::PathBuf;

/// Whether every piece has a cell. If not, the player is shown the one that has none.
pub fn check_complete(document: &mut OpenDocument, ctx: &mut Context) -> bool {
    let Some(blank) = document.editing.document().blank_piece() else {
        return true;
    };
    document.editing.select(blank);
    ctx.refuse(tr!("Piece {} has no cell: paint it or remove it."; blank + 1));
    false
}

pub fn try_out(document: &mut OpenDocument, ctx: &mut Context) {
    if check_complete(document, ctx) {
        ctx.load_and_open(document.setup_maker(ctx), |ctx, setup| {
            if ctx.accepts(&setup) {
                ctx.open(Solo::trial(setup));
            }
        });
    }
}

pub fn use_in_games(document: &mut OpenDocument, ctx: &mut Context) {
    if check_complete(document, ctx) {
        let (kind, path) = (document.kind(), document.path.clone());
        ctx.load_and_open(document.setup_maker(ctx), move |ctx, setup| {
            if ctx.accepts(&setup) {
                load(setup, kind, path, ctx);
                ctx.notify(tr!("New games will use it."));
            }
        });
    }
}

/// For a document that has just been saved: if games use its file, they get the changes.
pub fn reload_if_in_use(document: &OpenDocument, ctx: &mut Context) {
    let (kind, path) = (document.kind(), document.path.clone());
    if ctx.content.path(kind) == path.as_ref() {
        ctx.load_and_open(document.setup_maker(ctx), move |ctx, setup| {
            load(setup, kind, path, ctx)
        });
    }
}

fn load(setup: Setup, kind: Kind, path: Option<PathBuf>, ctx: &mut Context) {
    ctx.content.pieces = setup.pieces;
    ctx.content.map = setup.map;
    ctx.content
        .set_source(kind, path.as_deref().map_or(Source::Editor, Source::File));
    ctx.save_content(kind);
}
