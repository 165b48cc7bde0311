//! `kostky match` with programs that behave, and with programs that do not.

use crate::support::programs::*;
use crate::support::wait::wait_until;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

/// More than a program that does answer ever needs.
const AMPLE: &str = "60000";
/// Stand-ins fill the board in order, so after this the starter wins with its second move.
const SHORT_OPENING: &str = "-7,-8, 0,0, -7,-7, 2,0, -7,-6, 4,0, -7,-5, 6,0";

/// With a grace that is enough on a loaded machine.
fn command(first: impl AsRef<OsStr>, second: impl AsRef<OsStr>, games: u32, millis: &str) -> Command {
    let mut command = Command::new(KOSTKY);
    command.arg("match").arg(first).arg(second).args([
        "--games",
        &games.to_string(),
        "--move-ms",
        millis,
        "--grace-ms",
        "1000",
    ]);
    command
}

fn results(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn assert_fair(results: &str, games: usize) {
    assert_eq!(results.matches(" moves, ").count(), games, "{results}");
    assert!(!results.contains("forfeits"), "{results}");
}

fn assert_forfeits(name: &str, millis: &str, reason: &str) {
    let folder = folder();
    let results = results(&mut command(
        stand_in(&folder, "pole-good"),
        stand_in(&folder, name),
        1,
        millis,
    ));
    assert!(results.contains(&format!("forfeits: {reason}")), "{name}: {results}");
    assert!(
        results.contains("wins-1: 1\nwins-2: 0\ndraws: 0\nelo: +inf"),
        "{name}: {results}"
    );
}

fn assert_refused(output: Output, code: i32, cause: &str) {
    assert_eq!(output.status.code(), Some(code), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
}

#[test]
fn a_cheat_or_a_crash_forfeits() {
    for (name, reason) in [
        ("pole-two", "placed more than one stone"),
        ("pole-theirs", "placed the opponent's stone"),
        ("pole-steal", "changed a stone on the board"),
        ("pole-quit", "placed no stone"),
        ("pole-digit", "pole.dat holds the byte 50"),
        ("pole-short", "pole.dat has 100 bytes"),
        ("pole-delete", "pole.dat: no such file"),
        ("pole-crash", "crashed"),
        ("pole-dying", "crashed"),
        ("pole-fail", "crashed with exit code 3"),
        ("pole-flood", "flooded its output"),
        ("pbrain-taken", "played 0,0: the cell is taken"),
        ("pbrain-outside", "played 19,-1: the cell is off the board"),
        ("pbrain-error", "gave no move: no idea"),
        ("pbrain-quit", "quit without answering"),
        ("pbrain-crash", "crashed"),
        ("pbrain-flood", "flooded its output"),
    ] {
        assert_forfeits(name, AMPLE, reason);
    }
}

#[test]
fn a_program_that_hangs_or_babbles_runs_out_of_time() {
    let cases = [
        ("pole-hang", ""),
        ("pbrain-hang", ""),
        ("pbrain-babble", " after saying 'your move'"),
    ];
    std::thread::scope(|scope| {
        for (name, detail) in cases {
            scope.spawn(move || assert_forfeits(name, "1000", &format!("ran out of time{detail}")));
        }
    });
}

#[test]
fn a_program_that_cannot_play_is_reported_not_beaten() {
    let folder = folder();
    let refusal = |program: &Path, size| {
        command(program, "cpu:1", 1, AMPLE)
            .args(["--size", size])
            .output()
            .unwrap()
    };
    assert_refused(
        refusal(&folder.path().join("absent"), "19"),
        1,
        "absent: cannot start: no such file",
    );
    assert_refused(
        refusal(&stand_in(&folder, "pbrain-picky"), "19"),
        1,
        "refuses the 19x19 board: only 20",
    );
    assert_refused(
        refusal(&stand_in(&folder, "pole-good"), "15"),
        1,
        "plays only five or more on 19x19",
    );
    assert_refused(refusal(Path::new("_"), "19"), 2, "match takes two players");
    let mistyped = Command::new(KOSTKY)
        .args(["five", "_", "absent"])
        .env_remove("DISPLAY")
        .output()
        .unwrap();
    assert_refused(mistyped, 1, "absent: no such file");
}

#[test]
fn chatter_and_old_habits_are_tolerated() {
    let folder = folder();
    let openings = folder.path().join("openings.txt");
    fs::write(&openings, SHORT_OPENING).unwrap();
    let old = stand_in(&folder, "pbrain-old");
    for name in ["pbrain-chatty", "pole-chatty", "pole-void"] {
        let mut command = command(stand_in(&folder, name), &old, 2, AMPLE);
        assert_fair(&results(command.arg("--openings").arg(&openings)), 2);
    }
    assert_eq!(
        log(&old).matches("launched").count(),
        6,
        "a brain that refuses RESTART is started anew"
    );
}

#[test]
#[cfg(unix)]
fn a_script_is_a_brain_unless_it_has_the_wrong_line_ends() {
    let folder = folder();
    let script = "#!/bin/sh\nx=0\nwhile read word rest; do case $word in\n\
        START) echo OK;; BEGIN|TURN) echo $x,0; x=$((x + 1));; END) exit;;\nesac; done\n";
    // Another process writes it, since a file that any of ours holds open cannot be run.
    let install = |text: &str| {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", r#"printf %s "$0" > pbrain-sh && chmod +x pbrain-sh"#, text])
            .current_dir(&folder);
        assert!(shell.status().unwrap().success());
    };
    let mut command = command("pbrain-sh", "cpu:1", 1, "5");
    command.args(["--openings", "none"]);
    install(script);
    let results = results(command.current_dir(&folder));
    assert!(!results.contains("after 0 moves"), "{results}");
    install(&script.replace('\n', "\r\n"));
    assert_refused(
        command.output().unwrap(),
        1,
        "cannot start: check its #! line and line ends",
    );
}

#[test]
fn a_brain_runs_in_its_folder_and_hears_each_opening_from_both_sides() {
    let folder = folder();
    let brain = stand_in(&folder, "pbrain-good");
    stand_in(&folder, "pole-good");
    fs::write(
        folder.path().join("openings.txt"),
        format!("\u{feff}{SHORT_OPENING} \r\n"),
    )
    .unwrap();
    let mut command = command("pbrain-good", "./pole-good", 2, AMPLE);
    let results = results(
        command
            .current_dir(&folder)
            .args(["--openings", "openings.txt", "--save", "games"]),
    );
    assert!(
        results.starts_with("game 1: player 1 wins after 11 moves, player 1 started\n"),
        "{results}"
    );
    assert!(
        results.contains("wins-1: 1\nwins-2: 1\ndraws: 0\nelo: +0 (95% interval"),
        "{results}"
    );

    let log = log(&brain);
    let (launch, received) = log.split_once('\n').unwrap();
    assert!(
        launch.ends_with(folder.path().file_name().unwrap().to_str().unwrap()),
        "{launch}"
    );
    assert!(
        received.starts_with("START 19\nINFO timeout_turn 60000\n") && received.ends_with("END\n"),
        "{received}"
    );
    for part in [
        "BOARD\n2,1,1\n9,9,2\n",
        "TURN 1,0\nRESTART\n",
        "BOARD\n2,1,2\n9,9,1\n",
        "0,0,2\nDONE\n",
    ] {
        assert!(received.contains(part), "no {part} in {received}");
    }
    let mut check = Command::new(KOSTKY);
    check
        .args(["check", "--psq"])
        .arg(folder.path().join("games/game-0002.psq"));
    assert_eq!(
        self::results(&mut check),
        "size: 19\nmoves: 11\nwinner: 1\nrule: five-or-more\n"
    );
}

#[test]
fn no_child_outlives_a_match() {
    let folder = folder();
    let (slow, stubborn) = (stand_in(&folder, "pole-parent"), stand_in(&folder, "pbrain-stubborn"));
    let mut command = command(&stubborn, &slow, 1, "2000");
    assert!(results(command.args(["--openings", "none"])).contains("ran out of time"));
    let [program, child, scratch] = family(&slow);
    let brain = log(&stubborn).split(' ').nth(1).unwrap().into();
    await_end(&[program, child, brain]);
    assert!(!Path::new(&scratch).exists());
}

#[test]
fn no_child_outlives_a_kill() {
    let folder = folder();
    for name in ["pole-parent", "pbrain-parent"] {
        let program = stand_in(&folder, name);
        let mut kostky = command(&program, "cpu:1", 1, AMPLE)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let family = family(&program);
        kostky.kill().unwrap();
        kostky.wait().unwrap();
        await_end(&family[..2]);
        if cfg!(unix) && name == "pole-parent" {
            wait_until("the private folder to go", || !Path::new(&family[2]).exists());
        }
    }
}

#[test]
fn kostky_plays_itself_as_both_kinds_of_program() {
    let folder = folder();
    let brain = named(Path::new(KOSTKY), &folder, "PBRAIN-kostky");
    assert_fair(&results(&mut command(KOSTKY, brain, 1, "5")), 1);
}

/// Saves the manual's block of code in this language.
fn example(language: &str, path: &Path) {
    let manual = include_str!("../../docs/programming/five-players.md");
    let code = manual.split("```").find_map(|block| {
        block
            .strip_prefix(language)
            .filter(|code| code.starts_with(['\n', '\r']))
    });
    fs::write(path, code.unwrap()).unwrap();
}

#[test]
fn the_manuals_brain_plays() {
    let folder = folder();
    let source = folder.path().join("brain.rs");
    let program = folder
        .path()
        .join("pbrain-mine")
        .with_extension(std::env::consts::EXE_EXTENSION);
    example("rust", &source);
    compile_rust(&source, &program);
    assert_fair(&results(&mut command(program, "cpu:3", 2, "5")), 2);
}

#[test]
#[cfg(unix)]
fn the_manuals_pole_program_plays() {
    let folder = folder();
    example("c", &folder.path().join("mine.c"));
    assert!(
        Command::new("cc")
            .args(["-o", "mine", "mine.c"])
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );
    assert_fair(&results(command("./mine", "cpu:3", 2, "5").current_dir(&folder)), 2);
}
