//! The system's file dialogs, through tinyfiledialogs.

mod chooser;
#[cfg(unix)]
mod helper;

pub use chooser::POLL;
#[cfg(unix)]
pub use helper::serve_if_helper;

use crate::input::{Dialog, DialogAnswer};
use std::path::Path;

/// Blocks until the player has answered.
pub fn ask(dialog: &Dialog) -> DialogAnswer {
    let start = dialog.start.as_deref().map(start_argument).unwrap_or_default();
    // A translation may well hold an apostrophe.
    let title = dialog.title.replace(is_special, " ");
    #[cfg(unix)]
    return helper::ask(dialog.saving, &title, &start);
    #[cfg(not(unix))]
    chooser::answer(&chooser::show(dialog.saving, &title, &start))
}

/// Whether it would mean something to the shell that tinyfiledialogs runs.
fn is_special(letter: char) -> bool {
    const SPECIAL: &str = if cfg!(unix) { "\"'$`\\" } else { "\"'" };
    letter.is_control() || SPECIAL.contains(letter)
}

/// The path as tinyfiledialogs wants it, or nothing if it would overflow a buffer or mean something to a shell.
fn start_argument(path: &Path) -> String {
    let mut path = std::path::absolute(path).unwrap_or_default();
    if path.is_dir() {
        // Without a final slash, the dialog would start in the folder above.
        path.push("");
    }
    const LONGEST: usize = 512;
    match path.to_str() {
        Some(path) if path.len() <= LONGEST && !path.contains(is_special) => path.to_owned(),
        _ => String::new(),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_start_that_a_shell_could_misread_is_dropped() {
        let long = format!("/{}", "a".repeat(600));
        for path in ["/a/$(b)", "/a/`b`", "/a/\"b", "/a/'b", "/a\\b", "/a\nb", "/a\0b", &long] {
            assert_eq!(start_argument(Path::new(path)), "", "{path}");
        }
        assert_eq!(
            start_argument(Path::new("/moje mapy/kůň (2).txt")),
            "/moje mapy/kůň (2).txt"
        );
        assert_eq!(start_argument(Path::new("/usr")), "/usr/");
    }
}
