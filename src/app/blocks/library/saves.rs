//! Saving block games. One in progress is a replay among the unfinished games, rewritten
//! every few seconds. When it ends it enters the high scores and moves to the replays.

use crate::app::archive::{self, FINISHED, StoredGame, UNFINISHED_BLOCKS};
use crate::app::state::AppState;
use crate::blocks::high_scores::{Category, Entry, HighScores, Table};
use crate::blocks::library::{self, campaign};
use crate::blocks::{Ending, GameInput, Mode, Replay, RuleSet, Setup};
use crate::game_loop::TICKS_PER_SECOND;
use crate::os::autosave::Autosave;
use crate::play::recording::Recording;
use std::path::Path;

pub const AUTOSAVE_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// A result that has entered its table.
pub struct Ranked {
    /// With just this game's entry.
    pub table: Table,
    pub place: usize,
}

/// Saves a game that can be continued.
pub fn save(autosave: &Autosave, replay: Replay, state: &mut AppState) {
    save_in(UNFINISHED_BLOCKS, autosave, replay, state);
}

/// Saves a match that can only be watched.
pub fn save_replay(autosave: &Autosave, replay: Replay, state: &mut AppState) {
    save_in(FINISHED, autosave, replay, state);
}

fn save_in(folder: &str, autosave: &Autosave, replay: Replay, state: &mut AppState) {
    let name = format!("{folder}/{}", archive::blocks_name(&replay));
    autosave.save(&mut state.store, name, move || replay.to_text());
}

/// Saves a solo game that is over, together with its result.
pub fn finish(autosave: &Autosave, replay: Replay, state: &mut AppState) -> Option<Ranked> {
    finish_as(archive::blocks_name(&replay), autosave, replay, state)
}

/// Ends an unfinished game or match as Give Up in its pause would, unless it is over already.
pub fn give_up(game: &StoredGame, mut replay: Replay, state: &mut AppState) -> Option<Ranked> {
    let autosave = Autosave::of(game.file());
    match &mut replay.boards[..] {
        // A kill came while it was being finished. Its entry may be stored, and knows it by this name.
        [board] if board.game().is_over() => finish_as(game.name.clone(), &autosave, replay, state),
        [board] => {
            board.apply(GameInput::Forfeit);
            finish(&autosave, replay, state)
        }
        // A series that waits between its games has nothing to watch.
        [first, ..] if first.game().ticks() == 0 => {
            autosave.remove(&mut state.store);
            None
        }
        _ => {
            save_replay(&autosave, replay, state);
            None
        }
    }
}

/// The game leaves the unfinished ones only after its score is on the disk, so a kill between the steps loses neither.
fn finish_as(name: String, autosave: &Autosave, replay: Replay, state: &mut AppState) -> Option<Ranked> {
    let result = result_of(&replay, &name, state);
    let place = result.clone().and_then(|table| state.scores.enter(table));
    let ranked = place.zip(result.clone()).map(|(place, table)| Ranked { table, place });
    let finished = format!("{FINISHED}/{name}");
    autosave.change(&mut state.store, finished.clone(), move |file, folder| {
        file.write(folder, &format!("{UNFINISHED_BLOCKS}/{name}"), &replay.to_text())?;
        if let Some(table) = &result {
            let replays = folder.path(FINISHED);
            folder.update(HighScores::FILE, HighScores::parse, |on_disk| {
                let mut scores = on_disk.unwrap_or_default();
                count_old_digs(&mut scores, &replays);
                // On a second try the entry may be there, with a name that has been typed since.
                if !scores.has(&name) {
                    scores.enter(table.clone());
                }
                scores.to_text()
            })?;
        }
        file.rename(folder, &finished)
    });
    ranked
}

/// An entry from format 1 lacks the count of pieces, by which the campaign gives stars. Its replay has it.
pub fn count_old_digs(scores: &mut HighScores, replays: &Path) {
    for table in scores
        .tables
        .iter_mut()
        .filter(|table| table.category.mode == Mode::Dig)
    {
        for entry in table.entries.iter_mut().filter(|entry| entry.pieces.is_none()) {
            if let Ok(Recording::Blocks(replay)) = Recording::load(&replays.join(&entry.replay)) {
                let pieces = replay.boards[0].game().pieces_locked();
                entry.pieces = Some(pieces);
                table.fewest_pieces = Some(table.fewest_pieces.unwrap_or(pieces).min(pieces));
            }
        }
    }
}

/// Stores an entry again, under another player's name.
pub fn rename_entry(table: Table, state: &mut AppState) {
    state.scores.enter(table.clone());
    state.store.update(HighScores::FILE, HighScores::parse, move |on_disk| {
        let mut scores = on_disk.unwrap_or_default();
        scores.enter(table.clone());
        scores.to_text()
    });
}

/// What a finished game adds to its table, under the last name used.
fn result_of(replay: &Replay, file_name: &str, state: &AppState) -> Option<Table> {
    let game = replay.boards[0].game();
    let mut table = named_table(game.setup(), state);
    if !replay.assisted {
        table.entries = vec![Entry::of(game, file_name.into(), state.settings.name.clone())?];
    } else if game.ending() == Some(Ending::Finished) && campaign::map_of(game.setup()).is_some() {
        table.is_cleared_with_help = true;
    } else {
        return None;
    }
    Some(table)
}

/// An empty table. Pieces and maps that are neither loaded, built in nor in another table are named by their hash.
pub fn named_table(setup: &Setup, state: &AppState) -> Table {
    let table = Table::empty(setup);
    let loaded = Table {
        pieces_name: state.content.pieces_name.clone(),
        map_name: state.content.map_name.clone(),
        ..Table::empty(&state.chosen_setup())
    };
    let standard = Table::empty(&Setup::standard(RuleSet::Original, 0));
    let name = |hash: fn(&Category) -> u64, name_in: fn(&Table) -> &String| {
        let ours = hash(&table.category);
        let mut known = [&standard, &loaded].into_iter().chain(&state.scores.tables);
        match known.find(|other| hash(&other.category) == ours) {
            Some(other) => name_in(other).clone(),
            None => library::name_of(ours).map_or_else(|| format!("#{:04x}", ours >> 48), String::from),
        }
    };
    Table {
        pieces_name: name(|category| category.pieces_hash, |table| &table.pieces_name),
        map_name: name(|category| category.map_hash, |table| &table.map_name),
        ..table
    }
}
