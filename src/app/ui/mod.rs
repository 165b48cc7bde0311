//! The parts that every screen is made of.

pub mod confirm;
pub mod cycle;
pub mod failure;
pub mod focus;
pub mod footer;
pub mod graph;
pub mod hotkey;
pub mod item;
pub mod key_names;
pub mod layout;
pub mod pager;
pub mod painter;
pub mod palette;
pub mod paper;
pub mod prompt;
pub mod result_page;
pub mod table;
pub mod text_field;
pub mod theme;
