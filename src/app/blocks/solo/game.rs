//! A game alone with all that follows it: the keys, the effects, the helps, the statistics and its file.

use super::comparison::Comparison;
use super::help::{Helps, LONG_GAME_TICKS};
use super::result::SoloResult;
use crate::app::archive::StoredGame;
use crate::app::blocks::controls::Controls;
use crate::app::blocks::library::saves::{self, AUTOSAVE_TICKS, Ranked};
use crate::app::blocks::view::effects::Effects;
use crate::app::blocks::view::solo_view;
use crate::app::settings::keys::SOLO;
use crate::app::state::AppState;
use crate::blocks::library::campaign;
use crate::blocks::statistics::Statistics;
use crate::blocks::{Ending, Event, Game, GameInput, Mode, RecordedGame, Replay, Setup};
use crate::game_loop::TICKS_PER_SECOND;
use crate::os::autosave::Autosave;

pub struct SoloGame {
    pub board: RecordedGame,
    pub controls: Controls,
    pub effects: Effects,
    pub helps: Helps,
    pub comparison: Comparison,
    /// `None` in a trial, which is neither stored nor scored.
    autosave: Option<Autosave>,
    has_moved: bool,
}

impl SoloGame {
    pub fn new(setup: Setup, is_trial: bool) -> SoloGame {
        SoloGame::with_board(RecordedGame::new(setup.into()), (!is_trial).then(Autosave::default))
    }

    pub fn resume(replay: &Replay, stored: &StoredGame) -> SoloGame {
        let mut game = SoloGame::with_board(replay.boards[0].clone(), Some(Autosave::of(stored.file())));
        game.helps.are_used = replay.assisted;
        game.has_moved = true;
        game
    }

    fn with_board(board: RecordedGame, autosave: Option<Autosave>) -> SoloGame {
        SoloGame {
            board,
            controls: Controls::new(SOLO),
            effects: Effects::default(),
            helps: Helps::default(),
            comparison: Comparison::default(),
            autosave,
            has_moved: false,
        }
    }

    pub fn game(&self) -> &Game {
        self.board.game()
    }

    pub fn replay(&self) -> Replay {
        Replay {
            assisted: self.helps.are_used,
            ..Replay::solo(self.board.clone())
        }
    }

    pub fn is_trial(&self) -> bool {
        self.autosave.is_none()
    }

    /// Whether it is against the clock and has not begun.
    pub fn needs_countdown(&self) -> bool {
        let mode = self.game().setup().mode;
        !self.is_trial() && (mode.is_race() || mode == Mode::Ultra) && self.game().ticks() == 0
    }

    /// Whether the player would miss its score.
    pub fn is_long(&self) -> bool {
        self.file().is_some() && self.game().ticks() >= LONG_GAME_TICKS
    }

    /// The campaign's map that it has cleared.
    pub fn cleared_map(&self) -> Option<usize> {
        let is_cleared = !self.is_trial() && self.game().ending() == Some(Ending::Finished);
        campaign::map_of(self.game().setup()).filter(|_| is_cleared)
    }

    pub fn apply(&mut self, input: GameInput, state: &mut AppState) {
        let Some(event) = self.board.apply(input) else { return };
        self.has_moved |= matches!(input, GameInput::Act(_));
        if let Event::Locked(_) = event {
            self.comparison.follow(&self.board);
        }
        self.effects.on_event(event, self.board.game(), true, state);
        self.helps.hint.on_event(event);
    }

    pub fn apply_keys(&mut self, state: &mut AppState) {
        while let Some(action) = self.controls.next_action(self.board.game()) {
            self.apply(GameInput::Act(action), state);
        }
    }

    /// Runs one tick.
    pub fn advance(&mut self, state: &mut AppState) {
        self.controls.tick(&state.settings);
        self.apply_keys(state);
        self.effects.tick(state);
        self.apply(GameInput::Tick, state);
        self.apply_keys(state);
        if solo_view::clock_changed(self.game()) {
            state.redraw();
        }
        if self.game().ticks().is_multiple_of(AUTOSAVE_TICKS) {
            self.save(state);
        }
    }

    /// How many calls of [`advance`](SoloGame::advance) are sure to change nothing that is seen or heard.
    pub fn quiet_ticks(&self) -> u32 {
        if self.controls.is_repeating() || self.effects.is_active() || self.helps.hint.is_searching() {
            return 0;
        }
        // The clock, the autosave and a time limit all act on whole seconds.
        let until_next_second = TICKS_PER_SECOND - self.game().ticks() % TICKS_PER_SECOND;
        let until_change = self.game().ticks_to_fall_or_lock().min(until_next_second);
        until_change.saturating_sub(1)
    }

    /// A game is worth a file once the player has moved a piece or asked for help.
    fn file(&self) -> Option<&Autosave> {
        self.autosave.as_ref().filter(|_| self.has_moved || self.helps.are_used)
    }

    /// Keeps a game that is not over for Continue.
    pub fn save(&self, state: &mut AppState) {
        if let Some(file) = self.file()
            && !self.game().is_over()
        {
            saves::save(file, self.replay(), state);
        }
    }

    pub fn discard(&self, state: &mut AppState) {
        if let Some(file) = self.file() {
            file.remove(&mut state.store);
        }
    }

    /// Stores and ranks a game that has just ended.
    pub fn finish(&mut self, state: &mut AppState) -> SoloResult {
        let autosave = self.autosave.as_ref();
        let ranked = autosave.and_then(|autosave| saves::finish(autosave, self.replay(), state));
        self.result(ranked, state)
    }

    pub fn result(&mut self, ranked: Option<Ranked>, state: &mut AppState) -> SoloResult {
        let Comparison { own, best } = &mut self.comparison;
        let statistics = own.get_or_insert_with(|| Statistics::of(&self.board));
        statistics.follow(&self.board);
        SoloResult::new(self.board.game(), statistics.clone(), best.as_ref(), ranked, state)
    }
}
