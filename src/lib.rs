//! Kostky: falling blocks and five in a row in one tiny executable, and a game loop for a game of your own.
//!
//! A new game needs only what is listed under re-exports below; `docs/programming/game-loop.md` builds two.
//!
//! | Module | Job |
//! |---|---|
//! | [`game_loop`] | Wait, take input, run the due ticks, draw if changed, present. It knows no game |
//! | [`gfx`], [`input`], [`sound`], [`platform`] | The blitter and font; keys and clicks; sounds; the window |
//! | [`vector`] | Integer vectors for both games' networks, in the processor's best instruction set |
//! | [`text`], [`record`], [`packed`] | Words in any language; the form of stored files; compressed built-in files |
//! | [`os`] | Files, the store, background jobs, child processes, sockets. It knows no game |
//! | [`blocks`], [`five`] | Rules, formats and computer players, with no clock, thread, file, socket or window |
//! | [`net`] | The lobby, the link and the messages of network play, with no clock or socket |
//! | [`play`] | A game in progress, with its threads, external programs and peers |
//! | [`app`] | Kostky's screens: input goes in, pictures come out |
//! | [`cli`] | The command line, and the commands that need no window |

pub mod app;
pub mod blocks;
pub mod cli;
pub mod five;
pub mod game_loop;
pub mod gfx;
pub mod input;
pub mod loop_stats;
pub mod net;
pub mod os;
pub mod packed;
pub mod platform;
pub mod play;
pub mod record;
pub mod sound;
pub mod text;
pub mod vector;

pub use game_loop::{Pace, Program, TICKS_PER_SECOND, run};
pub use gfx::{Canvas, Color, Rect};
pub use input::{Button, Dialog, DialogAnswer, Input, Key, Request};
pub use sound::Sound;
pub use text::Text;

/// The lesson's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/programming/game-loop.md")]
struct Lesson;
