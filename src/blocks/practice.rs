//! Practice: a game that can be taken back and changed. It keeps no stream, so it has no replay and no rank.
//!
//! ```
//! use kostky::blocks::practice::Practice;
//! use kostky::blocks::{Action, Game, GameInput, RuleSet, Setup};
//! let mut practice = Practice::new(Game::new(Setup::standard(RuleSet::Modern, 7).into()));
//! practice.has_gravity = false;
//! practice.set_queue("[I] TSZ").unwrap();
//! practice.apply(GameInput::Act(Action::HardDrop));
//! assert!(practice.undo());
//! assert_eq!(practice.game().pieces_locked(), 0);
//! ```

use super::bitmap::Bitmap;
use super::fumen::Page;
use super::game::{Event, Game};
use super::piece::Piece;
use super::rules::RuleSet;
use super::setup::Setup;
use super::stream::GameInput;
use super::well::{GARBAGE, ROWS, Well};
use crate::record::{Reader, Writer, split_word};
use crate::text::{ParseError, Text, is_space};
use crate::{join, tr};

/// A step is about 1.5 KB. Beyond this many the oldest is forgotten, though never the start.
pub const MAX_STEPS: usize = 2000;
pub const MAX_QUEUE: usize = 1000;

/// After this many steps, even a game that was only played is worth keeping.
const STEPS_WORTH_KEEPING: usize = 10;

struct Step {
    game: Game,
    /// It was set up, and not reached by play.
    is_start: bool,
}

pub struct Practice {
    /// Without it no time passes, and a piece locks only when it is dropped.
    pub has_gravity: bool,
    game: Game,
    /// The game at the start, and after each lock and each change.
    steps: Vec<Step>,
    /// The place in `steps` from which `game` went on.
    step: usize,
    /// The last step is a stroke of paint that still goes on.
    is_painting: bool,
    /// Cells were painted or a queue was typed.
    is_handmade: bool,
}

impl Practice {
    /// From any position: a new game, or one from a [`Playback`](super::playback::Playback).
    /// The same pieces follow as did there.
    pub fn new(mut game: Game) -> Practice {
        if game.is_over() {
            game.reenter();
        }
        Practice {
            has_gravity: true,
            steps: vec![Step {
                game: game.clone(),
                is_start: true,
            }],
            is_handmade: false,
            game,
            step: 0,
            is_painting: false,
        }
    }

    /// The first page's field, with the pages' pieces as the queue.
    pub fn of_fumen(pages: &[Page], set: RuleSet, seed: u64) -> Practice {
        let mut setup = Setup::standard(set, seed);
        let well = pages.first().map(Page::well);
        setup.map = well
            .as_ref()
            .map(|well| Bitmap::empty(well.grid().width as usize, well.grid().height as usize));
        let mut game = Game::new(setup.into());
        if let Some(well) = well {
            *game.well_mut() = well;
        }
        let queue: Vec<usize> = pages
            .iter()
            .filter_map(Page::piece)
            .map(|(kind, _)| kind as usize)
            .take(MAX_QUEUE)
            .collect();
        game.set_queue(None, &queue);
        Practice::new(game)
    }

    /// Reads what [`position_text`] wrote.
    pub fn parse(text: &str) -> Result<Practice, ParseError> {
        let mut reader = Reader::new(text, "practice")?;
        let mut game = Game::new(Setup::read(&mut reader)?.into());
        let mut well = Well::new(game.grid().width, game.grid().height);
        while let Some(cell) = reader.optional("cell") {
            let (x, rest) = split_word(cell);
            let (y, color) = split_word(rest);
            let x = reader.number_in(x, 0..=well.grid().width as u64 - 1)?;
            let y = reader.number_in(y, 0..=ROWS as u64 - 1)?;
            let color = reader.number_in(color, 0..=u8::MAX.into())?;
            well.paint(x as i32, y as i32, Some(color as u8));
        }
        *game.well_mut() = well;
        let mut practice = Practice::new(game);
        practice
            .set_queue(reader.field("queue")?)
            .map_err(|cause| reader.error(cause))?;
        reader.finish()?;
        // There is nothing before this to go back to.
        practice.steps.remove(0);
        practice.step = 0;
        Ok(practice)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// As [`Game::apply`]. A lock is a step, and drops the steps that were undone.
    pub fn apply(&mut self, input: GameInput) -> Option<Event> {
        if !self.has_gravity {
            if input == GameInput::Tick {
                return None;
            }
            self.game.renew_moves();
        }
        let event = self.game.apply(input);
        if let Some(Event::Locked(_) | Event::Ended) = event {
            self.add_step(false);
        }
        event
    }

    /// Takes back the last lock or change, and says whether there was one.
    /// With none, the piece in play still returns to where it was at the start.
    pub fn undo(&mut self) -> bool {
        let has_step = self.step > 0;
        self.go_to(self.step.saturating_sub(1));
        has_step
    }

    /// Says whether there was a step to do again.
    pub fn redo(&mut self) -> bool {
        let has_step = self.can_redo();
        if has_step {
            self.go_to(self.step + 1);
        }
        has_step
    }

    pub fn can_redo(&self) -> bool {
        self.step + 1 < self.steps.len()
    }

    /// Back to the position that was set up last, with the same pieces to come. It is a step, and so can be undone.
    pub fn restart(&mut self) {
        let start = self.steps[..=self.step]
            .iter()
            .rposition(|step| step.is_start)
            .unwrap_or(0);
        if start == self.step {
            self.go_to(start);
        } else {
            self.replace(self.steps[start].game.clone());
        }
    }

    /// Goes on with another game, as one step.
    pub fn replace(&mut self, game: Game) {
        self.game = game;
        self.add_step(true);
    }

    /// Whether the player would miss it.
    pub fn has_work(&self) -> bool {
        self.is_handmade || self.steps.len() > STEPS_WORTH_KEEPING
    }

    /// Fills or empties a cell, and sends the piece in play back to the top. Says whether the cell changed.
    /// All the cells up to [`end_stroke`](Practice::end_stroke) are one step. A full row clears with the next lock.
    pub fn paint(&mut self, x: i32, y: i32, filled: bool) -> bool {
        let grid = self.game.grid();
        let is_inside =
            (0..grid.width).contains(&x) && (0..grid.height + self.game.rules().hidden_rows as i32).contains(&y);
        if !is_inside || grid.is_filled(x, y) == filled {
            return false;
        }
        self.game.well_mut().paint(x, y, filled.then_some(GARBAGE));
        self.game.reenter();
        if self.is_painting {
            self.step -= 1;
        }
        self.add_step(true);
        self.is_handmade = true;
        self.is_painting = true;
        true
    }

    pub fn end_stroke(&mut self) {
        self.is_painting = false;
    }

    /// Replaces the piece in play and those to come; a new bag follows them. A piece is a tetromino's letter
    /// or its number in the set, from 1. One in square brackets at the start is held: `[T] IOL`, or `3 12 1`.
    pub fn set_queue(&mut self, typed: &str) -> Result<(), Text> {
        let pieces = &self.game.setup().pieces;
        let bracketed = typed
            .trim_start()
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'));
        let (held, queue) = bracketed.unwrap_or(("", typed));
        let (held, queue) = (parse_queue(held, pieces)?, parse_queue(queue, pieces)?);
        if held.len() > usize::from(self.game.rules().hold) {
            return Err(tr!("these rules cannot hold so many pieces"));
        }
        self.game.set_queue(held.first().copied(), &queue);
        self.add_step(true);
        self.is_handmade = true;
        Ok(())
    }

    fn add_step(&mut self, is_start: bool) {
        self.steps.truncate(self.step + 1);
        if self.steps.len() > MAX_STEPS {
            self.steps.remove(1);
        }
        self.step = self.steps.len();
        self.steps.push(Step {
            game: self.game.clone(),
            is_start,
        });
        self.is_painting = false;
    }

    fn go_to(&mut self, step: usize) {
        self.step = step;
        self.game = self.steps[step].game.clone();
        self.is_painting = false;
    }
}

/// A game's setup, stack, hold and queue as a stored file. Its counts of pieces and rows are left out.
pub fn position_text(game: &Game) -> String {
    let mut out = Writer::new("practice");
    game.setup().write(&mut out);
    for (x, y, color) in game.well().cells() {
        out.field("cell", &join!("{} {} {}"; x, y, color));
    }
    let mut queue = game.held().map_or_else(String::new, |held| format!("[{}]", held + 1));
    for piece in game.queue().take(MAX_QUEUE) {
        queue += &format!(" {}", piece + 1);
    }
    out.field("queue", &queue.trim_start());
    out.finish()
}

/// The places in the set of the pieces that `typed` names.
fn parse_queue(typed: &str, pieces: &[Piece]) -> Result<Vec<usize>, Text> {
    let mut queue = Vec::new();
    let mut rest = typed;
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let name;
        (name, rest) = rest.split_at(digits.max(first.len_utf8()));
        if is_space(first) || first == ',' {
            continue;
        }
        let has_letter = |piece: &Piece| {
            piece
                .tetromino
                .is_some_and(|kind| kind.letter() == first.to_ascii_uppercase())
        };
        let place = match name.parse::<usize>() {
            Ok(number) => number.checked_sub(1).filter(|&place| place < pieces.len()),
            Err(_) => pieces.iter().position(has_letter),
        };
        queue.push(place.ok_or_else(|| tr!("there is no piece '{}' in this set"; name))?);
        if queue.len() > MAX_QUEUE {
            return Err(tr!("a queue has at most {} pieces"; MAX_QUEUE));
        }
    }
    Ok(queue)
}
