//! The statistics of a game in play, beside those of the best game in its table.

use super::splits;
use crate::app::archive;
use crate::app::blocks::view::solo_view::Live;
use crate::app::state::AppState;
use crate::blocks::high_scores::Category;
use crate::blocks::statistics::Statistics;
use crate::blocks::{Mode, RecordedGame};
use crate::os::folder::Folder;

/// Empty until it is [loaded](Comparison::loader).
#[derive(Default)]
pub struct Comparison {
    pub own: Option<Statistics>,
    pub best: Option<Statistics>,
}

impl Comparison {
    /// The work for a job, since it reads one game and plays two through.
    pub fn loader(board: RecordedGame, state: &AppState) -> impl FnOnce(&mut Folder) -> Comparison + use<> {
        let setup = board.game().setup();
        let best = state
            .scores
            .best(Category::of(setup))
            .filter(|_| setup.mode.goal().is_some());
        let file = best.map(|entry| format!("{}/{}", archive::FINISHED, entry.replay));
        move |folder| {
            let best = file.and_then(|file| archive::read_replay(folder, &file));
            Comparison {
                own: Some(Statistics::of(&board)),
                best: best.map(|replay| Statistics::of(&replay.boards[0])),
            }
        }
    }

    /// Catches up with the game.
    pub fn follow(&mut self, board: &RecordedGame) {
        if let Some(own) = &mut self.own {
            own.follow(board);
        }
    }

    /// What is shown beside the well.
    pub fn live(&self, mode: Mode, is_assisted: bool, state: &AppState) -> Live {
        let own = self.own.as_ref();
        Live {
            faults: state.settings.live_statistics.then(|| own.map_or(0, |own| own.faults)),
            split: own
                .zip(self.best.as_ref())
                .map(|(own, best)| splits::live(mode, own, best)),
            is_assisted,
        }
    }
}
