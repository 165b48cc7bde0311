//! One board: a game alone, its result, and the demo.

mod comparison;
pub mod demo;
mod game;
mod help;
mod result;
mod result_buttons;
pub mod screen;
mod splits;
