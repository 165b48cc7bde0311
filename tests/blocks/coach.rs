//! The coach, on games with known faults and on random ones.

use super::{I, O, T, random_input, random_setup, setup};
use fastrand::Rng;
use kostky::blocks::bot::coach::{BEST_QUALITY, Coach, Positions, Reason, Verdict, WORST};
use kostky::blocks::bot::shape::Shape;
use kostky::blocks::bot::{Driver, Level, Plan, Question, View};
use kostky::blocks::{Action, Bitmap, Event, Game, GameInput, Mode, RecordedGame, Replay, RuleSet, Setup};

fn review(board: &RecordedGame) -> Vec<Verdict> {
    Coach::new(&Replay::solo(board.clone()), 0).collect()
}

/// The verdict on the first piece, placed by these keys and a hard drop.
fn verdict(setup: Setup, keys: &[Action]) -> Verdict {
    let mut board = RecordedGame::new(setup.into());
    for &action in keys.iter().chain(&[Action::HardDrop]) {
        board.apply(GameInput::Act(action));
    }
    review(&board)[0]
}

fn reason(setup: Setup, keys: &[Action]) -> Option<Reason> {
    verdict(setup, keys).mistake().map(|advice| advice.reason)
}

/// The first game over these rows whose pieces, the one in play first, start with `letters`.
fn dealt(set: RuleSet, mode: Mode, letters: &str, bottom: &[&str]) -> Setup {
    let map = setup(set, O, bottom).map;
    let setups = (0..).map(|seed| Setup {
        map: map.clone(),
        mode,
        ..Setup::standard(set, seed)
    });
    let fits = |setup: &Setup| {
        let game = Game::new(setup.clone().into());
        let queue = [game.falling().piece]
            .into_iter()
            .chain(game.previews().map(|dealt| dealt.piece));
        let letter = |piece: usize| setup.pieces[piece].tetromino.unwrap().letter();
        queue.map(letter).collect::<String>().starts_with(letters)
    };
    setups.into_iter().find(fits).unwrap()
}

fn played_by(level: u8, setup: Setup, pieces: u32) -> RecordedGame {
    let mut board = RecordedGame::new(setup.into());
    let mut driver = Driver::new(Level::new(level), 0);
    for _ in 0..pieces {
        driver.play_piece(&mut board, &|| false);
    }
    board
}

#[test]
fn it_names_what_went_wrong() {
    use Action::{Left, Right};
    use Mode::{Dig, Endless, Sprint};
    use RuleSet::{Classic, Modern};
    let slot = ["####......", "###...####", "####.#####"];
    let gap = ["####.#####"; 2];
    let shaft = ["#########."; 4];
    let buried = ["....##....", "####.#####", "#.########"];
    let cases: [(Setup, &[Action], Reason); 5] = [
        (dealt(Modern, Endless, "T", &slot), &[Right; 4], Reason::MissesTSpin),
        (dealt(Modern, Endless, "OST", &slot), &[], Reason::BlocksTSlot),
        (dealt(Modern, Sprint, "O", &gap), &[], Reason::MakesHole),
        (dealt(Classic, Sprint, "I", &shaft), &[Right; 3], Reason::MissesBigClear),
        (dealt(Classic, Dig, "O", &buried), &[], Reason::CoversHole),
    ];
    for (setup, keys, expected) in cases {
        assert_eq!(reason(setup, keys), Some(expected));
    }
    assert_eq!(reason(dealt(Classic, Sprint, "OI", &gap), &[Left; 4]), None);
}

#[test]
fn a_move_that_ends_the_game_is_the_worst() {
    let verdict = verdict(setup(RuleSet::Classic, O, &["....##...."; 17]), &[]);
    let advice = verdict.mistake().unwrap();
    assert_eq!(
        (advice.reason, advice.loss, verdict.quality),
        (Reason::TopsOut, WORST, 0)
    );
}

#[test]
fn it_judges_by_the_goal() {
    // The J clears two rows of a stack that is ready for four.
    let ready = ["#######...", "#########.", "#########.", "#########.", "#########."];
    let keys = [
        Action::Turn,
        Action::Turn,
        Action::Right,
        Action::Right,
        Action::Right,
        Action::Right,
    ];
    let judged = |mode| reason(dealt(RuleSet::Modern, mode, "JI", &ready), &keys);
    assert_eq!(judged(Mode::Sprint), None);
    assert!(judged(Mode::Ultra).is_some());
}

#[test]
fn the_move_that_finishes_a_race_is_right_however_it_leaves_the_stack() {
    let dig = Setup {
        mode: Mode::Dig,
        ..setup(RuleSet::Modern, T, &["####.#####"])
    };
    assert_eq!(verdict(dig.clone(), &[Action::Turn]).advice, None);
    assert_eq!(reason(dig, &[]), Some(Reason::FinishesLater));
}

#[test]
fn a_placement_that_only_a_half_turn_reaches_is_judged_like_any_other() {
    // Somewhere in ragged stacks, a half turn at rest kicks a piece into a place that our routes do not know.
    let mut rng = Rng::with_seed(24);
    let mut judged = 0;
    for seed in 0..3000 {
        let mut map = Bitmap::empty(10, 20);
        map.rows[15..].fill_with(|| rng.u16(..1023) & rng.u16(..));
        let setup = Setup {
            map: Some(map),
            mode: Mode::Sprint,
            ..Setup::standard(RuleSet::Modern, seed)
        };
        let mut board = RecordedGame::new(setup.into());
        let before = board.game().clone();
        for action in [
            &[Action::Turn][..],
            &[Action::SoftDrop; 20],
            &[Action::HalfTurn, Action::HardDrop],
        ]
        .concat()
        {
            board.apply(GameInput::Act(action));
        }
        let mut last = before.clone();
        let lock = board.stream().inputs().filter_map(|input| last.apply(input)).last();
        let Some(Event::Locked(lock)) = lock else {
            panic!("{lock:?}")
        };
        let wish = Plan {
            hold: false,
            target: Shape::new(before.piece(), before.rules()).placement(lock.at, lock.clear.spin),
        };
        let nearest = Question::new(View::new(&before), Level::STRONGEST, 0)
            .nearest(wish)
            .unwrap();
        if nearest.target.distance(wish.target) > 0 {
            let verdict = review(&board)[0];
            assert_eq!(verdict.played.at, lock.at);
            assert!(verdict.advice.is_none_or(|advice| advice.loss < WORST));
            judged += 1;
        }
    }
    assert!(judged > 0);
}

#[test]
fn quality_falls_with_height_and_holes() {
    let quality = |bottom: &[&str]| verdict(setup(RuleSet::Classic, I, bottom), &[]).quality;
    assert_eq!(quality(&["###....###"]), BEST_QUALITY);
    let low = quality(&["#########."; 2]);
    assert!(quality(&["#########."; 12]) < low);
    assert!(quality(&["#########.", "#.#.#.#.#."]) < low);
}

#[test]
fn it_knows_only_what_the_player_saw() {
    let first = dealt(RuleSet::Classic, Mode::Endless, "SZ", &["####.#####"]);
    let sight = |setup: &Setup| {
        let game = Game::new(setup.clone().into());
        (game.falling().piece, game.previews().collect::<Vec<_>>())
    };
    let others = (0..500).map(|seed| first.with_seed(seed));
    let twins: Vec<_> = others.filter(|other| sight(other) == sight(&first)).collect();
    assert!(twins.len() > 5);
    let expected = verdict(first, &[Action::Left]);
    assert!(expected.advice.is_some());
    for twin in twins {
        assert_eq!(verdict(twin, &[Action::Left]), expected);
    }
}

#[test]
fn the_strongest_level_makes_next_to_no_mistakes_and_the_weakest_many() {
    for set in RuleSet::ALL {
        let [weakest, strongest] = [1, 5].map(|level| {
            let verdicts = review(&played_by(level, Setup::standard(set, 21), 100));
            verdicts.iter().filter_map(Verdict::mistake).count()
        });
        assert!(weakest >= 5 && strongest <= 1, "{set:?}: {weakest} and {strongest}");
    }
}

#[test]
#[ignore = "a benchmark: run it with --release and --nocapture"]
fn mistakes_of_each_level() {
    use {Mode::*, RuleSet::*};
    let pentominoes = super::bot::pieces(super::bot::PENTOMINOES);
    let games = [
        (Original, Endless),
        (Classic, Endless),
        (Modern, Endless),
        (Modern, Sprint),
        (Modern, Dig),
    ];
    let games = games.iter().map(|&(set, mode)| (set, mode, false));
    for (set, mode, is_odd) in games.chain([(Modern, Endless, true)]) {
        let rates = [1, 2, 3, 4, 5].map(|level| {
            let mut verdicts = Vec::new();
            for seed in 1..=3 {
                let mut setup = Setup {
                    mode,
                    ..Setup::standard(set, seed)
                };
                if is_odd {
                    setup.pieces = pentominoes.clone();
                }
                verdicts.extend(review(&played_by(level, setup, 100)));
            }
            1000 * verdicts.iter().filter_map(Verdict::mistake).count() / verdicts.len()
        });
        println!("{set:?} {mode:?}, pentominoes {is_odd}: {rates:?} in 1000 pieces");
    }
}

#[test]
fn any_game_gets_a_verdict_for_each_piece_and_advice_that_fits() {
    let mut rng = Rng::with_seed(22);
    let mut advised = 0;
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 40) {
        let mut board = RecordedGame::new(random_setup(&mut rng).into());
        while !board.game().is_over() && board.game().pieces_locked() < 8 {
            board.apply(random_input(&mut rng));
        }
        let verdicts = review(&board);
        assert_eq!(verdicts.len(), board.game().pieces_locked() as usize);
        let positions = Positions::new(&board);
        for verdict in verdicts {
            assert!(verdict.quality <= BEST_QUALITY);
            let before = positions.before(verdict.index);
            for placement in [verdict.played]
                .into_iter()
                .chain(verdict.advice.map(|advice| advice.better))
            {
                let piece = &before.setup().pieces[placement.piece];
                assert!(before.grid().fits(piece, placement.at));
                assert_eq!(before.grid().landing(piece, placement.at), placement.at);
            }
            advised += u32::from(verdict.advice.is_some());
        }
    }
    assert!(advised > 50);
}

#[test]
fn each_position_is_the_game_as_it_stood() {
    let mut board = RecordedGame::new(Setup::standard(RuleSet::Modern, 23).into());
    let mut driver = Driver::new(Level::new(3), 0);
    let mut checksums = vec![board.game().checksum()];
    for _ in 0..100 {
        driver.play_piece(&mut board, &|| false);
        checksums.push(board.game().checksum());
    }
    let positions = Positions::new(&board);
    for (index, &checksum) in checksums.iter().enumerate() {
        assert_eq!(positions.before(index).checksum(), checksum);
    }
    assert_eq!(positions.before(usize::MAX).checksum(), checksums[100]);
}
