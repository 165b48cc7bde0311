//! On Unix, tinyfiledialogs runs a program such as zenity through a shell, offers no way to
//! close it, and trusts the length of its answer. So it runs in a helper, a second copy of
//! this executable, which takes the dialog with it when the game ends and can crash without harm.

use super::chooser::{self, POLL};
use crate::input::DialogAnswer;
use crate::text;
use crate::tr;
use std::ffi::{CStr, c_int, c_void};
use std::io::Write;
use std::os::unix::process::{CommandExt, parent_id};
use std::path::Path;
use std::process::{self, Command};
use std::sync::atomic::{AtomicI32, Ordering};

/// Set for the helper alone: the game's process id, `save` or `open`, the title and the start, a line each.
const ORDER: &str = "KOSTKY_DIALOG_HELPER";
/// The helper prints this before it asks, and again before its answer. Whatever comes first is the program's own
/// start-up talking, and anything between the two is tinyfiledialogs asking on the console instead.
const MARK: char = '\0';
/// The helper's exit codes, beside 0 for an answer.
const NAME_DROPPED: i32 = 3;
const PROGRAM_FAILED: i32 = 4;

/// How the helper's latest child ended. tinyfiledialogs ignores that, and so takes every failure for Cancel.
static LAST_STATUS: AtomicI32 = AtomicI32::new(0);

pub fn ask(saving: bool, title: &str, start: &str) -> DialogAnswer {
    // Asked whether it has a dialog program, tinyfiledialogs opens a complaint if it has none.
    let programs = ["zenity", "kdialog", "matedialog", "qarma", "yad", "osascript"];
    if !programs.into_iter().any(is_installed) {
        return DialogAnswer::Unavailable;
    }
    let failed = DialogAnswer::Failed(tr!("The dialog program has failed. Type the file's path:"));
    let kind = if saving { "save" } else { "open" };
    // Linux's name for the running executable holds even after an update has replaced its file.
    let running = Path::new("/proc/self/exe");
    let game = if running.exists() {
        running.into()
    } else {
        std::env::current_exe().unwrap_or_default()
    };
    let mut helper = Command::new(game);
    // It gets a name of its own, since a program may act on the name that it is started by.
    helper.arg0("dialog-helper").process_group(0);
    helper.env(ORDER, format!("{}\n{kind}\n{title}\n{start}", process::id()));
    let Ok(output) = helper.output() else { return failed };
    match output.status.code() {
        Some(0) => match text::decode(&output.stdout).split(MARK).collect::<Vec<_>>()[..] {
            [.., "", name] => chooser::answer(name),
            _ => DialogAnswer::Unavailable,
        },
        Some(PROGRAM_FAILED) => failed,
        // The name was dropped, or was so long that the helper crashed.
        _ => chooser::unusable_name(),
    }
}

fn is_installed(program: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(program).is_file())
}

/// In the helper, shows the dialog, prints the name and exits. In the game, returns.
pub fn serve_if_helper() {
    let Ok(order) = std::env::var(ORDER) else { return };
    let mut lines = order.split('\n');
    let mut next_line = || lines.next().unwrap_or_default();
    let (game, kind, title, start) = (next_line(), next_line(), next_line(), next_line());
    let game = game.parse().unwrap_or_default();
    ensure_unicode_locale();
    watch_children();
    std::thread::spawn(move || {
        // However the game ends, its children get another parent.
        while parent_id() == game {
            std::thread::sleep(POLL);
        }
        // SAFETY: takes no pointers. It reaches only the group that this helper leads.
        unsafe { libc::kill(-libc::getpid(), libc::SIGTERM) };
    });
    let _ = write!(std::io::stdout(), "{MARK}").and_then(|()| std::io::stdout().flush());
    let name = chooser::show(kind == "save", title, start);
    let _ = write!(std::io::stdout(), "{MARK}{name}");
    // osascript succeeds even when it is cancelled.
    let is_answer = !name.is_empty() || cfg!(target_os = "macos");
    const CANCEL: i32 = 1;
    const CLOSED_YAD: i32 = 252;
    process::exit(match LAST_STATUS.load(Ordering::SeqCst) {
        _ if is_answer => 0,
        CANCEL | CLOSED_YAD => 0,
        0 => NAME_DROPPED,
        _ => PROGRAM_FAILED,
    });
}

/// In the C locale, which also stands in for one that is not installed, zenity refuses a title or a folder with an accent.
fn ensure_unicode_locale() {
    // SAFETY: there is no other thread yet, and `nl_langinfo` returns a C string.
    unsafe {
        libc::setlocale(libc::LC_ALL, c"".as_ptr());
        if CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) != c"UTF-8" {
            std::env::set_var("LC_ALL", "C.UTF-8");
        }
    }
}

fn watch_children() {
    extern "C" fn note_status(_: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
        // SAFETY: the system describes the child that has ended.
        LAST_STATUS.store(unsafe { (*info).si_status() }, Ordering::SeqCst);
    }
    // SAFETY: the structure is plain C data, and the handler has the type that its flags promise.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = note_status as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART | libc::SA_NOCLDSTOP;
        libc::sigaction(libc::SIGCHLD, &action, std::ptr::null_mut());
    }
}
