//! Scores, levels, speeds, locking and the ends of a game.

use super::*;
use RuleSet::{Classic, Modern, Original};
use kostky::blocks::Ending;
use kostky::blocks::piece::Tetromino;
use kostky::blocks::rules::SUBTICKS_PER_TICK;
use kostky::blocks::score::{Clear, Spin, Streak};

fn clear(rows: u32, spin: Spin) -> Clear {
    Clear {
        rows,
        spin,
        ..Clear::default()
    }
}

#[test]
fn each_clear_has_its_points_and_attack() {
    use Spin::{Full, Mini, None};
    let table = [
        (Original, None, [(0, 0), (1, 0), (2, 1), (3, 2), (4, 3)].as_slice()),
        (Classic, None, &[(0, 0), (40, 0), (100, 1), (300, 2), (1200, 3)]),
        (Modern, None, &[(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)]),
        (Modern, Full, &[(400, 0), (800, 2), (1200, 4), (1600, 6)]),
        (Modern, Mini, &[(100, 0), (200, 0), (400, 1)]),
    ];
    for (set, spin, figures) in table {
        for (rows, &(points, attack)) in (0..).zip(figures) {
            assert_eq!(
                (clear(rows, spin).points(set, 1), clear(rows, spin).attack(set)),
                (points, attack)
            );
            assert_eq!(
                clear(rows, spin).points(set, 7),
                if set == Original { points } else { 7 * points }
            );
        }
    }
    for (rows, points) in [(1, 900), (2, 1500), (3, 2300), (4, 2800)] {
        let perfect = Clear {
            perfect: true,
            ..clear(rows, None)
        };
        assert_eq!((perfect.points(Modern, 1), perfect.attack(Modern)), (points, 10));
    }
}

#[test]
fn more_rows_are_always_worth_more() {
    for (set, rows, perfect) in RuleSet::ALL
        .into_iter()
        .flat_map(|set| (1..40).flat_map(move |rows| [(set, rows, false), (set, rows, true)]))
    {
        let [fewer, more] = [rows, rows + 1].map(|rows| Clear {
            perfect: perfect && set == Modern,
            ..clear(rows, Spin::None)
        });
        assert!(
            more.points(set, 1) > fewer.points(set, 1) && more.attack(set) >= fewer.attack(set),
            "{set:?} {rows}"
        );
    }
}

#[test]
fn combos_and_back_to_back_build_and_break() {
    let mut streak = Streak::default();
    let mut next = |rows, spin| {
        let clear = streak.advance(Modern, rows, spin, false);
        (clear.points(Modern, 1), clear.attack(Modern))
    };
    for (combo, attack) in (0..).zip([0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]) {
        assert_eq!(next(1, Spin::None), (100 + 50 * combo, attack));
    }
    let run = [
        (4, Spin::None, (800, 4)),
        (4, Spin::None, (1200, 5)),
        (2, Spin::Full, (1800, 5)),
        (1, Spin::Mini, (300, 1)),
        (3, Spin::None, (500, 2)),
        (4, Spin::None, (800, 4)),
    ];
    for (rows, spin, worth) in run {
        assert_eq!(
            next(0, Spin::Full),
            (400, 0),
            "a spin with no rows ends the combo and nothing else"
        );
        assert_eq!(next(rows, spin), worth);
    }
}

#[test]
fn four_rows_at_level_ten_give_twelve_thousand_and_the_drop_its_height() {
    let mut game = Game::new(
        Setup {
            level: 10,
            ..setup(Classic, I, &["#####.####"; 4])
        }
        .into(),
    );
    let lock = play(&mut game, "CX").unwrap();
    assert_eq!((lock.points, lock.dropped, game.score()), (12_000, Some(17), 12_017));
}

#[test]
fn drops_score_by_the_row() {
    for (set, score) in [(Original, 0), (Classic, 15), (Modern, 3 + 2 * 16)] {
        let mut game = Game::new(
            Setup {
                level: 5,
                ..setup(set, O, &[])
            }
            .into(),
        );
        play(&mut game, "DDDX");
        assert_eq!(
            (game.score(), game.pieces_locked()),
            (score, u32::from(set != Original))
        );
    }
}

#[test]
fn the_level_rises_every_ten_rows_and_a_clear_is_scored_before_it() {
    for (set, start, level) in [(Classic, 1, 3), (Modern, 1, 3), (Classic, 5, 5), (Original, 1, 1)] {
        let mut game = Game::new(
            Setup {
                level: start,
                ..setup(set, "##########", &[])
            }
            .into(),
        );
        play(&mut game, &if set == Modern { "X" } else { "_D" }.repeat(20));
        assert_eq!((game.lines(), game.level()), (20, level));
    }
    let mut game = Game::new(setup(Classic, "##########", &[]).into());
    let points: Vec<_> = (0..11)
        .map(|_| play(&mut game, "X").map(|lock| (lock.points, lock.level_up)).unwrap())
        .collect();
    assert_eq!(points[8..], [(40, false), (40, true), (80, false)]);
}

#[test]
fn each_speed_is_as_stated() {
    let seconds = |set: RuleSet, level, lines| set.row_time(level, lines) as f64 / SUBTICKS_PER_TICK as f64 / 60.0;
    let close = |found: f64, stated: f64| assert!((found / stated - 1.0).abs() < 1e-3, "{found} is not {stated}");
    for (lines, millis) in [
        (0, 500.0),
        (1, 490.0),
        (40, 100.0),
        (41, 99.0),
        (122, 18.0),
        (123, 17.0),
        (9999, 17.0),
    ] {
        close(seconds(Original, 1, lines), millis / 1000.0);
    }
    for level in 1..200 {
        close(seconds(Classic, level, 0), 1.0 / f64::from(1 + level));
        let formula = (0.8 - 0.007 * f64::from(level.min(99) - 1)).powi(level as i32 - 1);
        close(seconds(Modern, level, 0), formula.max(1.0 / 1200.0));
    }
}

#[test]
fn a_speed_between_ticks_holds_on_average() {
    // A seventh of a second is 8.57 ticks.
    for (set, level, ticks, rows) in [(Classic, 6, 120, 14), (Original, 1, 300, 10), (Modern, 20, 1, 19)] {
        let mut game = Game::new(
            Setup {
                level,
                ..setup(set, O, &[])
            }
            .into(),
        );
        let start = game.falling().at.y;
        wait(&mut game, ticks);
        assert_eq!(start - game.falling().at.y, rows);
    }
}

#[test]
fn a_piece_locks_when_it_cannot_fall_or_after_the_delay() {
    for set in RuleSet::ALL {
        let mut game = Game::new(setup(set, O, &[]).into());
        play(&mut game, "_");
        wait(&mut game, 29);
        assert_eq!(game.pieces_locked(), 0);
        wait(&mut game, 1);
        assert_eq!(game.pieces_locked(), 1);
    }
}

#[test]
fn fifteen_moves_restart_the_lock_delay_and_a_lower_row_renews_them() {
    let stall = |game: &mut Game| {
        for step in 0..14 {
            wait(game, 29);
            play(game, ["L", "R"][step % 2]);
        }
    };
    let mut game = Game::new(setup(Modern, O, &[]).into());
    play(&mut game, "_");
    stall(&mut game);
    wait(&mut game, 29);
    assert_eq!(game.pieces_locked(), 0);
    play(&mut game, "R");
    assert_eq!(game.pieces_locked(), 1);

    let mut floor = Game::new(setup(Modern, O, &[".....#####"]).into());
    play(&mut floor, "R_");
    play(&mut floor, &"RL".repeat(6));
    play(&mut floor, "LL_");
    stall(&mut floor);
    assert_eq!(floor.pieces_locked(), 0);
}

#[test]
fn each_rule_set_has_its_well_and_its_moves() {
    for (set, size, previews, allowed) in [
        (Original, (16, 20), 1, "C"),
        (Classic, (10, 22), 1, "CAX"),
        (Modern, (10, 20), 5, "CAXH"),
    ] {
        let mut game = Game::new(Setup::standard(set, 3).into());
        assert_eq!(
            ((game.grid().width, game.grid().height), game.previews().count()),
            (size, previews)
        );
        play(&mut game, "DDD");
        for (letter, action) in [
            ('C', Action::Turn),
            ('A', Action::TurnBack),
            ('X', Action::HardDrop),
            ('H', Action::Hold),
        ] {
            assert_eq!(
                game.clone().apply(GameInput::Act(action)).is_some(),
                allowed.contains(letter)
            );
        }
    }
}

fn first_pieces(set: RuleSet, seed: u64, count: usize) -> String {
    let mut game = Game::new(
        Setup {
            map: Some(Bitmap::empty(10, 40)),
            ..Setup::standard(set, seed)
        }
        .into(),
    );
    let deal = |index: usize| {
        let letter = game.piece().tetromino.map(Tetromino::letter).unwrap();
        let dealt = if set == Original {
            format!("{letter}{}", game.falling().at.rotation)
        } else {
            letter.into()
        };
        play(&mut game, ["LLL_", "_", "RRR_"][index % 3]);
        play(&mut game, if set == Modern { "X" } else { "D" });
        dealt
    };
    (0..count).map(deal).collect()
}

/// Replays and network play rest on this: it must never change.
#[test]
fn a_seed_deals_the_same_pieces_everywhere() {
    assert_eq!(
        RuleSet::ALL.map(|set| first_pieces(set, 2027, 10)),
        ["J0L3O1L3O0S2O0I3L3O3", "JILLOTLLOI", "JIZSLTOLOI"]
    );
}

#[test]
fn a_bag_holds_each_piece_once() {
    for bag in (0..20).flat_map(|seed| first_pieces(Modern, seed, 21).as_bytes().as_chunks::<7>().0.to_vec()) {
        assert!(b"IOTSZJL".iter().all(|letter| bag.contains(letter)));
    }
}

#[test]
fn hold_swaps_once_for_each_piece() {
    let mut game = Game::new(Setup::standard(Modern, 9).into());
    let first = game.falling().piece;
    let second = game.previews().next().unwrap().piece;
    play(&mut game, "HH");
    assert_eq!((game.held(), game.falling().piece), (Some(first), second));
    play(&mut game, "XH");
    assert_eq!(game.falling().piece, first);
}

#[test]
fn the_ways_to_top_out() {
    let ending = |set, piece, bottom: &[&str], letters| {
        let mut game = Game::new(setup(set, piece, bottom).into());
        play(&mut game, letters);
        game.ending()
    };
    assert_eq!(
        ending(Classic, O, &["....##...."; 17], "X"),
        Some(Ending::ToppedOut),
        "no room to enter"
    );
    assert_eq!(
        ending(Classic, I, &["#........."; 17], "CLLLLLX"),
        Some(Ending::ToppedOut),
        "a cell above the well"
    );
    assert_eq!(ending(Modern, I, &["#........."; 17], "CLLLLLX"), None, "partly hidden");
    assert_eq!(ending(Modern, O, &["##........"; 19], "LLLLX"), None);
    let mut game = Game::new(setup(Modern, O, &[]).into());
    assert!(
        game.rules()
            .locks_out(game.grid(), game.piece(), game.falling().at.moved(0, 1)),
        "wholly hidden"
    );
    game.apply(GameInput::Forfeit);
    assert_eq!(
        (game.ending(), game.apply(GameInput::Tick), game.ticks()),
        (Some(Ending::Forfeited), None, 0)
    );
}

#[test]
fn each_mode_ends_at_its_goal() {
    for set in RuleSet::ALL {
        let in_mode = |mode, bottom: &[&str], piece| {
            Game::new(
                Setup {
                    mode,
                    ..setup(set, piece, bottom)
                }
                .into(),
            )
        };
        let drop = if set == Modern { "X" } else { "_D" };
        let mut sprint = in_mode(Mode::Sprint, &[], "##########");
        play(&mut sprint, &drop.repeat(50));
        assert_eq!((sprint.ending(), sprint.lines()), (Some(Ending::Finished), 40));
        let mut ultra = in_mode(Mode::Ultra, &[], "##########");
        wait(&mut ultra, 9000);
        assert_eq!((ultra.ending(), ultra.ticks()), (Some(Ending::Finished), 7200));
        let mut dig = in_mode(Mode::Dig, &["####..####"; 3], O);
        play(&mut dig, drop);
        assert_eq!((dig.ending(), dig.rows_to_goal()), (None, Some(1)));
        play(&mut dig, drop);
        assert_eq!(dig.ending(), Some(Ending::Finished));
        let generated = Game::new(
            Setup {
                mode: Mode::Dig,
                ..Setup::standard(set, 4)
            }
            .into(),
        );
        let rows = &generated.grid().rows[..10];
        assert!(generated.rows_to_goal() == Some(10) && rows.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn random_play_keeps_the_invariants() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..400 {
        let mut game = Game::new(random_setup(&mut rng).into());
        while !game.is_over() && game.ticks() < 2000 {
            let before = game.clone();
            let input = random_input(&mut rng);
            let event = game.apply(input);
            assert!(game.is_over() || game.grid().fits(game.piece(), game.falling().at));
            assert!(game.score() >= before.score());
            let Some(Event::Locked(lock)) = event else {
                assert_eq!(game.grid(), before.grid());
                assert!(event.is_some() || input == GameInput::Tick || game.checksum() == before.checksum());
                continue;
            };
            assert!(!game.grid().rows.contains(&game.grid().full_row()));
            if lock.risen == 0 {
                let cells = before.well().cells().count() + before.piece().cells(lock.at).count();
                assert_eq!(
                    game.well().cells().count(),
                    cells - (lock.clear.rows as usize * game.grid().width as usize)
                );
            }
        }
    }
}
