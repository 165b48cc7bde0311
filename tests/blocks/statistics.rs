//! Finesse and the other figures.

use super::*;
use RuleSet::{Classic, Modern, Original};
use kostky::blocks::RecordedGame;
use kostky::blocks::statistics::Statistics;

/// Plays a stream's letters, with `.` for a tick.
fn played(setup: Setup, letters: &str) -> Statistics {
    let mut board = RecordedGame::new(setup.into());
    for letter in letters.chars() {
        let action = "LRDXCAHFlr".find(letter).map(|place| Action::ALL[place]);
        board.apply(action.map_or(GameInput::Tick, GameInput::Act));
    }
    Statistics::of(&board)
}

#[test]
fn faults_are_the_presses_beyond_the_fewest() {
    let table = [
        (Modern, T, "X", Some(0)),
        (Modern, T, "LRX", Some(2)),
        (Modern, T, "LLX", Some(0)),
        (Modern, T, "LLLX", Some(2)),
        (Modern, T, "LllX", Some(0)),
        (Modern, T, "lllX", Some(0)),
        (Modern, T, "RRRX", Some(1)),
        (Modern, T, "RrrrLX", Some(0)),
        (Modern, T, "CCCX", Some(2)),
        (Modern, T, "FX", Some(0)),
        (Modern, T, "CCX", Some(1)),
        (Classic, T, "CCX", Some(0)),
        (Modern, T, "LllCLX", Some(1)),
        (Modern, T, "CLlllX", Some(0)),
        (Modern, O, "CX", Some(1)),
        (Modern, O, "LlllRX", Some(0)),
        (Modern, I, "CLX", Some(1)),
        (Modern, I, "FX", Some(1)),
        (Modern, ".##/##.", "ARX", Some(1)),
        (Modern, "#####", "CCX", Some(2)),
        (Modern, T, "LRLRHLX", Some(0)),
        (Modern, T, "LRDX", None),
        (Original, T, "CCCDDDDDDDDDDDDDDDDDDDDDD", Some(0)),
        (Original, T, "LRDDDDDDDDDDDDDDDDDDDDDD", Some(2)),
        (Original, T, "DLRDDDDDDDDDDDDDDDDDDDDD", None),
    ];
    for (set, piece, keys, faults) in table {
        assert_eq!(
            played(setup(set, piece, &[]), keys).last_faults,
            faults,
            "{set:?} {piece} {keys}"
        );
    }
}

#[test]
fn repeats_are_inferred_where_a_stream_does_not_mark_them() {
    let table = [
        ("R..........R..R..RX", 2, 5),
        ("R..........RRRX", 2, 5),
        ("RRRRX", 2, 5),
        ("R......R......RX", 4, 4),
        ("R..........R..R..R......LX", 3, 6),
        ("D.D.D.DX", 2, 2),
    ];
    for (keys, inferred, marked) in table {
        let counts = [false, true].map(|marks_repeats| {
            let mut setup = setup(Modern, T, &[]);
            setup.rules.marks_repeats = marks_repeats;
            played(setup, keys).keys
        });
        assert_eq!(counts, [inferred, marked], "{keys}");
    }
}

#[test]
fn rates_clears_and_splits_add_up() {
    let bar = || setup(Modern, "##########/##########", &[]);
    let fast = played(bar(), &format!("{}X", ".".repeat(30)).repeat(10));
    let slow = played(bar(), &format!("{}X", ".".repeat(40)).repeat(6));
    let rates = [
        fast.pieces_per_second(),
        fast.keys_per_piece(),
        fast.attack_per_minute(),
    ];
    assert_eq!(rates, [200, 100, 120_000]);
    assert_eq!(
        (fast.clears.plain, fast.clears.perfect, fast.clears.longest_combo),
        ([0, 10, 0, 0], 10, 9)
    );
    assert_eq!(fast.splits().collect::<Vec<_>>(), [150, 300]);
    let last_row = slow.row_ticks.len() - 1;
    assert_eq!(slow.row_ticks[last_row] - fast.row_ticks[last_row], 60);

    let dig = Setup {
        mode: Mode::Dig,
        ..setup(Modern, "##########", &["####..####"])
    };
    assert!(played(dig, "XX").row_ticks.is_empty(), "no garbage was cleared");
}

#[test]
fn following_a_game_gives_what_its_replay_gives() {
    let mut rng = Rng::with_seed(16);
    for _ in 0..100 {
        let mut setup = random_setup(&mut rng);
        setup.rules.marks_repeats = rng.bool();
        let mut board = RecordedGame::new(setup.into());
        let mut followed = Statistics::of(&board);
        for _ in 0..600 {
            board.apply(random_input(&mut rng));
            followed.follow(&board);
        }
        assert_eq!(format!("{followed:?}"), format!("{:?}", Statistics::of(&board)));
    }
}
