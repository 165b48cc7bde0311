//! The sound device. The signatures are those of `alsa/pcm.h`.

use super::block::{BLOCK, BLOCKS_AHEAD};
use super::outlets;
use crate::platform::library::Library;
use crate::sound::RATE;
use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr::null_mut;

type Pcm = *mut c_void;

const PLAYBACK: c_int = 0;
const SIGNED_16_BIT: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED_WRITES: c_int = 3;

pub struct SoundDevice {
    /// Null until it is open.
    pcm: Pcm,
    is_stopped: bool,
    write: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    stop: unsafe extern "C" fn(Pcm) -> c_int,
    prepare: unsafe extern "C" fn(Pcm) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    forget_settings: unsafe extern "C" fn() -> c_int,
    /// The functions above live as long as this.
    library: Library,
}

impl SoundDevice {
    pub fn open() -> Option<SoundDevice> {
        // C lets a function ignore its arguments.
        extern "C" fn keep_quiet() {}
        if !outlets::may_exist() {
            return None;
        }
        let library = Library::open(c"libasound.so.2")?;
        // SAFETY: each function is given the type that ALSA declares for it.
        unsafe {
            let mut device = SoundDevice {
                pcm: null_mut(),
                is_stopped: false,
                write: library.function(c"snd_pcm_writei")?,
                recover: library.function(c"snd_pcm_recover")?,
                stop: library.function(c"snd_pcm_drop")?,
                prepare: library.function(c"snd_pcm_prepare")?,
                close: library.function(c"snd_pcm_close")?,
                forget_settings: library.function(c"snd_config_update_free_global")?,
                library,
            };
            let on_error: unsafe extern "C" fn(extern "C" fn()) -> c_int =
                device.library.function(c"snd_lib_error_set_handler")?;
            let open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int =
                device.library.function(c"snd_pcm_open")?;
            let set_up: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int =
                device.library.function(c"snd_pcm_set_params")?;
            on_error(keep_quiet);
            let mut pcm = null_mut();
            if open(&mut pcm, c"default".as_ptr(), PLAYBACK, 0) < 0 {
                return None;
            }
            device.pcm = pcm;
            let (channels, may_resample, micros) = (1, 1, (BLOCK * BLOCKS_AHEAD * 1000) as u32 / (RATE / 1000));
            let error = set_up(
                pcm,
                SIGNED_16_BIT,
                INTERLEAVED_WRITES,
                channels,
                RATE,
                may_resample,
                micros,
            );
            (error >= 0).then_some(device)
        }
    }

    /// Blocks while the device is full. Says whether the device still works.
    pub fn write(&mut self, block: &[i16; BLOCK]) -> bool {
        // SAFETY: `pcm` is open, and with one channel a frame is one sample.
        unsafe {
            // Not sooner than this: PulseAudio keeps the sound card running for a prepared stream.
            if std::mem::take(&mut self.is_stopped) && (self.prepare)(self.pcm) < 0 {
                return false;
            }
            let write = || (self.write)(self.pcm, block.as_ptr(), BLOCK as c_ulong);
            let written = write();
            written >= 0 || (self.recover)(self.pcm, written as c_int, 1) == 0 && write() >= 0
        }
    }

    /// Lets the device sleep until the next write.
    pub fn stop(&mut self) {
        // SAFETY: `pcm` is open.
        unsafe { (self.stop)(self.pcm) };
        self.is_stopped = true;
    }
}

impl Drop for SoundDevice {
    fn drop(&mut self) {
        // SAFETY: the library is still open, and only this thread uses it.
        unsafe {
            if !self.pcm.is_null() {
                (self.close)(self.pcm);
            }
            // This frees their memory, and has the next opening look anew for a sound server.
            (self.forget_settings)();
        }
    }
}
