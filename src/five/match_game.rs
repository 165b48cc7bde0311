//! A whole game between two players: swap2, the clocks, resigning, draws, undo and redo.
//!
//! It changes only by [`Step`]s, and time is a number in a step. The window, `kostky match`,
//! stored games and the network all feed it, and the same steps always give the same game.
//!
//! ```
//! use kostky::five::board::{Rule, Side};
//! use kostky::five::game::Game;
//! use kostky::five::match_game::{MatchGame, Seat};
//!
//! let mut game = MatchGame::new(Game::new(15, Rule::ExactlyFive, Side::O), true, None);
//! for words in ["1 h8 900", "1 i9 400", "1 m3 700", "2 take-second 5000", "2 j8 100"] {
//!     game.apply(game.parse_step(words).unwrap()).unwrap();
//! }
//! assert_eq!((game.side_of(Seat::Two), game.to_act()), (Side::X, Seat::One));
//! ```

use super::board::{Cell, Side};
use super::game::{Game, Move, Outcome};
use super::notation;
use crate::record::split_word;
use crate::text::Text;
use crate::tr;

/// In swap2, the stones on the board at the first choice and at the final one.
pub const FIRST_CHOICE_STONES: usize = 3;
pub const FINAL_CHOICE_STONES: usize = 5;

/// A player. Player 1 has O and player 2 has X, unless swap2 has exchanged them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    One,
    Two,
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Seat::One, Seat::Two];

    pub fn other(self) -> Seat {
        if self == Seat::One { Seat::Two } else { Seat::One }
    }

    /// 1 or 2.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

/// Each player's time for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub millis: u32,
    /// Added after each of the player's turns.
    pub increment_millis: u32,
}

/// What the player to act has to do. Without swap2 it is always [`Phase::Play`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The opener places three stones, of the first colour, the second and the first.
    PlaceThree,
    /// The other player takes a colour, or decides to add two stones.
    FirstChoice,
    /// That player adds a stone of each colour.
    PlaceTwo,
    /// The opener takes a colour.
    FinalChoice,
    Play,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Places a stone of the colour that is next.
    Place(Cell),
    /// Takes the colour of the first stone, so that the opponent moves next.
    TakeFirst,
    /// Takes the other colour, and moves next.
    TakeSecond,
    /// Leaves the choice to the opener, after two more stones.
    AddTwo,
    Resign,
    /// Offers a draw, or accepts the opponent's offer. An offer stands until the opponent answers or moves.
    OfferDraw,
    DeclineDraw,
    /// The player to act has used up the clock.
    RunOutOfTime,
    /// The player has broken the rules, crashed or left.
    Forfeit,
    /// Takes back this player's last decision, with all that followed and the time that it took.
    Undo,
    /// Puts back what the last undo took.
    Redo,
}

/// Every action but [`Action::Place`], which is written as its cell.
const ACTION_WORDS: [(Action, &str); 10] = [
    (Action::TakeFirst, "take-first"),
    (Action::TakeSecond, "take-second"),
    (Action::AddTwo, "add-two"),
    (Action::Resign, "resign"),
    (Action::OfferDraw, "offer-draw"),
    (Action::DeclineDraw, "decline-draw"),
    (Action::RunOutOfTime, "out-of-time"),
    (Action::Forfeit, "forfeit"),
    (Action::Undo, "undo"),
    (Action::Redo, "redo"),
];

impl Action {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Action::Place(cell) => Some(cell),
            _ => None,
        }
    }

    /// Whether it is a stone or a choice: only these need the turn, and only they cost time.
    pub fn is_move(self) -> bool {
        matches!(
            self,
            Action::Place(_) | Action::TakeFirst | Action::TakeSecond | Action::AddTwo
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub seat: Seat,
    pub action: Action,
    /// For a move, the time since the last move, undo or redo. Otherwise it is ignored.
    pub millis: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchGame {
    start: Game,
    swap2: bool,
    clock: Option<Clock>,
    /// What leads from `start` to the present, without any undo or redo.
    steps: Vec<Step>,
    /// What each undo took back, the latest last.
    undone: Vec<Vec<Step>>,
    game: Game,
    phase: Phase,
    swapped: bool,
    millis_left: [u32; 2],
    draw_offer: Option<Seat>,
    /// Who has offered a draw since the last move. Nobody may ask twice.
    has_offered: [bool; 2],
}

impl MatchGame {
    /// `start` has the size, the rule, the starter and any stones that are given. Under swap2 the player who
    /// has the starter's side opens; with more than three stones given, there is no opening left to play.
    pub fn new(start: Game, swap2: bool, clock: Option<Clock>) -> MatchGame {
        let phase = match start.moves().len() {
            ..FIRST_CHOICE_STONES if swap2 => Phase::PlaceThree,
            FIRST_CHOICE_STONES if swap2 => Phase::FirstChoice,
            _ => Phase::Play,
        };
        MatchGame {
            game: start.clone(),
            start,
            swap2,
            clock,
            steps: Vec::new(),
            undone: Vec::new(),
            phase,
            swapped: false,
            millis_left: [clock.map_or(0, |clock| clock.millis); 2],
            draw_offer: None,
            has_offered: [false; 2],
        }
    }

    /// The stones and the outcome.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn start(&self) -> &Game {
        &self.start
    }

    /// Applied to a new game with the same start, these give this game again.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn clock(&self) -> Option<Clock> {
        self.clock
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    pub fn side_of(&self, seat: Seat) -> Side {
        Side::BOTH[seat as usize ^ usize::from(self.swapped)]
    }

    pub fn seat_of(&self, side: Side) -> Seat {
        Seat::BOTH[side as usize ^ usize::from(self.swapped)]
    }

    /// Who places the first stone.
    pub fn opener(&self) -> Seat {
        Seat::BOTH[self.start.starter() as usize]
    }

    /// Whose turn it is. During swap2's opening that is not always the owner of the next stone.
    pub fn to_act(&self) -> Seat {
        match self.phase {
            Phase::PlaceThree | Phase::FinalChoice => self.opener(),
            Phase::FirstChoice | Phase::PlaceTwo => self.opener().other(),
            Phase::Play => self.seat_of(self.game.to_move()),
        }
    }

    pub fn winner(&self) -> Option<Seat> {
        self.game.winner().map(|side| self.seat_of(side))
    }

    /// Whose offer of a draw awaits an answer.
    pub fn draw_offer(&self) -> Option<Seat> {
        self.draw_offer.filter(|_| !self.is_over())
    }

    /// What a player's clock shows `elapsed` milliseconds after the last move; `None` without clocks.
    pub fn millis_left(&self, seat: Seat, elapsed: u32) -> Option<u32> {
        let is_running = seat == self.to_act() && !self.is_over();
        let spent = if is_running { elapsed } else { 0 };
        self.clock
            .map(|_| self.millis_left[seat as usize].saturating_sub(spent))
    }

    /// Where an undo by this player would cut the steps.
    pub fn undo_point(&self, seat: Seat) -> Option<usize> {
        let is_agreed_draw = self.is_over() && self.steps.last()?.action == Action::OfferDraw;
        let is_decision = |action: Action| match action {
            Action::Resign | Action::RunOutOfTime => true,
            Action::OfferDraw => is_agreed_draw,
            _ => action.is_move(),
        };
        let is_own_decision = |step: &Step| step.seat == seat && is_decision(step.action);
        self.steps.iter().rposition(is_own_decision)
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Whether [`apply`](MatchGame::apply) would take the action, or why not.
    pub fn check(&self, seat: Seat, action: Action) -> Result<(), Text> {
        let is_choice = matches!(self.phase, Phase::FirstChoice | Phase::FinalChoice);
        let needs_turn = action.is_move() || action == Action::RunOutOfTime;
        let is_allowed = match action {
            Action::Undo => self.undo_point(seat).is_some(),
            Action::Redo => self.can_redo(),
            _ if self.is_over() => return Err(tr!("the game is already over")),
            _ if needs_turn && seat != self.to_act() => return Err(tr!("it is the other player's turn")),
            Action::Place(cell) => {
                self.game.legal(cell.x.into(), cell.y.into())?;
                !is_choice
            }
            Action::TakeFirst | Action::TakeSecond => is_choice,
            Action::AddTwo => self.phase == Phase::FirstChoice,
            Action::OfferDraw => self.draw_offer == Some(seat.other()) || !self.has_offered[seat as usize],
            Action::DeclineDraw => self.draw_offer == Some(seat.other()),
            Action::RunOutOfTime => self.clock.is_some(),
            Action::Resign | Action::Forfeit => true,
        };
        if is_allowed {
            Ok(())
        } else {
            Err(tr!("that is not possible now"))
        }
    }

    /// Takes a step, or changes nothing and says why not. A move that comes too late loses on time.
    pub fn apply(&mut self, mut step: Step) -> Result<(), Text> {
        self.check(step.seat, step.action)?;
        let time_left = self.millis_left(step.seat, 0);
        if step.action.is_move() && time_left.is_some_and(|left| step.millis > left) {
            step.action = Action::RunOutOfTime;
        }
        match step.action {
            Action::Undo => self.undo(step.seat),
            Action::Redo => self.redo(),
            _ => {
                self.undone.clear();
                self.advance(step);
            }
        }
        Ok(())
    }

    fn undo(&mut self, seat: Seat) {
        let kept = self.undo_point(seat).unwrap_or(0);
        let mut earlier = MatchGame::new(self.start.clone(), self.swap2, self.clock);
        for &step in &self.steps[..kept] {
            earlier.advance(step);
        }
        earlier.undone = std::mem::take(&mut self.undone);
        earlier.undone.push(self.steps[kept..].to_vec());
        *self = earlier;
    }

    fn redo(&mut self) {
        for step in self.undone.pop().unwrap_or_default() {
            self.advance(step);
        }
    }

    /// Takes a step that has been checked.
    fn advance(&mut self, step: Step) {
        let Step { seat, action, millis } = step;
        let opponent = self.side_of(seat.other());
        match action {
            Action::Place(cell) => self.place(Move { cell, millis }),
            Action::TakeFirst => self.take(seat, self.game.starter()),
            Action::TakeSecond => self.take(seat, self.game.starter().other()),
            Action::AddTwo => self.phase = Phase::PlaceTwo,
            Action::Resign => self.game.end(Outcome::Conceded(opponent)),
            Action::Forfeit => self.game.end(Outcome::Forfeited(opponent)),
            Action::RunOutOfTime => {
                self.millis_left[seat as usize] = 0;
                self.game.end(Outcome::OutOfTime(opponent));
            }
            Action::OfferDraw if self.draw_offer.is_some() => self.game.end(Outcome::Draw),
            Action::OfferDraw => {
                self.draw_offer = Some(seat);
                self.has_offered[seat as usize] = true;
            }
            Action::DeclineDraw => self.draw_offer = None,
            Action::Undo | Action::Redo => {}
        }
        if action.is_move() {
            self.charge_time(seat, millis);
            self.draw_offer = self.draw_offer.filter(|&offering| offering == seat);
            self.has_offered = Seat::BOTH.map(|seat| self.draw_offer == Some(seat));
        }
        self.steps.push(step);
    }

    fn place(&mut self, stone: Move) {
        self.game.play(stone);
        self.phase = match (self.phase, self.game.moves().len()) {
            (Phase::PlaceThree, FIRST_CHOICE_STONES) => Phase::FirstChoice,
            (Phase::PlaceTwo, FINAL_CHOICE_STONES) => Phase::FinalChoice,
            (phase, _) => phase,
        };
    }

    fn take(&mut self, seat: Seat, side: Side) {
        self.swapped = side != self.side_of(seat);
        self.phase = Phase::Play;
    }

    fn charge_time(&mut self, seat: Seat, millis: u32) {
        let Some(clock) = self.clock else { return };
        let turn_has_passed = self.to_act() != seat;
        let increment = if turn_has_passed { clock.increment_millis } else { 0 };
        let left = &mut self.millis_left[seat as usize];
        *left = left.saturating_sub(millis).saturating_add(increment);
    }

    /// A step as the player's number, the action and the milliseconds: `1 h8 1500`, `2 resign 0`.
    pub fn step_words(&self, Step { seat, action, millis }: Step) -> String {
        let named = ACTION_WORDS.iter().find(|&&(known, _)| known == action);
        let word = match action {
            Action::Place(cell) => &notation::cell_name(cell, self.game.board()),
            _ => named.map_or("", |&(_, word)| word),
        };
        format!("{} {word} {millis}", seat.number())
    }

    /// Reads [`step_words`](MatchGame::step_words) as the next step of this game.
    pub fn parse_step(&self, words: &str) -> Result<Step, Text> {
        let unreadable = || tr!("expected a step like {}"; "'1 h8 1500'");
        let (seat, rest) = split_word(words);
        let (word, millis) = split_word(rest);
        let seat = match seat {
            "1" => Seat::One,
            "2" => Seat::Two,
            _ => return Err(unreadable()),
        };
        let action = match ACTION_WORDS.iter().find(|&&(_, known)| known == word) {
            Some(&(action, _)) => action,
            None if notation::resembles_cell(word) => Action::Place(notation::next_cell(word, &self.game)?.0),
            None => return Err(unreadable()),
        };
        let millis = millis.parse().map_err(|_| unreadable())?;
        Ok(Step { seat, action, millis })
    }
}
