//! `.psq` games, openings, `pole.dat` and the Gomocup protocol, clean and damaged.

use kostky::five::board::{Cell, Rule, Side};
use kostky::five::game::{Game, Move, Outcome};
use kostky::five::gomocup::{Brain, OWN, Reply, Response};
use kostky::five::psq::{self, Record};
use kostky::five::{notation, openings, pole};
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
        format!("Hello,\nhere is game 2:\n\n{GAME}\nBye"),
        GAME.replace("Piskvorky 15x15", "PISKVORKY 15X15"),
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
        ("5,2,0", "e14", 11, "expected a move"),
        (
            "5,2,0\n5inrow.zip\nother.exe\n-1\n2,Freestyle",
            "55,2,0\n-1\n2,Kostky",
            11,
            "off the board",
        ),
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
        let rule = Rule::ALL[round % 4];
        let mut game = Game::new(rng.u8(5..=20), rule, if rng.bool() { Side::O } else { Side::X });
        for _ in 0..rng.usize(..900) {
            if let Ok(cell) = game.legal(rng.i64(0..20), rng.i64(0..20)) {
                game.play(Move {
                    cell,
                    millis: rng.u32(..100_000),
                });
            }
        }
        let winner = Side::BOTH[rng.usize(..2)];
        match round % 5 {
            0 => game.end(Outcome::Conceded(winner)),
            1 => game.end(Outcome::Forfeited(winner)),
            2 => game.end(Outcome::OutOfTime(winner)),
            3 => game.end(Outcome::Draw),
            _ => {}
        }
        let record = Record {
            game,
            names: ["1,2,3".into(), "Žofie\n".into()],
        };
        assert_eq!(psq::parse(&psq::write(&record)).unwrap().game, record.game);
    }
}

#[test]
fn a_game_that_goes_on_after_a_six_was_played_to_exactly_five() {
    let moves = "1,1 1,9 2,1 3,9 3,1 5,9 5,1 7,9 6,1 9,9 4,1 5,5".replace(' ', "\n");
    let game = psq::parse(&format!("Piskvorky 9x9, 0:0, 0\n{moves}")).unwrap().game;
    assert_eq!((game.board().rule(), game.outcome()), (Rule::ExactlyFive, None));
}

/// The rule, the number of moves and the outcome of a 15x15 game, given with spaces for line ends.
fn verdict(lines: &str) -> (Rule, usize, Option<Outcome>) {
    let text = format!("Piskvorky 15x15, 11:11, 0\n{}", lines.replace(' ', "\n"));
    let game = psq::parse(&text).unwrap().game;
    (game.board().rule(), game.moves().len(), game.outcome().cloned())
}

#[test]
fn a_gomocup_result_counts_from_the_end_of_the_opening() {
    use {Outcome::*, Side::*};
    for (lines, moves, outcome) in [
        ("1,1,0 2,2,0 3,3,9 A B -1 1,Freestyle2", 3, Some(Conceded(O))),
        ("1,1,0 2,2,9 3,3,0 A B -1 1,Freestyle2", 3, Some(Conceded(X))),
        ("1,1,0 A B -1 2,Fastgame", 1, Some(Conceded(O))),
        ("1,1,0 2,2,9 A B -1 2,Kostky", 2, Some(Conceded(X))),
        ("1,1,0 2,2,9 -1 2,KOSTKY -- Regards", 2, Some(Conceded(X))),
        ("1,1 A B -1 1,Freestyle", 1, Some(Conceded(O))),
        ("1,1,0 2,2,9 A B -1 0,Fastgame", 2, Some(Draw)),
        ("1,1,0 2,2,9 A B 0", 2, None),
        ("1,1,0 2,2,9 0,0,9 A B -1 1,Fastgame", 2, Some(Forfeited(X))),
        ("1,1,0 2,2,9 0,0,9 A B -1 2,Fastgame", 2, Some(Forfeited(O))),
        ("1,1,9 1,1,9 A B -1 1,Fastgame", 1, Some(Forfeited(O))),
    ] {
        assert_eq!(verdict(lines), (Rule::FiveOrMore, moves, outcome), "{lines}");
    }
}

#[test]
fn the_league_says_what_a_five_is() {
    let winner = |moves: &str, result: &str| {
        let (rule, count, outcome) = verdict(&format!("{moves} A B -1 {result}"));
        assert_eq!(count, moves.split(' ').count());
        match outcome.unwrap() {
            Outcome::Five(side, _) => format!("{} five by {}", rule.word(), side.letter()),
            other => format!("{} {other:?}", rule.word()),
        }
    };
    let six = "2,1 1,9 3,1 3,9 4,1 5,9 6,1 7,9 7,1 9,9 5,1";
    assert_eq!(winner(six, "2,Freestyle1"), "five-or-more five by O");
    assert_eq!(winner(six, "2,Standard1"), "exactly-five Conceded(X)");
    assert_eq!(winner(six, "2,Kostky"), "exactly-five Conceded(X)");
    assert_eq!(winner(six, "2,Renju"), "renju Conceded(X)");
    assert_eq!(winner(&format!("15,15 {six}"), "1,Renju"), "renju five by X");
    let blocked = "2,1 1,1 3,1 7,1 4,1 5,9 5,1 7,9 6,1";
    assert_eq!(winner(blocked, "2,Renju"), "renju five by O");
    assert_eq!(winner(&format!("{blocked} 9,9"), "0,Caro"), "caro Draw");
    assert_eq!(winner(&blocked.replace("7,1", "8,1"), "0,Caro"), "caro five by O");
}

#[test]
fn letters_count_rows_from_the_bottom_however_they_are_typed() {
    let read = |text: &str| notation::parse(text, 15, Rule::FiveOrMore);
    let clean = read("a1i9o15").unwrap();
    let cells: Vec<_> = clean.moves().iter().map(|step| (step.cell.x, step.cell.y)).collect();
    assert_eq!(cells, [(0, 14), (8, 6), (14, 0)]);
    for text in [
        "A1 I9 O15",
        "a1, i9,o15\r\n",
        "1. a1 i9 2. o15",
        "1.a1 2.i9 3.o15",
        "\u{feff}1) a1-i9; 3 o15.",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&clean), "{text}");
    }
    for (text, cause) in [
        ("h8h8", "move 2: h8: the cell is taken"),
        ("h8p1", "move 2: p1: the cell is off the board"),
        ("h0", "move 1: h0: the cell is off the board"),
        ("h1 0 i9", "move 2: expected a cell like h8, not '0 i9'"),
        ("h8 i\x1b[2J", "move 2: expected a cell like h8, not 'i'"),
    ] {
        assert_eq!(read(text).unwrap_err().to_string(), cause);
    }
    let six = "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1";
    let check = |options: &[&str]| run(&[&["check", "--moves", six], options].concat(), ".".as_ref(), "").1;
    assert_eq!(check(&[]), "size: 15\nmoves: 11\nwinner: 1\nrule: five-or-more\n");
    assert_eq!(
        check(&["--size", "9", "--rule", "exactly-five"]),
        "size: 9\nmoves: 11\nwinner: none\nrule: exactly-five\n"
    );
}

#[test]
fn random_text_is_refused_or_read_as_the_cells_that_it_names() {
    let mut rng = fastrand::Rng::with_seed(4);
    let parts = [
        "h",
        "I",
        "t",
        "z",
        "1",
        "2",
        "9",
        "0",
        "h8",
        "c12",
        "E5",
        " ",
        ",",
        ".",
        "ž",
        "\0",
        "99999999999",
    ];
    let mut longest = 0;
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 20_000) {
        let text: String = (0..rng.usize(..9)).map(|_| parts[rng.usize(..parts.len())]).collect();
        let size = rng.u8(5..=20);
        if let Ok(game) = notation::parse(&text, size, Rule::ExactlyFive) {
            assert_eq!(game.moves().len(), text.matches(char::is_alphabetic).count(), "{text}");
            longest = longest.max(game.moves().len());
            assert_eq!(
                notation::parse(&notation::write(&game), size, Rule::ExactlyFive),
                Ok(game)
            );
        }
    }
    assert!(longest >= 3);
}

#[test]
fn openings_may_have_a_title_comments_and_letters() {
    let read = |text: &str| openings::parse(text, 15, Rule::FiveOrMore).unwrap();
    let clean = read("0,0, 1,-1\n2,0");
    for text in [
        "Openings\n# 2 of them\nh8i9 % even\n\nJ8",
        "0,0 1,-1\n2;0;;\n;;;",
        "0\t0\t1\t-1\n2 , 0,",
    ] {
        assert_eq!(read(text), clean, "{text}");
    }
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
            openings::parse(text, 19, Rule::FiveOrMore)
                .unwrap_err()
                .cause
                .to_string()
                .contains(cause),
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
        ("SWAP2BOARD\n1,1\nDONE", "ERROR SWAP2BOARD"),
        ("SWAP2BOARD\n1,1\n2,2\n1,1\nDONE", "ERROR SWAP2BOARD"),
        ("SWAP2BOARD\n9,9\n0,0\n10,9\n0,19\n11,9\nDONE", "SWAP"),
        ("INFO rule 4\nRESTART", "OK"),
        ("BEGIN", "ERROR the rule"),
        ("INFO rule 1\nINFO max_memory 1000\nBEGIN", "ERROR max_memory"),
        ("INFO max_memory 8388608\nSTART 5", "OK"),
        (four, "4,0"),
    ];
    let input: String = dialogue.iter().map(|(command, _)| format!("{command}\r\n")).collect();
    let (code, output) = run(&["brain"], ".".as_ref(), &(input + "END\nABOUT\n"));
    let (messages, answers): (Vec<_>, Vec<_>) = output.lines().partition(|line| line.starts_with("MESSAGE depth "));
    assert!(
        messages[0].contains(" score +M1 ") && messages[0].ends_with(" pv e20"),
        "{output}"
    );
    assert_eq!((code, answers.len()), (Some(0), dialogue.len()), "{output}");
    for ((command, expected), answer) in dialogue.iter().zip(answers) {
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
        .nth(2)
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
        let moves = openings::parse(&String::from_utf8_lossy(&bytes), 19, Rule::FiveOrMore)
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

#[test]
fn a_game_with_the_longest_move_time_can_be_read_again() {
    let mut game = Game::new(15, Rule::FiveOrMore, Side::O);
    let (cell, millis) = (Cell { x: 7, y: 7 }, u32::MAX);
    game.play(Move { cell, millis });
    let names = Default::default();
    let read = psq::parse(&psq::write(&Record { game, names })).unwrap();
    assert_eq!(read.game.moves()[0].cell, cell);
}
