//! What the review writes on the board and in its margin.

use super::board_layout::{self, BoardLayout};
use super::board_view::{BoardView, cell_name};

use crate::app::ui::painter::Painter;
use crate::five::board::{Cell, Side};
use crate::five::engine::{Analysis, Score};
use crate::five::game::{Game, Move, Outcome};
use crate::five::review::{Mistake, Verdict};
use crate::gfx::{Color, font, mix};
use crate::text::Text;
use crate::{join, tr};

/// How much of the green the cells of the second and third move have, in percent.
const RIVAL_TINT: i32 = 18;
/// Two digits fit a cell.
const HIGHEST_SHOWN: u8 = 99;

/// On the graph. Each shows on paper and on the blackboard.
pub fn dot(mistake: Mistake) -> Color {
    match mistake {
        Mistake::Small => 0xE8930C,
        Mistake::Blunder => 0xE5383B,
        Mistake::MissedWin => 0xA64DE0,
    }
}

pub fn unknown_rule(game: &Game) -> Text {
    tr!("The engine does not know the rules of {}."; board_layout::rule_name(game.board().rule()))
}

/// The moves with their chances, or else a forced win, numbered to its five.
pub fn draw_best_moves(painter: &mut Painter, layout: &mut BoardLayout, position: &Game, moves: &[&Analysis]) {
    let Some(best) = moves.first() else { return };
    let BoardLayout { view, inks, .. } = *layout;
    let mover = position.to_move();
    let forced = |winner: Side, stones: u32| tr!("{} wins in {}"; winner.letter(), stones.div_ceil(2));
    let headline = match best.score {
        Score::Chance(percent) => {
            let for_o = if mover == Side::O { percent } else { 100 - percent };
            join!("O {}%  X {}%"; for_o, 100 - for_o)
        }
        Score::WinsIn(stones) => forced(mover, stones),
        Score::LosesIn(stones) => forced(mover.other(), stones),
    };
    layout.write_headline(painter, &headline, inks.text);
    let is_forced = !matches!(best.score, Score::Chance(_));
    if is_forced {
        draw_five(painter, view, position, &best.line);
    }
    for (rank, analysis) in moves.iter().enumerate() {
        let percent = analysis.score.percent();
        let mut line = format!("{percent}%");
        for (index, &cell) in analysis.line.iter().enumerate() {
            line.push(' ');
            line += &cell_name(cell, position.board());
            if is_forced {
                let side = if index % 2 == 0 { mover } else { mover.other() };
                painter.disc(view.square(cell).inset(1), inks.background);
                view.draw_numbered(painter, cell, side, index + 1);
            }
        }
        let ink = if rank == 0 { inks.good } else { inks.muted };
        painter.clipped_label(layout.notes.cut_top(font::HEIGHT), &line, ink);
        if !is_forced {
            let (behind, ink) = if rank == 0 {
                (inks.good, inks.background)
            } else {
                (mix(inks.background, inks.good, RIVAL_TINT), inks.text)
            };
            painter.fill(view.square(analysis.line[0]), behind);
            view.draw_label(painter, analysis.line[0], &percent.min(HIGHEST_SHOWN), ink);
        }
    }
    layout.notes.cut_top(font::HEIGHT / 3);
}

/// A stroke through the five that `line` ends in. It passes behind the numbered stones.
fn draw_five(painter: &mut Painter, mut view: BoardView, position: &Game, line: &[Cell]) {
    let mut end = position.after(usize::MAX);
    for &cell in line {
        end.play(Move { cell, millis: 0 });
    }
    if let Some(Outcome::Five(_, five)) = end.outcome()
        && let [first, .., last] = five[..]
    {
        view.shows_numbers = true;
        view.draw_stroke(painter, first, last, 100, view.inks.good);
    }
}

/// The move that comes next in the game, if it is a mistake.
pub fn draw_mistake(painter: &mut Painter, layout: &mut BoardLayout, position: &Game, played: Cell, verdict: &Verdict) {
    let Some((mistake, better)) = verdict.mistake else {
        return;
    };
    layout.view.draw_frame(painter, played, dot(mistake));
    let [played, better] = [played, better].map(|cell| cell_name(cell, position.board()));
    layout.write_headline(painter, &mistake.name(), layout.inks.danger);
    let detail = tr!("Played {}: {}%. Better {}: {}%."; played, verdict.after, better, verdict.before);
    layout.write(painter, &detail, layout.inks.text);
}
