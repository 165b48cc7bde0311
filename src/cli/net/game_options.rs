//! The options that choose what a lobby plays.

use crate::blocks::Mode;
use crate::cli::args::{Args, Failure, GameKind, usage};
use crate::cli::five::options::take_setup;
use crate::cli::setup::SetupOptions;
use crate::net::{FiveSetup, GameSetup};

pub enum GameOptions {
    Blocks(SetupOptions),
    Five(FiveSetup),
}

impl GameOptions {
    /// Reads no file yet, so that wrong usage is reported first.
    pub fn take(args: &mut Args) -> Result<GameOptions, Failure> {
        Ok(match args.game()? {
            Some(GameKind::Five) => GameOptions::Five(take_setup(args)?),
            Some(GameKind::Blocks) | None => GameOptions::Blocks(SetupOptions::take(args)?),
        })
    }

    pub fn load(self) -> Result<GameSetup, Failure> {
        let setup = match self {
            GameOptions::Five(setup) => return Ok(GameSetup::Five(setup)),
            GameOptions::Blocks(options) => options.load()?,
        };
        if setup.mode != Mode::Endless {
            return Err(usage("host has no --mode"));
        }
        Ok(setup.into())
    }
}
