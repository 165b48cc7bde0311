//! Sound output: one [`Speaker`], over each system's own device.

#[cfg_attr(windows, path = "wave_out.rs")]
#[cfg_attr(target_os = "macos", path = "audio_queue.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "alsa.rs")]
mod device;
mod speaker;

pub use speaker::Speaker;

use crate::sound::RATE;

/// Samples written at a time: 10 ms.
const BLOCK: usize = RATE as usize / 100;

/// Blocks that the device holds ahead of the ear.
const BLOCKS_AHEAD: usize = 5;
