//! The coach's review of a replay, a piece at a time.

pub mod screen;
mod statistics_screen;
mod verdict_view;
