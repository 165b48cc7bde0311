//! Several boards against each other: on one machine, and as this machine shows a match over a network.

mod controller;
pub mod lineup;
mod local_players;
pub mod network_match;
mod phase;
pub mod screen;
pub mod terms_choices;
pub mod versus_setup;
