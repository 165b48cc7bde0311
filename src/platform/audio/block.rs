//! How much sound is handed to a device at a time.

use crate::sound::RATE;

/// Samples written at a time: 10 ms.
pub const BLOCK: usize = RATE as usize / 100;

/// Blocks that the device holds ahead of the ear.
pub const BLOCKS_AHEAD: usize = 5;
