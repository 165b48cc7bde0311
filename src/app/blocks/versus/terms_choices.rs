//! The choices for a match's terms, on one machine and in a lobby: the wins to play for, and the handicaps.

use crate::app::screen::{Handler, Page, Press, Screen};
use crate::app::ui::cycle::{cycle, cycle_among};
use crate::app::ui::layout::Rows;
use crate::blocks::terms::{Handicap, Terms};
use crate::text::Text;
use crate::{join, tr};

pub const GARBAGE_IN_WORDS: Text = tr!(
    "Clear two or more rows at once, and grey rows of garbage rise under your opponent. The last one standing wins."
);

/// With 0 the tally just runs on.
const FIRST_TO: [u32; 8] = [0, 1, 2, 3, 5, 7, 10, 15];

// The tags of the three choices.
const WINS: usize = 0;
const BOARD: usize = 1;
const HANDICAP: usize = 2;

#[derive(Default)]
pub struct TermsChoices {
    /// The board whose handicap is shown.
    board: usize,
}

impl TermsChoices {
    /// `on_press` passes its press on to [`step`](TermsChoices::step).
    pub fn add_first_to<S: Screen>(page: &mut Page<S>, rows: &mut Rows, terms: &Terms, on_press: Handler<S>) {
        let wins = if terms.first_to == 0 {
            tr!("No end")
        } else {
            Text::plain(terms.first_to)
        };
        page.choice(rows.next(), tr!("First to"), wins, on_press)
            .tag(WINS)
            .explain(tr!("Whoever wins this many games is the champion."));
    }

    pub fn add_handicap<S: Screen>(&self, page: &mut Page<S>, rows: &mut Rows, terms: &Terms, on_press: Handler<S>) {
        let explanation = tr!("Holds a stronger player back: they send less garbage and get some extra.");
        page.choice(rows.next(), tr!("Hold back"), tr!("Board {}"; self.board + 1), on_press)
            .tag(BOARD)
            .explain(explanation.clone());
        let steps = join!("{}/{}"; terms.handicaps[self.board].steps(), Handicap::MAX_STEPS);
        page.choice(rows.next(), tr!("Handicap"), steps, on_press)
            .tag(HANDICAP)
            .explain(explanation);
    }

    pub fn step(&mut self, terms: &mut Terms, boards: usize, Press { step, tag }: Press) {
        match tag {
            WINS => terms.first_to = FIRST_TO[cycle_among(&FIRST_TO, terms.first_to.into(), step)] as u8,
            BOARD => self.board = cycle(self.board, step, boards),
            _ => {
                let handicap = &mut terms.handicaps[self.board];
                let steps = cycle(handicap.steps().into(), step, usize::from(Handicap::MAX_STEPS) + 1);
                *handicap = Handicap::new(steps as u8).unwrap_or_default();
            }
        }
    }
}
