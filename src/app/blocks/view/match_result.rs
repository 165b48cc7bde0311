//! The result page of a match, on one machine or over a network: the tally, and each board's attack and speed.

use super::map_picture;
use super::versus_view::{self, ShownBoard};
use crate::app::names;
use crate::app::ui::painter::{Align, Painter, shortened};
use crate::app::ui::palette;
use crate::app::ui::result_page::ResultPage;
use crate::app::ui::table;
use crate::blocks::terms;
use crate::blocks::versus::Outcome;
use crate::game_loop::TICKS_PER_SECOND;
use crate::gfx::{Rect, bold, font};
use crate::text::Text;
use crate::{join, tr};

const SUMMARY_PERCENT: i32 = 27;
/// With more boards, only the leader's wins are written large.
const MOST_IN_TALLY: usize = 4;
const NAME_WIDTH: i32 = 16 * font::WIDTH;

pub fn layout(stage: Rect) -> ResultPage {
    ResultPage::new(stage, SUMMARY_PERCENT)
}

/// `first_to` is the wins that are played for, or 0.
pub fn draw(painter: &mut Painter, stage: Rect, boards: &[ShownBoard], outcome: Outcome, first_to: u8) {
    let at = layout(stage);
    let verdict = versus_view::verdict(outcome, boards);
    let wins: Vec<u32> = boards.iter().map(|board| board.wins).collect();
    let (note, trophy) = match terms::champion(&wins, first_to) {
        Some(board) => (names::champion(boards[board].name.clone(), first_to), palette::ACCENT),
        None if first_to > 0 => (join!("{}: {}"; tr!("First to"), first_to), palette::EDGE),
        None if boards.len() > MOST_IN_TALLY => (tr!("Most wins"), palette::ACCENT),
        None => (tr!("Wins"), palette::ACCENT),
    };
    let winner_color = match outcome {
        Outcome::Winner(board) => palette::player(board),
        Outcome::Draw => palette::TEXT,
    };
    at.draw(
        painter,
        &verdict,
        winner_color,
        map_picture::scene(boards[0].game).tint(),
    );

    let mut summary = at.summary.centred(at.summary.w, at.summary.h.min(11 * bold::HEIGHT));
    painter.icon(summary.cut_top(5 * bold::HEIGHT), '♛', trophy, 6);
    let tally = if boards.len() > MOST_IN_TALLY {
        Text::plain(wins.iter().max().unwrap_or(&0))
    } else {
        // With colons, more than two numbers would read as a time.
        let between = if wins.len() == 2 { ':' } else { '/' };
        let later = wins.iter().skip(1);
        later.fold(
            Text::plain(wins[0]),
            |tally, &wins| join!("{}{}{}"; tally, between, wins),
        )
    };
    painter.big_label(
        summary.cut_top(3 * bold::HEIGHT),
        &tally,
        palette::TEXT,
        Align::Centre,
        3,
    );
    painter.paragraph(summary, &note, palette::TEXT, Align::Centre);

    table::draw(painter, at.details, &rows(painter, boards, outcome));
}

fn rows(painter: &Painter, boards: &[ShownBoard], outcome: Outcome) -> Vec<table::Row> {
    let header = vec![
        Text::default(),
        tr!("Wins"),
        tr!("Sent // rows of garbage; five letters at most"),
        tr!("/min // attack a minute"),
        tr!("Pcs/s // pieces a second"),
    ];
    let mut rows = vec![(header, palette::MUTED)];
    for (index, board) in boards.iter().enumerate() {
        let game = board.game;
        let per_second = |count: u64| count * u64::from(TICKS_PER_SECOND) / u64::from(game.ticks().max(1));
        let handicap = names::handicap(board.handicap);
        let name = shortened(
            &painter.in_language(&board.name),
            NAME_WIDTH - painter.width_of(&handicap),
        );
        let cells = vec![
            join!("{}{}"; name, handicap),
            Text::plain(board.wins),
            Text::plain(game.attack()),
            Text::plain(per_second(60 * game.attack())),
            names::hundredths(per_second(100 * u64::from(game.pieces_locked()))),
        ];
        if outcome != Outcome::Winner(index) {
            rows.push((cells, palette::TEXT));
            continue;
        }
        // A short table keeps the tally's order. In a long one the winner comes straight after the header.
        let place = if boards.len() > MOST_IN_TALLY { 1 } else { rows.len() };
        rows.insert(place, (cells, palette::player(index)));
    }
    if boards.iter().any(|board| board.handicap.steps() > 0) {
        rows.push((vec![join!("↓ {}"; tr!("Handicap"))], palette::MUTED));
    }
    rows
}
