//! What the game and the review have in common: a status line across the top,
//! the board, and beside it a column with the players, the rule and the moves.

use super::board_view::{self, Grid, MARGIN};
use crate::app::screen::Context;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::five::board::{Board, Rule, Side};
use crate::five::game::{Game, Outcome};
use crate::gfx::{Color, Rect, font};
use crate::text::Text;
use crate::{join, tr};

const STATUS_HEIGHT: i32 = 20;
const COLUMN_WIDTH: i32 = 146;
const GAP: i32 = 8;
const PLAYER_HEIGHT: i32 = 22;

pub fn rule_name(rule: Rule) -> Text {
    match rule {
        Rule::FiveOrMore => tr!("Five or more"),
        Rule::ExactlyFive => tr!("Exactly five"),
    }
}

/// Who is to move, or how the game ended.
pub fn state(game: &Game) -> Text {
    match game.outcome() {
        None => tr!("{} to move"; game.to_move().letter()),
        Some(Outcome::Draw) => tr!("Draw"),
        Some(Outcome::Five(winner, _) | Outcome::Conceded(winner)) => {
            tr!("{} wins"; winner.letter())
        }
    }
}

/// Whoever is to move or has won; nobody after a draw.
fn leading(game: &Game) -> Option<Side> {
    if game.outcome().is_none() {
        Some(game.to_move())
    } else {
        game.winner()
    }
}

pub struct BoardLayout {
    pub grid: Grid,
    status: Rect,
    players: Rect,
    /// The screen's own part of the column.
    pub notes: Rect,
    moves: Rect,
}

impl BoardLayout {
    const NOTES_HEIGHT: i32 = 116;

    pub fn new(ctx: &Context, board: &Board) -> BoardLayout {
        let area = ctx.area();
        let (beside, above) = (MARGIN + GAP + COLUMN_WIDTH, STATUS_HEIGHT + GAP);
        let room = Rect::new(MARGIN, above + 2, area.w - beside - GAP, area.h - above - MARGIN);
        let grid = Grid::within(room, board);
        // As high as the largest board, so that the column has its room beside a small one.
        let outer = grid
            .rect
            .centred(grid.rect.w + 4, (grid.rect.h + 4).max(room.h.min(280)));
        let column = Rect::new(outer.right() + GAP - 2, outer.y, COLUMN_WIDTH, outer.h);
        let players = Rect {
            h: 2 * PLAYER_HEIGHT + 20,
            ..column
        };
        let notes = Rect {
            y: players.bottom(),
            h: BoardLayout::NOTES_HEIGHT,
            ..column
        };
        BoardLayout {
            grid,
            status: Rect::new(outer.x, outer.y - above + 4, column.right() - outer.x, STATUS_HEIGHT),
            players,
            notes,
            moves: Rect {
                y: notes.bottom() + 4,
                h: column.bottom() - notes.bottom() - 4,
                ..column
            },
        }
    }

    /// Pisq's status line: the moves, O's wins, O, an arrow, X, X's wins and a message.
    pub fn draw_status(&self, painter: &mut Painter, game: &Game, wins: Option<[u32; 2]>, message: (&Text, Color)) {
        painter.panel(self.status, palette::PANEL);
        let arrow = leading(game).map_or(" ", |side| if side == Side::O { "←" } else { "→" });
        let [o_wins, x_wins] = wins
            .map(|wins| wins.map(|count| format!("{count:02}")))
            .unwrap_or_default();
        let mut rest = self.status.inset(6);
        for (text, color, gap) in [
            (&*format!("{:03}", game.moves().len()), palette::MUTED, 12),
            (&o_wins, palette::TEXT, 5),
            ("O", board_view::color(Side::O), 4),
            (arrow, palette::ACCENT, 4),
            ("X", board_view::color(Side::X), 5),
            (&x_wins, palette::TEXT, 12),
        ] {
            painter.label(rest, &text, color, Align::Left);
            let width = font::width(text) + gap;
            (rest.x, rest.w) = (rest.x + width, rest.w - width);
        }
        painter.label(rest, message.0, message.1, Align::Left);
    }

    pub fn draw_players(&self, painter: &mut Painter, game: &Game, names: &[Text; 2]) {
        let mut row = Rect {
            h: PLAYER_HEIGHT - 2,
            ..self.players
        };
        for (side, name) in Side::BOTH.into_iter().zip(names) {
            let (leads, color) = (leading(game) == Some(side), board_view::color(side));
            painter.panel(row, if leads { palette::EDGE } else { palette::GRID });
            board_view::draw_stone(painter, Rect::new(row.x + 5, row.y + 4, 12, 12), side, color);
            let place = Rect {
                x: row.x + 22,
                w: row.w - 24,
                ..row
            };
            painter.label(
                place,
                name,
                if leads { palette::TEXT } else { palette::MUTED },
                Align::Left,
            );
            row.y += PLAYER_HEIGHT;
        }
        let (size, rule) = (game.board().size(), rule_name(game.board().rule()));
        painter.label(
            Rect { h: 16, ..row },
            &join!("{}×{} · {}"; size, size, rule),
            palette::MUTED,
            Align::Centre,
        );
    }

    /// The [`state`] in large letters, at the top of the notes.
    pub fn draw_state(&self, painter: &mut Painter, game: &Game) {
        let color = game.winner().map_or(palette::TEXT, board_view::color);
        painter.big_label(Rect { h: 26, ..self.notes }, &state(game), color, Align::Centre, 2);
    }

    /// The moves of `game`, two to a line, scrolled to the last of the first `shown`.
    pub fn draw_moves(&self, painter: &mut Painter, game: &Game, shown: usize) {
        painter.inset_panel(self.moves);
        let list = self.moves.inset(4);
        let rows = (list.h / font::HEIGHT).max(1) as usize;
        let top = (shown.div_ceil(2) + rows / 2)
            .min(game.moves().len().div_ceil(2))
            .saturating_sub(rows);
        for (index, step) in game.moves().iter().enumerate().skip(2 * top).take(2 * rows) {
            let (column, row) = (index as i32 % 2, (index / 2 - top) as i32);
            let place = Rect::new(
                list.x + column * list.w / 2,
                list.y + row * font::HEIGHT,
                list.w / 2,
                font::HEIGHT,
            );
            if index + 1 == shown {
                painter.fill(place, palette::PANEL);
            }
            let stone = game.board().get(step.cell).filter(|_| index < shown);
            let color = stone.map_or(palette::GARBAGE, board_view::color);
            painter.label(Rect { w: 24, ..place }, &(index + 1), palette::GARBAGE, Align::Right);
            painter.label(
                Rect {
                    x: place.x + 32,
                    ..place
                },
                &board_view::cell_name(step.cell),
                color,
                Align::Left,
            );
        }
    }
}
