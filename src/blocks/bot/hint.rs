//! A move in the game's own terms, for showing to a player.

use super::level::Level;
use super::question::Question;
use super::search::Plan;
use super::shape::Shape;
use super::view::View;
use crate::blocks::{Game, Position};

/// A piece and where it comes to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Hold first; `piece` is then the one that comes out.
    pub hold: bool,
    pub piece: usize,
    pub at: Position,
}

impl Hint {
    pub(super) fn new(view: &View, Plan { hold, target }: Plan) -> Hint {
        let piece = view.piece_after(hold);
        Hint {
            hold,
            piece,
            at: Shape::new(&view.pieces[piece], &view.rules).position(target),
        }
    }
}

/// The strongest level's advice for the piece in play. `None` if the game is over, or every move ends it.
pub fn hint(game: &Game, stop: &dyn Fn() -> bool) -> Option<Hint> {
    if game.is_over() {
        return None;
    }
    let question = Question::new(View::new(game), Level::STRONGEST, 0);
    Some(Hint::new(&question.view, question.answer(stop)?))
}
