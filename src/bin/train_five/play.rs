//! Games between two players, from random openings.

use crate::games::{TrainingGame, Turn, TurnKind};
use crate::player::Player;
use fastrand::Rng;
use kostky::five::board::{Cell, Rule};
use kostky::five::engine::cells::spot_of;
use kostky::five::engine::fours::win_by_fours;
use kostky::five::engine::patterns::{FIVE, FOUR};
use kostky::five::engine::search::{PROVEN, think};
use kostky::five::engine::search_state::SearchState;
use kostky::five::engine::weights::UNIT;

/// A game this long counts as a draw.
const MAX_STONES: usize = 120;

/// The time that these take, if a node takes 1. Limits that follow it keep the tuning from favouring slow searches.
const EVALUATION_COST: u64 = 3;
const RANKING_COST: u64 = 6;
/// What a node costs on average, with its share of those.
const USUAL_COST: u64 = 2;

/// Each is as likely as another, so the usual board comes up most.
const BOARDS: [(u8, Rule); 4] = [
    (15, Rule::ExactlyFive),
    (19, Rule::FiveOrMore),
    (19, Rule::FiveOrMore),
    (20, Rule::FiveOrMore),
];
/// Above 1, exploring moves are spread more evenly than the network's chances.
const TEMPERATURE: f32 = 1.5;
/// Keeps the noise well within 16 bits.
const MAX_NOISE: f32 = 9000.0;

pub fn set_up(state: &mut SearchState, game: &TrainingGame) {
    state.set_up(&game.empty_board());
    for (index, turn) in game.turns.iter().enumerate() {
        state.position.play(turn.spot, game.side(index));
    }
}

/// A few stones scattered around a random point, which a search of so many nodes finds about even.
pub fn opening(state: &mut SearchState, nodes: u64, rng: &mut Rng) -> TrainingGame {
    let (size, rule) = BOARDS[rng.usize(..BOARDS.len())];
    let mut game = TrainingGame {
        size,
        rule,
        starter: rng.usize(..2),
        turns: Vec::new(),
    };
    let stones = rng.usize(2..=8);
    let spread = rng.u8(2..=5);
    set_up(state, &game);
    // The tolerance grows with each try, so that the loop ends even with a poor network.
    for tolerance in UNIT / 2.. {
        let middle = [rng.u8(1..size - 1), rng.u8(1..size - 1)];
        while game.turns.len() < stones {
            let [x, y] = middle.map(|at| rng.u8(at.saturating_sub(spread)..size.min(at + spread + 1)));
            let spot = spot_of(Cell { x, y });
            if state.position.empty().contains(spot) {
                state.position.play(spot, game.side(game.turns.len()));
                game.turns.push(Turn {
                    spot,
                    score: 0,
                    kind: TurnKind::Opening,
                });
            }
        }
        let quiet = (0..2).all(|side| state.position.threats(side, FOUR).is_empty());
        let side = game.side(stones);
        if quiet
            && state.network.evaluate(&state.position, side).score.abs() < tolerance
            && think(state, side, &mut |effort| effort.nodes >= nodes).score.abs() < tolerance
        {
            break;
        }
        while game.turns.pop().is_some() {
            state.undo();
        }
    }
    game
}

/// Plays on until a side can win by fours, and returns that side. `exploration` is the share of exploring moves.
pub fn finish(
    game: &mut TrainingGame,
    players: &mut [&mut Player; 2],
    exploration: f32,
    rng: &mut Rng,
) -> Option<usize> {
    for player in players.iter_mut() {
        set_up(&mut player.state, game);
    }
    while game.turns.len() < MAX_STONES {
        let side = game.side(game.turns.len());
        let Some(turn) = next_turn(players[side], side, exploration, rng) else {
            return Some(side);
        };
        game.turns.push(turn);
        for player in players.iter_mut() {
            player.state.position.play(turn.spot, side);
        }
    }
    None
}

/// `None` if `side` can make five or win by fours, which ends the game.
fn next_turn(player: &mut Player, side: usize, exploration: f32, rng: &mut Rng) -> Option<Turn> {
    let Player { state, nodes } = player;
    if !state.position.threats(side, FIVE).is_empty() {
        return None;
    }
    if let Some(spot) = state.position.threats(side ^ 1, FIVE).next() {
        return Some(Turn {
            spot,
            score: 0,
            kind: TurnKind::Forced,
        });
    }
    if win_by_fours(&mut state.position, side, &mut 0).is_some() {
        return None;
    }
    let result = think(state, side, &mut |effort| {
        effort.nodes + EVALUATION_COST * effort.evaluations + RANKING_COST * effort.rankings >= USUAL_COST * *nodes
    });
    let mut spot = result.best;
    if result.score.abs() < PROVEN && rng.f32() < exploration {
        spot = exploring_move(state, side, rng).unwrap_or(spot);
    }
    let kind = if spot == result.best {
        TurnKind::Best
    } else {
        TurnKind::Exploring
    };
    Some(Turn {
        spot,
        score: result.score,
        kind,
    })
}

/// Draws a move by the network's chances. Adding Gumbel noise to the ranks and taking the highest is such a draw.
fn exploring_move(state: &mut SearchState, side: usize, rng: &mut Rng) -> Option<usize> {
    let moves = state.position.moves(side);
    for spot in moves {
        let uniform = rng.f32().max(1e-6);
        let gumbel = -(-uniform.ln()).ln();
        state.noise[spot] = (TEMPERATURE * UNIT as f32 * gumbel).min(MAX_NOISE) as i16;
    }
    let spot = state.top_ranked_move(side, moves);
    state.noise.fill(0);
    spot
}

/// Plays one opening from both sides. Returns the games, and the first player's wins less its losses.
pub fn pair([first, second]: &mut [Player; 2], exploration: f32, rng: &mut Rng) -> ([TrainingGame; 2], i32) {
    let mut game = opening(&mut first.state, first.nodes, rng);
    let mut rematch = TrainingGame {
        turns: game.turns.clone(),
        ..game
    };
    let winner = finish(&mut game, &mut [first, second], exploration, rng);
    let rematch_winner = finish(&mut rematch, &mut [second, first], exploration, rng);
    let for_side_0 = |winner: Option<usize>| match winner {
        Some(0) => 1,
        Some(_) => -1,
        None => 0,
    };
    ([game, rematch], for_side_0(winner) - for_side_0(rematch_winner))
}
