//! Kostky as somebody else's external program, of either kind.

use crate::cli::args::{Args, Failure};
use crate::cli::output::print;
use crate::five::board::{Board, Side};
use crate::five::engine::{Analysis, Score};
use crate::five::game::Game;
use crate::five::gomocup::{self, Brain, OWN, Response};
use crate::five::match_game::Phase;
use crate::five::{notation, pole};
use crate::os::files::{self, MIB};
use crate::os::job::Stop;
use crate::os::line_splitter::LineSplitter;
use crate::play::five::pole_program::MOVE_MILLIS_VARIABLE;
use crate::play::five::timed_engine::{TimedEngine, millis_since};
use crate::play::player::STRONGEST;
use crate::text::Text;
use std::io::{Read, stdin};
use std::path::Path;
use std::time::Instant;

const POLE_MILLIS: u32 = 500;
/// What the process takes besides the engine: code, libraries and stack.
const OVERHEAD: u64 = 4 * MIB;
const LEAST_ENGINE_MEMORY: u64 = 4 * MIB;

/// `kostky 1` and `kostky 2`: one move in `pole.dat`.
pub fn pole(args: Args, side: Side) -> Result<(), Failure> {
    args.finish()?;
    let path = Path::new(pole::FILE_NAME);
    let mut board = pole::parse(&files::read(path, MIB)?)?;
    let millis = std::env::var(MOVE_MILLIS_VARIABLE)
        .ok()
        .and_then(|millis| millis.parse().ok());
    let analysis =
        TimedEngine::default().think(&board, side, STRONGEST, millis.unwrap_or(POLE_MILLIS), &Stop::default());
    let analysis = analysis.ok_or(Text::fixed("pole.dat: the board is full"))?;
    board.set(analysis.line[0], Some(side));
    Ok(files::write_atomically(path, &pole::write(&board))?)
}

/// `kostky brain`: the Gomocup protocol on stdin and stdout.
pub fn brain(args: Args) -> Result<(), Failure> {
    args.finish()?;
    let mut brain = Brain::default();
    let mut engine = TimedEngine::default();
    let mut lines = LineSplitter::default();
    // The added line end completes a last line that has none.
    let bytes = stdin().lock().bytes().map_while(Result::ok).chain([b'\n']);
    for line in bytes.filter_map(|byte| lines.push(byte)) {
        match brain.hear(&line) {
            Response::Silence => {}
            Response::Say(words) => print(&words),
            Response::Think(board) => answer(&mut brain, &mut engine, &board),
            Response::Open(game, phase) => answer_swap2(&mut brain, &mut engine, &game, phase),
            Response::Exit => break,
        }
    }
    Ok(())
}

fn answer(brain: &mut Brain, engine: &mut TimedEngine, board: &Board) {
    let start = Instant::now();
    if let Err(error) = limit_memory(brain, engine) {
        return print(&error);
    }
    let Some(analysis) = engine.think(board, OWN, STRONGEST, brain.move_millis(), &Stop::default()) else {
        return print(&"ERROR the board is full");
    };
    report_thinking(&analysis, board);
    let cell = analysis.line[0];
    print(&format_args!("{},{}", cell.x, cell.y));
    brain.moved(cell, millis_since(start));
}

fn answer_swap2(brain: &mut Brain, engine: &mut TimedEngine, game: &Game, phase: Phase) {
    let start = Instant::now();
    if let Err(error) = limit_memory(brain, engine) {
        return print(&error);
    }
    let (actions, analysis) = engine.take_turn(game, phase, STRONGEST, brain.move_millis(), &Stop::default());
    if let Some(analysis) = analysis {
        report_thinking(&analysis, game.board());
    }
    print(&gomocup::answer(&actions));
    brain.spent(millis_since(start));
}

/// The error is the line for the manager.
fn limit_memory(brain: &Brain, engine: &mut TimedEngine) -> Result<(), String> {
    let memory = brain
        .max_memory()
        .map_or(TimedEngine::USUAL_MEMORY as u64, |limit| limit.saturating_sub(OVERHEAD));
    if memory < LEAST_ENGINE_MEMORY {
        let least = OVERHEAD + LEAST_ENGINE_MEMORY;
        return Err(format!("ERROR max_memory must be at least {least}"));
    }
    engine.limit_memory(memory.try_into().unwrap_or(usize::MAX));
    Ok(())
}

fn report_thinking(analysis: &Analysis, board: &Board) {
    let score = match analysis.score {
        Score::Chance(percent) => format!("{percent}%"),
        Score::WinsIn(stones) => format!("+M{stones}"),
        Score::LosesIn(stones) => format!("-M{stones}"),
    };
    let Analysis { depth, nodes, .. } = analysis;
    let mut message = format!("MESSAGE depth {depth} score {score} nodes {nodes} pv");
    for &cell in &analysis.line {
        message.push(' ');
        message += &notation::cell_name(cell, board);
    }
    print(&message);
}
