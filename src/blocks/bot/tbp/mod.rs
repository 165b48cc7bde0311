//! TBP, the protocol by which block games and bots talk: JSON objects, one a line.
//!
//! A [`Bot`] is our side when we are the bot, and a [`Frontend`] when another program is.
//! Both only turn lines into lines; the caller has the pipes and the clock.

mod bot;
mod frontend;
pub mod json;
mod state;

pub use bot::{Bot, Response};
pub use frontend::{Frontend, Reply, check_setup};

/// In bytes. A position takes about 2,200, and each suggested move 90.
pub const LINE_LIMIT: usize = 64 << 10;
