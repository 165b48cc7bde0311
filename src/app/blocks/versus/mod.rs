//! Several boards on one machine.

pub mod local_players;
pub mod screen;
pub mod terms_choices;
pub mod versus_setup;
