//! What `kostky match` offers an engine's author: clocks, swap2, round robins, the log, and an honest summary.

use crate::support::programs::*;
use crate::support::wait::wait_until;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// Stand-ins fill the board in order, so after this the starter wins with its second move.
const SHORT_OPENING: &str = "c18 j10 c17 l10 c16 n10 c15 p10";
/// More time than a stand-in ever needs, from that opening.
const SHORT_GAMES: &str = "--move-ms 60000 --openings short.txt";

/// A folder with these stand-ins and `short.txt`.
fn folder_with(programs: &[&str]) -> TempDir {
    let folder = folder();
    fs::write(folder.path().join("short.txt"), SHORT_OPENING).unwrap();
    for program in programs {
        stand_in(&folder, program);
    }
    folder
}

fn command(folder: &TempDir, words: &str) -> Command {
    let mut command = Command::new(KOSTKY);
    command.arg("match").current_dir(folder);
    for word in words.split(' ') {
        let is_program = folder.path().join(format!("{word}.exe")).exists();
        command.arg(if is_program { format!("{word}.exe") } else { word.into() });
    }
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit code, and stdout followed by stderr.
fn finish(running: std::process::Child) -> (i32, String) {
    let output = running.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text.replace(".exe", ""))
}

fn run(folder: &TempDir, words: &str) -> (i32, String) {
    finish(command(folder, words).spawn().unwrap())
}

#[track_caller]
fn expect((code, text): &(i32, String), expected_code: i32, parts: &[&str]) {
    assert_eq!(*code, expected_code, "{text}");
    for part in parts {
        assert!(text.contains(part), "no '{part}' in:\n{text}");
    }
}

#[test]
fn a_repeated_game_counts_in_the_totals_but_not_in_the_elo() {
    let folder = folder_with(&["pbrain-good", "pole-good"]);
    let elo = "elo: +0 (95% interval -393 to +393)\ndistinct-games: 2\n";
    for (games, wins) in [(2, "wins-1: 1\n"), (8, "wins-1: 4\n")] {
        let results = run(&folder, &format!("pbrain-good pole-good {SHORT_GAMES} --games {games}"));
        expect(&results, 0, &[wins, elo, "longest-move-ms-2: "]);
        assert_eq!(results.1.contains(" (limit 64)"), cfg!(target_os = "linux"));
    }
}

#[test]
fn a_round_robin_on_several_jobs_has_a_cross_table() {
    let folder = folder_with(&["pbrain-good", "pbrain-fail"]);
    let results = run(
        &folder,
        &format!("pbrain-good pbrain-good pbrain-fail {SHORT_GAMES} --jobs 3"),
    );
    let rows = [
        " 1         .  +1 =0 -1  +2 =0 -0  +3 =0 -1  pbrain-good (1)\n",
        " 3  +0 =0 -2  +0 =0 -2         .  +0 =0 -4  pbrain-fail\n",
        "game 3: player 2 wins in 2 against 3 after 9 moves, player 2 started; pbrain-fail forfeits: crashed",
        "wins-1: 3\nwins-2: 3\nwins-3: 0\ndraws: 0\nelo-1: +191",
    ];
    expect(&results, 0, &rows);
}

#[test]
fn a_crash_shows_its_stderr_and_the_log_has_everything() {
    let folder = folder_with(&["pbrain-good", "pbrain-fail"]);
    let words = format!("pbrain-good pbrain-fail {SHORT_GAMES} --games 1 --log");
    let results = run(&folder, &format!("{words} match.log"));
    expect(&results, 0, &["  stderr: loading\n  stderr: no  [2Jweights\n"]);
    let log = fs::read_to_string(folder.path().join("match.log")).unwrap();
    let lines = [
        "pbrain-good > START 19\n",
        "pbrain-good < 0,0\n",
        "pbrain-fail ! loading\n",
        "game 1: player 1 wins",
    ];
    expect(&(0, log.replace(".exe", "")), 0, &lines);
    expect(&run(&folder, &format!("{words} short.txt")), 1, &["is not a log"]);
}

#[test]
fn two_matches_that_save_into_one_folder_lose_no_game() {
    let folder = folder();
    let words = "cpu:1 cpu:1 --games 40 --size 9 --openings none --save games --jobs 2";
    for running in [(); 2].map(|()| command(&folder, words).spawn().unwrap()) {
        expect(&finish(running), 0, &[]);
    }
    let files = fs::read_dir(folder.path().join("games")).unwrap();
    let texts = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let finished = texts.filter(|text| kostky::five::psq::parse(text).unwrap().game.outcome().is_some());
    assert_eq!(finished.count(), 80);
}

#[test]
fn a_slow_brain_loses_to_the_default_grace_and_to_the_match_clock() {
    let folder = folder_with(&["pbrain-slow", "pbrain-good"]);
    for limit in ["--move-ms 50", "--match-ms 400"] {
        let results = run(&folder, &format!("pbrain-slow cpu:1 --games 1 --openings none {limit}"));
        expect(
            &results,
            0,
            &["after 2 moves, player 1 started; pbrain-slow forfeits: ran out of time"],
        );
    }
    let results = run(
        &folder,
        &format!("pbrain-good cpu:1 --games 1 {SHORT_GAMES} --match-ms 90000"),
    );
    expect(&results, 0, &[]);
    let received = log(&folder.path().join("pbrain-good"));
    assert!(received.contains("INFO timeout_match 90000\n") && received.contains("INFO time_left 90000\n"));
}

#[test]
fn our_brain_plays_both_roles_of_swap2_and_others_are_told_why_they_cannot() {
    let folder = folder_with(&["pbrain-old", "pole-good"]);
    named(Path::new(KOSTKY), &folder, "pbrain-kostky");
    let terms = "--swap2 --games 2 --move-ms 10 --grace-ms 9000";
    let results = run(
        &folder,
        &format!("pbrain-kostky cpu:2 {terms} --size 15 --rule exactly-five --save ."),
    );
    expect(&results, 0, &["player 1 started, player ", "player 2 started, player "]);
    assert!(!results.1.contains("forfeits"), "{}", results.1);
    let saved = fs::read_to_string(folder.path().join("game-0002.psq")).unwrap();
    assert!(saved.ends_with(",Kostky Standard\n"), "{saved}");
    expect(
        &run(&folder, &format!("pole-good cpu:1 {terms}")),
        1,
        &["cannot play swap2"],
    );
    expect(
        &run(&folder, "pbrain-old cpu:1 --swap2"),
        1,
        &["does not know SWAP2BOARD"],
    );
}

#[test]
fn a_brain_that_refuses_plain_swap2_stones_is_asked_again_with_their_owners() {
    let folder = folder_with(&["pbrain-owners"]);
    fs::write(folder.path().join("three.txt"), "j10k10l12").unwrap();
    let results = run(
        &folder,
        "cpu:2 pbrain-owners --swap2 --openings three.txt --games 1 --grace-ms 9000",
    );
    expect(&results, 0, &["player 1 took the first colour\n"]);
    let received = log(&folder.path().join("pbrain-owners"));
    expect(
        &(0, received),
        0,
        &["SWAP2BOARD\n9,9\n", "SWAP2BOARD\n9,9,2\n10,9,1\n11,7,2\nDONE\n"],
    );
}

#[test]
fn a_block_bot_in_a_match_of_five_gets_the_hint() {
    let folder = folder_with(&["bot-good"]);
    let results = run(&folder, &format!("bot-good cpu:1 {SHORT_GAMES}"));
    expect(&results, 0, &["add --game blocks to a match\n"]);
}

#[test]
fn a_brain_without_its_prefix_gets_the_hint() {
    let folder = folder_with(&["misnamed-good", "pole-quit"]);
    let hint = "whose name must start with pbrain-";
    let results = run(&folder, &format!("misnamed-good pole-quit {SHORT_GAMES}"));
    expect(&results, 0, &[hint, "pole-quit forfeits: placed no stone\n"]);
    expect(&run(&folder, "misnamed-good cpu:1 --size 15"), 1, &[hint]);
}

#[test]
#[cfg(unix)]
fn a_pole_program_reads_the_files_beside_it_and_namesakes_are_told_apart() {
    let folder = folder_with(&["pole-reading"]);
    let path = |name: &str| folder.path().join(name);
    for version in ["old", "new"] {
        fs::create_dir_all(path(&format!("{version}/data"))).unwrap();
        fs::hard_link(path("pole-reading"), path(&format!("{version}/pole-reading"))).unwrap();
    }
    fs::write(path("new/data/book.txt"), "book").unwrap();
    fs::write(path("new/pole.dat"), "its own").unwrap();
    let results = run(&folder, &format!("./new/pole-reading ./old/pole-reading {SHORT_GAMES}"));
    expect(
        &results,
        0,
        &[
            "; old/pole-reading forfeits: crashed",
            "wins-1: 2\n",
            "name-1: new/pole-reading\n",
        ],
    );
    assert_eq!(fs::read(path("new/pole.dat")).unwrap(), b"its own");
    assert!(path("new/data/book.txt").exists());
}

#[test]
#[cfg(unix)]
fn a_pole_programs_scratch_file_leaves_its_namesake_as_it_was() {
    let folder = folder_with(&["pole-writing", "pole-good"]);
    let path = |name: &str| folder.path().join(name);
    fs::write(path("notes.txt"), "mine").unwrap();
    fs::write(path("weights.bin"), vec![0; 2 << 20]).unwrap();
    let results = run(&folder, &format!("pole-writing pole-good {SHORT_GAMES}"));
    expect(&results, 0, &["wins-1: 1\nwins-2: 1\n"]);
    assert_eq!(fs::read(path("notes.txt")).unwrap(), b"mine");
}

#[cfg(unix)]
fn signal(running: &std::process::Child, name: &str) {
    let mut kill = Command::new("sh");
    kill.args(["-c", r#"kill -s "$0" "$1""#, name, &running.id().to_string()]);
    assert!(kill.status().unwrap().success());
}

#[test]
#[cfg(unix)]
fn nobody_forfeits_while_the_match_is_suspended() {
    let folder = folder_with(&["pbrain-steady", "pbrain-good"]);
    let words = "pbrain-steady pbrain-good --games 1 --openings short.txt --match-ms 2000 --grace-ms 0";
    let running = command(&folder, words).spawn().unwrap();
    wait_until("its second move", || {
        log(&folder.path().join("pbrain-steady")).contains("TURN")
    });
    signal(&running, "STOP");
    std::thread::sleep(std::time::Duration::from_millis(2500));
    signal(&running, "CONT");
    expect(
        &finish(running),
        0,
        &["player 1 wins after 11 moves, player 1 started\n"],
    );
}

#[test]
#[cfg(unix)]
fn an_interrupted_match_prints_its_totals_without_the_unfinished_game() {
    let folder = folder_with(&["pbrain-fail", "pbrain-talking"]);
    let running = command(&folder, &format!("pbrain-fail pbrain-talking {SHORT_GAMES}"))
        .spawn()
        .unwrap();
    wait_until("the second game", || {
        log(&folder.path().join("pbrain-talking")).contains("DONE")
    });
    signal(&running, "TERM");
    expect(
        &finish(running),
        1,
        &["wins-1: 0\nwins-2: 1\ndraws: 0\n", "stopped after 1 of 2 games"],
    );
}
