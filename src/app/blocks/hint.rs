//! The computer's choice for the piece in play, for a game alone and for practice.

use super::view::well_view::WellView;
use crate::app::state::AppState;
use crate::app::ui::painter::Painter;
use crate::app::ui::palette;
use crate::blocks::bot::{self, Hint};
use crate::blocks::{Event, Game};
use crate::os::job::Job;
use crate::text::Text;
use crate::tr;

pub const HOLD_FIRST: Text = tr!("Hold first");

#[derive(Default)]
pub struct ShownHint {
    search: Option<Job<Option<Hint>>>,
    found: Option<Hint>,
}

impl ShownHint {
    pub fn ask(&mut self, game: &Game) {
        let game = game.clone();
        self.search = Some(Job::spawn(move |stop| bot::hint(&game, &|| stop.is_requested())));
    }

    /// While it is, the screen needs ticks.
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn tick(&mut self, state: &mut AppState) {
        if let Some(hint) = self.search.as_mut().and_then(Job::poll) {
            self.search = None;
            self.found = hint;
            state.redraw();
        }
    }

    /// A hint lasts as long as its piece, and through the hold that it asked for.
    pub fn on_event(&mut self, event: Event) {
        match (event, &mut self.found) {
            (Event::Held, Some(hint)) if hint.hold => hint.hold = false,
            (Event::Held | Event::Locked(_), _) => *self = ShownHint::default(),
            _ => {}
        }
    }

    pub fn needs_hold(&self) -> bool {
        self.found.is_some_and(|hint| hint.hold)
    }

    pub fn draw(&self, painter: &mut Painter, well: &WellView, game: &Game) {
        if let Some(hint) = self.found {
            well.draw_outline(painter, &game.setup().pieces[hint.piece], hint.at, palette::WHITE);
        }
    }
}
