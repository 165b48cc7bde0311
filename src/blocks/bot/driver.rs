//! The player at the keys: it asks for a plan when a piece enters, and presses the keys in time.
//!
//! The driver does no long thinking itself. It hands out a [`Question`], so the same logic runs
//! in line, for tests and benchmarks, or on a thread. If the first key is due before the answer
//! comes, it makes do with a tiny search of its own, and asks smaller questions from then on.

use super::level::{Level, Speed};
use super::question::Question;
use super::route::{KeyPress, Router, ticks_after};
use super::search::Plan;
use super::shape::{Placement, Shape};
use super::view::{PieceState, View};
use crate::blocks::rules::SUBTICKS_PER_TICK;
use crate::blocks::{Action, Game, GameInput, RecordedGame};
use fastrand::Rng;

/// A slow level hurries, as far as its key rate allows, to react before the piece lands or falls this many rows.
const REACTION_ROWS: u64 = 2;
/// The beam of the search that stands in for a late answer: a fortieth of the strongest level's.
const HURRIED_BEAM: usize = 4;

pub enum Turn {
    /// Nothing more before the next tick.
    Wait,
    Press(Action),
    /// Answer this and pass the plan to [`Driver::accept`]. Any earlier question is void.
    Think(Box<Question>),
}

enum Phase {
    Unplanned,
    Thinking,
    Holding(Placement),
    /// The keys are last first, and not known yet if there are none.
    Steering(Placement, Vec<KeyPress>),
    Dropping,
}

pub struct Driver {
    pub level: Level,
    rng: Rng,
    phase: Phase,
    /// The number of pieces locked before the one that `phase` is about.
    piece: u32,
    /// The tick of the next key.
    due: u32,
    /// How much narrower than the level's the beam has to be, for answers to come in time.
    beam_cut: usize,
    /// At a set speed: when the piece should lock, in the units of [`Speed::time`].
    lock_time: u64,
    /// Another program answers the questions, however long it takes.
    serves_program: bool,
}

impl Driver {
    /// The seed varies its mistakes.
    pub fn new(level: Level, seed: u64) -> Driver {
        Driver {
            level,
            rng: Rng::with_seed(seed),
            phase: Phase::Unplanned,
            piece: u32::MAX,
            due: 0,
            beam_cut: 0,
            lock_time: 0,
            serves_program: false,
        }
    }

    /// Presses another program's moves, as fast as the strongest level.
    pub fn for_program() -> Driver {
        Driver {
            serves_program: true,
            ..Driver::new(Level::STRONGEST, 0)
        }
    }

    /// Before each tick, ask until the answer is [`Turn::Wait`].
    pub fn turn(&mut self, game: &Game) -> Turn {
        if game.is_over() {
            return Turn::Wait;
        }
        if self.piece != game.pieces_locked() {
            self.start_piece(game);
        }
        let is_early = matches!(self.phase, Phase::Dropping) && self.is_ahead_of_speed(game);
        let action = match &mut self.phase {
            Phase::Unplanned => return self.ask(game),
            _ if game.ticks() < self.due || is_early => return Turn::Wait,
            Phase::Thinking if self.serves_program => return Turn::Wait,
            Phase::Thinking => {
                self.hurry(game);
                return self.turn(game);
            }
            Phase::Holding(target) => {
                self.phase = Phase::Steering(*target, Vec::new());
                Action::Hold
            }
            Phase::Steering(target, keys) => {
                // A late answer, or the lock delay, can leave the piece off its route.
                if keys.last().is_none_or(|key| key.from != game.falling().at) {
                    let view = view(game, self.serves_program);
                    let shape = Shape::new(game.piece(), game.rules());
                    match Router::new(&view, &shape, view.falling, 0).keys(self.level.key_ticks, *target) {
                        Some(found) => *keys = found,
                        None => return self.ask(game),
                    }
                }
                let Some(key) = keys.pop() else {
                    self.phase = Phase::Dropping;
                    return self.turn(game);
                };
                key.action
            }
            Phase::Dropping if game.rules().hard_drop => Action::HardDrop,
            Phase::Dropping => Action::SoftDrop,
        };
        self.due = game.ticks() + ticks_after(action, self.level.key_ticks);
        Turn::Press(action)
    }

    /// Whether it still wants the answer to its last question.
    pub fn is_thinking(&self) -> bool {
        matches!(self.phase, Phase::Thinking)
    }

    /// Takes the answer to the last question, unless it comes too late.
    pub fn accept(&mut self, plan: Option<Plan>) {
        if self.is_thinking() {
            self.beam_cut = self.beam_cut.saturating_sub(1);
            self.follow(plan);
        }
    }

    /// Takes a program's move, or the nearest that the keys can still make from the next tick on.
    pub fn accept_nearest(&mut self, game: &Game, wish: Plan) {
        if self.is_thinking() {
            let wait = self.due.saturating_sub(game.ticks()).max(1);
            let question = self.question(game, 1, wait);
            self.follow(question.nearest(wish));
        }
    }

    fn start_piece(&mut self, game: &Game) {
        self.phase = Phase::Unplanned;
        self.piece = game.pieces_locked();
        if let Some(speed) = self.level.speed {
            // A piece that took too long or too short is made up for by the next, but by no more than one piece's time.
            let now = speed.time(game.ticks());
            self.lock_time = (self.lock_time + Speed::PIECE).clamp(now, now + 2 * Speed::PIECE);
        }
    }

    fn is_ahead_of_speed(&self, game: &Game) -> bool {
        let Some(speed) = self.level.speed else { return false };
        let drop_ticks = if game.rules().hard_drop { 0 } else { rows_to_fall(game) };
        speed.time(game.ticks() + drop_ticks) < self.lock_time
    }

    /// The beam narrows by a quarter here, and widens by one with each answer in time,
    /// so it settles a little under what the machine can do.
    fn hurry(&mut self, game: &Game) {
        self.beam_cut += self.beam() / 4;
        let question = self.question(game, self.beam().min(HURRIED_BEAM), 0);
        self.follow(question.answer(&|| false));
    }

    fn beam(&self) -> usize {
        self.level.beam.saturating_sub(self.beam_cut).max(1)
    }

    /// With no plan, every move loses, and the piece is dropped where it is.
    fn follow(&mut self, plan: Option<Plan>) {
        self.phase = match plan {
            Some(Plan { hold: true, target }) => Phase::Holding(target),
            Some(Plan { hold: false, target }) => Phase::Steering(target, Vec::new()),
            None => Phase::Dropping,
        };
    }

    fn ask(&mut self, game: &Game) -> Turn {
        let room = u64::from(rows_to_fall(game));
        let in_time = (REACTION_ROWS.min(room) * game.row_time() / SUBTICKS_PER_TICK) as u32;
        let wait = self.level.reaction_ticks.min(in_time.max(self.level.key_ticks + 1));
        self.phase = Phase::Thinking;
        self.due = game.ticks() + wait;
        Turn::Think(Box::new(self.question(game, self.beam(), wait)))
    }

    fn question(&mut self, game: &Game, beam: usize, wait: u32) -> Question {
        Question {
            view: view(game, self.serves_program),
            level: Level { beam, ..self.level },
            wait,
            noise_seed: self.rng.u64(..),
        }
    }

    /// Thinks in line. Before each tick, ask until the answer is `None`, applying each action.
    pub fn next_action(&mut self, game: &Game, stop: &dyn Fn() -> bool) -> Option<Action> {
        loop {
            match self.turn(game) {
                Turn::Wait => return None,
                Turn::Press(action) => return Some(action),
                Turn::Think(question) => self.accept(question.answer(stop)),
            }
        }
    }

    /// Plays keys and ticks until the piece in play has locked or the game is over.
    pub fn play_piece(&mut self, board: &mut RecordedGame, stop: &dyn Fn() -> bool) {
        let piece = board.game().pieces_locked();
        while !board.game().is_over() && board.game().pieces_locked() == piece {
            let input = match self.next_action(board.game(), stop) {
                Some(action) => GameInput::Act(action),
                None => GameInput::Tick,
            };
            board.apply(input);
        }
    }
}

fn view(game: &Game, has_half_turn: bool) -> View {
    let view = View::new(game);
    if has_half_turn { view.with_half_turn() } else { view }
}

fn rows_to_fall(game: &Game) -> u32 {
    let at = game.falling().at;
    (at.y - game.grid().landing(game.piece(), at).y) as u32
}

/// All the keys of a move, for a game in turns, where no tick comes between them.
/// A move that is out of reach, or none, drops the piece where it is.
pub fn keys_at_once(game: &Game, plan: Option<Plan>) -> Vec<Action> {
    let mut actions = Vec::new();
    if let Some(Plan { hold, target }) = plan {
        let view = View::new(game).without_gravity().with_half_turn();
        let piece = view.piece_after(hold);
        let shape = Shape::new(&view.pieces[piece], &view.rules);
        if hold {
            actions.push(Action::Hold);
        }
        let keys = Router::new(&view, &shape, PieceState::entering(&view, piece), 0).keys(0, target);
        for key in keys.unwrap_or_default().iter().rev() {
            actions.push(key.action);
        }
    }
    actions.push(Action::HardDrop);
    actions
}
