//! Every test that goes through the library or the executable, a folder for each area.
//! They make one program, which is quicker to build than many.

mod app;
mod blocks;
mod cli;
mod examples;
mod five;
mod net;
mod support;
mod text;
#[cfg(target_os = "linux")]
mod window;
