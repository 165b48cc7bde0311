//! Whether Ctrl and Shift are held. It is followed once for all screens, so that none misses a release.

use crate::input::{Input, Key};

#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub ctrl: bool,
    pub shift: bool,
}

impl Modifiers {
    pub fn follow(&mut self, input: &Input) {
        let (Input::KeyDown(key) | Input::KeyUp(key)) = *input else {
            return;
        };
        let is_down = matches!(input, Input::KeyDown(_));
        match key {
            Key::Ctrl | Key::RightCtrl => self.ctrl = is_down,
            Key::Shift | Key::RightShift => self.shift = is_down,
            _ => {}
        }
    }

    /// Ctrl+S comes as the key S going down, and then as an [`Input::Shortcut`]. This knows the first of the two.
    pub fn starts_shortcut(self, input: &Input) -> bool {
        self.ctrl && matches!(input, Input::KeyDown(key) if key.has_label())
    }
}
