//! Sound output: one [`Speaker`], over each system's own device.

mod block;
#[cfg_attr(windows, path = "wave_out.rs")]
#[cfg_attr(target_os = "macos", path = "audio_queue.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "alsa.rs")]
mod device;
#[cfg(not(any(windows, target_os = "macos")))]
mod outlets;
mod speaker;

pub use speaker::Speaker;
