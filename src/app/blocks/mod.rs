//! The screens of falling blocks, and the parts that they share.

pub mod archive;
pub mod arena;
pub mod controls;
pub mod crew;
pub mod demo;
pub mod effects;
pub mod game_menu;
pub mod names;
pub mod replays;
pub mod scores;
pub mod solo;
mod solo_result;
pub mod solo_view;
pub mod summary;
pub mod tiles;
pub mod versus;
pub mod versus_setup;
pub mod watch;
pub mod well_view;
