//! What each side sends first: [`GREETING`], then its [`VERSION`]. No later version may move them.

pub const GREETING: &[u8] = b"kostky-net";
/// Goes up with any change to the messages or to how a stream plays.
pub const VERSION: u8 = 2;
