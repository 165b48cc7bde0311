//! The three rule sets, as data.

use super::piece::{Piece, Position};
use super::well::Grid;
use crate::game_loop::TICKS_PER_SECOND;
use crate::record::{Reader, Writer};
use crate::text::ParseError;
use std::ops::RangeInclusive;

pub const WIDTHS: RangeInclusive<usize> = 4..=16;
pub const HEIGHTS: RangeInclusive<usize> = 4..=40;
pub const MAX_START_LEVEL: u32 = 20;
pub const MAX_ROWS_PER_TICK: u32 = 20;
/// Falling is timed in fractions of a tick, so that any speed holds on average.
pub const SUBTICKS_PER_TICK: u64 = 1 << 20;

/// Names a rule set, and with it the formulas for speed, score and garbage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSet {
    Original,
    Classic,
    Modern,
}

impl RuleSet {
    pub const ALL: [RuleSet; 3] = [RuleSet::Original, RuleSet::Classic, RuleSet::Modern];
    pub const NAMES: [&str; 3] = ["original", "classic", "modern"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn has_levels(self) -> bool {
        self != RuleSet::Original
    }

    /// How long a piece takes to fall a row, where a tick is [`SUBTICKS_PER_TICK`].
    pub fn row_time(self, level: u32, lines: u32) -> u64 {
        const SECOND: u64 = SUBTICKS_PER_TICK * TICKS_PER_SECOND as u64;
        let time = match self {
            RuleSet::Original => {
                // From half a second, 10 ms less for each of the first 40 lines, then 1 ms less, down to a tick.
                let millis = if lines <= 40 {
                    500 - 10 * lines
                } else {
                    140u32.saturating_sub(lines).max(17)
                };
                SECOND * u64::from(millis) / 1000
            }
            RuleSet::Classic => SECOND / (1 + u64::from(level)),
            RuleSet::Modern => {
                // (0.8 - 0.007 * steps) to the power of steps, in seconds. From level 20 on, it is past the cap below.
                let steps = u64::from(level.clamp(1, 20) - 1);
                (0..steps).fold(SECOND, |time, _| time * (800 - 7 * steps) / 1000)
            }
        };
        time.max(SUBTICKS_PER_TICK / u64::from(MAX_ROWS_PER_TICK))
    }

    pub fn rules(self) -> Rules {
        let classic = Rules {
            set: self,
            width: 10,
            height: 22,
            hidden_rows: 0,
            bag: false,
            random_rotation: false,
            previews: 1,
            hold: false,
            turn_back: true,
            kicks: false,
            hard_drop: true,
            lock_delay: 0,
            lock_resets: 0,
            garbage_delay: 120,
            every_move_counts: false,
            clears_stop_garbage: false,
            enters_higher: false,
            steady_sprint: false,
            half_turn: false,
            marks_repeats: true,
        };
        match self {
            RuleSet::Original => Rules {
                width: 16,
                height: 20,
                random_rotation: true,
                turn_back: false,
                hard_drop: false,
                ..classic
            },
            RuleSet::Classic => classic,
            RuleSet::Modern => Rules {
                height: 20,
                hidden_rows: 20,
                bag: true,
                previews: 5,
                hold: true,
                kicks: true,
                lock_delay: 30,
                lock_resets: 15,
                garbage_delay: 30,
                every_move_counts: true,
                clears_stop_garbage: true,
                enters_higher: true,
                steady_sprint: true,
                half_turn: true,
                ..classic
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub set: RuleSet,
    /// The well's size where no map gives one.
    pub width: u32,
    pub height: u32,
    /// Rows above the well in which cells may rest.
    pub hidden_rows: u32,
    /// Pieces come from a shuffled bag of the whole set, not one by one.
    pub bag: bool,
    pub random_rotation: bool,
    pub previews: u32,
    pub hold: bool,
    pub turn_back: bool,
    pub kicks: bool,
    pub hard_drop: bool,
    /// Ticks on the ground before a piece locks. With 0 it locks when it fails to fall.
    pub lock_delay: u32,
    /// How often a move may restart that delay, until the piece reaches a new lowest row.
    pub lock_resets: u32,
    /// Ticks that garbage waits before it can rise.
    pub garbage_delay: u32,
    /// After the first touch every move uses up a reset, in the air too, and with none left
    /// a touch locks. Without it, only a move after a tick on the ground does.
    pub every_move_counts: bool,
    /// Garbage waits for a lock that clears no row.
    pub clears_stop_garbage: bool,
    /// A piece whose entry is blocked tries one row higher.
    pub enters_higher: bool,
    /// A sprint stays at its start level.
    pub steady_sprint: bool,
    pub half_turn: bool,
    /// The stream tells a held key's repeats from fresh presses. It changes nothing in play.
    pub marks_repeats: bool,
}

impl Rules {
    /// Where a piece enters: centred at the top, its top row hidden if there are hidden rows.
    pub fn entry(&self, grid: &Grid, piece: &Piece, rotation: u8) -> Position {
        let form = piece.form(rotation);
        let peeking = i32::from(self.hidden_rows > 0 && form.height > 1);
        Position {
            x: (grid.width - form.width) / 2 - form.x,
            y: grid.height + peeking - form.height - form.y,
            rotation,
        }
    }

    /// The same, or a row higher if that is blocked and the rules allow it.
    pub fn free_entry(&self, grid: &Grid, piece: &Piece, rotation: u8) -> Position {
        let at = self.entry(grid, piece, rotation);
        let higher = at.moved(0, 1);
        let is_lifted = self.enters_higher && !grid.fits(piece, at) && grid.fits(piece, higher);
        if is_lifted { higher } else { at }
    }

    /// Whether locking here ends the game.
    pub fn locks_out(&self, grid: &Grid, piece: &Piece, at: Position) -> bool {
        let form = piece.form(at.rotation);
        let bottom = at.y + form.y;
        bottom >= grid.height || bottom + form.height > grid.height + self.hidden_rows as i32
    }

    fn numbers(&mut self) -> [(&'static str, &mut u32, RangeInclusive<usize>); 7] {
        [
            ("width", &mut self.width, WIDTHS),
            ("height", &mut self.height, HEIGHTS),
            ("hidden-rows", &mut self.hidden_rows, 0..=20),
            ("previews", &mut self.previews, 1..=5),
            ("lock-delay", &mut self.lock_delay, 0..=120),
            ("lock-resets", &mut self.lock_resets, 0..=30),
            ("garbage-delay", &mut self.garbage_delay, 0..=600),
        ]
    }

    fn switches(&mut self) -> [(&'static str, &mut bool); 6] {
        [
            ("bag", &mut self.bag),
            ("random-rotation", &mut self.random_rotation),
            ("hold", &mut self.hold),
            ("turn-back", &mut self.turn_back),
            ("kicks", &mut self.kicks),
            ("hard-drop", &mut self.hard_drop),
        ]
    }

    /// Format 1 has none of these, and its games are played with all of them off.
    fn later_switches(&mut self) -> [(&'static str, &mut bool); 6] {
        [
            ("every-move-counts", &mut self.every_move_counts),
            ("clears-stop-garbage", &mut self.clears_stop_garbage),
            ("enters-higher", &mut self.enters_higher),
            ("steady-sprint", &mut self.steady_sprint),
            ("half-turn", &mut self.half_turn),
            ("marks-repeats", &mut self.marks_repeats),
        ]
    }

    pub(super) fn write(mut self, out: &mut Writer) {
        out.field("rules", &self.set.name());
        for (key, value, _) in self.numbers() {
            out.field(key, value);
        }
        for (key, value) in self.switches() {
            out.field(key, &u32::from(*value));
        }
        for (key, value) in self.later_switches() {
            out.field(key, &u32::from(*value));
        }
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Rules, ParseError> {
        let mut rules = RuleSet::ALL[reader.choice("rules", &RuleSet::NAMES)?].rules();
        for (key, value, range) in rules.numbers() {
            *value = reader.number(key, *range.start() as u64..=*range.end() as u64)? as u32;
        }
        for (key, value) in rules.switches() {
            *value = reader.number(key, 0..=1)? == 1;
        }
        for (key, value) in rules.later_switches() {
            let stated = reader.optional(key).unwrap_or("0");
            *value = reader.number_in(stated, 0..=1)? == 1;
        }
        Ok(rules)
    }
}
