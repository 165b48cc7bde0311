//! The end of a solo game: its result, and the name for a high score.

use crate::app::blocks::game_menu::GameMenu;
use crate::app::blocks::library::saves::{self, Ranked};
use crate::app::blocks::names;
use crate::app::state::AppState;
use crate::app::ui::field::Field;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::high_scores::Table;
use crate::blocks::{Ending, Game, Mode};
use crate::gfx::{Rect, font};
use crate::input::{Input, Key};
use crate::sound::Sound;
use crate::{join, tr};

const LONGEST_NAME: usize = 20;

// Places are from the top of the menu's body, whose first line is the result.
const RANK_TOP: i32 = 20;
const NAME_TOP: i32 = 36;
const NAME_HEIGHT: i32 = 20;
/// Between the body's last line and the buttons.
const BODY_GAP: i32 = 10;

pub struct SoloResult {
    high_score: Option<HighScore>,
}

struct HighScore {
    /// Just this game's entry.
    table: Table,
    place: usize,
    name: Field,
    naming: Naming,
}

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Offered,
    /// Enter now confirms the name, and presses no button.
    Typing,
    Done,
}

impl HighScore {
    /// Edits the name. Only Enter changes it, in the table and for later games.
    fn handle(&mut self, input: &Input, state: &mut AppState) -> bool {
        match (self.naming, input) {
            (Naming::Done, _) => false,
            (Naming::Typing, Input::KeyDown(Key::Enter | Key::PadEnter)) => {
                self.naming = Naming::Done;
                self.table.entries[0].name = self.name.text();
                saves::rename_entry(self.table.clone(), state);
                state.settings.name = self.name.text();
                state.save_settings();
                true
            }
            // While the play keys go on, a key beside them is a slip too.
            (_, Input::Char(_) | Input::KeyDown(Key::Backspace)) if state.play_key_guard.is_active() => true,
            _ => {
                let taken = self.name.handle(input, state);
                if self.name.text() != self.table.entries[0].name {
                    self.naming = Naming::Typing;
                }
                taken
            }
        }
    }
}

impl SoloResult {
    pub fn new(game: &Game, ranked: Option<Ranked>, state: &mut AppState) -> SoloResult {
        let high_score = ranked.map(|Ranked { table, place }| HighScore {
            table,
            place,
            name: Field::new(&state.settings.name, LONGEST_NAME),
            naming: Naming::Offered,
        });
        let finished = game.ending() == Some(Ending::Finished);
        state.play(if finished { Sound::Win } else { Sound::Lose });
        SoloResult { high_score }
    }

    pub fn menu(&self) -> GameMenu {
        let lines_height = if self.high_score.is_some() {
            NAME_TOP + NAME_HEIGHT
        } else {
            font::HEIGHT
        };
        GameMenu {
            buttons: 4,
            body: lines_height + BODY_GAP,
        }
    }

    pub fn takes_name(&self) -> bool {
        self.high_score
            .as_ref()
            .is_some_and(|score| score.naming != Naming::Done)
    }

    pub fn handle(&mut self, input: &Input, state: &mut AppState) -> bool {
        match &mut self.high_score {
            Some(high_score) => high_score.handle(input, state),
            None => false,
        }
    }

    pub fn draw(&self, painter: &mut Painter, game: &Game, state: &AppState) {
        let finished = game.ending() == Some(Ending::Finished);
        let mode = game.setup().mode;
        let title = match mode {
            Mode::Ultra if finished => tr!("Time Is Up"),
            _ if finished => tr!("Cleared!"),
            _ => tr!("Game Over"),
        };
        let result = if finished && mode.is_race() {
            join!("{}: {}"; names::TIME, names::exact_time(game.ticks()))
        } else {
            join!("{}: {}"; names::SCORE, game.score())
        };
        let body = self.menu().draw(painter, &title, state);
        let line = Rect {
            h: font::HEIGHT,
            ..body
        };
        painter.label(line, &result, palette::TEXT, Align::Centre);
        let Some(HighScore { place, name, .. }) = &self.high_score else {
            return;
        };
        let rank = tr!("No. {}!"; place + 1);
        let rank_line = line.moved(0, RANK_TOP);
        let field = Rect::new(body.x, body.y + NAME_TOP, body.w, NAME_HEIGHT);
        if self.takes_name() {
            let invitation = tr!("{} Type your name:"; rank);
            painter.label(rank_line, &invitation, palette::GOOD, Align::Centre);
            name.draw(painter, field);
        } else {
            painter.label(rank_line, &rank, palette::GOOD, Align::Centre);
            painter.label(field, &name.text(), palette::TEXT, Align::Centre);
        }
    }
}
