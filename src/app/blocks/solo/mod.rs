//! One board: a game alone, its result, and the demo.

pub mod demo;
pub mod result;
pub mod screen;
mod splits;
