//! What the games need from the operating system, the window aside.

pub mod files;
pub mod five;
pub mod job;
pub mod net;
pub mod pilot;
pub mod player;
pub mod recording;
pub mod store;
