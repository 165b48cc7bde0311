//! A game in progress, with its threads, external programs and peers.

pub mod bot_thread;
pub mod finder;
pub mod five;
pub mod network;
pub mod network_engine;
pub mod player;
mod reconnector;
pub mod recording;
pub mod tbp;
pub mod timed_bot;
