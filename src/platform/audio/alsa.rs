//! The sound device. The signatures are those of `alsa/pcm.h`.

use super::{BLOCK, BLOCKS_AHEAD};
use crate::sound::RATE;
use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr::null_mut;

type Pcm = *mut c_void;

const PLAYBACK: c_int = 0;
const SIGNED_16_BIT: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED_WRITES: c_int = 3;

pub struct SoundDevice {
    pcm: Pcm,
    write: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    drop: unsafe extern "C" fn(Pcm) -> c_int,
    prepare: unsafe extern "C" fn(Pcm) -> c_int,
}

impl SoundDevice {
    pub fn open() -> Option<SoundDevice> {
        // SAFETY: the library is closed only when no device came of it.
        unsafe {
            let library = libc::dlopen(c"libasound.so.2".as_ptr(), libc::RTLD_LAZY);
            if library.is_null() {
                return None;
            }
            let device = SoundDevice::open_in(library);
            if device.is_none() {
                // A machine with no sound gets its memory back.
                libc::dlclose(library);
            }
            device
        }
    }

    /// # Safety
    /// `library` is an open libasound.
    unsafe fn open_in(library: *mut c_void) -> Option<SoundDevice> {
        // C lets a function ignore its arguments.
        extern "C" fn keep_quiet() {}
        // SAFETY: each function is given the type that ALSA declares for it.
        unsafe {
            let on_error: unsafe extern "C" fn(extern "C" fn()) -> c_int = find(library, c"snd_lib_error_set_handler")?;
            let open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int =
                find(library, c"snd_pcm_open")?;
            let set_up: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int =
                find(library, c"snd_pcm_set_params")?;
            let close: unsafe extern "C" fn(Pcm) -> c_int = find(library, c"snd_pcm_close")?;
            let mut device = SoundDevice {
                pcm: null_mut(),
                write: find(library, c"snd_pcm_writei")?,
                recover: find(library, c"snd_pcm_recover")?,
                drop: find(library, c"snd_pcm_drop")?,
                prepare: find(library, c"snd_pcm_prepare")?,
            };
            on_error(keep_quiet);
            if open(&mut device.pcm, c"default".as_ptr(), PLAYBACK, 0) < 0 {
                return None;
            }
            let (channels, may_resample, micros) = (1, 1, (BLOCK * BLOCKS_AHEAD * 1000) as u32 / (RATE / 1000));
            if set_up(
                device.pcm,
                SIGNED_16_BIT,
                INTERLEAVED_WRITES,
                channels,
                RATE,
                may_resample,
                micros,
            ) < 0
            {
                close(device.pcm);
                return None;
            }
            Some(device)
        }
    }

    /// Blocks while the device is full.
    pub fn write(&mut self, block: &[i16; BLOCK]) {
        // SAFETY: `pcm` is open, and with one channel a frame is one sample.
        unsafe {
            let written = (self.write)(self.pcm, block.as_ptr(), BLOCK as c_ulong);
            if written < 0 && (self.recover)(self.pcm, written as c_int, 1) == 0 {
                (self.write)(self.pcm, block.as_ptr(), BLOCK as c_ulong);
            }
        }
    }

    /// Lets the device sleep until the next write.
    pub fn stop(&mut self) {
        // SAFETY: `pcm` is open.
        unsafe {
            (self.drop)(self.pcm);
            (self.prepare)(self.pcm);
        }
    }
}

/// # Safety
/// `library` is open, and `F` is the type of a pointer to the function of that name.
unsafe fn find<F>(library: *mut c_void, name: &CStr) -> Option<F> {
    // SAFETY: as the caller promises.
    unsafe {
        let address = libc::dlsym(library, name.as_ptr());
        (!address.is_null()).then(|| std::mem::transmute_copy(&address))
    }
}
