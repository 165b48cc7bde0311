//! The box that asks before something is given up. It lies over a screen, which goes on ticking.

use super::focus::{Focus, Reaction};
use super::footer;
use super::item::{self, Item, ItemKind};
use super::layout::{self, Rows};
use super::painter::Painter;
use super::palette;
use crate::app::state::AppState;
use crate::game_loop::TICKS_PER_SECOND;
use crate::input::{Input, Key};
use crate::text::Text;
use crate::tr;

/// The pointer is ignored for this long, so that the second half of a double click is no answer.
const DOUBLE_CLICK_TICKS: u32 = TICKS_PER_SECOND / 2;
const WIDTH: i32 = 340;
const HEIGHT: i32 = 150;
const PADDING: i32 = 12;
/// The place of the button that says yes, among the items. Cancel comes first, and so has the focus.
const YES: usize = 1;

pub struct Confirm {
    question: Text,
    /// What saying yes does, in a word or two.
    action: Text,
    focus: Focus,
    age: u32,
}

impl Confirm {
    pub fn new(question: Text, action: Text) -> Confirm {
        Confirm {
            question,
            action,
            focus: Focus::default(),
            age: 0,
        }
    }

    pub fn needs_ticks(&self) -> bool {
        self.age < DOUBLE_CLICK_TICKS
    }

    pub fn tick(&mut self) {
        self.age = self.age.saturating_add(1);
    }

    /// The answer, if this input gives one.
    pub fn handle(&mut self, input: &Input, state: &mut AppState) -> Option<bool> {
        match input {
            Input::PointerMove(_) | Input::PointerDown(..) if self.needs_ticks() => return None,
            // Space drops a piece or places a stone, and the question may have come in the middle of that.
            Input::KeyDown(Key::Space) => return None,
            _ => {}
        }
        match self.focus.handle(&self.items(state), input) {
            Reaction::Pressed(index, _) => return Some(index == YES),
            Reaction::Moved => state.redraw(),
            Reaction::None => {}
        }
        None
    }

    fn items(&self, state: &AppState) -> Vec<Item> {
        let inner = state.area().centred(WIDTH, HEIGHT).inset(PADDING);
        let [no, yes] = layout::columns(Rows::new(inner.x, inner.bottom() - Rows::PITCH, inner.w).next());
        let mut items = vec![
            Item::new(ItemKind::Button, no, tr!("Cancel")),
            Item::new(ItemKind::Button, yes, self.action.clone()),
        ];
        items[YES].warning(true);
        footer::finish(&mut items, true, 0, state);
        items
    }

    pub fn draw(&self, painter: &mut Painter, state: &AppState) {
        let mut room = painter.modal(state.bounds(), WIDTH, HEIGHT).inset(PADDING);
        room.cut_bottom(Rows::PITCH);
        painter.centred_paragraph(room, &self.question, palette::TEXT);
        let items = self.items(state);
        item::draw_all(painter, &items, self.focus.index(&items));
    }
}
