//! What a program needs from the operating system, the window aside. It knows no game.

pub mod address;
pub mod autosave;
pub mod broadcast;
pub mod clock;
pub mod confinement;
pub mod files;
pub mod folder;
pub mod interfaces;
pub mod job;
pub mod line_splitter;
pub mod listener;
pub mod process;
mod process_group;
pub mod stopwatch;
pub mod store;
pub mod transcript;
