//! A click may bring up a board or another screen under the pointer. The second half of a double click must not
//! play on that board, or press what is now in the button's place.

use crate::input::{Input, Point};

/// How far the pointer may move between the two halves.
const SLIP: i32 = 2;

#[derive(Default)]
pub struct DoubleClickFilter {
    /// Where the last click was, while the pointer stays there.
    spot: Option<Point>,
    pressed_button: bool,
    changed_page: bool,
    /// The coming click is quick enough to be a second half.
    is_quick: bool,
}

/// What an input may reach.
#[derive(PartialEq, Eq)]
pub enum Reach {
    All,
    /// A button may be clicked again and again, as the arrow of a choice is.
    ButtonsOnly,
    Nothing,
}

impl DoubleClickFilter {
    pub fn button_pressed(&mut self, input: &Input) {
        self.pressed_button |= matches!(input, Input::PointerDown(..));
    }

    pub fn page_changed(&mut self) {
        self.changed_page = true;
    }

    /// Is shown every input.
    pub fn reach(&mut self, input: &Input) -> Reach {
        self.is_quick |= *input == Input::DoubleClick;
        let (Input::PointerMove((x, y)) | Input::PointerDown(_, (x, y))) = *input else {
            return Reach::All;
        };
        self.spot
            .take_if(|first| (first.0 - x).abs().max((first.1 - y).abs()) > SLIP);
        if matches!(input, Input::PointerMove(_)) {
            return Reach::All;
        }
        let last = std::mem::take(self);
        self.spot = Some((x, y));
        match last.spot {
            Some(_) if last.changed_page && last.is_quick => Reach::Nothing,
            Some(_) if last.pressed_button => Reach::ButtonsOnly,
            _ => Reach::All,
        }
    }
}
