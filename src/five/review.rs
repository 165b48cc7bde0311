//! What the engine thinks of a whole game, and of the best moves in one position.
//!
//! Effort is counted in nodes, so a game gets the same verdicts on every computer.

use super::board::Cell;
use super::engine::{Analysis, Engine, Score};
use super::game::{Game, Move};
use crate::text::Text;
use crate::tr;

/// A move is a mistake, or a blunder, if it costs so many points of the chance to win.
const MISTAKE: u8 = 20;
const BLUNDER: u8 = 40;
/// A move that keeps a better chance than this may well win too, beyond the search's sight.
const STILL_WINNING: u8 = 90;
/// The network has learned from no longer games. In a dead draw beyond them it gives whoever is to move some 62%,
/// which would make every move a small mistake.
const CROWDED_STONES: usize = 120;

/// A pass over a game: the most nodes for one position, and for all of them together.
struct Pass {
    each: u64,
    total: u64,
    /// It looks only before and after the moves that seem to be mistakes.
    checks_mistakes: bool,
}

const PASSES: [Pass; 3] = [
    Pass {
        each: 1500,
        total: 300_000,
        checks_mistakes: false,
    },
    Pass {
        each: 70_000,
        total: 6_000_000,
        checks_mistakes: false,
    },
    Pass {
        each: 400_000,
        total: 3_000_000,
        checks_mistakes: true,
    },
];

/// How many of the network's favourites are searched as rivals of the best move.
const RIVALS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    Small,
    Blunder,
    MissedWin,
}

impl Mistake {
    pub fn name(self) -> Text {
        match self {
            Mistake::Small => tr!("Mistake"),
            Mistake::Blunder => tr!("Blunder"),
            Mistake::MissedWin => tr!("Missed win"),
        }
    }
}

/// On a position, and on the move that was played in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The number of stones on the board.
    pub position: usize,
    /// The mover's chance in percent with the best move, and with the move that was played.
    pub before: u8,
    pub after: u8,
    /// What was wrong with the move, and a better one.
    pub mistake: Option<(Mistake, Cell)>,
}

#[derive(Clone, Copy)]
struct Opinion {
    chance: u8,
    /// `None` once the game is over.
    best: Option<Cell>,
}

/// Reports a verdict for each position, roughly at first and then again: the last one stands.
/// There are none under a rule that the engine does not know.
pub fn judge(game: &Game, stop: &dyn Fn() -> bool, report: &mut dyn FnMut(Verdict)) {
    if !game.board().rule().is_played() {
        return;
    }
    let count = game.moves().len() + 1;
    let mut engine = Engine::new(usize::MAX, 0);
    let mut opinions = vec![Opinion { chance: 50, best: None }; count];
    let mut least_nodes = 1;
    for pass in &PASSES {
        let is_mistake = |position| verdict(game, &opinions, position).mistake.is_some();
        let mut wanted = Vec::new();
        for position in 0..count {
            if !pass.checks_mistakes || is_mistake(position) || is_mistake(position.saturating_sub(1)) {
                wanted.push(position);
            }
        }
        let nodes = pass.each.min(pass.total / wanted.len().max(1) as u64);
        if nodes <= least_nodes {
            break;
        }
        least_nodes = nodes;
        // Backwards, since what the engine learns about a position helps it with those before.
        while let Some(position) = wanted.pop() {
            if stop() {
                return;
            }
            opinions[position] = opinion(&mut engine, &game.after(position), nodes, stop);
            report(verdict(game, &opinions, position));
        }
    }
    for position in 0..count {
        report(verdict(game, &opinions, position));
    }
}

fn opinion(engine: &mut Engine, game: &Game, nodes: u64, stop: &dyn Fn() -> bool) -> Opinion {
    if game.winner().is_some() {
        return Opinion { chance: 0, best: None };
    }
    let analysis = engine.analyse(game.board(), game.to_move(), nodes, stop);
    Opinion {
        chance: analysis.as_ref().map_or(50, |analysis| analysis.score.percent()),
        best: analysis.map(|analysis| analysis.line[0]),
    }
}

/// In a game whose moves are timed, the first ones that took no time were given, as an opening or a set-up position.
fn given_stones(game: &Game) -> usize {
    let untimed = game.moves().iter().filter(|step| step.millis == 0).count();
    if 2 * untimed > game.moves().len() {
        return 0;
    }
    game.moves().iter().take_while(|step| step.millis == 0).count()
}

fn verdict(game: &Game, opinions: &[Opinion], position: usize) -> Verdict {
    let Opinion { chance, best } = opinions[position];
    let after = opinions.get(position + 1).map_or(chance, |next| 100 - next.chance);
    // The best move is at least as good as the one that was played.
    let before = chance.max(after);
    let mistake = match before - after {
        _ if before == 100 && after <= STILL_WINNING => Some(Mistake::MissedWin),
        BLUNDER.. => Some(Mistake::Blunder),
        MISTAKE.. if position < CROWDED_STONES => Some(Mistake::Small),
        // Whoever is far behind has no 20 points to lose, but wants to know where the last chance went.
        1.. if after == 0 => Some(Mistake::Small),
        _ => None,
    };
    let played = game.moves().get(position).map(|step| step.cell);
    // The engine does not search an empty board.
    let better = best.filter(|_| best != played && position >= given_stones(game).max(1));
    Verdict {
        position,
        before,
        after,
        mistake: mistake.zip(better),
    }
}

/// Up to `count` moves, best first, each with its line and its worth to the mover.
/// A forced win or loss comes alone, with its line played out to the five.
pub fn best_moves(
    engine: &mut Engine,
    game: &Game,
    count: usize,
    nodes: u64,
    stop: &dyn Fn() -> bool,
) -> Vec<Analysis> {
    let Some(best) = engine.analyse(game.board(), game.to_move(), nodes, stop) else {
        return Vec::new();
    };
    let is_forced = |analysis: &Analysis| !matches!(analysis.score, Score::Chance(_));
    let first = best.line[0];
    let has_rivals = count > 1 && !is_forced(&best) && !game.moves().is_empty();
    let mut moves = vec![best];
    for cell in engine.likely_moves(game.board(), game.to_move(), if has_rivals { RIVALS } else { 0 }) {
        let mut next = game.clone();
        next.play(Move { cell, millis: 0 });
        if cell != first
            && let Some(mut rival) = engine.analyse(next.board(), next.to_move(), nodes / RIVALS as u64, stop)
        {
            rival.line.insert(0, cell);
            rival.score = rival.score.for_last_mover();
            let is_better = |other: &Analysis| rival.score.percent() > other.score.percent();
            let place = moves.iter().position(is_better).unwrap_or(moves.len());
            moves.insert(place, rival);
        }
    }
    if is_forced(&moves[0]) {
        moves.truncate(1);
        play_out(engine, game.clone(), &mut moves[0].line, nodes, stop);
    }
    moves.truncate(count);
    moves
}

/// A search's own line can break off where its table has forgotten a position, so each move is searched anew.
fn play_out(engine: &mut Engine, mut game: Game, line: &mut Vec<Cell>, nodes: u64, stop: &dyn Fn() -> bool) {
    line.truncate(1);
    while let Some(&cell) = line.last() {
        game.play(Move { cell, millis: 0 });
        if game.outcome().is_some() {
            return;
        }
        match engine.analyse(game.board(), game.to_move(), nodes, stop) {
            Some(next) if !matches!(next.score, Score::Chance(_)) => line.push(next.line[0]),
            _ => return,
        }
    }
}
