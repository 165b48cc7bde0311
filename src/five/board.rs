//! The board and the rule.

pub const MIN_SIZE: u8 = 5;
pub const MAX_SIZE: u8 = 20;

/// Zero-based, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub x: u8,
    pub y: u8,
}

/// Player 1 is O and player 2 is X. Either may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    O,
    X,
}

impl Side {
    pub fn other(self) -> Side {
        if self == Side::O { Side::X } else { Side::O }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    FiveOrMore,
    ExactlyFive,
}

/// Any arrangement of stones, whether or not a game could reach it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: u8,
    rule: Rule,
    cells: Vec<Option<Side>>,
}

impl Board {
    pub fn new(size: u8, rule: Rule) -> Board {
        Board { size, rule, cells: vec![None; usize::from(size).pow(2)] }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size).flat_map(move |y| (0..size).map(move |x| Cell { x, y }))
    }

    pub fn get(&self, cell: Cell) -> Option<Side> {
        self.cells[self.index(cell)]
    }

    pub fn set(&mut self, cell: Cell, stone: Option<Side>) {
        let index = self.index(cell);
        self.cells[index] = stone;
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.size) + usize::from(cell.x)
    }
}
