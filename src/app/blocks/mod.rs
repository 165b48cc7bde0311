//! The screens of falling blocks, and the parts that they share.

pub mod controls;
pub mod editor;
pub mod game_menu;
pub mod library;
pub mod names;
pub mod network;
pub mod solo;
pub mod versus;
pub mod view;
