//! A button may bring up a board under the pointer. The second half of a double click must not play on it.

use crate::input::{Input, Point};

/// How far the pointer may move between the two halves.
const SLIP: i32 = 2;

#[derive(Default)]
pub struct DoubleClickFilter {
    /// Where a button was clicked, while the pointer stays there.
    button_click: Option<Point>,
}

impl DoubleClickFilter {
    pub fn button_pressed(&mut self, input: &Input) {
        if let Input::PointerDown(_, point) = *input {
            self.button_click = Some(point);
        }
    }

    /// Is shown every input, and says whether it is the next click at the spot where a button was clicked.
    pub fn is_second_half(&mut self, input: &Input) -> bool {
        let (Input::PointerMove((x, y)) | Input::PointerDown(_, (x, y))) = *input else {
            return false;
        };
        self.button_click
            .take_if(|first| (first.0 - x).abs().max((first.1 - y).abs()) > SLIP);
        matches!(input, Input::PointerDown(..)) && self.button_click.take().is_some()
    }
}
