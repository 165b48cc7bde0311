//! The small well beside the settings. It shows how they look, and can be played to feel the handling.

use super::keys::SOLO;
use crate::app::blocks::controls::Controls;
use crate::app::blocks::view::effects::Effects;
use crate::app::blocks::view::well_view::WellView;
use crate::app::state::AppState;
use crate::app::ui::painter::Painter;
use crate::blocks::{Action, Bitmap, Game, GameInput, RuleSet, Setup};
use crate::gfx::Rect;
use crate::input::{Input, Key};

const COLUMNS: usize = 10;
const ROWS: usize = 11;
/// The first pieces are dropped this many columns from the middle, so that there is a stack to look at.
const FIRST_DROPS: [i32; 4] = [-4, 4, -1, 2];

pub struct SampleWell {
    game: Game,
    effects: Effects,
    /// Present while it has the keys.
    controls: Option<Controls>,
}

fn new_game() -> Game {
    let setup = Setup {
        map: Some(Bitmap::empty(COLUMNS, ROWS)),
        ..Setup::standard(RuleSet::Modern, 5)
    };
    let mut game = Game::new(setup.into());
    for columns in FIRST_DROPS {
        for _ in 0..columns.abs() {
            game.apply(GameInput::Act(if columns < 0 { Action::Left } else { Action::Right }));
        }
        game.apply(GameInput::Act(Action::HardDrop));
    }
    game
}

impl Default for SampleWell {
    fn default() -> SampleWell {
        SampleWell {
            game: new_game(),
            effects: Effects::default(),
            controls: None,
        }
    }
}

impl SampleWell {
    pub fn is_playing(&self) -> bool {
        self.controls.is_some()
    }

    pub fn toggle(&mut self) {
        let controls = if self.is_playing() {
            None
        } else {
            Some(Controls::new(SOLO))
        };
        *self = SampleWell {
            controls,
            ..SampleWell::default()
        };
    }

    /// While it is played it takes all input, until Enter, Backspace or a click ends that.
    pub fn handle(&mut self, input: &Input, state: &mut AppState) -> bool {
        let Some(controls) = &mut self.controls else {
            return false;
        };
        let is_play_key = controls.handle(input, &state.settings);
        match input {
            Input::KeyDown(Key::Enter | Key::Backspace) if !is_play_key => self.toggle(),
            Input::PointerDown(..) | Input::FocusLost => self.toggle(),
            _ => self.follow_keys(state),
        }
        true
    }

    pub fn tick(&mut self, state: &mut AppState) {
        let Some(controls) = &mut self.controls else { return };
        controls.tick(&state.settings);
        self.effects.tick(state);
        self.follow_keys(state);
        self.apply(GameInput::Tick, state);
        if self.game.is_over() {
            self.game = new_game();
        }
    }

    fn follow_keys(&mut self, state: &mut AppState) {
        while let Some(action) = self
            .controls
            .as_mut()
            .and_then(|controls| controls.next_action(&self.game))
        {
            self.apply(GameInput::Act(action), state);
        }
    }

    fn apply(&mut self, input: GameInput, state: &mut AppState) {
        if let Some(event) = self.game.apply(input) {
            self.effects.on_event(event, &self.game, true, state);
        }
    }

    pub fn draw(&self, painter: &mut Painter, rect: Rect, state: &AppState) {
        let tile = WellView::largest_tile(&self.game, rect.w, rect.h);
        let view = WellView::new(&self.game, rect, tile, state);
        self.effects.draw_well(painter, &view, &self.game, state);
    }
}
