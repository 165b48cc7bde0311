//! What five in a row keeps: the last options, each unfinished game in a file of
//! its own, and the `.psq` files that the player asks for.

use crate::app::screen::Context;
use crate::five::psq::{self, Record};
use crate::input::Dialog;
use crate::os::{files, store};
use crate::play::five::series::{Series, SeriesOptions};
use crate::text::Text;
use crate::tr;
use std::path::PathBuf;

const OPTIONS: &str = "five.txt";
const UNFINISHED: &str = "five-games";

pub const SAVE: Text = tr!("Save");

pub fn load_options(ctx: &mut Context) -> SeriesOptions {
    ctx.store.load(OPTIONS, SeriesOptions::parse).unwrap_or_default()
}

pub fn save_options(ctx: &mut Context, options: &SeriesOptions) {
    ctx.store.save(OPTIONS, options.to_text());
}

pub fn new_file() -> String {
    format!("{UNFINISHED}/{}.txt", store::stamp())
}

/// The files of the unfinished games, newest first.
pub fn unfinished(ctx: &mut Context) -> Vec<String> {
    ctx.store
        .list(UNFINISHED)
        .iter()
        .map(|name| format!("{UNFINISHED}/{name}"))
        .collect()
}

/// Keeps the file for as long as there is a game to come back to.
pub fn keep(ctx: &mut Context, file: &str, series: &Series) {
    if series.game().outcome().is_none() && !series.game().moves().is_empty() {
        ctx.store.save(file, series.to_text());
    } else {
        ctx.store.remove(file);
    }
}

pub fn ask_where_to_export(ctx: &mut Context) {
    let title = SAVE.literal(ctx.language());
    ctx.ask_for_path(Dialog {
        title,
        saving: true,
        start: Some("game.psq".into()),
    });
}

pub fn export(ctx: &mut Context, path: PathBuf, record: &Record) {
    // The dialog asked about replacing the name as typed, and no other.
    let completed = path.with_extension("psq");
    let path = if path.extension().is_none() && !path.exists() && !completed.exists() {
        completed
    } else {
        path
    };
    match files::write_atomically(&path, psq::write(record).as_bytes()) {
        Ok(()) => ctx.notify(tr!("Saved as {}"; path.display())),
        Err(error) => ctx.refuse(error.text()),
    }
}
