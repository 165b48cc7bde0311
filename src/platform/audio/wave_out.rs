//! The sound device: blocks queued with `waveOutWrite`, and freed once played.

use super::block::{BLOCK, BLOCKS_AHEAD};
use crate::sound::RATE;
use std::collections::VecDeque;
use std::ptr::null_mut;
use std::time::Duration;
use winapi::shared::mmreg::{WAVE_FORMAT_PCM, WAVEFORMATEX};
use winapi::um::mmeapi::{
    waveOutClose, waveOutOpen, waveOutPrepareHeader, waveOutReset, waveOutUnprepareHeader, waveOutWrite,
};
use winapi::um::mmsystem::{CALLBACK_NULL, HWAVEOUT, WAVE_MAPPER, WAVEHDR, WAVERR_STILLPLAYING};

const HEADER_SIZE: u32 = size_of::<WAVEHDR>() as u32;

struct Queued {
    header: WAVEHDR,
    samples: [i16; BLOCK],
}

pub struct SoundDevice {
    device: HWAVEOUT,
    /// Leaked boxes, oldest first: the device reads and writes them until they are played.
    queue: VecDeque<*mut Queued>,
}

impl SoundDevice {
    pub fn open() -> Option<SoundDevice> {
        let format = WAVEFORMATEX {
            wFormatTag: WAVE_FORMAT_PCM,
            nChannels: 1,
            nSamplesPerSec: RATE,
            nAvgBytesPerSec: RATE * 2,
            nBlockAlign: 2,
            wBitsPerSample: 16,
            cbSize: 0,
        };
        let mut device = null_mut();
        // SAFETY: both pointers are to live values.
        let error = unsafe { waveOutOpen(&mut device, WAVE_MAPPER, &format, 0, 0, CALLBACK_NULL) };
        (error == 0).then(|| SoundDevice {
            device,
            queue: VecDeque::new(),
        })
    }

    /// Blocks while the device is full. Says whether the device still works.
    pub fn write(&mut self, block: &[i16; BLOCK]) -> bool {
        self.play_until(BLOCKS_AHEAD);
        // SAFETY: the header is plain C data, and the box stays where it is until `play_until` frees it.
        unsafe {
            let queued = Box::into_raw(Box::new(Queued {
                header: std::mem::zeroed(),
                samples: *block,
            }));
            (*queued).header.lpData = (&raw mut (*queued).samples).cast();
            (*queued).header.dwBufferLength = size_of_val(block) as u32;
            waveOutPrepareHeader(self.device, &raw mut (*queued).header, HEADER_SIZE);
            self.queue.push_back(queued);
            waveOutWrite(self.device, &raw mut (*queued).header, HEADER_SIZE) == 0
        }
    }

    /// With nothing queued, the device sleeps.
    pub fn stop(&mut self) {
        self.play_until(0);
    }

    fn play_until(&mut self, blocks_left: usize) {
        while self.queue.len() > blocks_left
            && let Some(oldest) = self.queue.pop_front()
        {
            // SAFETY: `write` leaked the box, and it is freed only once the device has let go of it.
            unsafe {
                while waveOutUnprepareHeader(self.device, &raw mut (*oldest).header, HEADER_SIZE) == WAVERR_STILLPLAYING
                {
                    std::thread::sleep(Duration::from_millis(3));
                }
                drop(Box::from_raw(oldest));
            }
        }
    }
}

impl Drop for SoundDevice {
    fn drop(&mut self) {
        // SAFETY: the device is open until the last call, and by then has let go of every block.
        unsafe {
            waveOutReset(self.device);
            self.play_until(0);
            waveOutClose(self.device);
        }
    }
}
