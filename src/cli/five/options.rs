//! The options that choose a game of five in a row, for `match`, `host` and `check`.

use crate::cli::args::{Args, Failure, usage};
use crate::five::board::{MAX_SIZE, MIN_SIZE, Rule, USUAL_SIZE};
use crate::five::match_game::Clock;
use crate::net::{FiveSetup, MAX_CLOCK_MILLIS};

pub fn take_size(args: &mut Args) -> Result<Option<u8>, Failure> {
    let size = args.number("size", MIN_SIZE.into()..=MAX_SIZE.into())?;
    Ok(size.map(|size| size as u8))
}

pub fn take_millis(args: &mut Args, name: &str, most: u32) -> Result<Option<u32>, Failure> {
    Ok(args.number(name, 0..=most.into())?.map(|millis| millis as u32))
}

pub fn take_setup(args: &mut Args) -> Result<FiveSetup, Failure> {
    Ok(FiveSetup {
        clock: take_clock(args)?,
        size: take_size(args)?.unwrap_or(USUAL_SIZE),
        rule: Rule::PLAYED[args.choice("rule", &Rule::PLAYED.map(Rule::word))?.unwrap_or(0)],
        swap2: args.flag("swap2"),
    })
}

/// As in the Gomocup protocol, a time of 0 is no clock.
fn take_clock(args: &mut Args) -> Result<Option<Clock>, Failure> {
    let millis = take_millis(args, "match-ms", MAX_CLOCK_MILLIS)?.filter(|&millis| millis > 0);
    let increment = take_millis(args, "increment-ms", MAX_CLOCK_MILLIS)?;
    if increment.is_some() && millis.is_none() {
        return Err(usage("--increment-ms needs --match-ms"));
    }
    Ok(millis.map(|millis| Clock {
        millis,
        increment_millis: increment.unwrap_or(0),
    }))
}
