//! `kostky host` and `kostky join`.

use super::args::{Args, Failure};
use crate::app::Start;

pub fn host(args: Args) -> Result<Option<Start>, Failure> {
    args.finish().map(|()| None)
}

pub fn join(args: Args) -> Result<Option<Start>, Failure> {
    args.finish().map(|()| None)
}
