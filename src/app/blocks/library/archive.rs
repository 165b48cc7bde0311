//! Where games are kept. A game in progress is a replay in one folder, rewritten
//! every few seconds; when it ends it moves to another. A file's name says
//! enough for a list, so that a thousand replays need no reading.

use crate::app::state::AppState;
use crate::blocks::{Mode, Replay, RuleSet};
use crate::game_loop::TICKS_PER_SECOND;
use crate::os::store;

pub const UNFINISHED: &str = "unfinished";
pub const FINISHED: &str = "replays";
pub const AUTOSAVE_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// What a file's name says: `MILLISECONDS-RANDOM-RULES-MODE-BOARDS-ROWS.txt`.
pub struct GameInfo {
    pub seconds_ago: u64,
    pub rules: RuleSet,
    pub mode: Mode,
    pub boards: u32,
    pub lines: u32,
}

impl GameInfo {
    pub fn of(name: &str) -> Option<GameInfo> {
        let mut parts = name.strip_suffix(".txt")?.split('-');
        let saved_millis: u64 = parts.next()?.parse().ok()?;
        let _random = parts.next()?;
        let rules = parts.next()?;
        let mode = parts.next()?;
        Some(GameInfo {
            seconds_ago: store::now_millis().saturating_sub(saved_millis) / 1000,
            rules: RuleSet::ALL.into_iter().find(|set| set.name() == rules)?,
            mode: Mode::ALL.into_iter().find(|known| known.name() == mode)?,
            boards: parts.next()?.parse().ok()?,
            lines: parts.next()?.parse().ok()?,
        })
    }
}

/// Keeps one game. Each save renames its file, so two copies that continue one game never share one.
#[derive(Default)]
pub struct Autosave {
    saved_as: Option<String>,
}

impl Autosave {
    /// Reads a game in [`UNFINISHED`]. The autosave that comes with it replaces that file.
    pub fn load(name: &str, state: &mut AppState) -> Option<(Replay, Autosave)> {
        let path = format!("{UNFINISHED}/{name}");
        let replay = state.store.load(&path, Replay::parse)?;
        Some((replay, Autosave { saved_as: Some(path) }))
    }

    /// Saves a game that can be continued.
    pub fn save(&mut self, replay: Replay, state: &mut AppState) {
        self.write(UNFINISHED, replay, state);
    }

    /// Saves a game that is over, and gives its name in [`FINISHED`].
    pub fn finish(&mut self, replay: Replay, state: &mut AppState) -> String {
        let name = self.write(FINISHED, replay, state);
        self.saved_as = None;
        name
    }

    fn write(&mut self, folder: &str, replay: Replay, state: &mut AppState) -> String {
        let boards = replay.boards.len();
        let lines: u32 = replay.boards.iter().map(|board| board.game().lines()).sum();
        let rules = replay.setup().rules.set.name();
        let mode = replay.setup().mode.name();
        let name = format!("{}-{rules}-{mode}-{boards}-{lines}.txt", store::stamp());
        let new = format!("{folder}/{name}");
        let old = self.saved_as.replace(new.clone());
        state
            .store
            .later(move |folder| folder.supersede(old.as_deref(), &new, &replay.to_text()));
        name
    }
}
