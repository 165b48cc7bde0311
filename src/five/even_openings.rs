//! Openings that favour neither side, found by trying random stones on the engine,
//! and the engine's part in swap2, which is built on them.

use super::board::Cell;
use super::engine::{Analysis, Engine};
use super::game::{Game, Move};
use super::match_game::{Action, FINAL_CHOICE_STONES, FIRST_CHOICE_STONES, Phase};

const FULL_STRENGTH: u8 = u8::MAX;
/// A candidate meets ever longer searches for as long as it looks even:
/// each trial's nodes, and how far from 50% the chance may be.
const TRIALS: [(u64, u8); 4] = [(200, 15), (2000, 8), (20_000, 5), (150_000, 4)];
/// A trial that was not run counts as this many points from 50%, which is more than the last trials tolerate.
const DOUBT_PER_TRIAL: usize = 6;
/// Openings for a match skip the longest trial, as a match needs hundreds of them.
const MATCH_TRIALS: usize = 3;
/// On a small board nothing may be even, so the search ends here with the best so far.
const MOST_CANDIDATES: usize = 400;
/// New stones lie within this many cells of the first, so that they bear on each other.
const SPREAD: i64 = 3;
/// With a chance this close to 50%, the engine has no colour to prefer.
const NO_PREFERENCE: u8 = 2;

/// An even opening of three to five stones on the `empty` board. The same seed gives the same one.
pub fn for_match(empty: &Game, seed: u64) -> Vec<Cell> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut engine = Engine::new(0, seed);
    let stones = rng.usize(FIRST_CHOICE_STONES..=FINAL_CHOICE_STONES);
    even_stones(&mut engine, empty, stones, MATCH_TRIALS, &mut rng, &mut || false)
}

/// The engine's whole turn in any phase, at `level`. `time_used` says how much of its time has gone, in percent.
/// Also gives the search behind a move or a choice.
pub fn engine_turn(
    engine: &mut Engine,
    game: &Game,
    phase: Phase,
    level: u8,
    rng: &mut fastrand::Rng,
    time_used: &mut dyn FnMut() -> u32,
) -> (Vec<Action>, Option<Analysis>) {
    let mut actions = Vec::new();
    let mut analysis = None;
    let mut stones_wanted = match phase {
        Phase::PlaceThree => FIRST_CHOICE_STONES,
        Phase::PlaceTwo => FINAL_CHOICE_STONES,
        _ => 0,
    };
    if stones_wanted == 0 {
        // Half of the time is kept for the two stones that it may want to add.
        let may_add = phase == Phase::FirstChoice && rng.bool();
        let time_share = if may_add { 50 } else { 100 };
        analysis = engine.search(game.board(), game.to_move(), level, &mut |_| time_used() >= time_share);
        let Some(Analysis { line, score, .. }) = &analysis else {
            return (actions, None);
        };
        if phase == Phase::Play {
            actions.push(Action::Place(line[0]));
        } else if may_add && score.percent().abs_diff(50) <= NO_PREFERENCE {
            actions.push(Action::AddTwo);
            stones_wanted = FINAL_CHOICE_STONES;
        } else if score.percent() >= 50 {
            // At both choices the second colour is to move.
            actions.extend([Action::TakeSecond, Action::Place(line[0])]);
        } else {
            actions.push(Action::TakeFirst);
        }
    }
    if stones_wanted > 0 {
        let stop = &mut || time_used() >= 100;
        let cells = even_stones(engine, game, stones_wanted, TRIALS.len(), rng, stop);
        actions.extend(cells.into_iter().map(Action::Place));
    }
    (actions, analysis)
}

/// The stones that bring `game` to `total` stones and pass the first `trials`, or come nearest before `stop`.
fn even_stones(
    engine: &mut Engine,
    game: &Game,
    total: usize,
    trials: usize,
    rng: &mut fastrand::Rng,
    stop: &mut dyn FnMut() -> bool,
) -> Vec<Cell> {
    let mut best = with_random_stones(game, total, rng);
    let mut least_doubt = usize::MAX;
    for _ in 0..MOST_CANDIDATES {
        let candidate = with_random_stones(game, total, rng);
        // Only its last whole trial counts, since a longer search overrules a shorter.
        let mut doubt = usize::MAX;
        for (index, &(nodes, tolerance)) in TRIALS[..trials].iter().enumerate() {
            let is_done = &mut |searched| searched >= nodes || stop();
            let analysis = engine.search(candidate.board(), candidate.to_move(), FULL_STRENGTH, is_done);
            let distance = analysis.map_or(u8::MAX, |analysis| analysis.score.percent().abs_diff(50));
            if stop() {
                break;
            }
            doubt = usize::from(distance) + DOUBT_PER_TRIAL * (trials - 1 - index);
            if distance > tolerance {
                break;
            }
        }
        if doubt < least_doubt {
            least_doubt = doubt;
            best = candidate;
        }
        let (_, last_tolerance) = TRIALS[trials - 1];
        if least_doubt <= last_tolerance.into() || stop() {
            break;
        }
    }
    let added = &best.moves()[game.moves().len()..];
    added.iter().map(|stone| stone.cell).collect()
}

fn with_random_stones(game: &Game, total: usize, rng: &mut fastrand::Rng) -> Game {
    let mut game = game.clone();
    let size = i64::from(game.board().size());
    while game.moves().len() < total {
        let mut near = |middle: u8| i64::from(middle) + rng.i64(-SPREAD..=SPREAD);
        let (x, y) = match game.moves().first() {
            Some(first) => (near(first.cell.x), near(first.cell.y)),
            None => (rng.i64(1..size - 1), rng.i64(1..size - 1)),
        };
        if let Ok(cell) = game.legal(x, y) {
            game.play(Move { cell, millis: 0 });
        }
    }
    game
}
