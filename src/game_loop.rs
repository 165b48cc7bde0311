//! The game loop.

use crate::app::Start;
use crate::text::Text;

pub fn run(_start: Start) -> Result<(), Text> {
    Ok(())
}
