//! Games between two players, from random openings.

use crate::games::{Game, Kind, Turn};
use fastrand::Rng;
use kostky::five::board::{Board, Cell, Rule};
use kostky::five::engine::cells::spot_of;
use kostky::five::engine::fours::win_by_fours;
use kostky::five::engine::patterns::{FIVE, FOUR};
use kostky::five::engine::search::{PROVEN, think};
use kostky::five::engine::search_state::SearchState;
use kostky::five::engine::weights::UNIT;

/// A game this long counts as a draw.
const MAX_STONES: usize = 120;
/// In nodes. Limits that follow the real cost keep the tuning from favouring slow searches.
const RANKING_COST: u64 = 2;

pub struct Player {
    pub mind: SearchState,
    pub nodes: u64,
}

pub fn set_up(mind: &mut SearchState, game: &Game) {
    mind.set_up(&Board::new(game.size, Rule::FiveOrMore));
    for (index, turn) in game.turns.iter().enumerate() {
        mind.position.play(turn.spot, game.side(index));
    }
}

/// A few stones scattered around a random point, which a search of so many nodes finds about even.
pub fn opening(mind: &mut SearchState, size: u8, nodes: u64, rng: &mut Rng) -> Game {
    let mut game = Game {
        size,
        starter: rng.usize(..2),
        turns: Vec::new(),
    };
    let (stones, spread) = (rng.usize(2..=8), rng.u8(2..=5));
    set_up(mind, &game);
    for tolerance in UNIT / 2.. {
        let middle = [(); 2].map(|()| rng.u8(1..size - 1));
        while game.turns.len() < stones {
            let [x, y] = middle.map(|at| rng.u8(at.saturating_sub(spread)..size.min(at + spread + 1)));
            let spot = spot_of(Cell { x, y });
            if mind.position.empty().contains(spot) {
                mind.position.play(spot, game.side(game.turns.len()));
                game.turns.push(Turn {
                    spot,
                    score: 0,
                    kind: Kind::Opening,
                });
            }
        }
        let quiet = (0..2).all(|side| mind.position.threats(side, FOUR).is_empty());
        let side = game.side(stones);
        if quiet
            && mind.network.judge(&mind.position, side).score.abs() < tolerance
            && think(mind, side, &mut |effort| effort.nodes >= nodes).score.abs() < tolerance
        {
            break;
        }
        game.turns.drain(..).for_each(|_| mind.undo());
    }
    game
}

/// Plays on until a side can win by fours, and returns that side. `strays` is the share of exploring moves.
pub fn finish(game: &mut Game, players: &mut [&mut Player; 2], strays: f32, rng: &mut Rng) -> Option<usize> {
    players.iter_mut().for_each(|player| set_up(&mut player.mind, game));
    while game.turns.len() < MAX_STONES {
        let side = game.side(game.turns.len());
        let Player { mind, nodes } = players[side];
        let turn = if !mind.position.threats(side, FIVE).is_empty() {
            return Some(side);
        } else if let Some(spot) = mind.position.threats(side ^ 1, FIVE).next() {
            Turn {
                spot,
                score: 0,
                kind: Kind::Forced,
            }
        } else if win_by_fours(&mut mind.position, side, &mut 0).is_some() {
            return Some(side);
        } else {
            let verdict = think(mind, side, &mut |effort| {
                effort.nodes + RANKING_COST * effort.rankings >= *nodes
            });
            let strays = verdict.score.abs() < PROVEN && rng.f32() < strays;
            match strays.then(|| stray(mind, side, rng)).flatten() {
                Some(spot) if spot != verdict.best => Turn {
                    spot,
                    score: verdict.score,
                    kind: Kind::Stray,
                },
                _ => Turn {
                    spot: verdict.best,
                    score: verdict.score,
                    kind: Kind::Best,
                },
            }
        };
        game.turns.push(turn);
        players
            .iter_mut()
            .for_each(|player| player.mind.position.play(turn.spot, side));
    }
    None
}

/// A move drawn by the network's chances, flattened: the best after Gumbel noise is such a draw.
fn stray(mind: &mut SearchState, side: usize, rng: &mut Rng) -> Option<usize> {
    let moves = mind.position.moves(side);
    moves.for_each(|spot| mind.whims[spot] = (-1.5 * UNIT as f32 * (-rng.f32().max(1e-6).ln()).ln()).min(9e3) as i16);
    let spot = mind.intuition(side, moves);
    mind.whims.fill(0);
    spot
}

/// Plays one opening from both sides. Returns the games, and the first player's wins less its losses.
pub fn pair([first, second]: &mut [Player; 2], strays: f32, rng: &mut Rng) -> ([Game; 2], i32) {
    let size = [15, 19, 19, 20][rng.usize(..4)];
    let mut game = opening(&mut first.mind, size, first.nodes, rng);
    let mut rematch = Game {
        turns: game.turns.clone(),
        ..game
    };
    let points = |winner: Option<usize>| winner.map_or(0, |side| 1 - 2 * side as i32);
    let lead = points(finish(&mut game, &mut [first, second], strays, rng))
        - points(finish(&mut rematch, &mut [second, first], strays, rng));
    ([game, rematch], lead)
}
