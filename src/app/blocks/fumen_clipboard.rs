//! Fumen codes on the clipboard, for practice, review and the map editor.

use crate::app::state::AppState;
use crate::blocks::fumen::{self, Page};
use crate::input::{MAX_CLIPBOARD, Request};
use crate::text::Text;
use crate::tr;

pub const COPY: Text = tr!("Copy Fumen");
pub const PASTE: Text = tr!("Paste Fumen");

/// In bytes. A longer text may have been cut on its way here, and would be read as a shorter code.
const LONGEST_PASTE: usize = 200_000;
const _: () = assert!(LONGEST_PASTE < MAX_CLIPBOARD);

pub fn copy(page: Result<Page, Text>, state: &mut AppState) {
    match page {
        Ok(page) => {
            state.requests.push(Request::Copy(fumen::encode(&[page])));
            state.notify(tr!("The position is copied as a fumen code."));
        }
        Err(cause) => state.refuse(tr!("Cannot copy: {}"; cause)),
    }
}

/// One page or more. If the text has none, the player is told why.
pub fn read(pasted: &str, state: &mut AppState) -> Option<Vec<Page>> {
    let pages = if pasted.len() > LONGEST_PASTE {
        Err(tr!("the text is longer than {} KB"; LONGEST_PASTE / 1000))
    } else {
        fumen::decode(pasted)
    };
    pages.map_err(|cause| state.refuse(tr!("Cannot paste: {}"; cause))).ok()
}
