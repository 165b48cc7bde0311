//! Picks the window or a command.

// On Windows, a double click opens no console.
#![windows_subsystem = "windows"]

use kostky::cli::{self, args::Failure, output::complain};
use std::process::ExitCode;

fn main() -> ExitCode {
    kostky::platform::prepare_process();
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Failed(cause)) => {
            complain(&cause);
            ExitCode::FAILURE
        }
        Err(Failure::Usage(cause)) => {
            complain(&format_args!("kostky: {cause} (see kostky --help)"));
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<(), Failure> {
    match cli::run(std::env::args_os().collect())? {
        Some(start) => Ok(kostky::game_loop::run(start)?),
        None => Ok(()),
    }
}
