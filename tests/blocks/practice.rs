//! Undo, typed queues and painted cells.

use super::*;
use crate::support::before_piece;
use kostky::blocks::practice::{MAX_STEPS, Practice};
use kostky::blocks::{RecordedGame, fumen};

const DROP: GameInput = GameInput::Act(Action::HardDrop);

fn standard() -> Practice {
    Practice::new(Game::new(Setup::standard(RuleSet::Modern, 1).into()))
}

/// The piece in play and the previews.
fn queue(game: &Game) -> String {
    let places = std::iter::once(game.falling().piece).chain(game.previews().map(|dealt| dealt.piece));
    places
        .map(|place| game.setup().pieces[place].tetromino.unwrap().letter())
        .collect()
}

#[test]
fn undo_and_redo_give_back_the_same_checksums() {
    let mut rng = Rng::with_seed(16);
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 100) {
        let mut practice = Practice::new(Game::new(random_setup(&mut rng).into()));
        let mut checksums = vec![practice.game().checksum()];
        let mut step: usize = 0;
        for _ in 0..1000 {
            let is_step = match rng.u32(..100) {
                0..3 => {
                    assert_eq!(practice.undo(), step > 0);
                    step = step.saturating_sub(1);
                    assert_eq!(practice.game().checksum(), checksums[step]);
                    false
                }
                3..6 if step + 1 < checksums.len() => {
                    step += 1;
                    assert!(practice.redo());
                    assert_eq!(practice.game().checksum(), checksums[step]);
                    false
                }
                6 => practice.set_queue("1 1").is_ok(),
                7..10 => {
                    practice.end_stroke();
                    practice.paint(rng.i32(-1..18), rng.i32(-1..70), rng.bool())
                }
                10 => {
                    practice.has_gravity = rng.bool();
                    false
                }
                _ => matches!(
                    practice.apply(random_input(&mut rng)),
                    Some(Event::Locked(_) | Event::Ended)
                ),
            };
            let game = practice.game();
            assert!(game.is_over() || game.grid().fits(game.piece(), game.falling().at));
            if is_step {
                step += 1;
                checksums.truncate(step);
                checksums.push(game.checksum());
            }
        }
    }
}

#[test]
fn without_gravity_only_a_drop_locks() {
    let mut practice = standard();
    practice.has_gravity = false;
    for action in [Action::SoftDrop, Action::Left, Action::Right].repeat(200) {
        practice.apply(GameInput::Act(action));
        practice.apply(GameInput::Tick);
    }
    assert!(practice.game().is_grounded() && practice.game().pieces_locked() == 0);
}

#[test]
fn a_typed_queue_comes_first_and_a_bad_one_changes_nothing() {
    let mut practice = standard();
    practice.set_queue("[z] tt, 1 2 LLJS").unwrap();
    for bad in ["TX", "0", "8", "[TT]", "[T", "ž", &"T".repeat(1001)] {
        assert!(practice.set_queue(bad).is_err(), "{bad}");
    }
    assert_eq!(
        (queue(practice.game()).as_str(), practice.game().held()),
        ("TTIOLL", Some(4))
    );
    practice.apply(DROP);
    practice.apply(DROP);
    assert_eq!(queue(practice.game()), "IOLLJS");
}

#[test]
fn a_stroke_is_one_step_and_erasing_revives_a_game() {
    let mut practice = standard();
    for y in 0..22 {
        practice.paint(4, y, true);
    }
    practice.end_stroke();
    assert!(practice.game().is_over());
    for y in 18..22 {
        practice.paint(4, y, false);
    }
    assert!(!practice.game().is_over());
    assert_eq!([practice.undo(), practice.undo(), practice.undo()], [true, true, false]);
    assert_eq!(practice.game().grid().stack_height(), 0);
}

#[test]
fn the_start_outlasts_the_limit_of_steps() {
    let mut practice = Practice::new(Game::new(setup(RuleSet::Modern, "##########", &[]).into()));
    for _ in 0..MAX_STEPS + 50 {
        practice.apply(DROP);
    }
    assert_eq!(
        std::iter::repeat_with(|| practice.undo())
            .take_while(|&undone| undone)
            .count(),
        MAX_STEPS
    );
    assert_eq!(practice.game().pieces_locked(), 0);
}

#[test]
fn it_takes_over_from_a_replay_a_finished_game_or_a_fumen() {
    let mut board = RecordedGame::new(Setup::standard(RuleSet::Modern, 2).into());
    for _ in 0..6 {
        board.apply(DROP);
    }
    let mut practice = Practice::new(before_piece(&board, 4));
    practice.apply(DROP);
    practice.apply(DROP);
    assert_eq!(practice.game().checksum(), board.game().checksum());

    let mut sprint = Game::new(
        Setup {
            mode: Mode::Sprint20,
            ..setup(RuleSet::Modern, "##########", &[])
        }
        .into(),
    );
    play(&mut sprint, &"X".repeat(20));
    let mut practice = Practice::new(sprint);
    practice.apply(DROP);
    assert_eq!((practice.game().lines(), practice.game().ending()), (21, None));

    let pages = fumen::pages_of(&board).unwrap();
    let practice = Practice::of_fumen(&pages[1..], RuleSet::Modern, 0);
    let second = before_piece(&board, 1);
    assert_eq!(practice.game().well(), second.well());
    assert_eq!(queue(practice.game())[..5], queue(&second)[..5]);
}
