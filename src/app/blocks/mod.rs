//! The screens of falling blocks, and the parts that they share.

pub mod controls;
pub mod editor;
pub mod fumen_clipboard;
pub mod game_menu;
mod hint;
pub mod library;

pub mod practice;
pub mod review;
pub mod solo;
pub mod versus;
pub mod view;
