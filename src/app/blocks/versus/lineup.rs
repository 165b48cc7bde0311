//! Who plays a match at this machine, and with what: for a match here, and for one over a network.

use crate::app::screen::{Context, Handler, Page, Screen};
use crate::app::ui::cycle::cycle;
use crate::app::ui::layout::Rows;
use crate::blocks::terms::Handicaps;
use crate::blocks::{Mode, Setup};
use crate::play::player::Player;
use crate::tr;

/// Up to four boards on this machine, each empty, a human's or a computer's.
pub struct Lineup(pub [Option<Player>; 4]);

impl Lineup {
    pub fn players(&self) -> Vec<Player> {
        self.0.iter().flatten().cloned().collect()
    }

    /// A choice for each board, tagged with its number; `on_step` passes it on to [`step`](Lineup::step).
    pub fn add_choices<S: Screen>(&self, page: &mut Page<S>, rows: &mut Rows, on_step: Handler<S>) {
        for (board, player) in self.0.iter().enumerate() {
            let value = player.as_ref().map_or(tr!("Nobody"), Player::name);
            page.choice(rows.next(), tr!("Board {}"; board + 1), value, on_step)
                .tag(board)
                .explain(tr!("A person at this keyboard or with a gamepad, or the computer."));
        }
    }

    /// `program` is one more player to choose.
    pub fn step(&mut self, board: usize, step: i32, program: Option<&Player>) {
        let mut choices = Player::choices(program);
        let chosen = choices.iter().position(|choice| Some(choice) == self.0[board].as_ref());
        // One place past the end stands for nobody.
        let index = cycle(chosen.unwrap_or(choices.len()), step, choices.len() + 1);
        self.0[board] = (index < choices.len()).then(|| choices.swap_remove(index));
    }

    /// From a handicap for each place, to one for each board of the match, which has no empty places.
    pub fn by_board(&self, by_place: &Handicaps) -> Handicaps {
        let mut by_board = Handicaps::default();
        let taken = (0..self.0.len()).filter(|&place| self.0[place].is_some());
        for (board, place) in taken.enumerate() {
            by_board[board] = by_place[place];
        }
        by_board
    }
}

/// The chosen rules, pieces and map; a match has no mode.
pub fn match_setup(ctx: &Context) -> Setup {
    Setup {
        mode: Mode::Endless,
        ..ctx.chosen_setup()
    }
}
