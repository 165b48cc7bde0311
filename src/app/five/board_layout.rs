//! What the game and the review have in common: a status line across the top,
//! the board, and beside it a column with the players, the rule and the moves.

use super::board_view::{self, BORDER, Grid, MARGIN};
use crate::app::state::AppState;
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
const PADDING: i32 = 4;
const STATUS_PADDING: i32 = 6;
/// The column is as high as the largest board, so that it has its room beside a small one.
const LEAST_COLUMN_HEIGHT: i32 = 280;
const PLAYER_HEIGHT: i32 = 22;
const PLAYER_GAP: i32 = 2;
const PLAYER_STONE_LEFT: i32 = 5;
const PLAYER_STONE_SIZE: i32 = 12;
const PLAYER_NAME_LEFT: i32 = 22;
const RULE_HEIGHT: i32 = 16;
const NOTES_HEIGHT: i32 = 116;
const STATE_HEIGHT: i32 = 26;
const STATE_SCALE: i32 = 2;
const MOVE_NUMBER_WIDTH: i32 = 24;

pub fn rule_name(rule: Rule) -> Text {
    match rule {
        Rule::FiveOrMore => tr!("Five or more"),
        Rule::ExactlyFive => tr!("Exactly five"),
        Rule::Renju => Text::fixed("Renju"),
        Rule::Caro => Text::fixed("Caro"),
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
        Some(Outcome::Forfeited(winner)) => tr!("{} forfeits"; winner.other().letter()),
        Some(Outcome::OutOfTime(winner)) => tr!("{} is too late"; winner.other().letter()),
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
    pub fn new(state: &AppState, board: &Board) -> BoardLayout {
        let area = state.area();
        let beside = MARGIN + GAP + COLUMN_WIDTH;
        let above = STATUS_HEIGHT + GAP;
        let room = Rect::new(MARGIN, above + BORDER, area.w - beside - GAP, area.h - above - MARGIN);
        let grid = Grid::within(room, board);
        let bordered = grid.rect.inset(-BORDER);
        let height = bordered.h.max(room.h.min(LEAST_COLUMN_HEIGHT));
        let outer = grid.rect.centred(bordered.w, height);
        let column = Rect::new(outer.right() + GAP - BORDER, outer.y, COLUMN_WIDTH, outer.h);
        let players = Rect {
            h: 2 * PLAYER_HEIGHT + RULE_HEIGHT + PADDING,
            ..column
        };
        let notes = Rect {
            y: players.bottom(),
            h: NOTES_HEIGHT,
            ..column
        };
        BoardLayout {
            grid,
            status: Rect::new(
                outer.x,
                outer.y - above + PADDING,
                column.right() - outer.x,
                STATUS_HEIGHT,
            ),
            players,
            notes,
            moves: Rect {
                y: notes.bottom() + PADDING,
                h: column.bottom() - notes.bottom() - PADDING,
                ..column
            },
        }
    }

    /// Pisq's status line: the moves, O's wins, O, an arrow, X, X's wins and a message.
    pub fn draw_status(&self, painter: &mut Painter, game: &Game, wins: Option<[u32; 2]>, message: (&Text, Color)) {
        painter.panel(self.status, palette::PANEL);
        let arrow = match leading(game) {
            Some(Side::O) => "←",
            Some(Side::X) => "→",
            None => " ",
        };
        let [o_wins, x_wins] = wins
            .map(|wins| wins.map(|count| format!("{count:02}")))
            .unwrap_or_default();
        let mut rest = self.status.inset(STATUS_PADDING);
        for (text, color, gap_after) in [
            (&*format!("{:03}", game.moves().len()), palette::MUTED, 12),
            (&o_wins, palette::TEXT, 5),
            ("O", board_view::color(Side::O), 4),
            (arrow, palette::ACCENT, 4),
            ("X", board_view::color(Side::X), 5),
            (&x_wins, palette::TEXT, 12),
        ] {
            painter.label(rest, &text, color, Align::Left);
            let width = font::width(text) + gap_after;
            rest.x += width;
            rest.w -= width;
        }
        let (text, color) = message;
        painter.label(rest, text, color, Align::Left);
    }

    pub fn draw_players(&self, painter: &mut Painter, game: &Game, names: &[Text; 2]) {
        let mut row = Rect {
            h: PLAYER_HEIGHT - PLAYER_GAP,
            ..self.players
        };
        for (side, name) in Side::BOTH.into_iter().zip(names) {
            let leads = leading(game) == Some(side);
            painter.panel(row, if leads { palette::EDGE } else { palette::GRID });
            let stone = Rect::new(
                row.x + PLAYER_STONE_LEFT,
                row.y + PADDING,
                PLAYER_STONE_SIZE,
                PLAYER_STONE_SIZE,
            );
            board_view::draw_stone(painter, stone, side, board_view::color(side));
            let place = Rect {
                x: row.x + PLAYER_NAME_LEFT,
                w: row.w - PLAYER_NAME_LEFT - PLAYER_GAP,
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
        let size = game.board().size();
        let rule = rule_name(game.board().rule());
        painter.label(
            Rect { h: RULE_HEIGHT, ..row },
            &join!("{}×{} · {}"; size, size, rule),
            palette::MUTED,
            Align::Centre,
        );
    }

    /// The [`state`] in large letters, at the top of the notes.
    pub fn draw_state(&self, painter: &mut Painter, game: &Game) {
        let color = game.winner().map_or(palette::TEXT, board_view::color);
        painter.big_label(
            Rect {
                h: STATE_HEIGHT,
                ..self.notes
            },
            &state(game),
            color,
            Align::Centre,
            STATE_SCALE,
        );
    }

    /// The moves of `game`, two to a line, scrolled to the last of the first `shown`.
    pub fn draw_moves(&self, painter: &mut Painter, game: &Game, shown: usize) {
        painter.inset_panel(self.moves);
        let list = self.moves.inset(PADDING);
        let rows = (list.h / font::HEIGHT).max(1) as usize;
        // The row of the last shown move is kept in the middle, until the list ends.
        let all_rows = game.moves().len().div_ceil(2);
        let bottom = (shown.div_ceil(2) + rows / 2).min(all_rows);
        let top = bottom.saturating_sub(rows);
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
            let color = match game.board().get(step.cell) {
                Some(side) if index < shown => board_view::color(side),
                _ => palette::GARBAGE,
            };
            painter.label(
                Rect {
                    w: MOVE_NUMBER_WIDTH,
                    ..place
                },
                &(index + 1),
                palette::GARBAGE,
                Align::Right,
            );
            painter.label(
                Rect {
                    x: place.x + MOVE_NUMBER_WIDTH + GAP,
                    ..place
                },
                &board_view::cell_name(step.cell, game.board()),
                color,
                Align::Left,
            );
        }
    }
}
