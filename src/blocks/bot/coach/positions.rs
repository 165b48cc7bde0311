//! A recorded game, a piece at a time.

use crate::blocks::bot::hint::Hint;
use crate::blocks::score::Spin;
use crate::blocks::stream::Cursor;
use crate::blocks::{Event, Game, RecordedGame, Stream};

/// A game is kept this often, so that a long one takes little memory and any piece is found at once.
const PIECES_PER_SNAPSHOT: usize = 32;

/// A game as a piece enters, and where its stream goes on.
#[derive(Clone)]
pub(super) struct Place {
    pub game: Game,
    cursor: Cursor,
}

impl Place {
    pub fn start(board: &RecordedGame) -> Place {
        Place {
            game: Game::new(board.game().setup().clone()),
            cursor: Cursor::default(),
        }
    }

    /// Plays on until a piece has locked; `None` if the stream ends first.
    pub fn play_piece(&mut self, stream: &Stream) -> Option<(Hint, Spin)> {
        let mut hold = false;
        loop {
            match self.game.apply(stream.next(&mut self.cursor)?) {
                Some(Event::Held) => hold = true,
                Some(Event::Locked(lock)) => {
                    let (piece, at) = (lock.piece, lock.at);
                    return Some((Hint { hold, piece, at }, lock.clear.spin));
                }
                _ => {}
            }
        }
    }
}

/// The position before each piece of a game. Pieces count from 0, and one past the last gives the end.
pub struct Positions {
    stream: Stream,
    snapshots: Vec<Place>,
}

impl Positions {
    /// Plays the game through once, which takes as long as reading its replay.
    pub fn new(board: &RecordedGame) -> Positions {
        let stream = board.stream().clone();
        let mut place = Place::start(board);
        let mut snapshots = vec![place.clone()];
        while place.play_piece(&stream).is_some() {
            if place.game.pieces_locked() as usize == snapshots.len() * PIECES_PER_SNAPSHOT {
                snapshots.push(place.clone());
            }
        }
        Positions { stream, snapshots }
    }

    /// The game as the piece enters, to draw or to [practise](crate::blocks::practice::Practice::new) from.
    pub fn before(&self, index: usize) -> Game {
        let nearest = (index / PIECES_PER_SNAPSHOT).min(self.snapshots.len() - 1);
        let mut place = self.snapshots[nearest].clone();
        while (place.game.pieces_locked() as usize) < index && place.play_piece(&self.stream).is_some() {}
        place.game
    }
}
