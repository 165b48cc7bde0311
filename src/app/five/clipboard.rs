//! Games on the clipboard, as `h8i9j7`.

use crate::app::state::AppState;
use crate::five::game::Game;
use crate::five::notation;
use crate::input::Request;
use crate::tr;

pub fn copy(game: &Game, state: &mut AppState) {
    if !game.moves().is_empty() {
        state.requests.push(Request::Copy(notation::write(game)));
        state.notify(tr!("The moves are on the clipboard."));
    }
}

/// A game on a board `like` this one, or `None` after telling the player what is wrong with it.
pub fn read(text: &str, like: &Game, state: &mut AppState) -> Option<Game> {
    match notation::parse(text, like.board().size(), like.board().rule()) {
        Ok(game) if !game.moves().is_empty() => return Some(game),
        Ok(_) => state.refuse(tr!("The clipboard has no moves, such as h8i9j7.")),
        Err(cause) => state.refuse(cause),
    }
    None
}
