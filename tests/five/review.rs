//! The verdicts on a game, and the best moves of a position.

use kostky::five::board::{Rule, Side};
use kostky::five::engine::{Engine, Score};
use kostky::five::game::{Game, Move};
use kostky::five::notation;
use kostky::five::psq::{self, Record};
use kostky::five::puzzles::Puzzle;
use kostky::five::review::{Mistake, Verdict, best_moves, judge};
use std::process::Command;

/// O has an open three after move 5. X leaves it, O plays elsewhere and lets X make a four, and X wins.
pub const SLIPS: &str = "h8 h6 i8 i6 j8 j6 a1 k6 a15 l6";

fn game(moves: &str, rule: Rule) -> Game {
    notation::parse(moves, 15, rule).unwrap()
}

fn verdicts(game: &Game) -> Vec<Verdict> {
    let mut all = Vec::new();
    judge(game, &|| false, &mut |verdict| all.push(verdict));
    all
}

#[test]
fn a_missed_win_is_found_and_the_verdicts_repeat() {
    let game = game(SLIPS, Rule::FiveOrMore);
    let all = verdicts(&game);
    assert_eq!(all, verdicts(&game));
    let last = &all[all.len() - 11..];
    let (mistake, better) = last[6].mistake.unwrap();
    assert_eq!((mistake, last[6].before, last[6].after), (Mistake::MissedWin, 100, 0));
    assert!(["g8", "k8"].contains(&&*notation::cell_name(better, game.board())));
    assert!(last[7..].iter().all(|verdict| verdict.mistake.is_none()), "{last:?}");
}

#[test]
fn a_player_who_is_far_behind_is_shown_where_the_last_chance_went() {
    let all = verdicts(&game("h8 i9 i8 a1 j8 a3 k8 a5 l8", Rule::FiveOrMore));
    let marked: Vec<&Verdict> = all[all.len() - 10..].iter().filter(|at| at.mistake.is_some()).collect();
    assert!(marked.iter().any(|at| at.position % 2 == 1 && at.after == 0), "{all:?}");
}

#[test]
fn nothing_is_judged_under_another_rule_or_after_a_stop() {
    assert_eq!(verdicts(&game(SLIPS, Rule::Renju)), []);
    judge(&game(SLIPS, Rule::FiveOrMore), &|| true, &mut |_| {
        panic!("it was told to stop")
    });
}

#[test]
fn a_given_opening_is_nobodys_mistake() {
    let mut timed = Game::new(15, Rule::FiveOrMore, Side::O);
    let moves = game("h8 h6 i8 i6 j8 j6 a1 a3 a5 a7 a9 a11 a13 a15", Rule::FiveOrMore);
    let has_mistake = |game: &Game| verdicts(game).iter().any(|at| at.position == 6 && at.mistake.is_some());
    for (index, step) in moves.moves().iter().enumerate() {
        let millis = if index < 7 { 0 } else { 900 };
        timed.play(Move { millis, ..*step });
    }
    assert!(has_mistake(&moves.after(7)) && !has_mistake(&timed));
}

#[test]
fn a_full_board_is_a_draw_to_the_end() {
    let mut game = Game::new(5, Rule::FiveOrMore, Side::X);
    for (x, y) in [0, 2, 1, 3, 4].into_iter().flat_map(|y| (0..5).map(move |x| (x, y))) {
        let cell = game.legal(x, y).unwrap();
        game.play(Move { cell, millis: 0 });
    }
    let last = *verdicts(&game).last().unwrap();
    assert_eq!((last.position, last.before, last.mistake), (25, 50, None));
}

#[test]
fn three_different_moves_come_best_first() {
    let moves = best_moves(
        &mut Engine::new(0, 0),
        &game("h8i9", Rule::FiveOrMore),
        3,
        5000,
        &|| false,
    );
    let [first, second, third] = &moves[..] else {
        panic!("{moves:?}")
    };
    assert!([third, second, first].is_sorted_by_key(|analysis| analysis.score.percent()));
    assert!(first.line[0] != second.line[0] && second.line[0] != third.line[0] && third.line[0] != first.line[0]);
}

#[test]
fn a_forced_win_is_played_out_to_its_five() {
    let mut engine = Engine::new(0, 0);
    for puzzle in (0..).map_while(Puzzle::get) {
        let mut game = puzzle.start.clone();
        let moves = best_moves(&mut engine, &game, 3, 100_000, &|| false);
        assert!(matches!(moves[0].score, Score::WinsIn(_)) && moves.len() == 1);
        for &cell in &moves[0].line {
            game.play(Move { cell, millis: 0 });
        }
        assert_eq!(game.winner(), Some(puzzle.start.to_move()));
    }
}

#[test]
fn the_command_prints_each_mistake_and_refuses_renju() {
    let folder = tempfile::tempdir().unwrap();
    let [played, renju] = [Rule::FiveOrMore, Rule::Renju].map(|rule| {
        let path = folder.path().join("game.psq");
        let (game, names) = (game(SLIPS, rule), Default::default());
        std::fs::write(&path, psq::write(&Record { game, names })).unwrap();
        Command::new(env!("CARGO_BIN_EXE_kostky"))
            .arg("review")
            .arg(path)
            .output()
            .unwrap()
    });
    let lines = String::from_utf8(played.stdout).unwrap();
    assert!(
        lines.contains("mistake: 7 missed win by O (100% to 0%); played a1; better "),
        "{lines}"
    );
    assert!(lines.contains("moves: 10\n"));
    assert_eq!((renju.status.code(), renju.stdout.len()), (Some(1), 0));
}
