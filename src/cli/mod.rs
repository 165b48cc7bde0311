//! The command line: either a command runs here, or it says how the window starts.

pub mod args;
mod bench;
mod board_option;
mod bot;
mod check;
mod destination;
mod five;
mod fumen;
mod help;
mod net;
pub mod output;
mod review;
mod setup;
mod stats;
mod terms;
mod tournament;
mod window;

use crate::app::Start;
use crate::five::board::Side;
use crate::play::five::referee::is_brain;
use args::{Args, Failure, GameKind};
use std::ffi::OsString;

/// Runs the command in `arguments`, the program's own name first.
pub fn run(mut arguments: Vec<OsString>) -> Result<Option<Start>, Failure> {
    let program = std::path::PathBuf::from(arguments.remove(0));
    let named_as_brain = is_brain(&program);
    let named_as_bot = program
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"tbp-"));
    let mut args = Args::parse(arguments)?;
    let command = args.word().map(|word| word.to_string_lossy().into_owned());
    if args.flag("help") {
        help::print(command.as_deref());
        return Ok(None);
    }
    if args.flag("version") {
        output::print(&concat!("kostky ", env!("CARGO_PKG_VERSION")));
        return Ok(None);
    }
    let command: fn(Args) -> Result<(), Failure> = match command.as_deref() {
        None if named_as_brain => five::brain,
        None if named_as_bot => bot::tbp::run,
        None => {
            args.finish()?;
            return Ok(Some(Start::Menu));
        }
        Some("play") => return window::play(args).map(Some),
        Some("versus") => return window::versus(args).map(Some),
        Some("five") => return window::five(args).map(Some),
        Some("edit") => return window::edit(args).map(Some),
        Some("watch") => return window::watch(args).map(Some),
        Some("host") => return net::host(args),
        Some("join") => return net::join(args),
        Some("brain") => five::brain,
        Some("1") => |args| five::pole(args, Side::O),
        Some("2") => |args| five::pole(args, Side::X),
        Some("match") => match args.game()? {
            Some(GameKind::Blocks) => bot::play_match,
            Some(GameKind::Five) | None => five::play_match,
        },
        Some("tbp") => bot::tbp::run,
        Some("check") => check::run,
        Some("review") => review::run,
        Some("fumen") => fumen::run,
        Some("stats") => stats::run,
        Some("bench") => bench::run,
        Some("bot") => bot::run,
        Some("perft") => bot::perft,
        Some(unknown) => return Err(Failure::Usage(format!("unknown command '{unknown}'"))),
    };
    command(args)?;
    Ok(None)
}
