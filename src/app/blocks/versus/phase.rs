//! Where a match stands, on one machine or over a network, and how it looks then.

use crate::app::blocks::pause_menu;
use crate::app::blocks::view::match_result;
use crate::app::blocks::view::versus_view::{self, ShownBoard};
use crate::app::gamepad::GamepadUse;
use crate::app::state::AppState;
use crate::app::ui::painter::Painter;
use crate::app::ui::palette;
use crate::app::ui::result_page::EndingPause;
use crate::blocks::versus::Outcome;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// With the ticks left.
    Countdown(u32),
    Playing,
    /// Never over a network.
    Paused,
    Over(Outcome, EndingPause),
}

impl Phase {
    pub fn is_running(self) -> bool {
        matches!(self, Phase::Countdown(_) | Phase::Playing)
    }

    /// Whether the result page is on show. The screen adds its buttons.
    pub fn shows_result(self) -> bool {
        matches!(self, Phase::Over(_, pause) if pause.is_over())
    }

    pub fn gamepad_use(self) -> GamepadUse {
        match self {
            Phase::Countdown(_) | Phase::Playing => GamepadUse::Play,
            Phase::Paused => GamepadUse::Pause,
            Phase::Over(..) => GamepadUse::Menu,
        }
    }

    /// `first_to` is the wins that are played for, or 0.
    pub fn draw(self, painter: &mut Painter, boards: &[ShownBoard], first_to: u8, state: &AppState) {
        match self {
            Phase::Countdown(ticks_left) => {
                versus_view::draw(painter, state.area(), boards, state);
                versus_view::draw_countdowns(painter, boards, ticks_left, state);
            }
            Phase::Playing => versus_view::draw(painter, state.area(), boards, state),
            Phase::Paused => {
                versus_view::draw_hidden(painter, state.area(), boards, state);
                pause_menu::draw(painter, state);
            }
            Phase::Over(outcome, pause) if pause.is_over() => {
                match_result::draw(painter, state.stage(), boards, outcome, first_to)
            }
            Phase::Over(outcome, _) => {
                versus_view::draw(painter, state.area(), boards, state);
                EndingPause::draw(
                    painter,
                    state.area(),
                    &versus_view::verdict(outcome, boards),
                    palette::ACCENT,
                );
            }
        }
    }
}
