//! Kostky: falling blocks and five in a row in one tiny executable.
//!
//! The modules, in reading order. Each imports only from those below it.
//!
//! | Module | Job |
//! |---|---|
//! | [`game_loop`] | Wait, take input, run the due ticks, draw if changed, present |
//! | [`platform`] | The window, the file dialogs and the sound device |
//! | [`cli`] | The command line, and the commands that need no window |
//! | [`app`] | The screens: input goes in, pictures come out |
//! | [`host`] | Stored files, child processes, sockets, background jobs |
//! | [`blocks`], [`five`] | The two games and their computer players |
//! | [`gfx`] | The clipped blitter and the bitmap font |
//! | [`input`], [`record`], [`sound`], [`text`] | Plain data that the others exchange |
//!
//! `blocks`, `five` and `gfx` know no clock, thread, file, socket or window.

pub mod app;
pub mod blocks;
pub mod cli;
pub mod five;
pub mod game_loop;
pub mod gfx;
pub mod host;
pub mod input;
pub mod platform;
pub mod record;
pub mod sound;
pub mod text;
