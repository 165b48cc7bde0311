//! The command line, as a real process with no display.

mod bot;
mod tbp;
mod usage;
