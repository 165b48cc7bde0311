//! `.psq` games, openings, `pole.dat` and the Gomocup protocol, clean and damaged.

use kostky::five::board::{Cell, Rule, Side};
use kostky::five::game::{Game, Move};
use kostky::five::gomocup::{Brain, OWN, Reply, Response};
use kostky::five::psq::{self, Record};
use kostky::five::{openings, pole};
use kostky::os::line_splitter::LineSplitter;
use std::io::Write;
use std::process::{Command, Stdio};

const GAME: &str = "Piskvorky 15x15, 11:11, 0\n1,1,0\n1,2,7\n2,1,0\n2,2,0\n3,1,0\n3,2,0\n4,1,0\n4,2,0\n9,9,0\n5,2,0\n\
                    5inrow.zip\nother.exe\n-1\n2,Freestyle\n";

#[test]
fn a_psq_game_reads_the_same_however_it_was_saved() {
    let clean = psq::parse(GAME).unwrap();
    assert_eq!((clean.game.moves().len(), clean.game.winner()), (10, Some(Side::X)));
    assert_eq!(
        clean.game.moves()[1],
        Move {
            cell: Cell { x: 0, y: 1 },
            millis: 7
        }
    );
    assert_eq!(clean.names, ["5inrow.zip", "other.exe"]);
    let ends = ["\r\n", "\r", " \t\n", "\n\n  "].map(|end| GAME.replace('\n', end));
    for variant in ends.into_iter().chain([
        format!("\u{feff}{GAME}"),
        GAME.trim_end().into(),
        GAME.replace(',', " , "),
    ]) {
        assert_eq!(psq::parse(&variant).as_ref(), Ok(&clean), "{variant:?}");
    }
}

#[test]
fn a_damaged_psq_game_is_refused_at_its_line() {
    for (from, to, line, cause) in [
        ("Piskvorky", "Chess", 1, "starts with a line like"),
        ("15x15", "21x21", 1, "5x5 to 20x20"),
        ("15x15", "15x14", 1, "must be square"),
        ("2,1,0", "0,1,0", 4, "0,1: the cell is off the board"),
        ("2,1,0", "1,1,0", 4, "1,1: the cell is taken"),
        ("2,1,0", "oops", 4, "expected a move"),
        ("5,2,0", "5,x,0", 11, "expected a move"),
        ("5,2,0", "5;2;0", 11, "expected a move"),
        ("5,2,0", "5,2,0\n7,7,0", 12, "already over"),
    ] {
        let error = psq::parse(&GAME.replace(from, to)).unwrap_err();
        assert!(
            error.line == line && error.cause.to_string().contains(cause),
            "{to}: {error:?}"
        );
    }
}

#[test]
fn random_games_survive_saving() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..300 {
        let rule = [Rule::FiveOrMore, Rule::ExactlyFive][round % 2];
        let mut game = Game::new(rng.u8(5..=20), rule, if rng.bool() { Side::O } else { Side::X });
        for _ in 0..rng.usize(..900) {
            if let Ok(cell) = game.legal(rng.i64(0..20), rng.i64(0..20)) {
                game.play(Move {
                    cell,
                    millis: rng.u32(..100_000),
                });
            }
        }
        if round % 3 == 0 {
            game.concede(game.to_move());
        }
        let record = Record {
            game,
            names: ["1,2,3".into(), "Žofie\n".into()],
        };
        assert_eq!(psq::parse_under(&psq::write(&record), rule).unwrap().game, record.game);
    }
}

#[test]
fn a_game_that_goes_on_after_a_six_was_played_to_exactly_five() {
    let moves = "1,1 1,9 2,1 3,9 3,1 5,9 5,1 7,9 6,1 9,9 4,1 5,5".replace(' ', "\n");
    let game = psq::parse(&format!("Piskvorky 9x9, 0:0, 0\n{moves}")).unwrap().game;
    assert_eq!((game.board().rule(), game.outcome()), (Rule::ExactlyFive, None));
}

#[test]
fn bad_openings_are_refused() {
    for (text, cause) in [
        ("", "no openings"),
        ("0,0\n1", "pairs"),
        ("0,0, 0,0", "taken"),
        ("10,0", "off the board"),
    ] {
        assert!(
            openings::parse(text, 19).unwrap_err().cause.to_string().contains(cause),
            "{text}"
        );
    }
}

fn run(arguments: &[&str], folder: &std::path::Path, input: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kostky"));
    command.args(arguments).current_dir(folder).env("KOSTKY_MOVE_MS", "20");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn the_brain_follows_the_protocol() {
    let four = "BOARD\n3,0,1\n0,4,2\n0,0,1\n1,0,1\n2,0,1\nDONE";
    let dialogue = [
        ("INFO timeout_turn 0\rINFO folder a b\nBEGIN", "ERROR START"),
        ("about", "name=\"Kostky\", version=\""),
        ("START 4", "ERROR"),
        ("START 21", "ERROR"),
        ("RECTSTART 10,12", "ERROR"),
        ("\nSTART 20 ", "OK"),
        ("YXSHOWINFO", "UNKNOWN"),
        (four, "4,0"),
        ("TURN 4,0", "ERROR the cell is taken"),
        ("TURN 20,0", "ERROR"),
        ("TAKEBACK 4,0", "OK"),
        ("TAKEBACK 4,0", "ERROR the cell is empty"),
        ("TURN 19,19", "4,0"),
        ("BOARD\n1,1,1\n1,1,2\n2,2,1\nDONE", "ERROR BOARD"),
        ("INFO rule 4\nRESTART", "OK"),
        ("BEGIN", "ERROR the rule"),
        ("INFO rule 1\nINFO max_memory 1000\nBEGIN", "ERROR max_memory"),
        ("INFO max_memory 8388608\nSTART 5", "OK"),
        (four, "4,0"),
    ];
    let input: String = dialogue.iter().map(|(command, _)| format!("{command}\r\n")).collect();
    let (code, output) = run(&["brain"], ".".as_ref(), &(input + "END\nABOUT\n"));
    assert_eq!((code, output.lines().count()), (Some(0), dialogue.len()), "{output}");
    for ((command, expected), answer) in dialogue.iter().zip(output.lines()) {
        assert!(answer.starts_with(expected), "{command}: {answer}");
    }
    assert_eq!(run(&["brain"], ".".as_ref(), "START 15"), (Some(0), "OK\n".into()));
}

#[test]
#[cfg(target_os = "linux")]
fn the_brain_keeps_within_max_memory() {
    use std::io::{BufRead, BufReader};
    let mut command = Command::new(env!("CARGO_BIN_EXE_kostky"));
    let mut brain = command
        .arg("brain")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let commands = format!(
        "START 20\nINFO max_memory {}\nINFO timeout_turn 300\nTURN 0,0\n",
        16 << 20
    );
    brain.stdin.as_ref().unwrap().write_all(commands.as_bytes()).unwrap();
    let answer = BufReader::new(brain.stdout.take().unwrap())
        .lines()
        .nth(1)
        .unwrap()
        .unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", brain.id())).unwrap();
    assert!(
        brain.wait().unwrap().success() && matches!(Reply::parse(&answer), Some(Reply::Move(..))),
        "{answer}"
    );
    // All that it ever mapped, touched or not, so the machine's speed plays no part.
    let peak = status
        .split_whitespace()
        .skip_while(|&word| word != "VmPeak:")
        .nth(1)
        .unwrap();
    assert!(peak.parse::<u32>().unwrap() <= 16 << 10, "{peak} KiB");
}

#[test]
fn the_brain_keeps_within_both_clocks() {
    let millis = |commands: &str| {
        let mut brain = Brain::default();
        for line in commands.split(';') {
            if let Response::Think(board) = brain.hear(line) {
                brain.moved(board.centre(), 800);
            }
        }
        brain.move_millis()
    };
    assert_eq!(
        millis("INFO timeout_turn 300;INFO timeout_match 0;INFO time_left 0"),
        300
    );
    assert_eq!(millis("INFO timeout_turn 300;INFO time_left 1600;START 15"), 100);
    assert_eq!(millis("INFO timeout_turn 300;INFO time_left -5"), 0);
    assert_eq!(millis("INFO timeout_match 1600;START 15;BEGIN"), 50);
    assert_eq!(millis("INFO timeout_match 1600;START 15;BEGIN;START 15"), 100);
}

#[test]
fn as_a_pole_program_kostky_wins_or_leaves_the_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pole.dat");
    assert_eq!(
        run(&["2"], folder.path(), ""),
        (Some(1), "pole.dat: no such file or folder\n".into())
    );
    let mut cells = vec![0; 361];
    cells[..4].fill(1);
    cells[357..].fill(2);
    for (player, winning) in [(1, 4), (2, 356)] {
        std::fs::write(&path, &cells).unwrap();
        assert_eq!(run(&[&player.to_string()], folder.path(), "").0, Some(0));
        let mut expected = cells.clone();
        expected[winning] = player;
        assert_eq!(std::fs::read(&path).unwrap(), expected);
    }
    for (bad, cause) in [
        (vec![0; 360], "360 bytes"),
        (vec![b'0'; 361], "byte 48"),
        (vec![1; 361], "full"),
    ] {
        std::fs::write(&path, &bad).unwrap();
        let (code, message) = run(&["1"], folder.path(), "");
        assert!(code == Some(1) && message.contains(cause), "{message}");
        assert_eq!(std::fs::read(&path).unwrap(), bad);
    }
}

/// Copies of `sample` with a few bytes changed, dropped or repeated.
fn mutations(sample: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let rounds = crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 3000);
    let mut rng = fastrand::Rng::with_seed(3);
    (0..rounds).map(move |_| {
        let mut bytes = sample.to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..bytes.len());
            match rng.u8(..4) {
                0 => bytes[at] = rng.u8(..),
                1 => bytes[at] = sample[rng.usize(..sample.len())],
                2 => {
                    bytes.remove(at);
                }
                _ => {
                    let repeats = vec![bytes[at]; rng.usize(1..22)];
                    bytes.splice(at..at, repeats);
                }
            }
        }
        bytes
    })
}

#[test]
fn mutated_files_are_refused_or_read_consistently() {
    for bytes in mutations(GAME.as_bytes()) {
        if let Ok(record) = psq::parse(&String::from_utf8_lossy(&bytes)) {
            assert_eq!(psq::parse(&psq::write(&record)).unwrap().game, record.game);
        }
    }
    for bytes in mutations(b"0,0, 1,-1\n-9,9, 2,2, 3,3\n") {
        let moves = openings::parse(&String::from_utf8_lossy(&bytes), 19)
            .unwrap_or_default()
            .concat();
        assert!(moves.iter().all(|step| step.cell.x < 19 && step.cell.y < 19));
    }
    for bytes in mutations(&[[0, 1, 2]; 121].concat()[..361]) {
        assert!(pole::parse(&bytes).map_or(true, |board| pole::write(&board) == bytes));
    }
}

#[test]
fn a_mutated_dialogue_leaves_the_brain_usable() {
    let dialogue = b"INFO time_left 900\nSTART 9\nBEGIN\nTURN 1,8\nTAKEBACK 1,8\nRESTART\nBOARD\n1,1,1\n8,2,2\nDONE\n";
    for bytes in mutations(dialogue) {
        let mut brain = Brain::default();
        let mut lines = LineSplitter::default();
        for line in bytes.into_iter().filter_map(|byte| lines.push(byte)) {
            assert!(!matches!(Reply::parse(&line), Some(Reply::Move(..))) || line.contains(','));
            if let Response::Think(board) = brain.hear(&line) {
                brain.moved(board.centre(), brain.move_millis());
            }
        }
        let answers = ["DONE", "INFO rule 0", "START 7", "TURN 3,3"].map(|line| brain.hear(line));
        assert!(matches!(&answers[3], Response::Think(board) if board.get(board.centre()) == Some(OWN.other())));
    }
}
