//! Practice: a game that can be taken back, painted and given its pieces. It is never ranked.

mod brush;
mod command;
pub mod screen;
