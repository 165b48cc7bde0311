//! The page of an exercise book that every screen with a board is written on: a status line
//! across the top, the board, and a margin with the players and the screen's own notes.
//!
//! A screen that uses it has [`Backdrop::None`](crate::app::scenery::Backdrop::None).

use super::board_view::{self, BoardView, ROW_NUMBERS_WIDTH};
use super::inks::Inks;
use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::{palette, paper};
use crate::five::board::{Board, Rule, Side};
use crate::five::game::{Game, Outcome};
use crate::gfx::{Color, Rect, bold, font, mix};
use crate::text::Text;
use crate::{join, tr};

/// Between the board and a margin. The red line runs down its middle.
const GUTTER: i32 = 9;
const PADDING: i32 = 2;
const LEAST_MARGIN_WIDTH: i32 = 18 * font::WIDTH;
const LARGEST_MARGIN_WIDTH: i32 = 32 * font::WIDTH;
/// The moves go to the left of the board only if that leaves the margin this wide.
const ROOMY_MARGIN_WIDTH: i32 = 26 * font::WIDTH;
const MOVE_WIDTH: i32 = 8 * font::WIDTH;
const MOVE_NUMBER_WIDTH: i32 = 3 * font::WIDTH;
const PLAYER_HEIGHT: i32 = 18;
const HEADLINE_HEIGHT: i32 = bold::HEIGHT + 12;
const HOLE_SIZE: i32 = 11;
const HOLE_PITCH: i32 = 44;
const HOLES_WIDTH: i32 = 2 * HOLE_SIZE;

pub fn rule_name(rule: Rule) -> Text {
    match rule {
        Rule::FiveOrMore => tr!("Five or more"),
        Rule::ExactlyFive => tr!("Exactly five"),
        Rule::Renju => Text::fixed("Renju"),
        Rule::Caro => Text::fixed("Caro"),
    }
}

pub fn rule_line(board: &Board) -> Text {
    join!("{}×{} {}"; board.size(), board.size(), rule_name(board.rule()))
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
pub fn leading(game: &Game) -> Option<Side> {
    if game.outcome().is_none() {
        Some(game.to_move())
    } else {
        game.winner()
    }
}

pub struct BoardLayout {
    pub view: BoardView,
    pub inks: &'static Inks,
    /// The margin, from the board's top to the bottom of the page. What is written there is cut from its top.
    /// It is at least 18 letters wide and 260 pixels high.
    pub notes: Rect,
    pub status: Rect,
    /// A wide window has a second margin, on the left, for the moves.
    left_margin: Option<Rect>,
    area: Rect,
}

impl BoardLayout {
    pub fn new(state: &AppState, board: &Board) -> BoardLayout {
        let area = state.area();
        let around = ROW_NUMBERS_WIDTH + GUTTER + PADDING;
        let room = Rect::new(
            0,
            font::HEIGHT,
            area.w - around - LEAST_MARGIN_WIDTH,
            area.h - 2 * font::HEIGHT,
        );
        let mut view = BoardView::within(room, board, state);
        let spare = area.w - around - view.rect.w;
        let moves_width = 2 * MOVE_WIDTH + GUTTER;
        let has_left_margin = spare >= ROOMY_MARGIN_WIDTH + moves_width + HOLES_WIDTH;
        let left_width = if has_left_margin { moves_width + HOLES_WIDTH } else { 0 };
        let margin_width = (spare - left_width).min(LARGEST_MARGIN_WIDTH);
        view.rect.x = (spare - left_width - margin_width) / 2 + left_width + ROW_NUMBERS_WIDTH;
        let Rect { x, y, .. } = view.rect;
        let notes = Rect::new(view.rect.right() + GUTTER, y, margin_width, area.h - y - PADDING);
        let status_top = (y - font::HEIGHT - PADDING).max(0);
        BoardLayout {
            view,
            inks: view.inks,
            notes,
            status: Rect::new(x, status_top, area.w - x, font::HEIGHT),
            left_margin: has_left_margin
                .then(|| Rect::new(x - ROW_NUMBERS_WIDTH - moves_width, y, 2 * MOVE_WIDTH, view.rect.h)),
            area,
        }
    }

    /// Only the squares of the page.
    pub fn draw_squares(&self, painter: &mut Painter) {
        let BoardView { rect, pitch, inks, .. } = self.view;
        inks.draw_sheet(painter, self.area, (rect.x, rect.y), pitch);
    }

    /// The empty page. Draw it first.
    pub fn draw_paper(&self, painter: &mut Painter) {
        let BoardView { rect, inks, .. } = self.view;
        self.draw_squares(painter);
        let top = self.status.bottom();
        painter.fill(
            Rect::new(rect.right() + GUTTER / 2, top, 1, self.area.h),
            inks.margin_line,
        );
        let left = self.left_margin.map_or(rect.x - ROW_NUMBERS_WIDTH, |margin| margin.x);
        if left >= HOLES_WIDTH {
            for y in (self.area.h % HOLE_PITCH / 2..self.area.h - HOLE_PITCH / 2).step_by(HOLE_PITCH as usize) {
                let hole = Rect::new(0, y, HOLES_WIDTH, HOLE_PITCH).centred(HOLE_SIZE, HOLE_SIZE);
                painter.disc(hole.moved(1, 1), inks.ruling);
                painter.disc(hole, mix(palette::BACKGROUND, inks.background, 15));
            }
        }
    }

    /// Pisq's status line: the moves, O's wins, O, an arrow to `leader`, X, X's wins and a message.
    pub fn draw_status(
        &self,
        painter: &mut Painter,
        game: &Game,
        leader: Option<Side>,
        wins: Option<[u32; 2]>,
        (message, message_ink): (&Text, Color),
    ) {
        let inks = self.inks;
        let arrow = match leader {
            Some(Side::O) => "←",
            Some(Side::X) => "→",
            None => " ",
        };
        let [o_wins, x_wins] = wins
            .map(|wins| wins.map(|count| format!("{count:02}")))
            .unwrap_or_default();
        let mut rest = self.status;
        for (text, ink, gap_after) in [
            (&*format!("{:03}", game.moves().len()), inks.muted, 12),
            (&o_wins, inks.text, 5),
            ("O", inks.pen(Side::O), 4),
            (arrow, inks.text, 4),
            ("X", inks.pen(Side::X), 5),
            (&x_wins, inks.text, 12),
        ] {
            painter.label(rest.cut_left(font::width(text) + gap_after), &text, ink, Align::Left);
        }
        painter.clipped_label(rest, message, message_ink);
    }

    /// A player's line in the notes. `stone` is `None` while swap2 has not given the colours out.
    pub fn write_player(&mut self, painter: &mut Painter, stone: Option<Side>, name: &Text, leads: bool) {
        let mut row = self.notes.cut_top(PLAYER_HEIGHT);
        if leads {
            painter.rounded(row.centred(row.w, row.h - PADDING), self.inks.highlight);
        }
        let square = row.cut_left(PLAYER_HEIGHT);
        row.cut_left(PADDING);
        match stone {
            Some(side) => board_view::draw_stone(painter, square, side, 0, self.inks.pen(side)),
            None => painter.big_label(square, &'?', self.inks.muted, Align::Centre, 1),
        }
        painter.clipped_label(row, name, stone.map_or(self.inks.text, |side| self.inks.pen(side)));
    }

    /// The board's size and its rule, in the notes.
    pub fn write_rule(&mut self, painter: &mut Painter, board: &Board) {
        self.write(painter, &rule_line(board), self.inks.muted);
    }

    /// Bold words in the notes, underlined by hand.
    pub fn write_headline(&mut self, painter: &mut Painter, words: &Text, ink: Color) {
        let mut line = self.notes.cut_top(HEADLINE_HEIGHT);
        line.cut_top(2 * PADDING);
        let below = line.cut_bottom(3 * PADDING);
        painter.big_label(line, words, ink, Align::Left, 1);
        let width = bold::width(&painter.in_language(words)).min(line.w - PADDING);
        paper::stroke(painter, (below.x, below.y + 1), (below.x + width, below.y), 1, ink);
    }

    /// A paragraph in the notes. An empty one takes no room.
    pub fn write(&mut self, painter: &mut Painter, words: &Text, ink: Color) {
        let height = painter.paragraph(self.notes, words, ink, Align::Left);
        if height > 0 {
            self.notes.cut_top(height + 2 * PADDING);
        }
    }

    /// The moves of `game`, two to a line, scrolled to the last of the first `shown`.
    /// They go in the left margin, or else in what is left of the notes, so write them last.
    pub fn write_moves(&self, painter: &mut Painter, game: &Game, shown: usize) {
        let list = self.left_margin.unwrap_or(self.notes);
        let rows = (list.h / font::HEIGHT).max(0) as usize;
        // The row of the last shown move is kept in the middle, until the list ends.
        let all_rows = game.moves().len().div_ceil(2);
        let bottom = (shown.div_ceil(2) + rows / 2).min(all_rows);
        let top = bottom.saturating_sub(rows);
        for (index, step) in game.moves().iter().enumerate().skip(2 * top).take(2 * rows) {
            let (column, row) = (index as i32 % 2, (index / 2 - top) as i32);
            let mut place = Rect::new(list.x, list.y, MOVE_WIDTH, font::HEIGHT);
            place = place.moved(column * MOVE_WIDTH, row * font::HEIGHT);
            if index + 1 == shown {
                painter.rounded(place, self.inks.highlight);
            }
            let ink = match game.board().get(step.cell) {
                Some(side) if index < shown => self.inks.pen(side),
                _ => self.inks.muted,
            };
            painter.label(
                place.cut_left(MOVE_NUMBER_WIDTH),
                &(index + 1),
                self.inks.muted,
                Align::Right,
            );
            place.cut_left(font::WIDTH);
            painter.label(place, &board_view::cell_name(step.cell, game.board()), ink, Align::Left);
        }
    }
}
