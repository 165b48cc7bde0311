//! The board as the search needs it: every line in one word, and the threat that each side can make at each cell.
//!
//! A stone changes only what the cells on its four lines see. Playing it updates their threats, and lists the changes
//! for the network, which catches up only when it is asked for an evaluation.

use super::cells::{AREA, SPOTS, STRIDE, Spot, Spots, WORDS, cell_of, lines_through, spot_of};
use super::heap::boxed;
use super::patterns::{CELL_MASK, FOUR, OPEN_FOUR, Patterns, WALL, stone_bits};
use crate::five::board::{Board, Cell, Rule};
use crate::vector::{Kernel, Lanes, Processor};

/// From a spot to the next on its row, column, diagonal and antidiagonal.
const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, SPOTS + 1 - STRIDE];

/// Room for every line of the board, and for every change by one stone. Powers of two spare the bounds checks.
const LINE_SLOTS: usize = 128;
const MAX_CHANGES: usize = 64;
/// How many cells a window reaches to either side, and how many with the cell that could make a five a six.
const REACH: u32 = 4;
const LONG_REACH: u32 = REACH + 1;

/// One line of a cell has turned from one pattern into another.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub spot: u16,
    pub direction: u16,
    pub patterns: [u16; 2],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Threats([[u8; SPOTS]; 2]);

/// The state after one stone. Taking the stone back just returns to the snapshot before.
#[derive(Clone, Copy)]
struct Snapshot {
    threats: Threats,
    changes: [Change; MAX_CHANGES],
    change_count: usize,
    hash: u64,
    spot: Spot,
    side: usize,
    threat: u8,
}

pub struct Position {
    pub patterns: Patterns,
    pub processor: Processor,
    size: u8,
    /// Two bits a cell. The walls fill the rest of the word, so rotating it shows a wall beyond either end.
    lines: [u64; LINE_SLOTS],
    /// For each spot and direction, its line and its first bit there.
    places: Box<[[(u8, u8); 4]; SPOTS]>,
    /// The spots that a stone makes worth a look.
    surroundings: Box<[Spots; SPOTS]>,
    /// The surroundings of the first so many stones, known up to `near_known`.
    near: Box<[Spots; AREA + 1]>,
    near_known: usize,
    snapshots: Box<[Snapshot; AREA + 1]>,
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
                let across = cell_of(other).x.abs_diff(x);
                let down = cell_of(other).y.abs_diff(y);
                let within_two = across <= 2 && down <= 2;
                let three_along_a_line = matches!((across, down), (0 | 3, 0 | 3));
                if within_two || three_along_a_line {
                    surroundings[spot].insert(other);
                }
            }
        }

        Position {
            patterns: Patterns::new(Rule::FiveOrMore),
            processor,
            size: 0,
            lines: [0; LINE_SLOTS],
            places,
            surroundings,
            near: boxed(Spots::default()),
            near_known: 0,
            snapshots: boxed(Snapshot {
                threats: Threats([[0; SPOTS]; 2]),
                changes: [Change::default(); MAX_CHANGES],
                change_count: 0,
                hash: 0,
                spot: 0,
                side: 0,
                threat: 0,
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
        self.size = board.size();
        self.stones = 0;
        self.near_known = 0;
        self.empty = Spots::default();
        // All is wall at first, and the loop below takes it off the cells of the board.
        self.lines = [u64::MAX; LINE_SLOTS];
        self.snapshots[0].hash = zobrist_key(2 * SPOTS + 2 * usize::from(self.size) + board.rule() as usize);
        for spot in board.cells().map(spot_of) {
            self.flip(spot, WALL);
            self.empty.insert(spot);
        }
    }

    #[inline(always)]
    fn flip(&mut self, spot: Spot, bits: u64) {
        for &(line, bit) in &self.places[spot % SPOTS] {
            self.lines[usize::from(line) % LINE_SLOTS] ^= bits << bit;
        }
    }

    /// The line through a spot, starting `back` cells before it.
    #[inline(always)]
    fn line(&self, spot: Spot, direction: usize, back: u32) -> u64 {
        let (line, bit) = self.places[spot % SPOTS][direction];
        self.lines[usize::from(line) % LINE_SLOTS].rotate_right(u32::from(bit).wrapping_sub(2 * back))
    }

    pub fn play(&mut self, spot: Spot, side: usize) {
        let [last, snapshot] = &mut self.snapshots[self.stones..self.stones + 2] else {
            return;
        };
        snapshot.threats = last.threats;
        snapshot.hash = last.hash ^ zobrist_key(2 * spot + side);
        snapshot.spot = spot;
        snapshot.side = side;
        snapshot.threat = last.threats.0[side % 2][spot % SPOTS];
        self.stones += 1;
        if self.patterns.rule == Rule::FiveOrMore {
            self.update_threats(spot, side, Rule::FiveOrMore);
        } else {
            self.update_threats(spot, side, Rule::ExactlyFive);
        }
        self.flip(spot, stone_bits(side));
        self.empty.remove(spot);
    }

    /// Updates the cells within reach of a new stone, and lists their changes. For speed no branch depends on the
    /// stones: a cell that is taken or beyond the edge has an empty sight before and after, so it does not change.
    #[inline(always)]
    fn update_threats(&mut self, spot: Spot, side: usize, rule: Rule) {
        let reach = if rule == Rule::FiveOrMore { REACH } else { LONG_REACH };
        let mut count = 0;
        for (direction, &step) in STEPS.iter().enumerate() {
            let mut before = self.line(spot, direction, reach + LONG_REACH);
            let mut after = before | stone_bits(side) << (2 * (reach + LONG_REACH));
            let mut neighbour = spot.wrapping_sub(reach as usize * step);
            let snapshot = &mut self.snapshots[self.stones];
            for _ in 0..2 * reach + 1 {
                let (old, new) = self.patterns.sights(before, after, rule);
                neighbour %= SPOTS;
                let [first, second] = &mut snapshot.threats.0;
                first[neighbour] = first[neighbour].wrapping_add(new.threat(0)).wrapping_sub(old.threat(0));
                second[neighbour] = second[neighbour]
                    .wrapping_add(new.threat(1))
                    .wrapping_sub(old.threat(1));
                let patterns = [old.pattern() as u16, new.pattern() as u16];
                snapshot.changes[count % MAX_CHANGES] = Change {
                    spot: neighbour as u16,
                    direction: direction as u16,
                    patterns,
                };
                count += usize::from(old != new);
                before >>= 2;
                after >>= 2;
                neighbour += step;
            }
        }
        self.snapshots[self.stones].change_count = count;
    }

    pub fn undo(&mut self) {
        let Snapshot { spot, side, .. } = self.snapshots[self.stones];
        self.flip(spot, stone_bits(side));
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
    #[inline(always)]
    pub fn stone(&self, number: usize) -> Spot {
        self.snapshots[number].spot
    }

    /// What the stone with this number changed.
    #[inline(always)]
    pub fn changes(&self, number: usize) -> &[Change] {
        &self.snapshots[number].changes[..self.snapshots[number].change_count]
    }

    #[inline(always)]
    pub fn hash(&self, side: usize) -> u64 {
        self.snapshots[self.stones].hash ^ (side as u64).wrapping_neg()
    }

    /// The hash for the other side once `side` has played.
    #[inline(always)]
    pub fn hash_after(&self, spot: Spot, side: usize) -> u64 {
        self.hash(side ^ 1) ^ zobrist_key(2 * spot + side)
    }

    #[inline(always)]
    pub fn pattern(&self, spot: Spot, direction: usize) -> usize {
        self.patterns.window(self.line(spot, direction, REACH)).pattern()
    }

    #[inline(always)]
    pub fn threat(&self, side: usize, spot: Spot) -> u8 {
        self.snapshots[self.stones].threats.0[side % 2][spot % SPOTS]
    }

    /// The threat that the stone with this number has made.
    #[inline(always)]
    pub fn threat_made(&self, number: usize) -> u8 {
        self.snapshots[number].threat
    }

    /// The spots where `side` would make at least this threat.
    #[inline(never)]
    pub fn threats(&self, side: usize, least: u8) -> Spots {
        let threats = &self.snapshots[self.stones].threats.0[side % 2];
        self.processor.run(Scan { threats, least })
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
            let line = self.line(danger, direction, LONG_REACH);
            let here = self.patterns.sight(line).threat(side ^ 1);
            let elsewhere = self.threat(side ^ 1, danger) - here;
            if here < FOUR {
                continue;
            }
            let middle = LONG_REACH as usize;
            for cell in 1..2 * middle {
                let is_empty = line >> (2 * cell) & CELL_MASK == 0;
                if !is_empty {
                    continue;
                }
                let blocked = line | stone_bits(side) << (2 * cell);
                if elsewhere + self.patterns.sight(blocked).threat(side ^ 1) < OPEN_FOUR {
                    defences.insert((danger + cell * step).wrapping_sub(middle * step));
                }
            }
        }
        defences
    }
}

/// Finds the spots whose threat reaches `least`.
struct Scan<'a> {
    threats: &'a [u8; SPOTS],
    least: u8,
}

impl Kernel for Scan<'_> {
    type Output = Spots;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Spots {
        let mut found = Spots::default();
        for (index, bytes) in self.threats.as_chunks().0[..WORDS].iter().enumerate() {
            found.add_word(index, L::at_least(bytes, self.least));
        }
        found
    }
}

/// The random-looking key that a stone adds to the hash. Mixing bits, as SplitMix64 does, spares a table of them.
#[inline(always)]
pub fn zobrist_key(number: usize) -> u64 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 27
}
