//! Five in a row, from its files to its screens.

pub mod club_screens;
mod engine;
mod formats;
mod match_game;
mod matches;
mod programs;
mod puzzles;
mod review;
mod screens;
mod series;
mod study_screens;
