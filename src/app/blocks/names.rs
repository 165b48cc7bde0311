//! The words that several block screens use.

use crate::blocks::score::{Clear, Spin};
use crate::blocks::{Mode, RuleSet};
use crate::game_loop::TICKS_PER_SECOND;
use crate::play::player::Player;
use crate::text::Text;
use crate::{join, tr};

pub const PLAY: Text = tr!("Play");
pub const CONTINUE: Text = tr!("Continue");
pub const GIVE_UP: Text = tr!("Give Up");
pub const VERSUS: Text = tr!("Versus");
pub const DEMO: Text = tr!("Demo");
pub const HIGH_SCORES: Text = tr!("High Scores");
pub const REPLAYS: Text = tr!("Replays");
pub const WATCH_REPLAY: Text = tr!("Watch Replay");
pub const LOAD_PIECES: Text = tr!("Load Objects");
pub const LOAD_MAP: Text = tr!("Load Map");
pub const CAMPAIGN: Text = tr!("Dig Campaign");
pub const REMATCH: Text = tr!("Rematch");
pub const SCORE: Text = tr!("Score");
pub const ROWS: Text = tr!("Rows");
pub const LEVEL: Text = tr!("Level");
pub const TIME: Text = tr!("Time");

pub fn rules(set: RuleSet) -> Text {
    match set {
        RuleSet::Original => tr!("Original"),
        RuleSet::Classic => tr!("Classic"),
        RuleSet::Modern => tr!("Modern"),
    }
}

pub fn mode(mode: Mode) -> Text {
    match mode {
        Mode::Endless => tr!("Endless"),
        Mode::Sprint => tr!("Sprint"),
        Mode::Ultra => tr!("Ultra"),
        Mode::Dig => tr!("Dig"),
    }
}

/// The name over a board, from its name in a replay; `index` counts the boards from 0.
pub fn board(name: &str, index: usize) -> Text {
    match Player::parse(name.as_ref()) {
        Some(Player::Program(_)) | None if !name.is_empty() => Text::plain(name),
        Some(cpu @ Player::Cpu(_)) => cpu.name(),
        _ => tr!("Player {}"; index + 1),
    }
}

/// What a clear is called, a line for each thing it achieved.
pub fn clear(clear: &Clear) -> Vec<Text> {
    let rows = match clear.rows {
        0 => None,
        1 => Some(tr!("Single")),
        2 => Some(tr!("Double")),
        3 => Some(tr!("Triple")),
        4 => Some(tr!("Quad")),
        rows => Some(tr!("{} rows"; rows)),
    };
    let spin = match clear.spin {
        Spin::None => None,
        Spin::Mini => Some(Text::fixed("Mini T-spin")),
        Spin::Full => Some(Text::fixed("T-spin")),
    };
    let back_to_back = clear.back_to_back.then_some(tr!("Back-to-back"));
    let combo = (clear.combo > 0).then(|| tr!("Combo {}"; clear.combo));
    let perfect = clear.perfect.then_some(tr!("Perfect clear"));
    [spin, rows, back_to_back, combo, perfect]
        .into_iter()
        .flatten()
        .collect()
}

/// `m:ss`, or `h:mm:ss`.
pub fn time(ticks: u32) -> Text {
    let seconds = ticks / TICKS_PER_SECOND;
    let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, two_digits(seconds % 60));
    if hours > 0 {
        join!("{}:{}:{}"; hours, two_digits(minutes), seconds)
    } else {
        join!("{}:{}"; minutes, seconds)
    }
}

/// [`time`] with hundredths.
pub fn exact_time(ticks: u32) -> Text {
    tr!("{}.{}"; time(ticks), two_digits(ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND))
}

pub fn hundredths(value: u64) -> Text {
    tr!("{}.{}"; value / 100, two_digits((value % 100) as u32))
}

fn two_digits(number: u32) -> String {
    format!("{number:02}")
}
