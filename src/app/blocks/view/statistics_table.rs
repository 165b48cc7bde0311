//! A board's statistics, as the rows of a table.

use crate::app::names;
use crate::app::ui::palette;
use crate::app::ui::table;
use crate::blocks::statistics::Statistics;
use crate::blocks::{Ending, Game, RuleSet};
use crate::text::Text;
use crate::{join, tr};

pub fn rows(game: &Game, statistics: &Statistics) -> Vec<table::Row> {
    let mut rows = Vec::new();
    let mut add = |name: Text, value: Text| rows.push((vec![name, value], palette::TEXT));
    let clears = &statistics.clears;
    // A finished race's time is its result, which is written large.
    if !game.setup().mode.is_race() || game.ending() != Some(Ending::Finished) {
        add(names::TIME, names::time(game.ticks()));
    }
    add(names::ROWS, Text::plain(game.lines()));
    add(tr!("Pieces"), Text::plain(game.pieces_locked()));
    add(
        tr!("Pieces a second"),
        names::hundredths(statistics.pieces_per_second()),
    );
    add(tr!("Keys a piece"), names::hundredths(statistics.keys_per_piece()));
    add(tr!("Needless keys (finesse)"), Text::plain(statistics.faults));
    if game.attack() > 0 {
        add(
            tr!("Attack a minute"),
            names::hundredths(statistics.attack_per_minute()),
        );
    }
    // Only what the player did is listed, so that a first game is no column of zeros.
    let [singles, doubles, triples, quads] = clears.plain;
    for (name, first, second) in [
        (tr!("Singles / doubles"), singles, doubles),
        (tr!("Triples / quads"), triples, quads),
        (tr!("T-spins / minis"), clears.t_spins.iter().sum(), clears.mini_t_spins),
    ] {
        if first + second > 0 {
            add(name, join!("{} / {}"; first, second));
        }
    }
    for (name, count) in [
        (tr!("Longest combo"), clears.longest_combo),
        (tr!("Perfect clears"), clears.perfect),
    ] {
        if count > 0 && game.rules().set == RuleSet::Modern {
            add(name, Text::plain(count));
        }
    }
    rows
}
