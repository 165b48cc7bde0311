//! Garbage, and who wins.

use super::*;
use kostky::blocks::Ending;
use kostky::blocks::terms::{Handicap, champion};
use kostky::blocks::versus::{Match, Outcome};

fn holes(game: &Game, rows: usize) -> Vec<u32> {
    game.grid().rows[..rows]
        .iter()
        .rev()
        .map(|row| 10 - row.count_ones())
        .collect()
}

fn waiting(game: &Game) -> Vec<u32> {
    game.waiting_garbage().map(|attack| attack.rows).collect()
}

fn send(game: &mut Match, board: usize, inputs: &[GameInput]) {
    for &input in inputs.iter() {
        game.apply(board, input, &mut |_, _, _| {});
    }
}

const DROP: GameInput = GameInput::Act(Action::HardDrop);

#[test]
fn classic_garbage_waits_two_seconds_and_rises_three_rows_at_a_time() {
    let mut game = Game::new(setup(RuleSet::Classic, O, &[]).into());
    for rows in [2, 3] {
        game.apply(GameInput::Garbage(rows));
    }
    wait(&mut game, 119);
    assert_eq!(play(&mut game, "LLLX").unwrap().risen, 0);
    wait(&mut game, 1);
    assert_eq!(game.grid().stack_height(), 2, "it rises only between pieces");
    assert_eq!(
        (play(&mut game, "X").unwrap().risen, holes(&game, 3), waiting(&game)),
        (3, vec![1, 2, 3], vec![2])
    );
    assert_eq!(
        (play(&mut game, "RRRX").unwrap().risen, holes(&game, 2)),
        (2, vec![1, 2])
    );
}

#[test]
fn modern_garbage_waits_half_a_second_and_an_attack_shares_one_hole() {
    let mut game = Game::new(setup(RuleSet::Modern, O, &[]).into());
    game.apply(GameInput::Garbage(5));
    wait(&mut game, 29);
    game.apply(GameInput::Garbage(2));
    assert_eq!(play(&mut game, "LLLX").unwrap().risen, 0);
    wait(&mut game, 1);
    assert_eq!(
        (play(&mut game, "X").unwrap().risen, holes(&game, 5), waiting(&game)),
        (5, vec![1; 5], vec![2])
    );
    assert!(game.grid().rows[..5].iter().all(|&row| row == game.grid().rows[0]));
}

#[test]
fn only_modern_cancels_and_the_oldest_goes_first() {
    let bottom = ["#####.####", "#####.####", "#####.####", "#####.####", ".#########"];
    let table = [
        (RuleSet::Modern, vec![3, 2], 0, vec![1]),
        (RuleSet::Modern, vec![1], 3, vec![]),
        (RuleSet::Classic, vec![1], 3, vec![1]),
    ];
    for (set, coming, sent, left) in table {
        let mut game = Game::new(setup(set, I, &bottom).into());
        for &rows in coming.iter() {
            game.apply(GameInput::Garbage(rows));
        }
        assert_eq!((play(&mut game, "CX").unwrap().sent, waiting(&game)), (sent, left));
    }
}

#[test]
fn garbage_that_pushes_cells_out_ends_the_game() {
    let mut game = Game::new(setup(RuleSet::Classic, O, &["#........."; 19]).into());
    game.apply(GameInput::Garbage(2));
    wait(&mut game, 120);
    play(&mut game, "X");
    assert_eq!(game.ending(), Some(Ending::ToppedOut));
}

#[test]
fn rows_less_one_go_to_the_next_living_board() {
    for rows in 1..=4 {
        let mut game = Match::new(setup(RuleSet::Classic, I, &vec!["#####.####"; rows]).into(), 4);
        send(&mut game, 3, &[GameInput::Forfeit]);
        send(&mut game, 2, &[GameInput::Act(Action::Turn), DROP]);
        let received: Vec<u32> = game
            .boards()
            .iter()
            .map(|board| waiting(board.game()).iter().sum())
            .collect();
        assert_eq!(received, [rows as u32 - 1, 0, 0, 0]);
    }
}

#[test]
fn garbage_does_not_change_the_pieces() {
    let mut game = Match::new(Setup::standard(RuleSet::Modern, 8).into(), 2);
    send(&mut game, 0, &[GameInput::Garbage(3)]);
    for board in 0..2 {
        send(
            &mut game,
            board,
            &[[GameInput::Tick; 40].as_slice(), &[DROP; 4]].concat(),
        )
    }
    assert!(
        game.boards()[0]
            .game()
            .previews()
            .eq(game.boards()[1].game().previews())
    );
}

#[test]
fn the_last_one_standing_wins_and_the_same_tick_is_a_draw() {
    let mut game = Match::new(Setup::standard(RuleSet::Classic, 8).into(), 3);
    send(&mut game, 0, &[DROP; 30]);
    for board in 1..3 {
        send(&mut game, board, &[GameInput::Tick]);
    }
    send(&mut game, 1, &[DROP; 30]);
    assert_eq!(game.outcome(), None);
    let mut tied = game.clone();
    send(&mut tied, 2, &[DROP; 30]);
    send(&mut game, 2, &[GameInput::Tick]);
    assert_eq!(
        (game.outcome(), tied.outcome()),
        (Some(Outcome::Winner(2)), Some(Outcome::Draw))
    );
}

/// Squares in a narrow well, where every second one attacks. Board 0 has the handicap.
fn handicapped_match(steps: u8) -> Match {
    let setup = Setup {
        pieces: kostky::blocks::format::parse_pieces("1\n2 2\n##\n##\n").unwrap(),
        map: Some(kostky::blocks::Bitmap::empty(4, 40)),
        ..Setup::standard(RuleSet::Classic, 1)
    };
    let mut game = Match::new(setup.into(), 2);
    game.terms.handicaps[0] = Handicap::new(steps).unwrap();
    game
}

fn rows_taken(game: &Match, board: usize) -> u32 {
    let rows = |input| {
        if let GameInput::Garbage(rows) = input {
            rows.into()
        } else {
            0
        }
    };
    game.boards()[board].stream().inputs().map(rows).sum::<u32>()
}

#[test]
fn each_step_of_handicap_takes_a_fifth_of_the_attack_and_brings_four_rows_a_minute() {
    let [left, right] = [Action::Left, Action::Right].map(GameInput::Act);
    for steps in 0..=5 {
        let mut game = handicapped_match(steps);
        send(&mut game, 0, &[left, DROP, right, DROP].repeat(10));
        assert_eq!(game.boards()[0].game().attack(), 10);
        assert_eq!(rows_taken(&game, 1), 10 - 2 * u32::from(steps));
        for board in 0..2 {
            send(&mut game, board, &[GameInput::Tick; 30 * 60]);
        }
        assert_eq!(rows_taken(&game, 0), 2 * u32::from(steps));
        assert_eq!(rows_taken(&game, 1), 10 - 2 * u32::from(steps));
    }
}

#[test]
fn a_replay_keeps_the_terms() {
    let mut game = handicapped_match(5);
    game.terms.first_to = 3;
    send(&mut game, 0, &[GameInput::Tick; 600]);
    let mut replay = kostky::blocks::Replay::of_match(game.boards().into(), vec![String::new(); 2]);
    assert!(!replay.to_text().contains("handicap"));
    replay.terms = game.terms;
    assert!(replay.to_text().contains("first-to 3\nhandicap 1 5\n"));
    let read = kostky::blocks::Replay::parse(&replay.to_text()).unwrap();
    assert_eq!((read.terms, read.checksum()), (game.terms, replay.checksum()));
    assert_eq!(
        [0, 3, 4].map(|first_to| champion(&[2, 3], first_to)),
        [None, Some(1), None]
    );
}

#[test]
fn the_stored_match_opens_with_its_terms() {
    let replay = kostky::blocks::Replay::parse(include_str!("../stored/2/handicapped-match.txt")).unwrap();
    assert_eq!((replay.terms.first_to, replay.terms.handicaps[0].steps()), (1, 5));
    assert_eq!(rows_taken(&Match::resume(replay.boards), 0), 3);
}
