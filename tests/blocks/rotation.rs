//! Turning, kicks and T-spins.

use super::*;
use kostky::blocks::Position;
use kostky::blocks::piece::{Tetromino, tetrominoes};
use kostky::blocks::score::Spin;
use kostky::blocks::well::Grid;

#[test]
fn every_srs_kick_is_tried_in_its_order() {
    let usual = [
        [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
        [(1, 0), (1, -1), (0, 2), (1, 2)],
        [(1, 0), (1, 1), (0, -2), (1, -2)],
        [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ];
    let long = [
        [(-2, 0), (1, 0), (-2, -1), (1, 2)],
        [(-1, 0), (2, 0), (-1, 2), (2, -1)],
        [(2, 0), (-1, 0), (2, 1), (-1, -2)],
        [(1, 0), (-2, 0), (1, -2), (-2, 1)],
    ];
    for piece in tetrominoes().iter() {
        if piece.tetromino == Some(Tetromino::O) {
            assert_eq!(piece.kicks(0, true).collect::<Vec<_>>(), [(0, 0)]);
            continue;
        }
        for (rotation, kicks) in (0..).zip(if piece.tetromino == Some(Tetromino::I) {
            long
        } else {
            usual
        }) {
            for ((number, (x, y)), clockwise) in (1..).zip(kicks).flat_map(|kick| [(kick, true), (kick, false)]) {
                let (from, sign) = if clockwise {
                    (rotation, 1)
                } else {
                    ((rotation + 1) % 4, -1)
                };
                let from = Position {
                    x: 4,
                    y: 8,
                    rotation: from,
                };
                let to = from.turned(clockwise).moved(sign * x, sign * y);
                // A solid well with room only where this kick leads.
                let mut grid = Grid {
                    rows: [0x3ff; 64],
                    ..Grid::new(10, 20)
                };
                for (x, y) in piece.cells(to) {
                    grid.rows[y as usize] &= !(1 << x);
                }
                assert_eq!(grid.turn(piece, from, clockwise, true), Some((to, number)));
                assert_eq!(grid.turn(piece, from, clockwise, false), None);
            }
        }
    }
}

#[test]
fn a_tetromino_is_known_however_its_file_draws_it() {
    let drawn = [
        "#/#/#/#",
        "..../.##./.##.",
        "#./##/#.",
        "#./##/.#",
        "##./.##",
        "###/..#",
        "###/#..",
    ];
    for (piece, known) in piece_set(drawn.map(bitmap).into()).iter().zip(tetrominoes().iter()) {
        assert_eq!((piece.forms, piece.color), (known.forms, known.color));
    }
}

#[test]
fn any_piece_turns_about_its_centre_and_four_turns_are_no_move() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..300 {
        let (width, height) = (rng.usize(1..=16), rng.usize(1..=16));
        let piece = &piece_set(vec![random_bitmap(&mut rng, width, height)])[0];
        let start = Position {
            x: 0,
            y: 20,
            rotation: 0,
        };
        assert_eq!((0..4).fold(start, |at, _| at.turned(true)), start);
        // In half cells from the bitmap's centre, where a quarter turn takes (x, y) to (y, -x).
        let cells = |rotation| {
            let centred = |(x, y): (i32, i32)| (2 * x + 1 - width as i32, 2 * y + 1 - height as i32);
            piece
                .cells(Position { x: 0, y: 0, rotation })
                .map(centred)
                .collect::<Vec<_>>()
        };
        let slack = (width + height) as i32 % 2;
        // The tetrominoes turn by SRS instead.
        if piece.tetromino.is_some() {
            continue;
        }
        for rotation in 0..3 {
            let after = cells(rotation + 1);
            assert_eq!(after.len(), cells(rotation).len());
            let is_near = |(x, y): (i32, i32)| {
                after
                    .iter()
                    .any(|cell| (cell.0 - y).abs().max((cell.1 + x).abs()) <= slack)
            };
            assert!(cells(rotation).into_iter().all(is_near));
        }
    }
}

#[test]
fn a_custom_piece_kicks_off_a_wall_only_in_modern() {
    for set in RuleSet::ALL {
        let mut game = Game::new(setup(set, "#####", &[]).into());
        play(&mut game, "DDDDCLLLLLLC");
        assert_eq!(game.falling().at.rotation, if set == RuleSet::Modern { 2 } else { 1 });
    }
}

#[test]
fn each_kind_of_t_spin() {
    let slot = |middle, floor| vec!["####......", middle, floor];
    let shaft = |floor| vec!["####......", "###.......", "###.######", "###..#####", floor];
    let table = [
        (slot("###...###.", "####.####."), "C_CX", Spin::Full, 0, 400),
        (slot("###...####", "####.####."), "C_CX", Spin::Full, 1, 800),
        (slot("###...####", "####.#####"), "C_CX", Spin::Full, 2, 1200),
        (shaft("###.######"), "R_LCX", Spin::Full, 3, 1600),
        // Only one front corner is filled, but it took the last kick.
        (shaft("###..#####"), "R_LCX", Spin::Full, 2, 1200),
        (vec![".########."], "LLL_CX", Spin::Mini, 0, 100),
        (vec![".#########"], "LLL_CX", Spin::Mini, 1, 200),
        // The same place as the mini, but the last move was a drop.
        (vec![".#########"], "CLLLLX", Spin::None, 1, 100),
        (vec![], "_CX", Spin::None, 0, 0),
    ];
    for (bottom, letters, spin, rows, points) in table {
        let lock = play(&mut Game::new(setup(RuleSet::Modern, T, &bottom).into()), letters).unwrap();
        assert_eq!(
            (lock.clear.spin, lock.clear.rows, lock.points),
            (spin, rows, points),
            "{bottom:?} {letters}"
        );
    }
}

#[test]
fn a_mini_t_spin_can_clear_two_rows() {
    let bottom = ["####.#####", "####..####", "####..####"];
    let game = Game::new(setup(RuleSet::Modern, T, &bottom).into());
    let at = Position {
        x: 3,
        y: 0,
        rotation: 1,
    };
    assert_eq!(
        [3, 4].map(|kick| game.grid().spin(game.piece(), at, kick)),
        [Spin::Mini, Spin::Full]
    );
    let clear = kostky::blocks::score::Streak::default().advance(RuleSet::Modern, 2, Spin::Mini, false);
    assert_eq!((clear.spin, clear.points(RuleSet::Modern, 1)), (Spin::Mini, 400));
}

#[test]
fn every_half_turn_kick_is_tried_in_its_order() {
    let usual = [
        [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
        [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
        [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
        [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
    ];
    let long = [[(0, 0), (0, 1)], [(0, 0), (1, 0)], [(0, 0), (0, -1)], [(0, 0), (-1, 0)]];
    for (piece, rotation) in tetrominoes()
        .iter()
        .flat_map(|piece| (0..4).map(move |rotation| (piece, rotation)))
    {
        let kicks: &[(i32, i32)] = match piece.tetromino {
            Some(Tetromino::O) => &[(0, 0)],
            Some(Tetromino::I) => &long[usize::from(rotation)],
            _ => &usual[usize::from(rotation)],
        };
        let from = Position { x: 4, y: 8, rotation };
        let turned = Position {
            rotation: (rotation + 2) % 4,
            ..from
        };
        assert_eq!(piece.half_turn_kicks(rotation), kicks);
        for &(x, y) in kicks {
            let to = turned.moved(x, y);
            let mut grid = Grid {
                rows: [0x3ff; 64],
                ..Grid::new(10, 20)
            };
            for (x, y) in piece.cells(to) {
                grid.rows[y as usize] &= !(1 << x);
            }
            assert_eq!(grid.half_turn(piece, from, true), Some(to));
            assert_eq!(grid.half_turn(piece, from, false).is_some(), to == turned);
        }
    }
}

#[test]
fn a_half_turn_is_modern_only_and_never_takes_the_last_kick() {
    for set in RuleSet::ALL {
        let mut game = Game::new(setup(set, T, &[]).into());
        play(&mut game, "DDF");
        assert_eq!(game.falling().at.rotation, if set == RuleSet::Modern { 2 } else { 0 });
    }
    let mut kicked = Game::new(setup(RuleSet::Modern, T, &[]).into());
    play(&mut kicked, "_F");
    assert_eq!((kicked.falling().at.y, kicked.falling().last_kick), (0, Some(0)));
}
