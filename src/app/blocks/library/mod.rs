//! What the player has: pieces, maps, the campaign, stored games and high scores.

pub mod campaign;
pub mod campaign_end;
pub mod content;
pub mod history;
pub mod load;
pub mod saves;
pub mod scores;
pub mod watch;
