//! The options for the terms of a match.

use super::args::{Args, Failure, usage};
use crate::blocks::terms::{Handicap, Handicaps, MAX_FIRST_TO};

pub fn take_first_to(args: &mut Args) -> Result<u8, Failure> {
    Ok(args.number("first-to", 1..=MAX_FIRST_TO.into())?.unwrap_or(0) as u8)
}

/// `--handicap 3,0` has a number for each of the `players`, in their order; the last ones may be left out.
pub fn take_handicaps(args: &mut Args, players: usize) -> Result<Handicaps, Failure> {
    let mut handicaps = Handicaps::default();
    let Some(list) = args.text("handicap")? else {
        return Ok(handicaps);
    };
    let mut free = handicaps.iter_mut().take(players);
    for steps in list.split(',') {
        let (Some(place), Some(handicap)) = (free.next(), steps.trim().parse().ok().and_then(Handicap::new)) else {
            return Err(usage(
                "--handicap takes a number from 0 to 5 for each player, such as 3,0",
            ));
        };
        *place = handicap;
    }
    Ok(handicaps)
}
