//! Runs Kostky, and makes external programs for it to run.

use super::wait::wait_until;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use tempfile::TempDir;

pub const KOSTKY: &str = env!("CARGO_BIN_EXE_kostky");

/// A folder with a space and accents in its name, on the disk that holds the executables.
pub fn folder() -> TempDir {
    tempfile::Builder::new()
        .prefix("piškvorky a kůň ")
        .tempdir_in(env!("CARGO_TARGET_TMPDIR"))
        .unwrap()
}

pub fn compile_rust(source: &Path, program: &Path) {
    let rustc = Command::new("rustc")
        .args(["--edition=2024", "--crate-name=player", "-o"])
        .arg(program)
        .arg(source)
        .status();
    assert!(rustc.unwrap().success());
}

/// Gives `program` another name. A link, because a fresh copy may still be open for writing in another test's child.
pub fn named(program: &Path, folder: &TempDir, name: &str) -> PathBuf {
    let path = folder.path().join(format!("{name}{EXE_SUFFIX}"));
    fs::hard_link(program, &path).unwrap();
    path
}

/// The program in `stand_in.rs`, under the name that sets its habit.
pub fn stand_in(folder: &TempDir, name: &str) -> PathBuf {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    let built = BUILT.get_or_init(|| {
        let name = format!("{}-stand-in{EXE_SUFFIX}", env!("CARGO_CRATE_NAME"));
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        compile_rust(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/stand_in.rs"),
            &program,
        );
        program
    });
    named(built, folder, name)
}

/// What a stand-in has received and done so far.
pub fn log(program: &Path) -> String {
    fs::read_to_string(program.with_extension("log")).unwrap_or_default()
}

/// Waits until a stand-in has started a child of its own, then gives both ids and their folder.
pub fn family(program: &Path) -> [String; 3] {
    wait_until("the program to start a child", || log(program).contains("pids "));
    let log = log(program);
    let mut words = log
        .lines()
        .find_map(|line| line.strip_prefix("pids "))
        .unwrap()
        .splitn(3, ' ');
    [(); 3].map(|()| words.next().unwrap().into())
}

/// Waits until the system lists none of these processes, or only as dead.
pub fn await_end(ids: &[String]) {
    let is_running = |id: &String| {
        if cfg!(target_os = "linux") {
            return fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
        }
        let list = if cfg!(windows) {
            Command::new("tasklist")
                .args(["/NH", "/FI", &format!("PID eq {id}")])
                .output()
        } else {
            Command::new("ps").args(["-o", "pid=", "-p", id]).output()
        };
        String::from_utf8_lossy(&list.unwrap().stdout).contains(id)
    };
    wait_until("the program and its child to end", || !ids.iter().any(is_running));
}
