//! The choices that make a game: the same on the setup screen and in a host's lobby.

use super::board_layout::rule_name;
use crate::app::names;
use crate::app::screen::{Handler, Page, Press, Screen};
use crate::app::ui::cycle::{cycle, cycle_among};
use crate::app::ui::layout::Rows;
use crate::five::board::{MAX_SIZE, Rule, TOURNAMENT_SIZE, USUAL_SIZE};
use crate::five::match_game::Clock;
use crate::game_loop::TICKS_PER_SECOND;
use crate::net::FiveSetup;
use crate::play::five::series_options::{PISQ, TOURNAMENT};
use crate::play::player::Player;
use crate::text::Text;
use crate::{join, tr};

const SIZES: [u32; 3] = [TOURNAMENT_SIZE as u32, USUAL_SIZE as u32, MAX_SIZE as u32];
/// No minutes is no clock. Each goes with the increment below it.
const CLOCK_MINUTES: [u32; 7] = [0, 1, 3, 5, 10, 15, 30];
const INCREMENT_SECONDS: [u32; 7] = [0, 1, 2, 3, 5, 10, 30];
const MINUTE_MILLIS: u32 = 60_000;

pub const ROWS: usize = 5;
// The tags are high, so that a handler can serve other choices too.
const PRESET: usize = 100;
const SIZE: usize = PRESET + 1;
const RULE: usize = PRESET + 2;
const OPENING: usize = PRESET + 3;

/// What a clock shows. It is rounded up, so that it says 0:00 only when the time is gone.
pub fn clock_face(millis: u32) -> Text {
    names::time(millis.div_ceil(1000) * TICKS_PER_SECOND)
}

/// Each choice's label, value and explanation, in the order of their tags.
pub fn describe(setup: &FiveSetup) -> [[Text; 3]; ROWS] {
    let preset = match *setup {
        PISQ => tr!("Classic // five in a row"),
        TOURNAMENT => tr!("Tournament"),
        _ => tr!("Custom // five in a row"),
    };
    let opening = if setup.swap2 {
        Text::fixed("Swap2")
    } else {
        tr!("Free // opening")
    };
    let clock = match setup.clock {
        Some(clock) => join!("{} +{} s"; clock_face(clock.millis), clock.increment_millis / 1000),
        None => tr!("Off"),
    };
    [
        [
            tr!("Rules"),
            preset,
            tr!("Tournaments play 15×15, exactly five, swap2 and a clock."),
        ],
        [tr!("Board"), join!("{}×{}"; setup.size, setup.size), Text::default()],
        [
            tr!("Winning row"),
            rule_name(setup.rule),
            tr!("Under exactly five, a six does not win."),
        ],
        [
            tr!("Opening"),
            opening,
            tr!("In swap2 one player places three stones, and the other picks a side."),
        ],
        [
            tr!("Clock"),
            clock,
            tr!("Each player's time for the game, and what every move adds."),
        ],
    ]
}

/// `on_press` passes its press on to [`step`].
pub fn add<S: Screen>(page: &mut Page<S>, rows: &mut Rows, setup: &FiveSetup, on_press: Handler<S>) {
    for (tag, [label, value, explanation]) in (PRESET..).zip(describe(setup)) {
        page.choice(rows.next(), label, value, on_press)
            .tag(tag)
            .explain(explanation);
    }
}

/// Whether it is the press of one of these choices.
pub fn owns(press: Press) -> bool {
    press.tag >= PRESET
}

pub fn step(mut setup: FiveSetup, press: Press) -> FiveSetup {
    match press.tag {
        PRESET if setup == TOURNAMENT => setup = PISQ,
        PRESET => setup = TOURNAMENT,
        SIZE => setup.size = SIZES[cycle_among(&SIZES, setup.size.into(), press.step)] as u8,
        RULE => setup.rule = Rule::PLAYED[1 - setup.rule as usize],
        OPENING => setup.swap2 = !setup.swap2,
        _ => {
            let minutes = setup.clock.map_or(0, |clock| clock.millis / MINUTE_MILLIS);
            let index = cycle_among(&CLOCK_MINUTES, minutes, press.step);
            setup.clock = (index > 0).then_some(Clock {
                millis: CLOCK_MINUTES[index] * MINUTE_MILLIS,
                increment_millis: INCREMENT_SECONDS[index] * 1000,
            });
        }
    }
    setup
}

/// Steps through the [choices](Player::choices) of a player.
pub fn step_player(player: &Player, program: &Option<Player>, step: i32) -> Player {
    let mut choices = Player::choices(program.as_ref());
    let chosen = choices.iter().position(|choice| choice == player).unwrap_or(0);
    choices.swap_remove(cycle(chosen, step, choices.len()))
}
