//! Where games are kept. A game in progress is a replay in one folder, rewritten
//! every few seconds; when it ends it moves to another. A file's name says
//! enough for a list, so that a thousand replays need no reading.

use crate::app::blocks::solo::screen::Solo;
use crate::app::blocks::versus::screen::Versus;
use crate::app::screen::Context;
use crate::blocks::{Mode, Replay, RuleSet};
use crate::game_loop::TICKS_PER_SECOND;
use crate::os::store;
use crate::tr;

pub const UNFINISHED: &str = "unfinished";
pub const FINISHED: &str = "replays";
pub const AUTOSAVE_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// What a file's name says: `MILLISECONDS-RANDOM-RULES-MODE-BOARDS-ROWS.txt`.
pub struct Label {
    pub seconds_ago: u64,
    pub rules: RuleSet,
    pub mode: Mode,
    pub boards: u32,
    pub lines: u32,
}

impl Label {
    pub fn of(name: &str) -> Option<Label> {
        let mut parts = name.strip_suffix(".txt")?.split('-');
        let seconds_ago = store::now_millis().saturating_sub(parts.next()?.parse().ok()?) / 1000;
        let (rules, mode) = (parts.nth(1)?, parts.next()?);
        Some(Label {
            seconds_ago,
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
    /// Saves a game that can be continued.
    pub fn save(&mut self, replay: Replay, ctx: &mut Context) {
        self.write(UNFINISHED, replay, ctx);
    }

    /// Saves a game that is over, and gives its name in [`FINISHED`].
    pub fn finish(&mut self, replay: Replay, ctx: &mut Context) -> String {
        let name = self.write(FINISHED, replay, ctx);
        self.saved_as = None;
        name
    }

    fn write(&mut self, folder: &str, replay: Replay, ctx: &mut Context) -> String {
        let (setup, boards) = (replay.setup(), replay.boards.len());
        let lines: u32 = replay.boards.iter().map(|board| board.game().lines()).sum();
        let (rules, mode) = (setup.rules.set.name(), setup.mode.name());
        let name = format!("{}-{rules}-{mode}-{boards}-{lines}.txt", store::stamp());
        let new = format!("{folder}/{name}");
        let old = self.saved_as.replace(new.clone());
        ctx.store
            .later(move |folder| folder.supersede(old.as_deref(), &new, &replay.to_text()));
        name
    }
}

/// Opens an unfinished game, paused.
pub fn resume(ctx: &mut Context, name: &str) {
    let path = format!("{UNFINISHED}/{name}");
    let Some(replay) = ctx.store.load(&path, Replay::parse) else {
        return ctx.notify(tr!("That game is no longer here."));
    };
    let autosave = Autosave { saved_as: Some(path) };
    match replay.boards.len() {
        1 => ctx.open(Solo::resume(replay, autosave)),
        _ => ctx.open(Versus::resume(replay, autosave)),
    }
}
