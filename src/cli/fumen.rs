//! `kostky fumen`: a map or a solo replay as a fumen code.

use super::args::{Args, Failure};
use super::output::print;
use crate::blocks::fumen::{self, Page};
use crate::blocks::{Replay, format, replay};
use crate::os::files::{self, FileError};
use crate::text::Text;

pub fn run(mut args: Args) -> Result<(), Failure> {
    let file = args.file("fumen takes a map or a replay")?;
    args.finish()?;
    let path = file.as_path();
    let pages = files::load(path, replay::SIZE_LIMIT, |text| {
        if !replay::is_in(text) {
            return Ok(Page::of_map(&format::parse_map(text)?).map(|page| vec![page]));
        }
        Ok(match &Replay::parse(text)?.boards[..] {
            [board] => fumen::pages_of(board),
            _ => Err(Text::fixed("this is a match: fumen takes a replay with one board")),
        })
    })?;
    print(&fumen::encode(&pages.map_err(|cause| FileError::new(path, cause))?));
    Ok(())
}
