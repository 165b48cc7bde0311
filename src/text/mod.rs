//! Words for the player, in any language.
//!
//! The code holds the English, inside [`tr!`](crate::tr). Every other language
//! is one plain file in this folder, listed in [`Language::ALL`].

mod catalog;
mod hash;
mod language;
mod lines;
mod message;

pub use language::Language;
pub use lines::{ParseError, decode, is_space, numbered_lines};
pub use message::{Text, Words};
