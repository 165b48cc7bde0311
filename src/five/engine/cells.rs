//! Cells as small numbers, and sets of them as bits.

use crate::five::board::{Cell, MAX_SIZE};

/// `y * STRIDE + x`, whatever the board's size.
pub type Spot = usize;

pub const STRIDE: usize = MAX_SIZE as usize;
pub const AREA: usize = STRIDE * STRIDE;
/// Arrays by spot have this length: an index taken modulo a power of two needs no bounds check.
pub const SPOTS: usize = AREA.next_power_of_two();
/// Lies beyond every board.
pub const NO_SPOT: Spot = SPOTS - 1;
pub const WORDS: usize = AREA.div_ceil(64);

pub fn spot_of(cell: Cell) -> Spot {
    usize::from(cell.y) * STRIDE + usize::from(cell.x)
}

pub fn cell_of(spot: Spot) -> Cell {
    Cell {
        x: (spot % STRIDE) as u8,
        y: (spot / STRIDE) as u8,
    }
}

/// The numbers of a cell's row, column, diagonal and antidiagonal.
#[inline(always)]
pub fn lines_through(Cell { x, y }: Cell) -> [u8; 4] {
    [y, MAX_SIZE + x, 3 * MAX_SIZE + x - y, 4 * MAX_SIZE + x + y]
}

/// It takes 64 bytes, the most that a build for size copies through registers.
#[derive(Clone, Copy, Default)]
pub struct Spots {
    words: [u64; WORDS],
    /// A bit for each word that is not zero.
    used: u8,
}

impl Spots {
    #[inline(always)]
    pub fn from_words(word: impl Fn(usize) -> u64) -> Spots {
        let mut set = Spots::default();
        for index in 0..WORDS {
            set.add_word(index, word(index));
        }
        set
    }

    #[inline(always)]
    pub fn add_word(&mut self, index: usize, word: u64) {
        self.words[index] |= word;
        self.used |= u8::from(word != 0) << index;
    }

    /// No set holds [`NO_SPOT`], so inserting or removing that does nothing.
    #[inline(always)]
    pub fn insert(&mut self, spot: Spot) {
        let index = spot % SPOTS / 64;
        if index < WORDS {
            self.add_word(index, 1 << (spot % 64));
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, spot: Spot) {
        let index = spot % SPOTS / 64;
        if let Some(word) = self.words.get_mut(index) {
            *word &= !(1 << (spot % 64));
            self.used &= !(u8::from(*word == 0) << index);
        }
    }

    #[inline(always)]
    pub fn contains(&self, spot: Spot) -> bool {
        matches!(self.words.get(spot % SPOTS / 64), Some(word) if word >> (spot % 64) & 1 != 0)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// Much faster than iterating, for a large set.
    #[inline(always)]
    pub fn append_to(&self, list: &mut Vec<i32>) {
        let mut length = list.len();
        let mut count = 0;
        for word in &self.words {
            count += word.count_ones() as usize;
        }
        list.resize(length + count, 0);
        let list = list.as_mut_slice();
        for (index, &(mut word)) in self.words.iter().enumerate() {
            while word != 0 {
                list[length] = (index as u32 * 64 + word.trailing_zeros()) as i32;
                length += 1;
                word &= word - 1; // Clears the lowest bit.
            }
        }
    }

    pub fn and(&self, other: &Spots) -> Spots {
        Spots::from_words(|index| self.words[index] & other.words[index])
    }

    pub fn or(&self, other: &Spots) -> Spots {
        Spots::from_words(|index| self.words[index] | other.words[index])
    }
}

impl Iterator for Spots {
    type Item = Spot;

    #[inline(always)]
    fn next(&mut self) -> Option<Spot> {
        if self.used == 0 {
            return None;
        }
        let index = self.used.trailing_zeros() as usize;
        let word = self.words[index];
        self.words[index] = word & word.wrapping_sub(1);
        self.used ^= u8::from(self.words[index] == 0) << index;
        Some(index * 64 + word.trailing_zeros() as usize)
    }
}
