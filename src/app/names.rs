//! The words that several screens use, and how times and figures are written.

use crate::blocks::score::{Clear, Spin};
use crate::blocks::terms::Handicap;
use crate::blocks::{Mode, RuleSet, Setup};
use crate::game_loop::TICKS_PER_SECOND;
use crate::net::LobbySeat;
use crate::os::store;
use crate::play::player::Player;
use crate::text::Text;
use crate::{join, tr};

pub const PLAY: Text = tr!("Play");
pub const CONTINUE: Text = tr!("Continue");
pub const GIVE_UP: Text = tr!("Give Up");
pub const VERSUS: Text = tr!("Versus");
pub const PRACTICE: Text = tr!("Practice");
pub const REVIEW: Text = tr!("Review");
pub const DEMO: Text = tr!("Demo");
pub const HIGH_SCORES: Text = tr!("High Scores");
pub const PROGRESS: Text = tr!("Progress");
pub const REPLAYS: Text = tr!("Replays");
pub const WATCH_REPLAY: Text = tr!("Watch Replay");
pub const LOAD_PIECES: Text = tr!("Load Objects");
pub const LOAD_MAP: Text = tr!("Load Map");
pub const CAMPAIGN: Text = tr!("Campaign");
pub const MAIN_MENU: Text = tr!("Main Menu");
pub const RESTART: Text = tr!("Restart");
pub const FALLING_BLOCKS: Text = tr!("Falling Blocks");
pub const FIVE_IN_A_ROW: Text = tr!("Five in a Row");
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

pub fn rules_in_words(set: RuleSet) -> Text {
    match set {
        RuleSet::Original => tr!("A wide well, one way to turn, a point a row."),
        RuleSet::Classic => tr!("As in KSirtet: levels, hard drops, no kicks."),
        RuleSet::Modern => tr!("Hold, five previews, wall kicks and T-spins."),
    }
}

pub fn mode(mode: Mode) -> Text {
    match mode {
        Mode::Endless => tr!("Endless"),
        Mode::Sprint => tr!("Sprint"),
        Mode::Ultra => tr!("Ultra"),
        Mode::Dig => tr!("Dig"),
        Mode::Marathon => tr!("Marathon"),
        Mode::Sprint20 | Mode::Sprint100 | Mode::Dig18 | Mode::Dig100 => {
            join!("{} {}"; self::mode(mode.kind()), mode.goal().unwrap_or(0))
        }
    }
}

pub fn goal_in_words(setup: &Setup) -> Text {
    let mode = setup.mode;
    let rows = mode.goal().unwrap_or(0);
    match mode {
        Mode::Endless => tr!("Last as long as you can."),
        Mode::Marathon => tr!("Score all you can in {} rows."; rows),
        Mode::Sprint20 | Mode::Sprint | Mode::Sprint100 => tr!("Clear {} rows against the clock."; rows),
        Mode::Dig if setup.map.is_some() => tr!("Dig out every cell of the map."),
        Mode::Dig | Mode::Dig18 | Mode::Dig100 => tr!("Dig through {} grey rows."; rows),
        Mode::Ultra => tr!("Score all you can in 2 minutes."),
    }
}

/// Who plays a board, from their name in a replay or a lobby; `index` counts the boards from 0.
pub fn player(name: &str, index: usize) -> Text {
    match Player::parse(name.as_ref()) {
        Some(Player::Program(path)) if path.is_absolute() => Player::Program(path).name(),
        Some(Player::Program(_)) | None if !name.is_empty() => Text::plain(name),
        Some(cpu @ (Player::Cpu(_) | Player::PacedCpu(..))) => cpu.name(),
        _ => tr!("Player {}"; index + 1),
    }
}

/// The name over each board. Those that would read the same get a letter each, as in "Computer 1 A".
pub fn boards(names: &[String]) -> Vec<Text> {
    let mut boards = Vec::new();
    let mut letters = 'A'..='Z';
    for (index, name) in names.iter().enumerate() {
        boards.push(player(name, index));
    }
    let plain = boards.clone();
    for board in &mut boards {
        let is_shared = plain.iter().filter(|other| *other == board).count() > 1;
        if is_shared && let Some(letter) = letters.next() {
            *board = join!("{} {}"; board.clone(), letter);
        }
    }
    boards
}

/// The same for the seats of a lobby or of its match.
pub fn seats(seats: &[LobbySeat]) -> Vec<Text> {
    let names: Vec<String> = seats.iter().map(|seat| seat.name().into()).collect();
    boards(&names)
}

/// The mark after a name, such as " ↓3"; nothing for a board that is not held back.
pub fn handicap(handicap: Handicap) -> Text {
    match handicap.steps() {
        0 => Text::default(),
        steps => join!(" ↓{}"; steps),
    }
}

/// What a clear is called, a line for each thing it achieved.
pub fn clear(clear: &Clear) -> Vec<Text> {
    let mut lines = Vec::new();
    match clear.spin {
        Spin::None => {}
        Spin::Mini => lines.push(Text::fixed("Mini T-spin")),
        Spin::Full => lines.push(Text::fixed("T-spin")),
    }
    match clear.rows {
        0 => {}
        1 => lines.push(tr!("Single")),
        2 => lines.push(tr!("Double")),
        3 => lines.push(tr!("Triple")),
        4 => lines.push(tr!("Quad")),
        rows => lines.push(tr!("{} rows"; rows)),
    }
    if clear.back_to_back {
        lines.push(tr!("Back-to-back"));
    }
    if clear.combo > 0 {
        lines.push(tr!("Combo {}"; clear.combo));
    }
    if clear.perfect {
        lines.push(tr!("Perfect clear"));
    }
    lines
}

/// `m:ss`, or `h:mm:ss`.
pub fn time(ticks: u32) -> Text {
    let all_seconds = ticks / TICKS_PER_SECOND;
    let hours = all_seconds / 3600;
    let minutes = all_seconds / 60 % 60;
    let seconds = two_digits(all_seconds % 60);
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

/// With hundredths, and no unit.
pub fn seconds(ticks: u64) -> Text {
    hundredths(100 * ticks / u64::from(TICKS_PER_SECOND))
}

pub fn ranked_by(mode: Mode) -> Text {
    if mode.is_race() { TIME } else { SCORE }
}

/// What the mode ranks by: a race's ticks, or a score.
pub fn result(mode: Mode, figure: u64) -> Text {
    if mode.is_race() {
        exact_time(figure as u32)
    } else {
        Text::plain(figure)
    }
}

pub fn hundredths(value: u64) -> Text {
    tr!("{}.{}"; value / 100, two_digits((value % 100) as u32))
}

/// Lists give an age and not a date, because an age needs no time zone.
pub fn age(saved_millis: u64) -> Text {
    let seconds = store::now_millis().saturating_sub(saved_millis) / 1000;
    let minutes = seconds / 60;
    let hours = minutes / 60;
    let days = hours / 24;
    if days >= 2 {
        tr!("{} days ago"; days)
    } else if hours >= 2 {
        tr!("{} h ago"; hours)
    } else if minutes >= 1 {
        tr!("{} min ago"; minutes)
    } else {
        tr!("just now")
    }
}

fn two_digits(number: u32) -> String {
    format!("{number:02}")
}

pub fn champion(name: Text, first_to: u8) -> Text {
    tr!("{} is the champion: first to {}."; name, first_to)
}
