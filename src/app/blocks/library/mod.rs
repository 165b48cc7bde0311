//! What the player has: pieces, maps, the campaign, stored games and high scores.

pub mod archive;
pub mod campaign;
pub mod content;
pub mod load;
pub mod replays;
pub mod scores;
pub mod watch;
