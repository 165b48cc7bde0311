//! The commands of the block game's computer player.

use super::args::{Args, Failure};

pub fn run(mut args: Args) -> Result<(), Failure> {
    super::setup::SetupOptions::take(&mut args)?.load().map(drop)
}

pub fn perft(args: Args) -> Result<(), Failure> {
    args.finish()
}
