//! TBP with real processes: `kostky tbp`, `kostky match --game blocks`, and a program at a running board.

use crate::support::programs::{KOSTKY, await_end, compile_rust, family, folder, log, named, stand_in};
use crate::support::wait::wait_until;
use kostky::blocks::{Game, GameInput, RuleSet, Setup};
use kostky::play::tbp::ProgramThread;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

fn match_command(program: &Path, options: &str) -> Command {
    let mut command = Command::new(KOSTKY);
    command.args(["match", "--game", "blocks", "--think-ms", "2", "--seed", "1"]);
    command.arg(program).args(options.split(' '));
    command
}

fn play(program: &Path, options: &str) -> String {
    let Output { status, stdout, stderr } = match_command(program, options).output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

#[test]
fn kostky_is_a_bot_that_shrugs_off_nonsense() {
    let mut command = Command::new(KOSTKY);
    command.args(["tbp", "--think-ms", "5"]);
    let mut bot = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = concat!(
        "{\"type\":\"rules\"}\r\n\nnonsense\n{\"type\":\"news\"}\n{\"type\":\"suggest\"}\n",
        "{\"type\":\"start\",\"queue\":[\"O\"],\"board\":[]}\n{\"type\":\"suggest\"}"
    );
    bot.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let output = bot.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stderr).unwrap().lines().count(), 1);
    let said = String::from_utf8(output.stdout).unwrap();
    let said: Vec<_> = said.lines().collect();
    assert!(said[0].starts_with(r#"{"type":"info","name":"Kostky""#));
    assert_eq!(
        said[1..3],
        [r#"{"type":"ready"}"#, r#"{"type":"suggestion","moves":[]}"#]
    );
    assert!(
        said[3].contains(r#"{"location":{"type":"O","orientation":"north""#),
        "{said:?}"
    );
}

#[test]
fn the_example_bot_plays_by_the_rules() {
    let folder = folder();
    let bot = folder.path().join(format!("example{}", std::env::consts::EXE_SUFFIX));
    compile_rust(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/examples/tbp_bot.rs"),
        &bot,
    );
    let printed = play(&bot, "cpu:1 --games 2 --max-pieces 40");
    assert!(
        printed.contains("game 2: draw after 40 pieces, player 2 started\n"),
        "{printed}"
    );
    assert!(printed.contains("wins-1: 0\nwins-2: 0\ndraws: 2\nelo: +0"), "{printed}");
    let printed = play(&bot, "cpu:4 --games 2");
    assert!(
        printed.contains("wins-2: 2") && !printed.contains("named a move"),
        "{printed}"
    );
}

#[test]
fn a_copy_named_as_a_bot_takes_part_in_a_match() {
    let folder = folder();
    let printed = play(
        &named(KOSTKY.as_ref(), &folder, "tbp-kostky"),
        "cpu:1 --games 1 --max-pieces 8",
    );
    assert!(printed.starts_with("game 1: draw after 8 pieces"), "{printed}");
}

#[test]
fn a_bot_at_fault_forfeits_with_the_reason() {
    let folder = folder();
    std::thread::scope(|scope| {
        for (habit, reason) in [
            ("hang", "ran out of time"),
            ("fail", "crashed with exit code 3"),
            ("quit", "quit without answering"),
            ("flood", "flooded its output"),
            ("floating", "named a move that cannot be reached: I north 1,9"),
            ("babble", "named a move that cannot be read"),
            ("empty", "has no move"),
        ] {
            let bot = stand_in(&folder, &format!("bot-{habit}"));
            scope.spawn(move || {
                let printed = play(&bot, "cpu:1 --games 2");
                // On a loaded machine, the time may be up before the flood has been read.
                let late_flood = habit == "flood" && printed.contains("forfeits: ran out of time");
                assert!(
                    printed.contains(&format!("forfeits: {reason}")) || late_flood,
                    "{habit}: {printed}"
                );
                assert!(
                    printed.contains("wins-1: 0\n") && printed.contains("draws: 0\n"),
                    "{printed}"
                );
            });
        }
    });
}

#[test]
fn a_bot_with_no_move_yet_is_asked_again_and_told_to_quit() {
    let folder = folder();
    let bot = stand_in(&folder, "bot-waking");
    assert!(play(&bot, "cpu:1 --games 1 --max-pieces 1").contains("draws: 1"));
    let log = log(&bot);
    let types: Vec<_> = log.lines().map(|line| line.split('"').nth(3).unwrap()).collect();
    assert_eq!(types, ["rules", "start", "suggest", "suggest", "suggest", "quit"]);
}

#[test]
fn a_bot_that_cannot_start_ends_the_match() {
    let folder = folder();
    for (bot, cause) in [
        (
            stand_in(&folder, "bot-picky"),
            "sent no 'ready': refuses to play: unsupported_rules \n",
        ),
        (folder.path().join("missing"), "missing: cannot start"),
    ] {
        let output = match_command(&bot, "cpu").output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[test]
fn no_bot_outlives_a_match_that_is_killed() {
    let folder = folder();
    let bot = stand_in(&folder, "bot-parent");
    let mut kostky = match_command(&bot, "cpu:1").stdout(Stdio::null()).spawn().unwrap();
    let [parent, child, _] = family(&bot);
    kostky.kill().unwrap();
    kostky.wait().unwrap();
    await_end(&[parent, child]);
}

/// Runs a board at the fastest gravity, where only the program's keys can lock a piece.
fn run_board(program: &Path, pieces: u32) -> (Game, ProgramThread) {
    let mut setup = Setup {
        level: 20,
        ..Setup::standard(RuleSet::Modern, 3)
    };
    setup.rules.lock_delay = u32::MAX;
    let mut game = Game::new(setup.into());
    let mut player = ProgramThread::new(program.into());
    wait_until("the program to play", || {
        for _ in 0..20 {
            while let Some(action) = player.next_action(&game) {
                game.apply(GameInput::Act(action));
            }
            game.apply(GameInput::Tick);
        }
        game.pieces_locked() >= pieces || player.forfeit().is_some()
    });
    (game, player)
}

#[test]
fn gravity_that_spoils_a_move_is_no_fault_of_the_bot() {
    let folder = folder();
    let (game, player) = run_board(&named(KOSTKY.as_ref(), &folder, "tbp-kostky"), 12);
    assert!(player.forfeit().is_none() && !game.is_over());
}

#[test]
fn a_bot_at_a_running_board_forfeits_with_its_name_and_last_words() {
    let folder = folder();
    let (_, player) = run_board(&stand_in(&folder, "bot-fail"), 1);
    let forfeit = player.forfeit().unwrap().to_string();
    let ending = "forfeits: crashed with exit code 3 · loading · no  [2Jweights";
    assert!(
        forfeit.starts_with("bot-fail") && forfeit.ends_with(ending),
        "{forfeit}"
    );
}
