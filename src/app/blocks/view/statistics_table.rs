//! A board's statistics, as the rows of a table.

use crate::app::blocks::names;
use crate::app::ui::palette;
use crate::blocks::statistics::Statistics;
use crate::blocks::{Game, RuleSet};
use crate::gfx::Color;
use crate::text::Text;
use crate::{join, tr};

pub fn rows(game: &Game, statistics: &Statistics) -> Vec<(Vec<Text>, Color)> {
    let mut rows = Vec::new();
    let mut add = |name: Text, value: Text| rows.push((vec![name, value], palette::TEXT));
    let clears = &statistics.clears;
    if !game.setup().mode.is_race() {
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
    add(
        tr!("Attack a minute"),
        names::hundredths(statistics.attack_per_minute()),
    );
    let [singles, doubles, triples, quads] = clears.plain;
    add(tr!("Singles / doubles"), join!("{} / {}"; singles, doubles));
    add(tr!("Triples / quads"), join!("{} / {}"; triples, quads));
    if game.rules().set == RuleSet::Modern {
        add(
            tr!("T-spins / minis"),
            join!("{} / {}"; clears.t_spins.iter().sum::<u32>(), clears.mini_t_spins),
        );
        add(tr!("Longest combo"), Text::plain(clears.longest_combo));
        add(tr!("Perfect clears"), Text::plain(clears.perfect));
    }
    rows
}
