//! A whole game as a list of steps: swap2, clocks, draws, undo and redo.

use kostky::five::board::{Cell, Rule, Side};
use kostky::five::engine::Engine;
use kostky::five::even_openings;
use kostky::five::game::{Game, Outcome};
use kostky::five::match_game::{Action, Clock, MatchGame, Phase, Seat, Step};

const CLOCK: Clock = Clock {
    millis: 1000,
    increment_millis: 100,
};
const THREE: &str = "1 h8 10, 1 i9 10, 1 m3 10";

fn empty() -> Game {
    Game::new(15, Rule::ExactlyFive, Side::O)
}

fn play(game: &mut MatchGame, steps: &str) -> Result<(), String> {
    for words in steps.split(", ") {
        let applied = game.parse_step(words).and_then(|step| game.apply(step));
        applied.map_err(|cause| cause.to_string())?;
    }
    Ok(())
}

fn after(swap2: bool, steps: &str) -> MatchGame {
    let mut game = MatchGame::new(empty(), swap2, Some(CLOCK));
    play(&mut game, steps).unwrap();
    game
}

fn clocks(game: &MatchGame, elapsed: u32) -> [u32; 2] {
    Seat::BOTH.map(|seat| game.millis_left(seat, elapsed).unwrap())
}

#[test]
fn swap2_has_four_endings() {
    let five = "2 add-two 0, 2 a1 0, 2 b1 0";
    for (choices, first_colour, to_act) in [
        ("2 take-first 0".to_owned(), Seat::Two, Seat::One),
        ("2 take-second 0".to_owned(), Seat::One, Seat::Two),
        (format!("{five}, 1 take-first 0"), Seat::One, Seat::Two),
        (format!("{five}, 1 take-second 0"), Seat::Two, Seat::One),
    ] {
        let game = after(true, &format!("{THREE}, {choices}"));
        let state = (
            game.phase(),
            game.seat_of(Side::O),
            game.to_act(),
            game.game().to_move(),
        );
        assert_eq!(state, (Phase::Play, first_colour, to_act, Side::X), "{choices}");
    }
    for wrong in ["2 a1 0", "1 take-first 0", &format!("{five}, 1 add-two 0")] {
        assert!(play(&mut after(true, THREE), wrong).is_err(), "{wrong}");
    }
    let resigned = after(true, &format!("{THREE}, 2 take-first 0, 1 resign 0"));
    assert_eq!(
        (resigned.winner(), resigned.game().winner()),
        (Some(Seat::Two), Some(Side::O))
    );
}

#[test]
fn a_clock_follows_its_player_and_gains_once_a_turn() {
    let mut game = after(true, &format!("{THREE}, 2 take-first 300"));
    assert_eq!(clocks(&game, 50), [1020, 800]);
    play(&mut game, "1 a1 1070, 2 b1 801").unwrap();
    assert_eq!(clocks(&game, 50), [100, 0]);
    assert_eq!(game.game().outcome(), Some(&Outcome::OutOfTime(Side::X)));
    assert_eq!(game.game().moves().len(), 4);
}

#[test]
fn a_draw_offer_stands_until_the_opponent_answers_or_moves() {
    let outcome = |steps| after(false, steps).game().outcome().cloned();
    assert_eq!(outcome("1 offer-draw 0, 1 h8 0, 2 offer-draw 0"), Some(Outcome::Draw));
    assert_eq!(outcome("2 offer-draw 0, 1 h8 0, 1 offer-draw 0"), None);
    let mut declined = after(false, "1 offer-draw 0, 2 decline-draw 0");
    assert_eq!(declined.draw_offer(), None);
    assert!(play(&mut declined, "1 offer-draw 0").is_err());
    assert!(play(&mut after(false, "1 offer-draw 0, 1 h8 0"), "1 offer-draw 0").is_err());
}

#[test]
fn undo_takes_back_a_decision_with_its_replies_and_redo_restores_them() {
    let whole = after(false, "1 h8 10, 2 i9 20, 1 j7 30, 2 a1 40, 1 resign 0");
    let mut game = whole.clone();
    play(&mut game, "1 undo 0, 1 undo 0").unwrap();
    assert_eq!((game.game().moves().len(), clocks(&game, 0)), (2, [1090, 1080]));
    play(&mut game, "1 redo 0, 1 redo 0").unwrap();
    assert_eq!(game, whole);
    play(&mut game, "2 undo 0, 2 b1 0").unwrap();
    assert!(!game.can_redo());
}

#[test]
fn any_steps_are_refused_without_a_trace_or_replay_from_their_words() {
    use Action::*;
    let mut rng = fastrand::Rng::with_seed(6);
    let others = [
        TakeFirst,
        TakeSecond,
        AddTwo,
        OfferDraw,
        DeclineDraw,
        Undo,
        Redo,
        Resign,
        Forfeit,
        RunOutOfTime,
    ];
    for round in 0..300 {
        let start = Game::new(5, Rule::PLAYED[round % 2], Side::BOTH[rng.usize(..2)]);
        let new = MatchGame::new(start, rng.bool(), rng.bool().then_some(CLOCK));
        let mut game = new.clone();
        for _ in 0..150 {
            let cell = Cell {
                x: rng.u8(..6),
                y: rng.u8(..6),
            };
            let step = Step {
                seat: Seat::BOTH[rng.usize(..2)],
                action: others.get(rng.usize(..60)).copied().unwrap_or(Place(cell)),
                millis: rng.u32(..300),
            };
            let before = game.clone();
            if game.apply(step).is_err() {
                assert_eq!(game, before);
            }
        }
        let mut replayed = new;
        for &step in game.steps() {
            play(&mut replayed, &game.step_words(step)).unwrap();
        }
        let state = |game: &MatchGame| (game.game().clone(), game.to_act(), game.millis_left(Seat::One, 0));
        assert_eq!(state(&replayed), state(&game));
    }
}

#[test]
fn every_level_plays_every_role_of_swap2() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut engine = Engine::new(0, 7);
    let (adding, five) = (format!("{THREE}, 2 add-two 0"), "2 a1 0, 2 b1 0");
    for level in 1..=5 {
        for steps in ["1 h8 0", THREE, &adding, &format!("{adding}, {five}")] {
            let mut game = after(true, steps);
            let seat = game.to_act();
            let mut questions = 0;
            let time_used = &mut || {
                questions += 1;
                questions
            };
            let (actions, _) =
                even_openings::engine_turn(&mut engine, game.game(), game.phase(), level, &mut rng, time_used);
            for action in actions {
                game.apply(Step {
                    seat,
                    action,
                    millis: 0,
                })
                .unwrap();
            }
            assert_eq!(game.to_act(), seat.other(), "level {level} after {steps}");
        }
    }
}

#[test]
fn the_engine_takes_the_colour_that_is_winning() {
    let first_action = |steps: &str| {
        let game = after(true, steps);
        let (mut engine, mut rng, mut questions) = (Engine::new(0, 1), fastrand::Rng::with_seed(1), 0);
        let time_used = &mut || {
            questions += 1;
            questions
        };
        even_openings::engine_turn(&mut engine, game.game(), game.phase(), 5, &mut rng, time_used).0[0]
    };
    assert_eq!(first_action("1 h8 0, 1 a1 0, 1 i8 0"), Action::TakeFirst);
    assert_eq!(first_action("1 a1 0, 1 h8 0, 1 o15 0"), Action::TakeSecond);
}

#[test]
fn the_engines_swap2_openings_are_about_even() {
    let distances = (0..12).map(|seed| {
        let (mut engine, mut rng, mut questions) = (Engine::new(0, seed), fastrand::Rng::with_seed(seed), 0);
        let mut game = MatchGame::new(empty(), true, None);
        let time_used = &mut || {
            questions += 1;
            questions / 20
        };
        for action in even_openings::engine_turn(&mut engine, game.game(), game.phase(), 5, &mut rng, time_used).0 {
            game.apply(Step {
                seat: Seat::One,
                action,
                millis: 0,
            })
            .unwrap();
        }
        let analysis = engine.search(game.game().board(), Side::X, u8::MAX, &mut |nodes| nodes >= 2000);
        u32::from(analysis.unwrap().score.percent().abs_diff(50))
    });
    let distances: Vec<u32> = distances.collect();
    assert!(distances.iter().sum::<u32>() <= 12 * 10, "{distances:?}");
}

#[test]
fn openings_for_a_match_differ_by_their_seed_alone() {
    let openings = [0, 1, 2, 0].map(|seed| even_openings::for_match(&empty(), seed));
    assert!(openings[0] != openings[1] && openings[1] != openings[2]);
    assert_eq!(openings[0], openings[3]);
}
