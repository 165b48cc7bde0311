//! Stones put on the board in any order, to be analysed or played from.

use super::board_layout::BoardLayout;
use super::board_view::SETTLED;
use crate::app::ui::painter::Painter;
use crate::five::board::{Board, Cell, Side};
use crate::five::game::{Game, Move};
use crate::text::Text;
use crate::{join, tr};

pub struct PositionEditor {
    board: Board,
    /// Who moves if both sides have as many stones.
    chosen_mover: Side,
}

impl PositionEditor {
    pub fn new(position: &Game) -> PositionEditor {
        PositionEditor {
            board: position.board().clone(),
            chosen_mover: position.to_move(),
        }
    }

    /// From empty to O, to X, and to empty again.
    pub fn change_cell(&mut self, cell: Cell) {
        let next = match self.board.get(cell) {
            None => Some(Side::O),
            Some(Side::O) => Some(Side::X),
            Some(Side::X) => None,
        };
        self.board.set(cell, next);
    }

    pub fn clear(&mut self) {
        self.board = Board::new(self.board.size(), self.board.rule());
    }

    pub fn change_mover(&mut self) {
        self.chosen_mover = self.chosen_mover.other();
    }

    /// The cells of O and of X.
    fn stones(&self) -> [Vec<Cell>; 2] {
        let mut stones = [Vec::new(), Vec::new()];
        for cell in self.board.cells() {
            if let Some(side) = self.board.get(cell) {
                stones[side as usize].push(cell);
            }
        }
        stones
    }

    pub fn mover(&self) -> Side {
        match self.stones() {
            [o, x] if o.len() < x.len() => Side::O,
            [o, x] if o.len() > x.len() => Side::X,
            _ => self.chosen_mover,
        }
    }

    /// A game that leads to the position.
    pub fn to_game(&self) -> Result<Game, Text> {
        let mut stones = self.stones();
        let starter = match stones[0].len().abs_diff(stones[1].len()) {
            0 => self.mover(),
            1 => self.mover().other(),
            _ => return Err(tr!("Neither side can have two stones more than the other.")),
        };
        let mut game = Game::new(self.board.size(), self.board.rule(), starter);
        while let Some(cell) = stones[game.to_move() as usize].pop() {
            game.play(Move { cell, millis: 0 });
            if game.outcome().is_some() {
                return Err(tr!("The game is over in this position."));
            }
        }
        Ok(game)
    }

    pub fn draw(&self, painter: &mut Painter, layout: &mut BoardLayout) {
        let empty = Game::new(self.board.size(), self.board.rule(), Side::O);
        layout.view.draw(painter, &empty, SETTLED);
        for (side, stones) in Side::BOTH.into_iter().zip(self.stones()) {
            layout.write_player(painter, Some(side), &join!("{}"; stones.len()), side == self.mover());
            for cell in stones {
                painter.fill(layout.view.square(cell), layout.inks.background);
                layout.view.draw_stone(painter, cell, side, 0);
            }
        }
        layout.write_headline(painter, &tr!("Set Up"), layout.inks.text);
        let help = tr!("A click turns a cell to O, to X, and empty again.");
        layout.write(painter, &help, layout.inks.muted);
    }
}
