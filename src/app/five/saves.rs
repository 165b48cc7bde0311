//! What five in a row keeps: the last options, each unfinished game in a file of
//! its own, and the `.psq` files that the player asks for.

use crate::app::state::AppState;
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

pub fn load_options(state: &mut AppState) -> SeriesOptions {
    state.store.load(OPTIONS, SeriesOptions::parse).unwrap_or_default()
}

pub fn save_options(state: &mut AppState, options: &SeriesOptions) {
    state.store.save(OPTIONS, options.to_text());
}

pub fn new_file() -> String {
    format!("{UNFINISHED}/{}.txt", store::stamp())
}

/// The files of the unfinished games, newest first.
pub fn unfinished(state: &mut AppState) -> Vec<String> {
    state
        .store
        .list(UNFINISHED)
        .iter()
        .map(|name| format!("{UNFINISHED}/{name}"))
        .collect()
}

/// Keeps the file for as long as there is a game to come back to.
pub fn keep(state: &mut AppState, file: &str, series: &Series) {
    if series.game().outcome().is_none() && !series.game().moves().is_empty() {
        state.store.save(file, series.to_text());
    } else {
        state.store.remove(file);
    }
}

pub fn ask_where_to_export(state: &mut AppState) {
    let title = SAVE.literal(state.language());
    state.ask_for_path(Dialog {
        title,
        saving: true,
        start: Some("game.psq".into()),
    });
}

pub fn export(state: &mut AppState, path: PathBuf, record: &Record) {
    // A missing extension is added, unless that would replace a file which the dialog did not ask about.
    let completed = path.with_extension("psq");
    let path = if path.extension().is_none() && !path.exists() && !completed.exists() {
        completed
    } else {
        path
    };
    match files::write_atomically(&path, psq::write(record).as_bytes()) {
        Ok(()) => state.notify(tr!("Saved as {}"; path.display())),
        Err(error) => state.refuse(error.text()),
    }
}
