//! Practice: a game that can be taken back, painted and given its pieces. It is never ranked.

mod brush;
mod command;
mod draft;
pub mod screen;
