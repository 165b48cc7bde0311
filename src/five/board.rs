//! The board and the rule.

pub const MIN_SIZE: u8 = 5;
pub const MAX_SIZE: u8 = 20;
/// The size in Pisq, and the only one that `pole.dat` knows.
pub const USUAL_SIZE: u8 = 19;
pub const TOURNAMENT_SIZE: u8 = 15;

/// Zero-based, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub x: u8,
    pub y: u8,
}

/// The colour of a stone. Either may start. Player 1 has O and player 2 has X, except after a swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    O,
    X,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::O, Side::X];

    pub fn other(self) -> Side {
        if self == Side::O { Side::X } else { Side::O }
    }

    /// 1 or 2.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    pub fn numbered(number: i64) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| i64::from(side.number()) == number)
    }

    pub fn letter(self) -> char {
        if self == Side::O { 'O' } else { 'X' }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    FiveOrMore,
    ExactlyFive,
    /// Only in games from elsewhere: the starter has forbidden moves, which we do not know.
    Renju,
    /// Only in games from elsewhere: a five that is blocked at both ends does not win.
    Caro,
}

impl Rule {
    /// In files and on the command line, in the order of the rules.
    pub const WORDS: [&str; 4] = ["five-or-more", "exactly-five", "renju", "caro"];
    pub const ALL: [Rule; 4] = [Rule::FiveOrMore, Rule::ExactlyFive, Rule::Renju, Rule::Caro];
    /// The two that we play.
    pub const PLAYED: [Rule; 2] = [Rule::FiveOrMore, Rule::ExactlyFive];

    pub fn word(self) -> &'static str {
        Rule::WORDS[self as usize]
    }

    /// Whether the engine knows the rule. Under any other, its opinion would mislead.
    pub fn is_played(self) -> bool {
        Rule::PLAYED.contains(&self)
    }

    /// The inverse of `as u8`, which is also how Gomocup numbers the rules.
    pub fn numbered(number: i64) -> Option<Rule> {
        Rule::PLAYED.into_iter().find(|&rule| rule as i64 == number)
    }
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
        Board {
            size,
            rule,
            cells: vec![None; usize::from(size).pow(2)],
        }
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

    /// The cell at these coordinates, if they are on the board.
    pub fn cell(&self, x: i64, y: i64) -> Option<Cell> {
        let range = 0..i64::from(self.size);
        if range.contains(&x) && range.contains(&y) {
            Some(Cell { x: x as u8, y: y as u8 })
        } else {
            None
        }
    }

    pub fn centre(&self) -> Cell {
        Cell {
            x: self.size / 2,
            y: self.size / 2,
        }
    }

    /// The run of stones, from end to end, with which the stone on `cell` wins.
    pub fn winning_line(&self, cell: Cell) -> Option<Vec<Cell>> {
        self.winning_line_under(self.rule, cell)
    }

    pub(super) fn winning_line_under(&self, rule: Rule, cell: Cell) -> Option<Vec<Cell>> {
        let side = self.get(cell)?;
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let along = |step: i64| self.cell(i64::from(cell.x) + dx * step, i64::from(cell.y) + dy * step);
            let own = |step: i64| along(step).filter(|&next| self.get(next) == Some(side));
            let is_open = |step: i64| along(step).is_some_and(|next| self.get(next).is_none());
            let behind = (1..).map_while(|step| own(-step)).count() as i64;
            let line: Vec<Cell> = (-behind..).map_while(own).collect();
            let wins = match rule {
                Rule::FiveOrMore => line.len() >= 5,
                Rule::ExactlyFive | Rule::Renju => line.len() == 5,
                Rule::Caro => line.len() == 5 && (is_open(-behind - 1) || is_open(5 - behind)),
            };
            if wins {
                return Some(line);
            }
        }
        None
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.size) + usize::from(cell.x)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every window of five cells.
    fn naive_win(board: &Board, side: Side) -> bool {
        let own = |x, y| board.cell(x, y).is_some_and(|cell| board.get(cell) == Some(side));
        board.cells().any(|Cell { x, y }| {
            [(1, 0), (0, 1), (1, 1), (-1, 1)].iter().any(|(dx, dy)| {
                let at = |step: i64| own(i64::from(x) + dx * step, i64::from(y) + dy * step);
                (0..5).all(at) && (board.rule() == Rule::FiveOrMore || !at(-1) && !at(5))
            })
        })
    }

    #[test]
    fn wins_agree_with_a_naive_scan() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut wins = 0;
        for round in 0..4000 {
            let mut board = Board::new(rng.u8(MIN_SIZE..=MAX_SIZE), Rule::PLAYED[round % 2]);
            let kinds = rng.i64(2..6);
            for cell in board.cells() {
                board.set(cell, Side::numbered(rng.i64(1..=kinds)));
            }
            let won = board
                .cells()
                .any(|cell| board.get(cell) == Some(Side::O) && board.winning_line(cell).is_some());
            assert_eq!(won, naive_win(&board, Side::O), "{board:?}");
            wins += usize::from(won);
        }
        assert!(
            (1000..3000).contains(&wins),
            "both answers must be common, not {wins} wins"
        );
    }
}
