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
    let name = match saving {
        true => tinyfiledialogs::save_file_dialog(title, start),
        false => tinyfiledialogs::open_file_dialog(title, start, None),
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
        "The dialog cannot pass on this file's name: it is too long or not UTF-8.",
        "Dialog neumí předat název souboru: je příliš dlouhý nebo není v UTF-8.",
        "Dialóg nevie odovzdať názov súboru: je pridlhý alebo nie je v UTF-8."
    ))
}

/// The path as tinyfiledialogs wants it, or nothing if it would overflow a buffer or mean something to a shell.
fn start_argument(path: &Path) -> String {
    let mut path = std::path::absolute(path).unwrap_or_default();
    if path.is_dir() {
        // Without a final slash, the dialog would start in the folder above.
        path.push("");
    }
    let special = |letter: char| letter.is_control() || "\"'".contains(letter) || cfg!(unix) && "$`\\".contains(letter);
    path.to_str().filter(|path| path.len() <= 512 && !path.contains(special)).unwrap_or_default().to_owned()
}

#[cfg(unix)]
mod helper {
    use super::*;
    use std::ffi::{c_char, c_int};
    use std::io::{Read, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio, exit};
    use std::ptr::null;

    /// Set for the helper alone: `save` or `open`, the title and the start, a line each.
    const ORDER: &str = "KOSTKY_DIALOG_HELPER";
    const NO_DIALOG_PROGRAM: i32 = 3;

    unsafe extern "C" {
        fn tinyfd_openFileDialog(
            title: *const c_char,
            start: *const c_char,
            pattern_count: c_int,
            patterns: *const *const c_char,
            description: *const c_char,
            many: c_int,
        ) -> *const c_char;
    }

    pub fn ask(saving: bool, title: &str, start: &str) -> DialogAnswer {
        let order = format!("{}\n{title}\n{start}", if saving { "save" } else { "open" });
        let output = std::env::current_exe().and_then(|program| {
            let mut command = Command::new(program);
            command.env(ORDER, order).process_group(0);
            let mut helper = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
            let _lifeline = helper.stdin.take();
            helper.wait_with_output()
        });
        match output {
            Ok(output) if output.status.success() => answer(&String::from_utf8_lossy(&output.stdout)),
            Ok(output) if output.status.code() != Some(NO_DIALOG_PROGRAM) => unusable_name(),
            _ => DialogAnswer::Unavailable,
        }
    }

    /// In the helper, shows the dialog, prints the name and exits. In the game, returns.
    pub fn serve_if_helper() {
        let Ok(order) = std::env::var(ORDER) else { return };
        let mut lines = order.split('\n');
        let [kind, title, start] = [(); 3].map(|()| lines.next().unwrap_or_default());
        std::thread::spawn(|| {
            // Nothing is ever written: the pipe closes when the game ends, however it ends.
            let _ = std::io::stdin().read(&mut [0]);
            // SAFETY: takes no pointers. It reaches only the group that this helper leads.
            unsafe { libc::kill(-libc::getpid(), libc::SIGTERM) };
        });
        // SAFETY: with this title it shows nothing and returns 1 or 0 in place of a string,
        // which the crate's own wrapper would try to read. The other pointers may be null.
        if unsafe { tinyfd_openFileDialog(c"tinyfd_query".as_ptr(), null(), 0, null(), null(), 0) }.is_null() {
            exit(NO_DIALOG_PROGRAM);
        }
        let _ = std::io::stdout().write_all(show(kind == "save", title, start).as_bytes());
        exit(0);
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
        assert_eq!(start_argument(Path::new("/moje mapy/kůň (2).txt")), "/moje mapy/kůň (2).txt");
        assert_eq!(start_argument(Path::new("/usr")), "/usr/");
    }

    #[test]
    fn a_damaged_name_is_reported() {
        assert_eq!(answer(""), DialogAnswer::Cancelled);
        assert_eq!(answer("/a/kůň.txt"), DialogAnswer::Chosen("/a/kůň.txt".into()));
        assert_eq!(answer("/a/k\u{fffd}.txt"), unusable_name());
    }
}
