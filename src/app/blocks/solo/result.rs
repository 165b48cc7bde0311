//! The end of a solo game: its result, and the name for a high score.

use crate::app::blocks::game_menu::{GameMenu, SETTLE_TICKS};
use crate::app::blocks::library::scores;
use crate::app::blocks::names;
use crate::app::screen::Context;
use crate::app::ui::field::Field;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::high_scores::{Entry, Table};
use crate::blocks::{Ending, Game, Mode};
use crate::gfx::Rect;
use crate::input::{Input, Key};
use crate::sound::Sound;
use crate::{join, tr};

const LONGEST_NAME: usize = 20;

pub struct SoloResult {
    high_score: Option<HighScore>,
    settling: u32,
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

impl SoloResult {
    /// Enters the game in its table at once, under the last name used, if it has a stored replay to show for it.
    pub fn new(game: &Game, replay: Option<String>, ctx: &mut Context) -> SoloResult {
        let entry = replay.and_then(|replay| Entry::of(game, replay, ctx.settings.name.clone()));
        let high_score = entry.and_then(|entry| {
            let table = scores::table_for(game.setup(), entry, ctx);
            let place = scores::load(ctx).enter(table.clone())?;
            scores::store(table.clone(), ctx);
            Some(HighScore {
                table,
                place,
                name: Field::new(&ctx.settings.name, LONGEST_NAME),
                naming: Naming::Offered,
            })
        });
        ctx.play(if game.ending() == Some(Ending::Finished) {
            Sound::Win
        } else {
            Sound::Lose
        });
        SoloResult {
            high_score,
            settling: SETTLE_TICKS,
        }
    }

    pub fn menu(&self) -> GameMenu {
        GameMenu {
            buttons: 5,
            body: if self.high_score.is_some() { 66 } else { 22 },
        }
    }

    pub fn takes_name(&self) -> bool {
        self.high_score
            .as_ref()
            .is_some_and(|score| score.naming != Naming::Done)
    }

    pub fn is_settling(&self) -> bool {
        self.settling > 0
    }

    pub fn tick(&mut self) {
        self.settling = self.settling.saturating_sub(1);
    }

    pub fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        if self.is_settling() && matches!(input, Input::KeyDown(_) | Input::KeyRepeat(_) | Input::Char(_)) {
            return true;
        }
        let Some(HighScore {
            table, name, naming, ..
        }) = &mut self.high_score
        else {
            return false;
        };
        let taken = match (*naming, input) {
            (Naming::Done, _) => false,
            (Naming::Typing, Input::KeyDown(Key::Enter | Key::PadEnter)) => {
                *naming = Naming::Done;
                true
            }
            _ => name.handle(input),
        };
        if name.text() != table.entries[0].name {
            *naming = Naming::Typing;
            (table.entries[0].name, ctx.settings.name) = (name.text(), name.text());
            scores::store(table.clone(), ctx);
            ctx.save_settings();
        }
        taken
    }

    pub fn draw(&self, painter: &mut Painter, game: &Game, ctx: &Context) {
        let (finished, mode) = (game.ending() == Some(Ending::Finished), game.setup().mode);
        let title = match mode {
            Mode::Ultra if finished => tr!("Time Is Up"),
            _ if finished => tr!("Cleared!"),
            _ => tr!("Game Over"),
        };
        let result = match finished && mode.is_race() {
            true => join!("{}: {}"; names::TIME, names::exact_time(game.ticks())),
            false => join!("{}: {}"; names::SCORE, game.score()),
        };
        let line = Rect {
            h: 12,
            ..self.menu().draw(painter, &title, ctx)
        };
        painter.label(line, &result, palette::TEXT, Align::Centre);
        let Some(HighScore { place, name, .. }) = &self.high_score else {
            return;
        };
        let (rank, field) = (
            tr!("No. {}!"; place + 1),
            Rect {
                y: line.y + 36,
                h: 20,
                ..line
            },
        );
        if self.takes_name() {
            let invitation = tr!("{} Type your name:"; rank);
            painter.label(line.moved(0, 20), &invitation, palette::GOOD, Align::Centre);
            name.draw(painter, field);
        } else {
            painter.label(line.moved(0, 20), &rank, palette::GOOD, Align::Centre);
            painter.label(field, &name.text(), palette::TEXT, Align::Centre);
        }
    }
}
