//! A recorded game of either kind, as `kostky watch` takes it.

use crate::blocks::{Replay, replay};
use crate::five::psq;
use crate::os::files::{self, FileError};
use std::path::Path;

pub enum Recording {
    Blocks(Replay),
    Five(psq::Record),
}

impl Recording {
    pub fn load(path: &Path) -> Result<Recording, FileError> {
        let named_psq = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("psq"));
        files::load(path, replay::SIZE_LIMIT, |text| {
            if named_psq || psq::has_header(text) {
                psq::parse(text).map(Recording::Five)
            } else {
                Replay::parse(text).map(Recording::Blocks)
            }
        })
    }
}
