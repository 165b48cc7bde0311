//! The screens of falling blocks, and the parts that they share.

pub mod controls;
mod drag;
pub mod editor;
mod fumen_clipboard;
mod pause_menu;
mod play_keys;

mod hint;
pub mod library;

pub mod practice;
pub mod review;
pub mod solo;
pub mod versus;
pub mod view;
