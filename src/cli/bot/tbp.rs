//! `kostky tbp`: our computer player as a TBP bot, on stdin and stdout.

use crate::blocks::bot::Level;
use crate::blocks::bot::tbp::{Bot, LINE_LIMIT, Response};
use crate::cli::args::{Args, Failure};
use crate::cli::output::{complain, print};
use crate::os::line_splitter::LineSplitter;
use crate::play::tbp::THINK_MILLIS;
use crate::play::timed_bot::TimedBot;
use std::io::{Read, stdin};

pub const MOST_THINK_MILLIS: u64 = 60_000;

pub fn think_millis(args: &mut Args) -> Result<u32, Failure> {
    let millis = args.number("think-ms", 1..=MOST_THINK_MILLIS)?;
    Ok(millis.map_or(THINK_MILLIS, |millis| millis as u32))
}

pub fn run(mut args: Args) -> Result<(), Failure> {
    let mut player = TimedBot::new(Level::STRONGEST, think_millis(&mut args)?);
    args.finish()?;
    let mut bot = Bot::default();
    let mut lines = LineSplitter::new(LINE_LIMIT);
    print(&Bot::INFO);
    // The added line end completes a last line that has none.
    let bytes = stdin().lock().bytes().map_while(Result::ok).chain([b'\n']);
    for line in bytes.filter_map(|byte| lines.push(byte)) {
        match bot.hear(&line, &mut |view| player.choose(view, fastrand::u64(..))) {
            Response::Silence => {}
            Response::Say(words) => print(&words),
            Response::Complain(cause) => complain(&format_args!("kostky: {cause}")),
            Response::Quit => break,
        }
    }
    Ok(())
}
