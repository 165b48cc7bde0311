//! The board as the search needs it: every line in one word, and the threat that each side can make at each cell.
//!
//! A stone changes only what the cells on its four lines see. Playing it updates their threats, and lists the changes
//! for the network, which catches up only when it is asked for an opinion.

use super::boxed;
use super::cells::{AREA, SPOTS, STRIDE, Spot, Spots, WORDS, cell_of, lines_through, spot_of};
use super::patterns::{FOUR, OPEN_FOUR, Patterns, Sight, WALL};
use super::vector::{Kernel, Lanes, Processor};
use crate::five::board::{Board, Cell, Rule};

/// From a spot to the next on its row, column, diagonal and antidiagonal.
const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, SPOTS + 1 - STRIDE];

/// One line of a cell has turned from one pattern into another.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub spot: u16,
    pub patterns: [u16; 2],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Threats([[u8; SPOTS]; 2]);

/// The state after one stone. Taking the stone back just returns to the frame before.
#[derive(Clone, Copy)]
struct Frame {
    threats: Threats,
    changes: [Change; 64],
    change_count: usize,
    hash: u64,
    spot: Spot,
    side: usize,
}

pub struct Position {
    pub patterns: Patterns,
    pub processor: Processor,
    size: u8,
    /// Two bits a cell. The walls fill the rest of the word, so rotating it shows a wall beyond either end.
    lines: [u64; 128],
    /// For each spot and direction, its line and its first bit there.
    places: Box<[[(u8, u8); 4]; SPOTS]>,
    /// The spots that a stone makes worth a look.
    surroundings: Box<[Spots; SPOTS]>,
    /// The surroundings of the first so many stones, known up to `near_known`.
    near: Box<[Spots; AREA + 1]>,
    near_known: usize,
    frames: Box<[Frame; AREA + 1]>,
    stones: usize,
    empty: Spots,
}

impl Position {
    pub fn new(processor: Processor) -> Position {
        let mut places: Box<[_; SPOTS]> = boxed([(0, 0); 4]);
        let mut surroundings: Box<[_; SPOTS]> = boxed(Spots::default());
        for spot in 0..AREA {
            let Cell { x, y } = cell_of(spot);
            let [row, column, diagonal, antidiagonal] = lines_through(cell_of(spot));
            places[spot] = [(row, 2 * x), (column, 2 * y), (diagonal, 2 * x), (antidiagonal, 2 * x)];
            for other in spot.saturating_sub(3 * STRIDE + 3)..AREA.min(spot + 3 * STRIDE + 4) {
                if let (0..=2, 0..=2) | (0 | 3, 0 | 3) = (cell_of(other).x.abs_diff(x), cell_of(other).y.abs_diff(y)) {
                    surroundings[spot].insert(other);
                }
            }
        }
        let (threats, changes) = (Threats([[0; SPOTS]; 2]), [Change::default(); 64]);
        Position {
            patterns: Patterns::new(Rule::FiveOrMore),
            processor,
            size: 0,
            lines: [0; 128],
            places,
            surroundings,
            near: boxed(Spots::default()),
            near_known: 0,
            frames: boxed(Frame {
                threats,
                changes,
                change_count: 0,
                hash: 0,
                spot: 0,
                side: 0,
            }),
            stones: 0,
            empty: Spots::default(),
        }
    }

    /// Starts over with an empty board of the same size and rule as `board`.
    pub fn clear(&mut self, board: &Board) {
        if board.rule() != self.patterns.rule {
            self.patterns = Patterns::new(board.rule());
        }
        (self.size, self.stones, self.near_known) = (board.size(), 0, 0);
        (self.lines, self.empty) = ([u64::MAX; 128], Spots::default());
        self.frames[0].hash = scramble(2 * SPOTS + 2 * usize::from(self.size) + board.rule() as usize);
        for spot in board.cells().map(spot_of) {
            self.flip(spot, WALL);
            self.empty.insert(spot);
        }
    }

    #[inline(always)]
    fn flip(&mut self, spot: Spot, bits: u64) {
        for &(line, bit) in &self.places[spot % SPOTS] {
            self.lines[usize::from(line) % 128] ^= bits << bit;
        }
    }

    /// The line through a spot, starting `back` cells before it.
    #[inline(always)]
    fn line(&self, spot: Spot, direction: usize, back: u32) -> u64 {
        let (line, bit) = self.places[spot % SPOTS][direction];
        self.lines[usize::from(line) % 128].rotate_right(u32::from(bit).wrapping_sub(2 * back))
    }

    pub fn play(&mut self, spot: Spot, side: usize) {
        let [last, frame] = &mut self.frames[self.stones..self.stones + 2] else {
            return;
        };
        frame.threats = last.threats;
        (frame.hash, frame.spot, frame.side) = (last.hash ^ scramble(2 * spot + side), spot, side);
        self.stones += 1;
        if self.patterns.rule == Rule::FiveOrMore {
            self.look_around(spot, side, 4, |patterns, cells| patterns.window(cells >> 2));
        } else {
            self.look_around(spot, side, 5, Patterns::sight);
        }
        self.flip(spot, side as u64 + 1);
        self.empty.remove(spot);
    }

    /// Has no branch that depends on the stones. Cells beyond the edge see nothing, before or after.
    #[inline(always)]
    fn look_around(&mut self, spot: Spot, side: usize, reach: u32, sight: impl Fn(&Patterns, u64) -> Sight) {
        let mut count = 0;
        for (direction, &step) in STEPS.iter().enumerate() {
            let mut before = self.line(spot, direction, reach + 5);
            let mut after = before | (side as u64 + 1) << (2 * (reach + 5));
            let mut seer = spot.wrapping_sub(reach as usize * step);
            let frame = &mut self.frames[self.stones];
            for _ in 0..2 * reach + 1 {
                let (old, new) = (sight(&self.patterns, before), sight(&self.patterns, after));
                seer %= SPOTS;
                let [first, second] = &mut frame.threats.0;
                first[seer] = first[seer].wrapping_add(new.threat(0)).wrapping_sub(old.threat(0));
                second[seer] = second[seer].wrapping_add(new.threat(1)).wrapping_sub(old.threat(1));
                let patterns = [old.pattern() as u16, new.pattern() as u16];
                frame.changes[count % 64] = Change {
                    spot: seer as u16,
                    patterns,
                };
                count += usize::from(old != new);
                (before, after, seer) = (before >> 2, after >> 2, seer + step);
            }
        }
        self.frames[self.stones].change_count = count;
    }

    pub fn undo(&mut self) {
        let Frame { spot, side, .. } = self.frames[self.stones];
        self.flip(spot, side as u64 + 1);
        self.empty.insert(spot);
        self.stones -= 1;
        self.near_known = self.near_known.min(self.stones);
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn stones(&self) -> usize {
        self.stones
    }

    pub fn empty(&self) -> Spots {
        self.empty
    }

    /// Where the stone with this number, counted from 1, lies.
    pub fn stone(&self, number: usize) -> Spot {
        self.frames[number].spot
    }

    /// What the stone with this number changed.
    #[inline(always)]
    pub fn changes(&self, number: usize) -> &[Change] {
        &self.frames[number].changes[..self.frames[number].change_count]
    }

    pub fn hash(&self, side: usize) -> u64 {
        self.frames[self.stones].hash ^ (side as u64).wrapping_neg()
    }

    /// The hash for the other side once `side` has played.
    #[inline(always)]
    pub fn hash_after(&self, spot: Spot, side: usize) -> u64 {
        self.hash(side ^ 1) ^ scramble(2 * spot + side)
    }

    #[inline(always)]
    pub fn pattern(&self, spot: Spot, direction: usize) -> usize {
        self.patterns.window(self.line(spot, direction, 4)).pattern()
    }

    #[inline(always)]
    pub fn threat(&self, side: usize, spot: Spot) -> u8 {
        self.frames[self.stones].threats.0[side % 2][spot % SPOTS]
    }

    /// The spots where `side` would make at least this threat.
    #[inline(never)]
    pub fn threats(&self, side: usize, least: u8) -> Spots {
        self.processor
            .run(Scan(&self.frames[self.stones].threats.0[side % 2], least))
    }

    /// The moves worth a thought, if neither side can make five. Against an open three these are the few that stop
    /// it or make a four; otherwise, all near a stone.
    pub fn moves(&mut self, side: usize) -> Spots {
        let dangers = self.threats(side ^ 1, OPEN_FOUR);
        if dangers.is_empty() {
            return self.near();
        }
        let defences = dangers.fold(self.empty, |common, danger| common.and(&self.defences(side, danger)));
        defences.or(&self.threats(side, FOUR))
    }

    /// The empty spots near a stone.
    pub fn near(&mut self) -> Spots {
        for known in self.near_known..self.stones {
            self.near[known + 1] = self.near[known].or(&self.surroundings[self.stone(known + 1)]);
        }
        self.near_known = self.stones;
        self.near[self.stones].and(&self.empty)
    }

    /// The spots from which `side` spoils the other's open or double four at `danger`.
    fn defences(&self, side: usize, danger: Spot) -> Spots {
        let mut defences = Spots::default();
        defences.insert(danger);
        for (direction, &step) in STEPS.iter().enumerate() {
            let line = self.line(danger, direction, 5);
            let here = self.patterns.sight(line).threat(side ^ 1);
            let elsewhere = self.threat(side ^ 1, danger) - here;
            if here < FOUR {
                continue;
            }
            for cell in (1..10).filter(|cell| line >> (2 * cell) & 3 == 0) {
                if elsewhere
                    + self
                        .patterns
                        .sight(line | (side as u64 + 1) << (2 * cell))
                        .threat(side ^ 1)
                    < OPEN_FOUR
                {
                    defences.insert((danger + cell * step).wrapping_sub(5 * step));
                }
            }
        }
        defences
    }
}

struct Scan<'a>(&'a [u8; SPOTS], u8);

impl Kernel for Scan<'_> {
    type Output = Spots;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Spots {
        let mut found = Spots::default();
        for (index, bytes) in self.0.as_chunks().0[..WORDS].iter().enumerate() {
            found.add_word(index, L::at_least(bytes, self.1));
        }
        found
    }
}

/// Stands in for a table of random numbers.
#[inline(always)]
pub fn scramble(number: usize) -> u64 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 27
}
