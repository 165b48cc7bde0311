//! A key that is still held when the page changes was meant for the old page.
//! It must neither type into the new one nor walk its buttons.

use crate::input::Input;

#[derive(Default)]
pub struct HeldKeyFilter {
    /// The page has changed since a key last went down.
    is_stale: bool,
    /// The last input was a key's, so a letter that comes now is that key's too.
    follows_key: bool,
}

impl HeldKeyFilter {
    pub fn page_changed(&mut self) {
        self.is_stale = true;
    }

    /// Is shown every input, and says whether it comes from such a key.
    pub fn rejects(&mut self, input: &Input) -> bool {
        if matches!(input, Input::KeyDown(_)) {
            self.is_stale = false;
        }
        let is_key = matches!(input, Input::KeyDown(_) | Input::KeyRepeat(_));
        let is_its_letter = self.follows_key && matches!(input, Input::Char(_) | Input::Shortcut(_));
        self.follows_key = is_key;
        self.is_stale && (is_key || is_its_letter)
    }
}
