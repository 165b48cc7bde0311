//! What five in a row keeps: the last options, each series that can be continued,
//! each finished game among the replays, and the `.psq` files that the player asks for.

use crate::app::archive::{self, FINISHED, FiveSummary, UNFINISHED_SERIES};
use crate::app::screen::Context;
use crate::app::state::AppState;
use crate::five::board::Side;
use crate::five::psq::{self, Record};
use crate::os::autosave::Autosave;
use crate::os::files;
use crate::os::folder::Folder;
use crate::play::five::series::{Series, SeriesOptions};
use crate::text::Text;
use crate::tr;
use std::path::PathBuf;

const OPTIONS: &str = "five.txt";

pub const SAVE: Text = tr!("Save");

pub fn load_options(folder: &mut Folder) -> SeriesOptions {
    folder.load(OPTIONS, SeriesOptions::parse).unwrap_or_default()
}

pub fn save_options(state: &mut AppState, options: &SeriesOptions) {
    state.store.save(OPTIONS, options.to_text());
}

fn summary(series: &Series) -> FiveSummary {
    FiveSummary {
        moves: series.game().moves().len() as u32,
        wins: Side::BOTH.map(|side| series.wins(side)),
    }
}

fn new_name(series: &Series) -> String {
    archive::five_name(summary(series))
}

/// Keeps the series for as long as it has a move or a score to come back to.
pub fn save_series(state: &mut AppState, autosave: &Autosave, series: &Series) {
    let has_score = Side::BOTH.iter().any(|&side| series.wins(side) > 0);
    if has_score || !series.game().moves().is_empty() {
        let name = format!("{UNFINISHED_SERIES}/{}.txt", new_name(series));
        let text = series.to_text();
        autosave.save(&mut state.store, name, move || text.clone());
    } else {
        autosave.remove(&mut state.store);
    }
}

/// Keeps the series' present game among the replays.
pub fn save_game(state: &mut AppState, autosave: &Autosave, series: &Series) {
    let record = series.record(state.language());
    save_record(state, autosave, record, summary(series));
}

pub fn save_record(state: &mut AppState, autosave: &Autosave, record: Record, summary: FiveSummary) {
    let name = format!("{FINISHED}/{}.psq", archive::five_name(summary));
    autosave.save(&mut state.store, name, move || psq::write(&record));
}

/// Ends a series for good. A game that it leaves unfinished joins its others among the replays.
pub fn give_up(state: &mut AppState, series: &Series, autosave: Autosave) {
    let game = series.game();
    if game.outcome().is_none() && !game.moves().is_empty() {
        // The two files differ in format, so the new one is written whole before the old one goes.
        let name = format!("{FINISHED}/{}.psq", new_name(series));
        let text = psq::write(&series.record(state.language()));
        autosave.change(&mut state.store, name.clone(), move |file, folder| {
            folder.write(&name, &text)?;
            file.delete(folder)
        });
    } else {
        autosave.remove(&mut state.store);
    }
}

pub fn ask_where_to_export(state: &mut AppState) {
    state.ask_to_save(SAVE, Some("game.psq".into()));
}

pub fn export(ctx: &mut Context, path: PathBuf, record: &Record) {
    let text = psq::write(record);
    let write = move |_: &mut Folder| {
        // A missing extension is added, unless that would replace a file which the dialog did not ask about.
        let completed = path.with_extension("psq");
        let path = if path.extension().is_none() && !path.exists() && !completed.exists() {
            completed
        } else {
            path
        };
        files::write_atomically(&path, text.as_bytes()).map(|()| path)
    };
    ctx.load_and_open(write, |ctx, written| match written {
        Ok(path) => ctx.notify(tr!("Saved as {}"; path.display())),
        Err(error) => ctx.refuse(error.text()),
    });
}
