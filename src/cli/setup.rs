//! The options that choose a block game's rules, pieces, map, level and seed.

use super::args::{Args, Failure, usage};
use crate::blocks::rules::MAX_START_LEVEL;
use crate::blocks::{Mode, RuleSet, Setup, format};
use crate::os::files::{self, TEXT_LIMIT};
use std::path::PathBuf;

pub struct SetupOptions {
    rules: RuleSet,
    mode: Mode,
    level: u32,
    seed: Option<u64>,
    pieces: Option<PathBuf>,
    map: Option<PathBuf>,
}

impl SetupOptions {
    /// Reads no file yet, so that wrong usage is reported first.
    pub fn take(args: &mut Args) -> Result<SetupOptions, Failure> {
        Ok(SetupOptions {
            rules: RuleSet::ALL[args.choice("rules", &RuleSet::NAMES)?.unwrap_or(0)],
            mode: take_mode(args)?,
            level: args.number("level", 1..=MAX_START_LEVEL.into())?.unwrap_or(1) as u32,
            seed: args.number("seed", 0..=u64::MAX)?,
            pieces: args.path("pieces")?,
            map: args.path("map")?,
        })
    }

    /// Loads the files and checks that the game can start.
    pub fn load(&self) -> Result<Setup, Failure> {
        let mut setup = Setup::standard(self.rules, self.seed.unwrap_or_else(|| fastrand::u64(..)));
        setup.mode = self.mode;
        setup.level = self.level;
        if let Some(path) = &self.pieces {
            setup.pieces = files::load(path, TEXT_LIMIT, format::parse_pieces)?;
        }
        if let Some(path) = &self.map {
            setup.map = Some(files::load(path, TEXT_LIMIT, format::parse_map)?);
        }
        setup.check()?;
        Ok(setup)
    }
}

fn take_mode(args: &mut Args) -> Result<Mode, Failure> {
    let mode = Mode::ALL[args.choice("mode", &Mode::NAMES)?.unwrap_or(0)];
    let Some(goal) = args.text("goal")? else {
        return Ok(mode);
    };
    let with_goal = goal.parse().ok().and_then(|rows| mode.with_goal(rows));
    with_goal.ok_or_else(|| usage("--goal takes 20, 40 or 100 with --mode sprint, and 10, 18 or 100 with --mode dig"))
}
