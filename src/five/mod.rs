//! Five in a row.

pub mod board;
pub mod engine;
