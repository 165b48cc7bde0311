//! The commands of five in a row.

use super::args::{Args, Failure};
use std::path::Path;

pub fn brain(args: Args) -> Result<(), Failure> {
    args.finish()
}

pub fn pole(args: Args, _player: u8) -> Result<(), Failure> {
    args.finish()
}

pub fn play_match(args: Args) -> Result<(), Failure> {
    args.finish()
}

pub fn check_psq(_path: &Path) -> Result<(), Failure> {
    Ok(())
}
