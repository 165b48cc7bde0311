//! How a game was played, worked out from its stream, so that every replay has it.
//!
//! ```
//! use kostky::blocks::statistics::Statistics;
//! use kostky::blocks::{Action, GameInput, RecordedGame, RuleSet, Setup};
//! let mut board = RecordedGame::new(Setup::standard(RuleSet::Modern, 7).into());
//! let mut statistics = Statistics::of(&board);
//! for action in [Action::Left, Action::Right, Action::HardDrop] {
//!     board.apply(GameInput::Act(action));
//! }
//! statistics.follow(&board);
//! assert_eq!((statistics.keys, statistics.faults), (3, 2));
//! ```

use super::finesse;
use super::game::{Event, Game, Lock};
use super::mode::Mode;
use super::piece::Position;
use super::recorded_game::RecordedGame;
use super::score::{Clear, Spin};
use super::stream::{Action, Cursor, GameInput};
use super::well::Grid;
use crate::game_loop::TICKS_PER_SECOND;

pub const ROWS_PER_SPLIT: usize = 10;
/// In a stream that does not mark repeats, steps this close came from a held key: no finger taps 20 times a second.
const REPEAT_TICKS: u32 = 3;

/// How many locks were of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clears {
    /// Singles, doubles, triples, and four rows or more, that were no spin.
    pub plain: [u32; 4],
    /// Full T-spins with 0 to 3 rows.
    pub t_spins: [u32; 4],
    pub mini_t_spins: u32,
    pub back_to_backs: u32,
    pub perfect: u32,
    pub longest_combo: u32,
}

impl Clears {
    fn add(&mut self, clear: Clear) {
        let rows = clear.rows as usize;
        match clear.spin {
            Spin::None if rows == 0 => {}
            Spin::None => self.plain[rows.min(4) - 1] += 1,
            Spin::Mini => self.mini_t_spins += 1,
            Spin::Full => self.t_spins[rows.min(3)] += 1,
        }
        self.back_to_backs += u32::from(clear.back_to_back);
        self.perfect += u32::from(clear.perfect);
        self.longest_combo = self.longest_combo.max(clear.combo);
    }
}

/// The figures up to the last lock. A press that moved nothing is in no stream, and so is not counted.
#[derive(Clone, Debug)]
pub struct Statistics {
    /// Fresh presses of any key.
    pub keys: u32,
    /// Presses of left, right and the turns beyond the fewest that would have done.
    pub faults: u32,
    /// The pieces that finesse applies to, and those of them that had a fault.
    pub judged_pieces: u32,
    pub faulty_pieces: u32,
    /// The faults of the piece that locked last, if it was judged.
    pub last_faults: Option<u32>,
    pub clears: Clears,
    /// The tick at which each row was cleared. In a dig, only rows of garbage count.
    pub row_ticks: Vec<u32>,
    /// The score at each of those rows.
    pub row_scores: Vec<u64>,
    /// A game of its own, so that the one in play needs no hooks.
    game: Game,
    cursor: Cursor,
    goal: u32,
    piece: PieceKeys,
}

/// The keys of the piece in play.
#[derive(Clone, Debug)]
struct PieceKeys {
    grid: Grid,
    entry: Position,
    /// Fresh presses of left, right and the turns.
    moves: u32,
    other_keys: u32,
    was_soft_dropped: bool,
    moved_after_soft_drop: bool,
    /// The last action, with its tick and the number of times in a row that it came.
    last: Option<(Action, u32, u32)>,
    is_repeating: bool,
}

impl PieceKeys {
    fn new(game: &Game) -> PieceKeys {
        PieceKeys {
            grid: *game.grid(),
            entry: game.falling().at,
            moves: 0,
            other_keys: 0,
            was_soft_dropped: false,
            moved_after_soft_drop: false,
            last: None,
            is_repeating: false,
        }
    }

    fn note(&mut self, action: Action, tick: u32, marks_repeats: bool) {
        let (is_quick, times) = match self.last {
            Some((last, last_tick, times)) if last == action => (tick - last_tick <= REPEAT_TICKS, times + 1),
            _ => (false, 1),
        };
        let was_repeating = std::mem::take(&mut self.is_repeating);
        self.last = Some((action, tick, times));
        match action {
            Action::SoftDrop => {
                self.was_soft_dropped = true;
                self.other_keys += u32::from(times == 1);
                return;
            }
            Action::HardDrop | Action::Hold => {
                self.other_keys += 1;
                return;
            }
            Action::RepeatLeft | Action::RepeatRight => {}
            Action::Left | Action::Right if is_quick && !marks_repeats => {
                // The first repeat comes after a longer delay, so it was taken for a tap.
                self.moves -= u32::from(!was_repeating && times > 2);
                self.is_repeating = true;
            }
            _ => self.moves += 1,
        }
        self.moved_after_soft_drop |= self.was_soft_dropped;
    }
}

impl Statistics {
    /// Of a whole replay's board, or of a game in play so far.
    pub fn of(board: &RecordedGame) -> Statistics {
        let game = Game::new(board.game().setup().clone());
        let mut statistics = Statistics {
            keys: 0,
            faults: 0,
            judged_pieces: 0,
            faulty_pieces: 0,
            last_faults: None,
            clears: Clears::default(),
            row_ticks: Vec::new(),
            row_scores: Vec::new(),
            cursor: Cursor::default(),
            goal: game.rows_to_goal().unwrap_or(0),
            piece: PieceKeys::new(&game),
            game,
        };
        statistics.follow(board);
        statistics
    }

    /// Takes in what the same board has played since the last call.
    pub fn follow(&mut self, board: &RecordedGame) {
        while let Some(input) = board.stream().next(&mut self.cursor) {
            if let GameInput::Act(action) = input {
                self.piece
                    .note(action, self.game.ticks(), self.game.rules().marks_repeats);
            }
            match self.game.apply(input) {
                Some(Event::Locked(lock)) => self.add_lock(&lock),
                // Presses before a hold are keys, but no faults.
                Some(Event::Held) => self.start_piece(),
                _ => {}
            }
        }
    }

    fn start_piece(&mut self) {
        self.keys += self.piece.moves + self.piece.other_keys;
        self.piece = PieceKeys::new(&self.game);
    }

    fn add_lock(&mut self, lock: &Lock) {
        self.clears.add(lock.clear);
        self.last_faults = self.faults_of(lock);
        if let Some(faults) = self.last_faults {
            self.faults += faults;
            self.judged_pieces += 1;
            self.faulty_pieces += u32::from(faults > 0);
        }
        let rows = match self.game.rows_to_goal() {
            Some(left) if self.game.setup().mode.kind() == Mode::Dig => self.goal.saturating_sub(left),
            _ => self.game.lines(),
        };
        self.row_ticks.resize(rows as usize, self.game.ticks());
        self.row_scores.resize(rows as usize, self.game.score());
        self.start_piece();
    }

    fn faults_of(&self, lock: &Lock) -> Option<u32> {
        let setup = self.game.setup();
        let keys = &self.piece;
        // Where there is no hard drop, a soft drop after the last move stands for one.
        if keys.moved_after_soft_drop || (keys.was_soft_dropped && setup.rules.hard_drop) {
            return None;
        }
        let piece = &setup.pieces[lock.piece];
        let fewest = finesse::fewest_presses(&setup.rules, &keys.grid, piece, keys.entry, lock.at)?;
        Some(keys.moves.saturating_sub(fewest))
    }

    /// In hundredths.
    pub fn pieces_per_second(&self) -> u64 {
        self.per_second(self.game.pieces_locked().into())
    }

    /// In hundredths.
    pub fn attack_per_minute(&self) -> u64 {
        self.per_second(60 * self.game.attack())
    }

    /// In hundredths.
    pub fn keys_per_piece(&self) -> u64 {
        100 * u64::from(self.keys) / u64::from(self.game.pieces_locked().max(1))
    }

    fn per_second(&self, count: u64) -> u64 {
        let ticks = self.game.ticks().max(TICKS_PER_SECOND);
        100 * count * u64::from(TICKS_PER_SECOND) / u64::from(ticks)
    }

    /// The tick at which every [`ROWS_PER_SPLIT`]th row was cleared.
    pub fn splits(&self) -> impl Iterator<Item = u32> {
        self.row_ticks
            .chunks_exact(ROWS_PER_SPLIT)
            .map(|rows| rows[ROWS_PER_SPLIT - 1])
    }
}
