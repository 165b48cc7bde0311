//! Painting cells into the well: with the mouse at any time, and with the keys when they are given to it.

use crate::app::blocks::drag;
use crate::app::blocks::view::well_view::WellView;
use crate::app::ui::palette;
use crate::blocks::practice::Practice;
use crate::gfx::Canvas;
use crate::input::{Button, Input, Key, Point};

#[derive(Default)]
pub struct Brush {
    /// The arrows and Space paint, and do not play.
    pub has_keys: bool,
    /// A cell, from the bottom left.
    cursor: Point,
    /// While a button or Space is held: whether the stroke fills or erases.
    stroke: Option<bool>,
}

impl Brush {
    pub fn is_in_use(&self) -> bool {
        self.has_keys || self.stroke.is_some()
    }

    pub fn lift(&mut self, practice: &mut Practice) {
        self.stroke = None;
        practice.end_stroke();
    }

    /// Whether the input was the brush's.
    pub fn handle(&mut self, input: &Input, well: &WellView, practice: &mut Practice) -> bool {
        let cell_at = |(x, y): Point| {
            let (across, up) = (
                x.saturating_sub(well.rect.x),
                (well.rect.bottom() - 1).saturating_sub(y),
            );
            (across / well.tiles.size, up / well.tiles.size)
        };
        // The well may have been replaced by a smaller one.
        self.cursor = nearest_cell(self.cursor, practice);
        let (x, y) = self.cursor;
        match *input {
            Input::PointerDown(button, point) if well.rect.contains(point) => {
                self.cursor = cell_at(point);
                self.press(button == Button::Left, practice);
            }
            Input::PointerMove(point) if self.stroke.is_some() => self.move_to(cell_at(point), practice),
            Input::KeyDown(Key::Space | Key::Enter) if self.has_keys => self.press(true, practice),
            Input::KeyDown(key) | Input::KeyRepeat(key) if self.has_keys => match key {
                Key::Left => self.move_to((x - 1, y), practice),
                Key::Right => self.move_to((x + 1, y), practice),
                Key::Up => self.move_to((x, y + 1), practice),
                Key::Down => self.move_to((x, y - 1), practice),
                _ => return false,
            },
            Input::KeyUp(Key::Space | Key::Enter) | Input::PointerUp(..) | Input::FocusLost => {
                self.lift(practice);
                return false;
            }
            _ => return false,
        }
        true
    }

    /// A stroke that starts on a filled cell erases.
    fn press(&mut self, may_fill: bool, practice: &mut Practice) {
        let (x, y) = self.cursor;
        let fills = may_fill && !practice.game().grid().is_filled(x, y);
        self.stroke = Some(fills);
        practice.paint(x, y, fills);
    }

    fn move_to(&mut self, to: Point, practice: &mut Practice) {
        let to = nearest_cell(to, practice);
        if let Some(fills) = self.stroke {
            for (x, y) in drag::cells_passed(self.cursor, to) {
                practice.paint(x, y, fills);
            }
        }
        self.cursor = to;
    }

    pub fn draw(&self, canvas: &mut Canvas, well: &WellView, practice: &Practice) {
        if self.has_keys {
            let (x, y) = nearest_cell(self.cursor, practice);
            canvas.outline(well.cell(x, y), palette::ACCENT);
            canvas.outline(well.cell(x, y).inset(-1), palette::ACCENT);
        }
    }
}

fn nearest_cell((x, y): Point, practice: &Practice) -> Point {
    let grid = practice.game().grid();
    (x.clamp(0, grid.width - 1), y.clamp(0, grid.height - 1))
}
