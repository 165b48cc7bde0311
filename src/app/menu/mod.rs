//! The first screen, and the two that lead on from it.

mod first_screen;
mod modes;
mod more;
mod pictures;

pub use first_screen::Menu;
