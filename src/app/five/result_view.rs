//! The result page of a game: its picture, the score of the series, and each player's time.

use super::game_choices::clock_face;
use super::inks::Inks;
use super::shown_game::ShownGame;
use super::{board_layout, board_view};
use crate::app::state::AppState;
use crate::app::ui::layout::GAP;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::result_page::ResultPage;
use crate::app::ui::table;
use crate::five::match_game::Seat;
use crate::gfx::{bold, font};
use crate::join;
use crate::text::Text;

const PICTURE_PERCENT: i32 = 52;
/// The height of a result with no error to quote.
const USUAL_DETAILS_HEIGHT: i32 = 150;

pub fn layout(state: &AppState) -> ResultPage {
    ResultPage::new(state.stage(), PICTURE_PERCENT)
}

pub fn draw(painter: &mut Painter, shown: &ShownGame, state: &AppState) {
    let game = shown.game;
    let at = layout(state);
    let inks = Inks::of(state);
    let winner_ink = game.winner().map_or(inks.text, |seat| inks.pen(game.side_of(seat)));
    at.draw(painter, &shown.verdict(), winner_ink, winner_ink);
    board_view::draw_picture(painter, at.summary, game.game(), state);

    let mut details = at.details;
    if !shown.is_trouble {
        details.cut_top((details.h - USUAL_DETAILS_HEIGHT).max(0) / 2);
    }
    let tally = join!("{}:{}"; shown.wins[0], shown.wins[1]);
    painter.big_label(details.cut_top(3 * bold::HEIGHT), &tally, inks.text, Align::Centre, 3);
    let rows = Seat::BOTH.map(|seat| {
        let moves = game
            .steps()
            .iter()
            .filter(|step| step.seat == seat && step.action.is_move());
        let millis = moves.fold(0, |sum: u32, step| sum.saturating_add(step.millis));
        let player = join!("{} {}"; game.side_of(seat).letter(), shown.name(seat));
        (vec![player, clock_face(millis)], inks.pen(game.side_of(seat)))
    });
    table::draw(painter, details.cut_top(3 * font::HEIGHT), &rows);
    let mut write = |words: &Text, color| {
        details.cut_top(GAP);
        let height = painter.paragraph(details, words, color, Align::Centre);
        details.cut_top(height);
    };
    let ending = board_layout::state(game.game());
    if ending != shown.verdict() {
        write(&ending, inks.text);
    }
    write(&shown.guide(), inks.muted);
    for note in &shown.notes {
        write(note, if shown.is_trouble { inks.danger } else { inks.text });
    }
}
