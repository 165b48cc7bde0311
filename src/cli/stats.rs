//! `kostky stats`: how a replay's game was played.

use super::args::{Args, Failure};
use super::board_option::BoardOption;
use super::output::report;
use crate::blocks::statistics::{ROWS_PER_SPLIT, Statistics};
use crate::blocks::{Replay, replay};
use crate::game_loop::TICKS_PER_SECOND;
use crate::os::files;

pub fn run(mut args: Args) -> Result<(), Failure> {
    let file = args.file("stats takes a replay")?;
    let board = BoardOption::take(&mut args)?;
    args.finish()?;
    let replay = files::load(&file, replay::SIZE_LIMIT, Replay::parse)?;
    let board = &replay.boards[board.index_in(&replay)?];
    let statistics = Statistics::of(board);
    report("seconds", &seconds(board.game().ticks()));
    report("pieces-per-second", &decimal(statistics.pieces_per_second()));
    report("keys-per-piece", &decimal(statistics.keys_per_piece()));
    report("attack-per-minute", &decimal(statistics.attack_per_minute()));
    let clears = statistics.clears;
    let counts = [
        ("pieces", board.game().pieces_locked()),
        ("finesse-judged", statistics.judged_pieces),
        ("finesse-faults", statistics.faults),
        ("singles", clears.plain[0]),
        ("doubles", clears.plain[1]),
        ("triples", clears.plain[2]),
        ("quads", clears.plain[3]),
        ("t-spin-zeros", clears.t_spins[0]),
        ("t-spin-singles", clears.t_spins[1]),
        ("t-spin-doubles", clears.t_spins[2]),
        ("t-spin-triples", clears.t_spins[3]),
        ("mini-t-spins", clears.mini_t_spins),
        ("back-to-backs", clears.back_to_backs),
        ("perfect-clears", clears.perfect),
        ("longest-combo", clears.longest_combo),
    ];
    for (name, count) in &counts {
        report(name, count);
    }
    for (split, tick) in (1..).zip(statistics.splits()) {
        report(&format!("split-{}", split * ROWS_PER_SPLIT), &seconds(tick));
    }
    Ok(())
}

fn seconds(ticks: u32) -> String {
    decimal(100 * u64::from(ticks) / u64::from(TICKS_PER_SECOND))
}

fn decimal(hundredths: u64) -> String {
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}
