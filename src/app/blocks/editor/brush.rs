//! Painting in the editor's grid, and picking a piece, by mouse and by keyboard.

use super::layout::{Cell, Layout};
use crate::app::blocks::drag;
use crate::app::screen::Context;
use crate::blocks::library::editing::Editing;
use crate::input::{Button, Input, Key};
use crate::sound::Sound;

/// Lasts while a mouse button or Space is held, and is one step to undo.
#[derive(Clone, Copy)]
struct Stroke {
    fills: bool,
    /// The document's version before it.
    version_before: u32,
}

pub struct Brush {
    cursor: Cell,
    stroke: Option<Stroke>,
    /// The arrows and Space work the grid, and not the buttons.
    pub has_keys: bool,
}

impl Brush {
    pub fn new(editing: &Editing) -> Brush {
        let bottom = editing.bitmap().height() as i32 - 1;
        Brush {
            cursor: (0, bottom),
            stroke: None,
            has_keys: true,
        }
    }

    /// Always inside the bitmap, which may have shrunk.
    pub fn cursor(&self, editing: &Editing) -> Cell {
        let bitmap = editing.bitmap();
        (
            self.cursor.0.clamp(0, bitmap.width as i32 - 1),
            self.cursor.1.clamp(0, bitmap.height() as i32 - 1),
        )
    }

    pub fn lift(&mut self) {
        self.stroke = None;
    }

    /// Is shown every input, even while a question is open.
    pub fn lift_on_release(&mut self, input: &Input) {
        if matches!(
            input,
            Input::KeyUp(Key::Space | Key::Enter) | Input::PointerUp(..) | Input::FocusLost
        ) {
            self.lift();
        }
    }

    /// Whether the input was the grid's or the strip's.
    pub fn handle(&mut self, input: &Input, editing: &mut Editing, ctx: &mut Context) -> bool {
        let layout = Layout::new(editing, ctx);
        self.cursor = self.cursor(editing);
        match *input {
            Input::PointerDown(button, point) if layout.grid.contains(point) => {
                self.cursor = layout.cell_at(point);
                self.has_keys = true;
                self.press(button == Button::Left, editing, ctx);
            }
            Input::PointerDown(_, point) => {
                let Some((index, _)) = layout.strip().into_iter().find(|(_, card)| card.contains(point)) else {
                    return false;
                };
                self.select(index, editing, ctx);
            }
            Input::PointerMove(point) if self.stroke.is_some() || layout.grid.contains(point) => {
                self.move_to(layout.cell_at(point), editing, ctx);
            }
            Input::Wheel(notches) => {
                self.select(editing.selected().saturating_add_signed(notches as isize), editing, ctx)
            }
            Input::KeyDown(Key::Space | Key::Enter) if self.has_keys => self.press(true, editing, ctx),
            Input::KeyDown(key) | Input::KeyRepeat(key) => return self.handle_key(key, editing, ctx),
            _ => return false,
        }
        true
    }

    fn handle_key(&mut self, key: Key, editing: &mut Editing, ctx: &mut Context) -> bool {
        let index = editing.selected();
        match key {
            Key::Left => return self.handle_arrow(-1, 0, editing, ctx),
            Key::Right => return self.handle_arrow(1, 0, editing, ctx),
            Key::Up => return self.handle_arrow(0, -1, editing, ctx),
            Key::Down => return self.handle_arrow(0, 1, editing, ctx),
            Key::PageUp => self.select(index.saturating_sub(1), editing, ctx),
            Key::PageDown => self.select(index + 1, editing, ctx),
            Key::Home => self.select(0, editing, ctx),
            Key::End => self.select(usize::MAX, editing, ctx),
            // The key that holds the stroke is repeating.
            Key::Space | Key::Enter if self.has_keys => {}
            // Any other key may press a button that changes the document under the stroke.
            _ => self.lift(),
        }
        false
    }

    /// Whether the arrow was the grid's. If not, it moves among the buttons.
    fn handle_arrow(&mut self, dx: i32, dy: i32, editing: &mut Editing, ctx: &mut Context) -> bool {
        if ctx.modifiers.shift {
            // The arrow drags the edge that moves.
            editing.resize(dx, if editing.grows_upwards() { -dy } else { dy });
        } else if ctx.modifiers.ctrl {
            editing.slide(dx, dy);
        } else if self.has_keys {
            self.move_to((self.cursor.0 + dx, self.cursor.1 + dy), editing, ctx);
        } else {
            return false;
        }
        true
    }

    fn select(&mut self, index: usize, editing: &mut Editing, ctx: &mut Context) {
        self.lift();
        editing.select(index);
        ctx.play(Sound::Select);
    }

    /// A stroke that starts on a filled cell erases.
    fn press(&mut self, may_fill: bool, editing: &mut Editing, ctx: &mut Context) {
        let fills = may_fill && !editing.bitmap().get(self.cursor.0 as usize, self.cursor.1 as usize);
        self.stroke = Some(Stroke {
            fills,
            version_before: editing.version(),
        });
        self.paint(editing, ctx);
        ctx.focus_first();
    }

    fn move_to(&mut self, to: Cell, editing: &mut Editing, ctx: &mut Context) {
        if to == self.cursor {
            return;
        }
        for cell in drag::cells_passed(self.cursor, to) {
            self.cursor = cell;
            self.paint(editing, ctx);
        }
        self.has_keys = true;
        ctx.focus_first();
    }

    fn paint(&self, editing: &mut Editing, ctx: &mut Context) {
        let Some(stroke) = self.stroke else { return };
        let before = editing.version();
        let is_inside_bitmap = self.cursor == self.cursor(editing);
        if is_inside_bitmap {
            let cell = (self.cursor.0 as usize, self.cursor.1 as usize);
            editing.paint(cell, stroke.fills, stroke.version_before);
        }
        if editing.version() != before {
            ctx.play(Sound::Move);
        }
    }
}
