//! Five in a row, from its files to its screens.

mod engine;
mod formats;
mod programs;
mod screens;
