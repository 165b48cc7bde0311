//! The system's file dialogs, through tinyfiledialogs.
//!
//! On Unix that library runs a program such as zenity through a shell, offers no
//! way to close it, and trusts the length of its answer. So it runs in a helper,
//! a second copy of this executable, which takes the dialog with it when the
//! game ends and can crash without harm.

use crate::input::{Dialog, DialogAnswer};
use crate::tr;
#[cfg(unix)]
pub use helper::serve_if_helper;
use std::path::Path;
use std::time::Duration;

/// How often the game looks whether its dialog has closed, and the helper whether its game has ended.
pub const POLL: Duration = Duration::from_millis(50);

/// Blocks until the player has answered.
pub fn ask(dialog: &Dialog) -> DialogAnswer {
    let start = dialog.start.as_deref().map(start_argument).unwrap_or_default();
    #[cfg(unix)]
    return helper::ask(dialog.saving, dialog.title, &start);
    #[cfg(not(unix))]
    answer(&show(dialog.saving, dialog.title, &start))
}

/// The chosen name, or nothing.
fn show(saving: bool, title: &str, start: &str) -> String {
    let name = if saving {
        tinyfiledialogs::save_file_dialog(title, start)
    } else {
        tinyfiledialogs::open_file_dialog(title, start, None)
    };
    name.unwrap_or_default()
}

fn answer(name: &str) -> DialogAnswer {
    if name.is_empty() {
        DialogAnswer::Cancelled
    } else if name.contains(char::REPLACEMENT_CHARACTER) && !Path::new(name).exists() {
        unusable_name()
    } else {
        DialogAnswer::Chosen(name.into())
    }
}

fn unusable_name() -> DialogAnswer {
    DialogAnswer::Failed(tr!(
        "The dialog cannot pass on this file's name: it is too long or not UTF-8."
    ))
}

/// The path as tinyfiledialogs wants it, or nothing if it would overflow a buffer or mean something to a shell.
fn start_argument(path: &Path) -> String {
    let mut path = std::path::absolute(path).unwrap_or_default();
    if path.is_dir() {
        // Without a final slash, the dialog would start in the folder above.
        path.push("");
    }
    const LONGEST: usize = 512;
    const SPECIAL: &str = if cfg!(unix) { "\"'$`\\" } else { "\"'" };
    let is_special = |letter: char| letter.is_control() || SPECIAL.contains(letter);
    match path.to_str() {
        Some(path) if path.len() <= LONGEST && !path.contains(is_special) => path.to_owned(),
        _ => String::new(),
    }
}

#[cfg(unix)]
mod helper {
    use super::*;
    use std::io::Write;
    use std::os::unix::process::{CommandExt, parent_id};
    use std::process::{self, Command};

    /// Set for the helper alone: the game's process id, `save` or `open`, the title and the start, a line each.
    const ORDER: &str = "KOSTKY_DIALOG_HELPER";

    /// Stands before the helper's answer. Anything before it is tinyfiledialogs asking on the console instead.
    const ANSWER: char = '\0';

    pub fn ask(saving: bool, title: &str, start: &str) -> DialogAnswer {
        // Asked whether it has a dialog program, tinyfiledialogs opens a complaint if it has none.
        if !["zenity", "kdialog", "matedialog", "qarma", "yad", "osascript"]
            .into_iter()
            .any(is_installed)
        {
            return DialogAnswer::Unavailable;
        }
        let order = format!(
            "{}\n{}\n{title}\n{start}",
            process::id(),
            if saving { "save" } else { "open" }
        );
        let Ok(game) = std::env::current_exe() else {
            return DialogAnswer::Unavailable;
        };
        // It gets a name of its own, since a program may act on the name that it is started by.
        match Command::new(game)
            .arg0("dialog-helper")
            .env(ORDER, order)
            .process_group(0)
            .output()
        {
            Ok(output) if output.status.success() => String::from_utf8_lossy(&output.stdout)
                .strip_prefix(ANSWER)
                .map_or(DialogAnswer::Unavailable, answer),
            Ok(_) => unusable_name(),
            Err(_) => DialogAnswer::Unavailable,
        }
    }

    fn is_installed(program: &str) -> bool {
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
            .any(|folder| folder.join(program).is_file())
    }

    /// In the helper, shows the dialog, prints the name and exits. In the game, returns.
    pub fn serve_if_helper() {
        let Ok(order) = std::env::var(ORDER) else { return };
        let mut lines = order.split('\n');
        let mut next_line = || lines.next().unwrap_or_default();
        let (game, kind, title, start) = (next_line(), next_line(), next_line(), next_line());
        let game = game.parse().unwrap_or_default();
        std::thread::spawn(move || {
            // However the game ends, its children get another parent.
            while parent_id() == game {
                std::thread::sleep(POLL);
            }
            // SAFETY: takes no pointers. It reaches only the group that this helper leads.
            unsafe { libc::kill(-libc::getpid(), libc::SIGTERM) };
        });
        let _ = write!(std::io::stdout(), "{ANSWER}{}", show(kind == "save", title, start));
        process::exit(0);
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

    #[test]
    fn a_damaged_name_is_reported() {
        assert_eq!(answer(""), DialogAnswer::Cancelled);
        assert_eq!(answer("/a/kůň.txt"), DialogAnswer::Chosen("/a/kůň.txt".into()));
        assert_eq!(answer("/a/k\u{fffd}.txt"), unusable_name());
    }
}
