//! Another program as a player of falling blocks, by way of TBP.

mod program;
mod program_thread;

pub use program::TbpProgram;
pub use program_thread::ProgramThread;

/// A bot's time for a piece, where nobody has chosen another.
pub const THINK_MILLIS: u32 = 100;
