//! The words that several block screens use.

use crate::blocks::score::{Clear, Spin};
use crate::blocks::{Mode, RuleSet, TICKS_PER_SECOND};
use crate::host::player::Player;
use crate::text::Text;
use crate::{join, tr};

pub const PLAY: Text = tr!("Play", "Hrát", "Hrať");
pub const CONTINUE: Text = tr!("Continue", "Pokračovat", "Pokračovať");
pub const GIVE_UP: Text = tr!("Give Up", "Vzdát", "Vzdať");
pub const VERSUS: Text = tr!("Versus", "Souboj", "Súboj");
pub const DEMO: Text = tr!("Demo", "Ukázka", "Ukážka");
pub const HIGH_SCORES: Text = tr!("High Scores", "Nejlepší výsledky", "Najlepšie výsledky");
pub const REPLAYS: Text = tr!("Replays", "Záznamy", "Záznamy");
pub const WATCH_REPLAY: Text = tr!("Watch Replay", "Přehrát záznam", "Prehrať záznam");
pub const REMATCH: Text = tr!("Rematch", "Odveta", "Odveta");
pub const SCORE: Text = tr!("Score", "Skóre", "Skóre");
pub const ROWS: Text = tr!("Rows", "Řady", "Riadky");
pub const LEVEL: Text = tr!("Level", "Úroveň", "Úroveň");
pub const TIME: Text = tr!("Time", "Čas", "Čas");

pub fn rules(set: RuleSet) -> Text {
    match set {
        RuleSet::Original => tr!("Original", "Původní", "Pôvodné"),
        RuleSet::Classic => tr!("Classic", "Klasická", "Klasické"),
        RuleSet::Modern => tr!("Modern", "Moderní", "Moderné"),
    }
}

pub fn mode(mode: Mode) -> Text {
    match mode {
        Mode::Endless => tr!("Endless", "Bez konce", "Bez konca"),
        Mode::Sprint => tr!("Sprint", "Sprint", "Šprint"),
        Mode::Ultra => tr!("Ultra", "Ultra", "Ultra"),
        Mode::Dig => tr!("Dig", "Kopání", "Kopanie"),
    }
}

/// The name over a board, from its name in a replay; `index` counts the boards from 0.
pub fn board(name: &str, index: usize) -> Text {
    match Player::parse(name.as_ref()) {
        Some(Player::Program(_)) | None if !name.is_empty() => Text::plain(name),
        Some(cpu @ Player::Cpu(_)) => cpu.name(),
        _ => tr!("Player {}", "Hráč {}", "Hráč {}"; index + 1),
    }
}

/// What a clear is called, a line for each thing it achieved.
pub fn clear(clear: &Clear) -> Vec<Text> {
    let rows = match clear.rows {
        0 => None,
        1 => Some(tr!("Single", "Jedna řada", "Jeden riadok")),
        2 => Some(tr!("Double", "Dvě řady", "Dva riadky")),
        3 => Some(tr!("Triple", "Tři řady", "Tri riadky")),
        4 => Some(tr!("Quad", "Čtyři řady", "Štyri riadky")),
        rows => Some(tr!("{} rows", "{} řad", "{} riadkov"; rows)),
    };
    let spin = match clear.spin {
        Spin::None => None,
        Spin::Mini => Some(Text::joined("Mini T-spin")),
        Spin::Full => Some(Text::joined("T-spin")),
    };
    let back_to_back = clear.back_to_back.then_some(tr!("Back-to-back", "Znovu za sebou", "Znova za sebou"));
    let combo = (clear.combo > 0).then(|| tr!("Combo {}", "Kombo {}", "Kombo {}"; clear.combo));
    let perfect = clear.perfect.then_some(tr!("Perfect clear", "Čistý stůl", "Čistý stôl"));
    [spin, rows, back_to_back, combo, perfect].into_iter().flatten().collect()
}

/// `m:ss`, or `h:mm:ss`.
pub fn time(ticks: u32) -> Text {
    let seconds = ticks / TICKS_PER_SECOND;
    let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, two_digits(seconds % 60));
    if hours > 0 { join!("{}:{}:{}"; hours, two_digits(minutes), seconds) } else { join!("{}:{}"; minutes, seconds) }
}

/// [`time`] with hundredths.
pub fn exact_time(ticks: u32) -> Text {
    tr!("{}.{}", "{},{}", "{},{}"; time(ticks), two_digits(ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND))
}

pub fn hundredths(value: u64) -> Text {
    tr!("{}.{}", "{},{}", "{},{}"; value / 100, two_digits((value % 100) as u32))
}

fn two_digits(number: u32) -> String {
    format!("{number:02}")
}
