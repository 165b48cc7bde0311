//! One board's game: inputs go in, events come out.

mod checksum;
mod editing;

pub use super::dealer::Dealt;
pub use super::falling::Falling;
pub use super::garbage::Attack;

use super::dealer::Dealer;
use super::garbage::Garbage;
use super::piece::{Piece, Position};
use super::rules::{MAX_ROWS_PER_TICK, RuleSet, Rules, SUBTICKS_PER_TICK};
use super::score::{self, Clear, Spin, Streak};
use super::setup::{Mode, Setup, ULTRA_TICKS};
use super::stream::{Action, GameInput};
use super::well::{Grid, Well};
use std::sync::Arc;

const LINES_PER_LEVEL: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Sideways.
    Moved,
    Turned,
    /// Down, by gravity or a soft drop.
    Fell,
    Held,
    /// The next piece has entered, unless the game is over.
    Locked(Lock),
    /// Garbage joined the queue.
    Threatened,
    /// Time ran out or the player left.
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    /// The piece's place in the set.
    pub piece: usize,
    pub at: Position,
    /// The height of the hard drop, if it was one.
    pub dropped: Option<u32>,
    /// A bit for each cleared row, by its place before the clear.
    pub cleared_rows: u64,
    pub clear: Clear,
    /// For the clear, without the drop.
    pub points: u64,
    /// The attack that is left after cancelling.
    pub sent: u32,
    /// Rows of garbage that rose afterwards.
    pub risen: u32,
    pub level_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    ToppedOut,
    /// The mode's goal is reached, or its time is up.
    Finished,
    Forfeited,
}

#[derive(Clone, Debug)]
pub struct Game {
    setup: Arc<Setup>,
    well: Well,
    dealer: Dealer,
    garbage: Garbage,
    falling: Falling,
    held: Option<usize>,
    hold_used: bool,
    streak: Streak,
    /// Kept here because every tick needs it.
    row_time: u64,
    ticks: u32,
    pieces_locked: u32,
    lines: u32,
    score: u64,
    attack: u64,
    ending: Option<Ending>,
}

impl Game {
    pub fn new(setup: Arc<Setup>) -> Game {
        let (well, garbage) = setup.start();
        let mut game = Game {
            well,
            dealer: Dealer::new(&setup),
            garbage,
            falling: Falling::default(),
            held: None,
            hold_used: false,
            streak: Streak::default(),
            row_time: setup.rules.set.row_time(setup.level, 0),
            ticks: 0,
            pieces_locked: 0,
            lines: 0,
            score: 0,
            attack: 0,
            ending: None,
            setup,
        };
        game.enter_next();
        game
    }

    /// The only way to change a game, outside practice. An action that gives no event has changed nothing.
    pub fn apply(&mut self, input: GameInput) -> Option<Event> {
        if self.is_over() {
            return None;
        }
        match input {
            GameInput::Tick => self.tick(),
            GameInput::Act(action) => self.act(action),
            GameInput::Garbage(rows) => {
                let due = self.ticks + self.rules().garbage_delay;
                self.garbage.waiting.push_back(Attack { rows: rows.into(), due });
                Some(Event::Threatened)
            }
            GameInput::Forfeit => self.end(Ending::Forfeited),
        }
    }

    fn tick(&mut self) -> Option<Event> {
        self.ticks += 1;
        if self.setup.mode == Mode::Ultra && self.ticks >= ULTRA_TICKS {
            return self.end(Ending::Finished);
        }
        let lock_delay = self.rules().lock_delay;
        if lock_delay > 0 && self.is_grounded() {
            self.falling.fall_time = 0;
            self.falling.grounded += 1;
            return if self.falling.grounded >= lock_delay {
                self.lock(None)
            } else {
                None
            };
        }
        let mut event = None;
        self.falling.fall_time += SUBTICKS_PER_TICK;
        for _ in 0..MAX_ROWS_PER_TICK {
            if self.falling.fall_time < self.row_time {
                break;
            }
            self.falling.fall_time -= self.row_time;
            if self.shift(0, -1) {
                event = Some(Event::Fell);
            } else if lock_delay == 0 {
                return self.lock(None);
            }
        }
        self.settle(event?)
    }

    /// The piece neither falls nor locks by itself before this many ticks have passed.
    pub fn ticks_to_fall_or_lock(&self) -> u32 {
        let lock_delay = self.rules().lock_delay;
        if lock_delay > 0 && self.is_grounded() {
            return lock_delay.saturating_sub(self.falling.grounded);
        }
        let left = self.row_time.saturating_sub(self.falling.fall_time);
        u32::try_from(left.div_ceil(SUBTICKS_PER_TICK)).unwrap_or(u32::MAX)
    }

    fn act(&mut self, action: Action) -> Option<Event> {
        let rules = *self.rules();
        match action {
            Action::Left | Action::RepeatLeft => self.move_sideways(-1),
            Action::Right | Action::RepeatRight => self.move_sideways(1),
            Action::Turn => self.turn(true),
            Action::TurnBack if rules.turn_back => self.turn(false),
            Action::HalfTurn if rules.half_turn => self.half_turn(),
            Action::SoftDrop => self.soft_drop(),
            Action::HardDrop if rules.hard_drop => self.hard_drop(),
            Action::Hold if self.can_hold() => self.hold(),
            _ => None,
        }
    }

    fn move_sideways(&mut self, dx: i32) -> Option<Event> {
        if self.shift(dx, 0) {
            self.settle(Event::Moved)
        } else {
            None
        }
    }

    fn soft_drop(&mut self) -> Option<Event> {
        if self.shift(0, -1) {
            self.falling.fall_time = 0;
            self.score += score::drop_points(self.rules().set, false);
            self.settle(Event::Fell)
        } else if self.rules().lock_delay == 0 {
            self.lock(None)
        } else {
            None
        }
    }

    fn hard_drop(&mut self) -> Option<Event> {
        let mut height = 0;
        while self.shift(0, -1) {
            height += 1;
        }
        self.score += u64::from(height) * score::drop_points(self.rules().set, true);
        self.lock(Some(height))
    }

    fn hold(&mut self) -> Option<Event> {
        match self.held.replace(self.falling.piece) {
            Some(piece) => self.enter(Dealt { piece, rotation: 0 }),
            None => self.enter_next(),
        }
        self.hold_used = true;
        Some(Event::Held)
    }

    /// Moves the piece if it fits there, and says whether it did.
    fn shift(&mut self, dx: i32, dy: i32) -> bool {
        let to = self.falling.at.moved(dx, dy);
        let fits = self.grid().fits(self.piece(), to);
        if fits {
            self.move_to(to, None);
        }
        fits
    }

    fn turn(&mut self, clockwise: bool) -> Option<Event> {
        let (to, kick) = self
            .grid()
            .turn(self.piece(), self.falling.at, clockwise, self.rules().kicks)?;
        self.turn_to(to, kick)
    }

    fn half_turn(&mut self) -> Option<Event> {
        let to = self
            .grid()
            .half_turn(self.piece(), self.falling.at, self.rules().kicks)?;
        // It counts as having had no kick, so that it never earns the last kick's full T-spin.
        self.turn_to(to, 0)
    }

    fn turn_to(&mut self, to: Position, kick: usize) -> Option<Event> {
        if to.y > self.falling.at.y && self.falling.is_out_of_moves(self.rules()) {
            return None;
        }
        self.move_to(to, Some(kick));
        self.settle(Event::Turned)
    }

    fn move_to(&mut self, to: Position, kick: Option<usize>) {
        let bottom = to.y + self.piece().form(to.rotation).y;
        let is_fall = kick.is_none() && to.y < self.falling.at.y;
        let was_grounded = !is_fall && self.is_grounded();
        self.falling.move_to(to, bottom, kick, was_grounded, &self.setup.rules);
    }

    /// Ends a move with its event, or with a lock if the piece rests and has no move left.
    #[inline(always)]
    fn settle(&mut self, event: Event) -> Option<Event> {
        if self.falling.is_out_of_moves(self.rules()) && self.is_grounded() {
            self.lock(None)
        } else {
            Some(event)
        }
    }

    fn lock(&mut self, dropped: Option<u32>) -> Option<Event> {
        let Falling {
            piece: index,
            at,
            last_kick,
            ..
        } = self.falling;
        let piece = &self.setup.pieces[index];
        let rules = self.setup.rules;
        let spin = last_kick.map_or(Spin::None, |kick| self.grid().spin(piece, at, kick));
        let locked_out = rules.locks_out(self.grid(), piece, at);
        let cleared_rows = self.well.lock(piece, at);

        let level = self.level();
        let stack = self.grid().stack_height() as u32;
        let clear = self
            .streak
            .advance(rules.set, cleared_rows.count_ones(), spin, stack == 0);
        let points = clear.points(rules.set, level);
        let attack = clear.attack(rules.set);
        self.pieces_locked += 1;
        self.lines += clear.rows;
        self.score += points;
        self.attack += u64::from(attack);
        if clear.rows > 0 {
            self.row_time = rules.set.row_time(self.level(), self.lines);
        }

        let sent = if rules.set == RuleSet::Modern {
            self.garbage.cancel(attack)
        } else {
            attack
        };
        let risen = self.raise_garbage(clear.rows > 0);
        if self.rows_to_goal() == Some(0) {
            self.ending = Some(Ending::Finished);
        } else if locked_out || stack + risen > self.grid().height as u32 + rules.hidden_rows {
            self.ending = Some(Ending::ToppedOut);
        } else {
            self.hold_used = false;
            self.enter_next();
        }
        let level_up = self.level() > level;
        Some(Event::Locked(Lock {
            piece: index,
            at,
            dropped,
            cleared_rows,
            clear,
            points,
            sent,
            risen,
            level_up,
        }))
    }

    /// Between two pieces. The answer is the number of rows that rose.
    fn raise_garbage(&mut self, has_cleared: bool) -> u32 {
        let rules = &self.setup.rules;
        let mut risen = 0;
        if !(has_cleared && rules.clears_stop_garbage) {
            risen += self.garbage.rise(&mut self.well, rules.set, self.ticks);
        }
        // A dig does not break a run of clears, unless nothing is left to dig.
        if self.garbage.buried > 0 && (!has_cleared || self.well.garbage_rows() == 0) {
            risen += self.garbage.refill(&mut self.well);
        }
        risen
    }

    fn enter_next(&mut self) {
        let dealt = self.dealer.deal(&self.setup);
        self.enter(dealt);
    }

    fn enter(&mut self, Dealt { piece, rotation }: Dealt) {
        let shape = &self.setup.pieces[piece];
        let at = self.rules().free_entry(self.grid(), shape, rotation);
        let lowest = at.y + shape.form(rotation).y;
        self.falling = Falling {
            piece,
            at,
            lowest,
            ..Falling::default()
        };
        if !self.grid().fits(self.piece(), at) {
            self.ending = Some(Ending::ToppedOut);
        }
    }

    fn end(&mut self, ending: Ending) -> Option<Event> {
        self.ending = Some(ending);
        Some(Event::Ended)
    }
}

/// What a player can see.
impl Game {
    /// Holds the seed, which a fair computer player does not read.
    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    pub fn well(&self) -> &Well {
        &self.well
    }

    pub fn grid(&self) -> &Grid {
        self.well.grid()
    }

    pub fn falling(&self) -> &Falling {
        &self.falling
    }

    /// The shape of the piece in play.
    #[inline(always)]
    pub fn piece(&self) -> &Piece {
        &self.setup.pieces[self.falling.piece]
    }

    #[inline(always)]
    pub fn is_grounded(&self) -> bool {
        !self.grid().fits(self.piece(), self.falling.at.moved(0, -1))
    }

    pub fn previews(&self) -> impl Iterator<Item = Dealt> {
        self.dealer
            .previews
            .iter()
            .copied()
            .take(self.rules().previews as usize)
    }

    pub fn held(&self) -> Option<usize> {
        self.held
    }

    pub fn can_hold(&self) -> bool {
        self.rules().hold && !self.hold_used
    }

    /// Oldest first.
    pub fn waiting_garbage(&self) -> impl Iterator<Item = Attack> {
        self.garbage.waiting.iter().copied()
    }

    pub fn streak(&self) -> Streak {
        self.streak
    }

    /// How long a row of falling takes now, where a tick is [`SUBTICKS_PER_TICK`].
    pub fn row_time(&self) -> u64 {
        self.row_time
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn pieces_locked(&self) -> u32 {
        self.pieces_locked
    }

    pub fn lines(&self) -> u32 {
        self.lines
    }

    pub fn score(&self) -> u64 {
        self.score
    }

    /// All the garbage earned, cancelled or sent.
    pub fn attack(&self) -> u64 {
        self.attack
    }

    pub fn level(&self) -> u32 {
        if !self.rules().set.has_levels() {
            1
        } else if self.rules().steady_sprint && self.setup.mode.kind() == Mode::Sprint {
            self.setup.level
        } else {
            self.setup.level.max(1 + self.lines / LINES_PER_LEVEL)
        }
    }

    /// Rows left to clear, in the modes that have a goal.
    pub fn rows_to_goal(&self) -> Option<u32> {
        if self.setup.mode.kind() == Mode::Dig {
            return Some(self.well.garbage_rows() + self.garbage.buried);
        }
        Some(self.setup.mode.goal()?.saturating_sub(self.lines))
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }
}
