//! Each level against the one below, to see whether the steps are even.

use crate::error::Fallible;
use kostky::five::board::{Rule, Side, USUAL_SIZE};
use kostky::five::engine::{Engine, LEVELS, Level};
use kostky::five::game::{Game, Move};

fn parse_level(description: &str) -> Fallible<Level> {
    let [nodes, noise, careless] = description.split(',').collect::<Vec<_>>()[..] else {
        return Err("a level is NODES,NOISE,CARELESS".into());
    };
    Ok(Level {
        nodes: nodes.parse()?,
        noise: noise.parse()?,
        careless: careless.parse()?,
    })
}

/// Plays Pisq's game from an empty board. The levels take turns to start.
pub fn compare(games: usize, most_nodes: u64, others: &[&str]) -> Fallible {
    let mut levels = others
        .iter()
        .map(|level| parse_level(level))
        .collect::<Fallible<Vec<_>>>()?;
    if levels.is_empty() {
        levels = LEVELS.into();
    }
    for (index, pair) in levels.windows(2).enumerate() {
        let mut engines = [(); 2].map(|()| Engine::new(usize::MAX, fastrand::u64(..)));
        let mut wins = 0;
        for round in 0..games {
            let mut game = Game::new(USUAL_SIZE, Rule::FiveOrMore, Side::BOTH[round % 2]);
            while game.outcome().is_none() {
                let side = game.to_move();
                let (engine, level) = (&mut engines[side as usize], pair[side as usize]);
                let analysis = engine.search_at(game.board(), side, level, &mut |nodes| nodes >= most_nodes);
                let cell = analysis.ok_or("the board is full")?.line[0];
                game.play(Move { cell, millis: 0 });
            }
            wins += usize::from(game.winner() == Some(Side::X));
        }
        println!("level {} beat level {} in {wins} of {games}", index + 2, index + 1);
    }
    Ok(())
}
