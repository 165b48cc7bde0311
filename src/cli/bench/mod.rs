//! `kostky bench`: times the engines, the parsers and each screen's drawing, on inputs made here.

mod screens;

use super::args::{Args, Failure};
use super::output::report;
use crate::blocks::piece::{MAX_PIECES, MAX_SIDE, piece_set};
use crate::blocks::playback::Playback;
use crate::blocks::{Action, Bitmap, GameInput, RecordedGame, Replay, RuleSet, Setup, bot, format};
use crate::five::board::{Rule, Side};
use crate::five::engine::Engine;
use crate::five::game::{Game, Move};
use crate::five::psq::{self, Record};
use crate::game_loop::TICKS_PER_SECOND;
use crate::play::player::STRONGEST;
use std::hint::black_box;
use std::time::{Duration, Instant};

pub fn run(args: Args) -> Result<(), Failure> {
    args.finish()?;
    let began = Instant::now();
    report_rate("block-player-pieces", bot::workload().into(), began);
    let five = five_game();
    parsers(&five);
    replays();
    screens::run(five)
}

/// Repeats the work for a tenth of a second, and prints its best time.
fn time(name: &str, work: &mut dyn FnMut()) {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < Duration::from_millis(100) {
        let lap = Instant::now();
        work();
        best = best.min(lap.elapsed());
    }
    report(
        name,
        &format_args!("{}.{:03} ms", best.as_millis() as u64, best.subsec_micros() % 1000),
    );
}

fn report_rate(name: &str, count: u64, began: Instant) {
    report(
        &format!("{name}-per-second"),
        &(count * 1_000_000 / (began.elapsed().as_micros() as u64).max(1)),
    );
}

/// The engine plays itself, which also gives a game to read and to draw.
fn five_game() -> Record {
    let (mut engine, mut game) = (Engine::new(32 << 20, 1), Game::new(19, Rule::FiveOrMore, Side::O));
    let (began, mut nodes) = (Instant::now(), 0);
    while game.outcome().is_none()
        && game.moves().len() < 30
        && let Some(found) = engine.search(game.board(), game.to_move(), STRONGEST, &mut |nodes| nodes >= 30_000)
    {
        nodes += found.nodes;
        game.play(Move {
            cell: found.line[0],
            millis: 0,
        });
    }
    report_rate("five-engine-nodes", nodes, began);
    Record {
        game,
        names: Default::default(),
    }
}

fn parsers(five: &Record) {
    for count in [7, MAX_PIECES / 10, MAX_PIECES] {
        let bitmaps = (1..=count as u16).map(|row| Bitmap {
            width: MAX_SIDE,
            rows: vec![row; MAX_SIDE],
        });
        let text = format::pieces_text(&piece_set(bitmaps.collect()));
        time(&format!("read-{count}-pieces"), &mut || {
            _ = black_box(format::parse_pieces(&text))
        });
    }
    let (map, psq) = (format::map_text(&Bitmap::empty(16, 40)), psq::write(five));
    time("read-map", &mut || _ = black_box(format::parse_map(&map)));
    time("read-psq", &mut || _ = black_box(psq::parse(&psq)));
}

fn replays() {
    for hours in [1, 10] {
        let replay = Replay::solo(endless_board(hours * 3600));
        let text = replay.to_text();
        time(&format!("write-{hours}h-replay"), &mut || {
            _ = black_box(replay.to_text())
        });
        time(&format!("read-{hours}h-replay"), &mut || {
            _ = black_box(Replay::parse(&text))
        });
        time(&format!("first-seek-{hours}h-replay"), &mut || {
            Playback::new(replay.clone()).seek(u32::MAX)
        });
        let mut playback = Playback::new(replay);
        time(&format!("later-seek-{hours}h-replay"), &mut || {
            [1, playback.length() - 2]
                .into_iter()
                .for_each(|tick| playback.seek(tick))
        });
    }
}

/// A game of five squares side by side, again and again, at two pieces and about ten keys a second.
fn endless_board(seconds: u32) -> RecordedGame {
    let square = Bitmap {
        width: 2,
        rows: vec![0b11; 2],
    };
    let mut board = RecordedGame::new(
        Setup {
            pieces: piece_set(vec![square]),
            ..Setup::standard(RuleSet::Modern, 1)
        }
        .into(),
    );
    for piece in 0..2 * seconds {
        let shift = piece as i32 % 5 * 2 - 4;
        (0..shift.abs())
            .for_each(|_| _ = board.apply(GameInput::Act(if shift < 0 { Action::Left } else { Action::Right })));
        for tick in 1..TICKS_PER_SECOND / 2 {
            board.apply(GameInput::Tick);
            if tick % 12 == 0 {
                board.apply(GameInput::Act(Action::Turn));
            }
        }
        board.apply(GameInput::Tick);
        // At high levels the lock delay may just have run out.
        if board.game().pieces_locked() == piece {
            board.apply(GameInput::Act(Action::HardDrop));
        }
    }
    board
}
