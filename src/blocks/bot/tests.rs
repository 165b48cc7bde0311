//! The move generator and the router against the engine, and the network against itself, on random pieces and wells.

use super::field::Field;
use super::inputs::{Situation, queue_inputs};
use super::moves::{Gravity, placements};
use super::network::{Network, ROWS, WEIGHTS};
use super::route::Router;
use super::shape::{Placement, Shape};
use super::view::View;
use super::{Driver, Level, Plan, Turn};
use crate::blocks::piece::{Tetromino, piece_set, tetrominoes};
use crate::blocks::score::{Spin, Streak};
use crate::blocks::{Bitmap, Event, Game, GameInput, Piece, Position, RuleSet, Setup};
use crate::vector::{LANES, Processor};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

type Cells = Vec<(i32, i32)>;
/// Each resting place, with its best spin.
type Places = BTreeMap<Cells, Spin>;

/// A ragged well with caves, and a tetromino or any scatter of cells that can enter it.
fn random_game(rng: &mut Rng) -> Game {
    loop {
        let mut map = Bitmap::empty(rng.usize(4..=16), rng.usize(4..=40));
        let full = u16::MAX >> (16 - map.width);
        let stack = rng.usize(..map.height());
        for row in map.rows.iter_mut().rev().take(stack) {
            *row = rng.u16(..) & (rng.u16(..) | rng.u16(..)) & full >> 1 << rng.u32(..2);
        }
        let side = if rng.u32(..8) == 0 { 16 } else { 4 };
        let mut bitmap = Bitmap::empty(rng.usize(1..=side), rng.usize(1..=side));
        for row in &mut bitmap.rows {
            *row = rng.u16(..) >> (16 - bitmap.width);
        }
        bitmap.rows[0] |= 1;
        let pieces = if rng.bool() {
            tetrominoes()
        } else {
            piece_set(vec![bitmap])
        };
        let standard = Setup::standard(RuleSet::ALL[rng.usize(..4).min(2)], rng.u64(..));
        let setup = Setup {
            pieces,
            map: Some(map),
            level: rng.u32(1..=20),
            ..standard
        };
        if setup.check().is_ok() {
            return Game::new(setup.into());
        }
    }
}

fn cells(piece: &Piece, at: Position) -> Cells {
    piece.cells(at).collect()
}

fn note(places: &mut Places, cells: Cells, spin: Spin) {
    let best = places.entry(cells).or_default();
    *best = spin.max(*best);
}

fn places(shape: &Shape, placements: &[Placement]) -> Places {
    let mut places = Places::new();
    for &at in placements.iter() {
        note(&mut places, cells(&shape.piece, shape.position(at)), at.spin);
    }
    places
}

/// Tries every key from every position, one at a time, with only the engine's functions.
fn places_by_hand(game: &Game, falls_at_once: bool) -> Places {
    let grid = game.grid();
    let piece = game.piece();
    let rules = game.rules();
    let mut places = Places::new();
    let mut seen = BTreeSet::new();
    let mut open = vec![(game.falling().at, None)];
    while let Some((moved, kick)) = open.pop() {
        let rest = grid.landing(piece, moved);
        let spin = match kick {
            Some(kick) if rest == moved => grid.spin(piece, rest, kick),
            _ => Spin::None,
        };
        note(&mut places, cells(piece, rest), spin);
        let at = if falls_at_once { rest } else { moved };
        if seen.insert((at.x, at.y, at.rotation)) {
            let shifts = [at.moved(-1, 0), at.moved(1, 0), at.moved(0, -1)];
            open.extend(
                shifts
                    .into_iter()
                    .filter(|&to| grid.fits(piece, to))
                    .map(|to| (to, None)),
            );
            let ways = [true, false]
                .into_iter()
                .filter(|&clockwise| clockwise || rules.turn_back);
            open.extend(
                ways.filter_map(|way| grid.turn(piece, at, way, rules.kicks))
                    .map(|(to, kick)| (to, Some(kick))),
            );
        }
    }
    places
}

#[test]
fn the_generator_finds_exactly_the_places_that_the_engine_allows() {
    let mut rng = Rng::with_seed(1);
    let mut spins = 0;
    for _ in 0..600 {
        let game = random_game(&mut rng);
        let shape = Shape::new(game.piece(), game.rules());
        for rows in [0, 64] {
            let mut found = Vec::new();
            let gravity = Gravity {
                before_first_key: rows,
                per_key: rows,
                sticks: false,
            };
            placements(&Field::new(game.grid()), &shape, game.falling().at, gravity, &mut found);
            let expected = places_by_hand(&game, rows > 0);
            assert_eq!(places(&shape, &found), expected, "{:?}", game.setup());
            assert_eq!(found.len(), expected.len(), "a place came twice");
            spins += found.iter().filter(|at| at.spin != Spin::None).count();
        }
    }
    assert!(spins > 20, "the wells gave only {spins} spins");
}

#[test]
fn with_no_gravity_the_router_has_keys_for_every_place() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let game = random_game(&mut rng);
        let mut view = View::new(&game).without_gravity();
        // A climb by kicks uses up the lock's resets, which the search by hand does not count.
        view.rules.every_move_counts = false;
        let shape = Shape::new(game.piece(), game.rules());
        let routed = Router::new(&view, &shape, view.falling, 0).placements(0);
        assert_eq!(
            places(&shape, &routed),
            places_by_hand(&game, false),
            "{:?}",
            game.setup()
        );
    }
}

#[test]
fn the_keys_reach_their_target_at_real_gravity() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..1500 {
        let mut game = random_game(&mut rng);
        let mut driver = Driver::new(Level::new(rng.u8(1..=5)), 0);
        let Turn::Think(question) = driver.turn(&game) else {
            panic!("a new piece needs a plan")
        };
        let shape = Shape::new(game.piece(), game.rules());
        let targets = Router::new(&question.view, &shape, question.view.falling, question.wait)
            .placements(driver.level.key_ticks);
        // The last ones found are the tucks and spins.
        let target = targets[rng.usize(..targets.len()).max(rng.usize(..targets.len()))];
        driver.accept(Some(Plan { hold: false, target }));
        let lock = loop {
            let input = match driver.turn(&game) {
                Turn::Wait => GameInput::Tick,
                Turn::Press(action) => GameInput::Act(action),
                Turn::Think(_) => panic!("it lost its way to {target:?} in {:?}", game.setup()),
            };
            if let Some(Event::Locked(lock)) = game.apply(input) {
                break lock;
            }
        };
        assert_eq!(
            cells(&shape.piece, lock.at),
            cells(&shape.piece, shape.position(target)),
            "{:?}",
            game.setup()
        );
        if game.rules().set == RuleSet::Modern {
            assert_eq!(lock.clear.spin, target.spin);
        }
    }
}

#[test]
fn a_field_locks_and_clears_as_the_engine_does() {
    let mut rng = Rng::with_seed(4);
    let mut cleared = 0;
    for _ in 0..1000 {
        let game = random_game(&mut rng);
        let field = Field::new(game.grid());
        let shape = Shape::new(game.piece(), game.rules());
        let mut found = Vec::new();
        placements(&field, &shape, game.falling().at, Gravity::default(), &mut found);
        for at in found {
            let mut field = field;
            let mut grid = *game.grid();
            grid.place(game.piece(), shape.position(at));
            let rows = grid.clear_full_rows();
            assert_eq!(field.lock(shape.outline(at.rotation), at), rows);
            assert_eq!(field.grid().rows, grid.rows);
            cleared += rows.count_ones();
        }
    }
    assert!(cleared > 20, "the wells gave only {cleared} rows");
}

#[test]
fn every_instruction_set_values_any_well_alike() {
    assert_eq!(WEIGHTS.len(), ROWS * LANES);
    let values = |processor: Processor| {
        let network = Network::new(WEIGHTS, processor);
        let mut rng = Rng::with_seed(5);
        let value = |_| {
            let queue = [(); 6].map(|()| Tetromino::ALL[rng.usize(..7)]);
            let bias = network.queue_bias(&queue_inputs(&queue, rng.usize(1..=6), rng.bool()));
            let situation = Situation {
                held: queue[0],
                streak: Streak {
                    clears: rng.u32(..20),
                    difficult: rng.bool(),
                },
                threat: rng.u32(..=40),
                lift: rng.u32(..=40),
            };
            network.evaluate(&Field::new(random_game(&mut rng).grid()), &situation, &bias)
        };
        (0..300).map(value).collect::<Vec<_>>()
    };
    let expected = values(Processor::fastest());
    assert!(BTreeSet::from_iter(&expected).len() > 200);
    for processor in Processor::available() {
        assert_eq!(values(processor), expected, "{}", processor.name());
    }
}
