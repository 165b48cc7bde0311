//! Finds "win in N" puzzles in the engine's own games, and proves them. The output is `src/five/puzzles.txt`.

use crate::error::Fallible;
use kostky::five::board::{Rule, Side, TOURNAMENT_SIZE};
use kostky::five::engine::prover::MOST_MOVES;
use kostky::five::engine::{Engine, Level, Score};
use kostky::five::game::{Game, Move};
use kostky::five::notation;
use kostky::five::puzzles::{PER_LENGTH, SHORTEST};
use std::ops::RangeInclusive;

/// With fewer stones puzzles look alike; with more they take too many bytes.
const STONES: RangeInclusive<usize> = 10..=24;
/// Good enough to play sensibly, and noisy enough to lose soon, each time in another way.
const PLAYER: Level = Level {
    nodes: 0,
    noise: 250,
    careless: 5,
};
const SEARCH_NODES: u64 = 5000;
const PASS_NODES: u64 = 10_000;
/// The defender's, in percent.
const LEAST_CHANCE_AFTER_PASS: u8 = 15;

/// Each puzzle comes from a game of its own. Those of one length are in the order of the work that proved them.
pub fn print(seed: u64) -> Fallible {
    let mut engine = Engine::new(usize::MAX, seed);
    for moves in SHORTEST..=MOST_MOVES {
        let mut found = Vec::new();
        while found.len() < PER_LENGTH {
            found.extend(from_new_game(&mut engine, moves));
        }
        found.sort();
        for (_, game) in found {
            println!("{game}");
        }
    }
    Ok(())
}

/// The game up to the first move of a win in exactly `moves`, after the nodes that it took to prove that it wins.
fn from_new_game(engine: &mut Engine, moves: usize) -> Option<(u64, String)> {
    let mut game = Game::new(TOURNAMENT_SIZE, Rule::FiveOrMore, Side::O);
    while game.outcome().is_none() && game.moves().len() <= *STONES.end() {
        if STONES.contains(&game.moves().len())
            && let Some(puzzle) = prove(engine, &game, moves)
        {
            return Some(puzzle);
        }
        let analysis = engine.search_at(game.board(), game.to_move(), PLAYER, &mut |_| false)?;
        game.play(Move {
            cell: analysis.line[0],
            millis: 0,
        });
    }
    None
}

fn prove(engine: &mut Engine, game: &Game, moves: usize) -> Option<(u64, String)> {
    let attacker = game.to_move();
    let analysis = engine.analyse(game.board(), attacker, SEARCH_NODES, &|| false)?;
    // A first move that only blocks a four is no puzzle.
    let is_forced = engine.prover(game.board(), attacker.other()).wins_within(1);
    if is_forced || analysis.score != Score::WinsIn(2 * moves as u32 - 1) {
        return None;
    }
    // Nor is a position so good that any move would do.
    let after_a_pass = engine.analyse(game.board(), attacker.other(), PASS_NODES, &|| false)?;
    if after_a_pass.score.percent() < LEAST_CHANCE_AFTER_PASS {
        return None;
    }
    let mut prover = engine.prover(game.board(), attacker);
    if (1..moves).any(|fewer| prover.wins_within(fewer)) {
        return None;
    }
    let mut solved = game.clone();
    solved.play(Move {
        cell: analysis.line[0],
        millis: 0,
    });
    let mut prover = engine.prover(solved.board(), attacker);
    prover.longest_defence(*analysis.line.get(1)?, moves - 1)?;
    Some((prover.nodes, notation::write(&solved)))
}
