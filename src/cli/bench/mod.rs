//! `kostky bench`: times the engines, the parsers and each screen's drawing, on inputs made here.

mod screens;
mod timing;

use super::args::{Args, Failure};
use super::output::report;
use crate::blocks::piece::{MAX_PIECES, MAX_SIDE, piece_set};
use crate::blocks::playback::Playback;
use crate::blocks::{Action, Bitmap, GameInput, RecordedGame, Replay, RuleSet, Setup, bot, format};
use crate::five::board::{Rule, Side, USUAL_SIZE};
use crate::five::engine::Engine;
use crate::five::game::{Game, Move};
use crate::five::psq::{self, Record};
use crate::game_loop::TICKS_PER_SECOND;
use crate::play::player::STRONGEST;
use crate::vector::Processor;
use std::hint::black_box;
use std::time::Instant;
use timing::{per_second, time};

const FIVE_MEMORY: usize = 32 << 20;
const FIVE_MOVES: usize = 30;
const FIVE_NODES_PER_MOVE: u64 = 30_000;
/// Fewer, as there are several sets and some are slow.
const FIVE_NODES_PER_MOVE_OF_EACH_SET: u64 = 5_000;

pub fn run(args: Args) -> Result<(), Failure> {
    args.finish()?;
    let began = Instant::now();
    report(
        "block-player-pieces-per-second",
        &per_second(bot::workload().into(), began),
    );
    let five = five_engine();
    parsers(&five);
    replays();
    screens::run(five)
}

/// Times each instruction set on a short game, and the one in use on a long one, which is then read and drawn.
fn five_engine() -> Record {
    let (record, speed) = five_game(Processor::fastest(), FIVE_NODES_PER_MOVE);
    report("five-engine-nodes-per-second", &speed);
    for processor in Processor::available() {
        let (_, speed) = five_game(processor, FIVE_NODES_PER_MOVE_OF_EACH_SET);
        report(&format!("five-nodes-per-second-{}", processor.name()), &speed);
    }
    report("five-instructions", &Processor::fastest().name());
    record
}

/// The engine plays itself. The answer is the game, and the nodes searched in a second.
fn five_game(processor: Processor, nodes_per_move: u64) -> (Record, u64) {
    let mut engine = Engine::on(processor, FIVE_MEMORY, 1);
    let mut game = Game::new(USUAL_SIZE, Rule::FiveOrMore, Side::O);
    let began = Instant::now();
    let mut nodes = 0;
    while game.outcome().is_none()
        && game.moves().len() < FIVE_MOVES
        && let Some(found) = engine.search(game.board(), game.to_move(), STRONGEST, &mut |nodes| {
            nodes >= nodes_per_move
        })
    {
        nodes += found.nodes;
        game.play(Move {
            cell: found.line[0],
            millis: 0,
        });
    }
    let record = Record {
        game,
        names: Default::default(),
    };
    (record, per_second(nodes, began))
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
    let map = format::map_text(&Bitmap::empty(16, 40));
    let psq = psq::write(five);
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
        time(&format!("watch-{hours}h-replay"), &mut || {
            _ = black_box(Playback::new(replay.clone()))
        });
        let mut playback = Playback::new(replay);
        time(&format!("seek-{hours}h-replay"), &mut || {
            playback.seek(1);
            playback.seek(playback.length() - 2);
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
        let action = if shift < 0 { Action::Left } else { Action::Right };
        for _ in 0..shift.abs() {
            board.apply(GameInput::Act(action));
        }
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
