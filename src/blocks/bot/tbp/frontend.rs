//! Our side of a game that another program plays.

use super::json::Json;
use super::state::{HEIGHT, Move, State, WIDTH, write_list, write_piece};
use crate::blocks::bot::route::Router;
use crate::blocks::bot::search::Plan;
use crate::blocks::bot::shape::Shape;
use crate::blocks::bot::view::{PieceState, View};
use crate::blocks::piece::{Tetromino, are_tetrominoes};
use crate::blocks::{Game, RuleSet, Setup};
use crate::text::Text;
use crate::tr;

/// How much of a bot's own words an error quotes.
const QUOTED_CHARS: usize = 40;

/// Refuses a game that the protocol cannot describe.
pub fn check_setup(setup: &Setup) -> Result<(), Text> {
    let grid = *Game::new(setup.clone().into()).grid();
    let is_modern = setup.rules.set == RuleSet::Modern && setup.rules.hold;
    if is_modern && are_tetrominoes(&setup.pieces) && (grid.width, grid.height) == (WIDTH, HEIGHT) {
        Ok(())
    } else {
        Err(tr!(
            "a TBP program needs the modern rules, the standard pieces and a 10x20 well"
        ))
    }
}

/// A bot's message.
pub enum Reply {
    Info,
    Ready,
    Error(String),
    /// Best first. `None` is a move that cannot be read.
    Suggestion(Vec<Option<Move>>),
}

impl Reply {
    /// `None` for any other line, which the protocol says to ignore.
    pub fn parse(line: &str) -> Option<Reply> {
        let message = Json::parse(line)?;
        match message.get("type").text() {
            "info" => Some(Reply::Info),
            "ready" => Some(Reply::Ready),
            "error" => Some(Reply::Error(
                message.get("reason").text().chars().take(QUOTED_CHARS).collect(),
            )),
            "suggestion" => Some(Reply::Suggestion(
                message.get("moves").list()?.iter().map(Move::read).collect(),
            )),
            _ => None,
        }
    }
}

/// Remembers what the bot has been told, and tells it only what is new.
#[derive(Default)]
pub struct Frontend {
    known: Option<State>,
    /// Its last move. It hears of it only once the move has turned out as it expected.
    chosen: Option<Move>,
}

impl Frontend {
    pub const RULES: &str = "{\"type\":\"rules\",\"randomizer\":\"seven_bag\"}\n";
    pub const SUGGEST: &str = "{\"type\":\"suggest\"}\n";
    pub const QUIT: &str = "{\"type\":\"quit\"}\n";

    /// The lines that bring the bot up to date with a game that passed [`check_setup`].
    pub fn update(&mut self, game: &Game) -> String {
        let tetromino = |piece: usize| game.setup().pieces[piece].tetromino;
        let queue = [game.falling().piece]
            .into_iter()
            .chain(game.previews().map(|dealt| dealt.piece));
        let now = State {
            grid: *game.grid(),
            hold: game.held().and_then(tetromino),
            queue: queue.filter_map(tetromino).collect(),
            streak: game.streak(),
        };
        let lines = self.carry_on(&now).unwrap_or_else(|| {
            let stop = if self.known.is_some() {
                "{\"type\":\"stop\"}\n"
            } else {
                ""
            };
            let (state, randomizer) = (now.write(), randomizer(game, &now.queue));
            format!("{stop}{{\"type\":\"start\",{state},\"randomizer\":{randomizer}}}\n")
        });
        self.known = Some(now);
        lines
    }

    /// `None` if the last move does not lead to `now`. The protocol has no word for rising garbage.
    fn carry_on(&mut self, now: &State) -> Option<String> {
        let chosen = self.chosen.take()?;
        let mut expected = self.known.clone()?;
        expected.play(chosen)?;
        let mut lines = format!("{{\"type\":\"play\",\"move\":{}}}\n", chosen.write());
        for &piece in now.queue.get(expected.queue.len()..)? {
            lines += &format!("{{\"type\":\"new_piece\",\"piece\":{}}}\n", write_piece(piece));
            expected.queue.push(piece);
        }
        (expected == *now).then_some(lines)
    }

    /// The first of the bot's moves that keys can make, or why it forfeits.
    pub fn choose(&mut self, game: &Game, moves: &[Option<Move>]) -> Result<Plan, Text> {
        let view = View::new(game).without_gravity().with_half_turn();
        for &step in moves.iter().flatten() {
            if let Some(plan) = plan(&view, step) {
                self.chosen = Some(step);
                return Ok(plan);
            }
        }
        Err(match moves.first() {
            Some(Some(step)) => tr!("named a move that cannot be reached: {}"; step.describe()),
            Some(None) => tr!("named a move that cannot be read"),
            None => tr!("has no move"),
        })
    }
}

/// Moves are compared by their cells. Where the named spin cannot be had, another will do.
fn plan(view: &View, step: Move) -> Option<Plan> {
    let is_named = |piece: &usize| view.pieces[*piece].tetromino == Some(step.piece);
    let hold = !is_named(&view.piece);
    let piece = Some(view.piece_after(hold)).filter(is_named)?;
    if !view.grid.fits(&view.pieces[piece], step.at) {
        return None;
    }
    let shape = Shape::new(&view.pieces[piece], &view.rules);
    let named = shape.placement(step.at, step.spin);
    // From the entry, since a bot cannot know how far the piece has fallen.
    let reachable = Router::new(view, &shape, PieceState::entering(view, piece), 0).placements(0);
    let same_cells = reachable.into_iter().filter(|at| at.distance(named) == 0);
    let target = same_cells.max_by_key(|at| at.spin == named.spin)?;
    Some(Plan { hold, target })
}

/// What is left in the bag after the queue, as a player who counts knows it.
fn randomizer(game: &Game, queue: &[Tetromino]) -> String {
    let dealt = game.pieces_locked() as usize + usize::from(game.held().is_some()) + queue.len();
    match queue.len().checked_sub(dealt % Tetromino::ALL.len()) {
        // After a hold, the piece in play is out of its turn.
        Some(bag_start) if game.rules().bag && game.can_hold() => {
            let left = Tetromino::ALL
                .into_iter()
                .filter(|piece| !queue[bag_start..].contains(piece));
            format!(
                r#"{{"type":"seven_bag","bag_state":{}}}"#,
                write_list(&mut left.map(write_piece))
            )
        }
        _ => r#"{"type":"unknown"}"#.into(),
    }
}
