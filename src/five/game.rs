//! One game: whose turn it is, which moves are legal, and how it ended.

use super::board::{Board, Cell, Rule, Side};
use crate::text::Text;
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub cell: Cell,
    /// How long the player thought.
    pub millis: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The winner and the winning line.
    Five(Side, Vec<Cell>),
    /// The winner, after the other side resigned, or lost in a way that its file does not tell.
    Conceded(Side),
    /// The winner, after the other side broke the rules or crashed.
    Forfeited(Side),
    /// The winner, after the other side's clock ran out.
    OutOfTime(Side),
    /// By a full board or by agreement.
    Draw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    starter: Side,
    moves: Vec<Move>,
    outcome: Option<Outcome>,
}

impl Game {
    pub fn new(size: u8, rule: Rule, starter: Side) -> Game {
        Game {
            board: Board::new(size, rule),
            starter,
            moves: Vec::new(),
            outcome: None,
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn starter(&self) -> Side {
        self.starter
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    pub fn winner(&self) -> Option<Side> {
        match *self.outcome.as_ref()? {
            Outcome::Five(winner, _) => Some(winner),
            Outcome::Conceded(winner) | Outcome::Forfeited(winner) | Outcome::OutOfTime(winner) => Some(winner),
            Outcome::Draw => None,
        }
    }

    pub fn to_move(&self) -> Side {
        if self.moves.len().is_multiple_of(2) {
            self.starter
        } else {
            self.starter.other()
        }
    }

    /// The cell at these zero-based coordinates, or why nobody may play there.
    pub fn legal(&self, x: i64, y: i64) -> Result<Cell, Text> {
        if self.outcome.is_some() {
            return Err(tr!("the game is already over"));
        }
        let cell = self.board.cell(x, y).ok_or(tr!("the cell is off the board"))?;
        if self.board.get(cell).is_some() {
            return Err(tr!("the cell is taken"));
        }
        Ok(cell)
    }

    /// Places the next stone on a [`legal`](Game::legal) cell.
    pub fn play(&mut self, Move { cell, millis }: Move) {
        debug_assert!(self.legal(cell.x.into(), cell.y.into()).is_ok());
        let side = self.to_move();
        self.board.set(cell, Some(side));
        self.moves.push(Move { cell, millis });
        let rule = match self.board.rule() {
            // Renju denies a longer row only to the starter.
            Rule::Renju if side != self.starter => Rule::FiveOrMore,
            rule => rule,
        };
        if let Some(line) = self.board.winning_line_under(rule, cell) {
            self.outcome = Some(Outcome::Five(side, line));
        } else if self.moves.len() == usize::from(self.board.size()).pow(2) {
            self.outcome = Some(Outcome::Draw);
        }
    }

    /// Ends the game by something other than a stone, unless it is over.
    pub fn end(&mut self, outcome: Outcome) {
        self.outcome.get_or_insert(outcome);
    }

    /// The game as it stood after its first `count` moves.
    pub fn after(&self, count: usize) -> Game {
        let mut game = Game::new(self.board.size(), self.board.rule(), self.starter);
        for &step in self.moves.iter().take(count) {
            game.play(step);
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(size: u8, rule: Rule, cells: impl IntoIterator<Item = (i64, i64)>) -> Game {
        let mut game = Game::new(size, rule, Side::X);
        for (x, y) in cells {
            let cell = game.legal(x, y).unwrap();
            game.play(Move { cell, millis: 0 });
        }
        game
    }

    #[test]
    fn a_six_made_by_joining_two_runs_wins_only_under_five_or_more() {
        let cells = [
            (0, 0),
            (0, 8),
            (1, 0),
            (2, 8),
            (2, 0),
            (4, 8),
            (4, 0),
            (6, 8),
            (5, 0),
            (8, 8),
            (3, 0),
        ];
        let won = played(9, Rule::FiveOrMore, cells);
        assert!(matches!(won.outcome(), Some(Outcome::Five(Side::X, line)) if line.len() == 6));
        assert_eq!(won.legal(7, 7).unwrap_err().to_string(), "the game is already over");
        assert_eq!(won.after(10).outcome(), None);
        assert_eq!(played(9, Rule::ExactlyFive, cells).outcome(), None);
    }

    #[test]
    fn a_full_board_is_a_draw() {
        let rows = [0, 2, 1, 3, 4].into_iter().flat_map(|y| (0..5).map(move |x| (x, y)));
        let mut game = played(5, Rule::FiveOrMore, rows);
        game.end(Outcome::Conceded(Side::X));
        assert_eq!(game.outcome(), Some(&Outcome::Draw));
    }
}
