//! A practice with work in it has a draft among the stored data, so neither Esc nor a kill loses its position.

use crate::app::state::AppState;
use crate::blocks::practice::{self, Practice};
use crate::os::autosave::Autosave;
use crate::os::folder::Folder;
use crate::os::store;
use crate::tr;

const FOLDER: &str = "practice";

pub fn save(draft: &Autosave, practice: &Practice, state: &mut AppState) {
    if practice.has_work() {
        let game = practice.game().clone();
        let name = format!("{FOLDER}/{}.txt", store::stamp());
        draft.save(&mut state.store, name, move || practice::position_text(&game));
    }
}

/// The newest one.
pub fn restore(folder: &mut Folder) -> Option<(Practice, Autosave)> {
    let name = folder.list(FOLDER).into_iter().next()?;
    let file = format!("{FOLDER}/{name}");
    let practice = folder.load(&file, Practice::parse)?;
    folder
        .notices
        .push(tr!("Your last position is back. Leave it to start a new practice."));
    Some((practice, Autosave::of(file)))
}
