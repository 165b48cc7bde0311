//! The options that choose what a lobby plays.

use crate::blocks::Mode;
use crate::cli::args::{Args, Failure};
use crate::cli::setup::SetupOptions;
use crate::five::board::{MAX_SIZE, MIN_SIZE, Rule, USUAL_SIZE};
use crate::five::match_game::Clock;
use crate::net::{FiveSetup, GameSetup, MAX_CLOCK_MILLIS};

pub enum GameOptions {
    Blocks(SetupOptions),
    Five(FiveSetup),
}

impl GameOptions {
    /// Reads no file yet, so that wrong usage is reported first.
    pub fn take(args: &mut Args) -> Result<GameOptions, Failure> {
        if args.choice("game", &["blocks", "five"])? != Some(1) {
            return Ok(GameOptions::Blocks(SetupOptions::take(args)?));
        }
        let size = args.number("size", MIN_SIZE.into()..=MAX_SIZE.into())?;
        let millis = args.number("match-ms", 1..=MAX_CLOCK_MILLIS.into())?;
        let increment = args.number("increment-ms", 0..=MAX_CLOCK_MILLIS.into())?;
        if increment.is_some() && millis.is_none() {
            return Err(Failure::Usage("--increment-ms needs --match-ms".into()));
        }
        Ok(GameOptions::Five(FiveSetup {
            size: size.map_or(USUAL_SIZE, |size| size as u8),
            rule: Rule::BOTH[args.choice("rule", &Rule::BOTH.map(Rule::word))?.unwrap_or(0)],
            swap2: args.flag("swap2"),
            clock: millis.map(|millis| Clock {
                millis: millis as u32,
                increment_millis: increment.unwrap_or(0) as u32,
            }),
        }))
    }

    pub fn load(self) -> Result<GameSetup, Failure> {
        let setup = match self {
            GameOptions::Five(setup) => return Ok(GameSetup::Five(setup)),
            GameOptions::Blocks(options) => options.load()?,
        };
        if setup.mode != Mode::Endless {
            return Err(Failure::Usage("host has no --mode".into()));
        }
        Ok(setup.into())
    }
}
