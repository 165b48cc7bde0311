//! Picks the window or a command.

// On Windows, a double click opens no console.
#![windows_subsystem = "windows"]

#[cfg(panic = "abort")]
mod no_backtrace;

use kostky::app::App;
use kostky::cli::args::Failure;
use kostky::cli::output::complain;
use kostky::cli::{self};
use kostky::platform;
use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(windows)]
    platform::attach_console();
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
    if let Some(start) = cli::run(std::env::args_os().collect())? {
        kostky::os::confinement::allow_the_network();
        let window = || kostky::run("Kostky", || App::launch(start, &platform::locale()));
        #[cfg(windows)]
        let window = || platform::without_console(window);
        window()?;
    }
    Ok(())
}
