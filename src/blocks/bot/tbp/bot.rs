//! Our computer player as a TBP bot.

use super::json::Json;
use super::state::{Move, State, read_piece};
use crate::blocks::bot::hint::Hint;
use crate::blocks::bot::search::Plan;
use crate::blocks::bot::view::{PieceState, View};
use crate::blocks::game::Dealt;
use crate::blocks::piece::Tetromino;
use crate::blocks::{Game, RuleSet, Setup};

/// The search sees no more of a longer queue.
const MOST_PREVIEWS: usize = 7;
/// A queue that only grows would fill the memory.
const LONGEST_QUEUE: usize = 1 << 16;

#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Silence,
    Say(String),
    /// The line made no sense, for this reason. The protocol has no message for that.
    Complain(&'static str),
    Quit,
}

#[derive(Default)]
pub struct Bot {
    /// `None` before `start`, after `stop`, and after a message that left the position in doubt.
    state: Option<State>,
}

impl Bot {
    /// What a bot says first.
    pub const INFO: &str = concat!(
        r#"{"type":"info","name":"Kostky","version":""#,
        env!("CARGO_PKG_VERSION"),
        r#"","author":"Kostky","features":[]}"#
    );

    /// `think` is called for a `suggest`.
    pub fn hear(&mut self, line: &str, think: &mut dyn FnMut(View) -> Option<Plan>) -> Response {
        let Some(message) = Json::parse(line) else {
            return Response::Complain("a line is not JSON, or is too long or too deeply nested");
        };
        let complaint = match message.get("type").text() {
            "rules" => return Response::Say(r#"{"type":"ready"}"#.into()),
            "suggest" => {
                let moves = self.suggest(think).map(Move::write).unwrap_or_default();
                return Response::Say(format!(r#"{{"type":"suggestion","moves":[{moves}]}}"#));
            }
            "quit" => return Response::Quit,
            "stop" => {
                self.state = None;
                return Response::Silence;
            }
            "start" => {
                self.state = State::read(&message);
                "start needs a queue of pieces and a board of at most 40 rows of 10 cells"
            }
            "play" => {
                self.state = self.state.take().and_then(|mut state| {
                    state.play(Move::read(message.get("move"))?)?;
                    Some(state)
                });
                "play needs a started game, and a move that fits it"
            }
            "new_piece" => {
                self.state = self.state.take().and_then(|mut state| {
                    state.queue.push(read_piece(message.get("piece"))?);
                    (state.queue.len() <= LONGEST_QUEUE).then_some(state)
                });
                "new_piece needs a started game, a piece, and room in the queue"
            }
            _ => return Response::Silence,
        };
        match self.state {
            Some(_) => Response::Silence,
            None => Response::Complain(complaint),
        }
    }

    fn suggest(&self, think: &mut dyn FnMut(View) -> Option<Plan>) -> Option<Move> {
        let view = view_of(self.state.as_ref()?)?;
        let plan = think(view.clone())?;
        let Hint { piece, at, .. } = Hint::new(&view, plan);
        Some(Move {
            piece: Tetromino::ALL[piece],
            at,
            spin: plan.target.spin,
        })
    }
}

/// `None` if there is no piece to place.
fn view_of(state: &State) -> Option<View> {
    let (&piece, previews) = state.queue.split_first()?;
    let mut view = View::new(&Game::new(Setup::standard(RuleSet::Modern, 0).into())).without_gravity();
    // The built-in set is in the order of `Tetromino`.
    let dealt = |&piece: &Tetromino| Dealt {
        piece: piece as usize,
        rotation: 0,
    };
    view.grid = state.grid;
    view.piece = piece as usize;
    view.previews = previews.iter().take(MOST_PREVIEWS).map(dealt).collect();
    view.held = state.hold.map(|piece| piece as usize);
    view.streak = state.streak;
    view.rules.hold = view.held.is_some() || !previews.is_empty();
    view.falling = PieceState::entering(&view, view.piece);
    Some(view)
}
