//! The player's settings and keys, and the screens that change them.

pub mod block_size;
pub mod delay;
mod field;
pub mod keys;
pub mod keys_screen;
mod sample_well;
pub mod settings_screen;
pub mod values;
