//! The sound device: blocks put on an audio queue. The types are those of `AudioToolbox/AudioQueue.h`.

use super::block::{BLOCK, BLOCKS_AHEAD};
use crate::sound::RATE;
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Mutex;
use std::time::Duration;

type Queue = *mut c_void;

#[repr(C)]
struct Format {
    rate: f64,
    id: u32,
    flags: u32,
    bytes_per_packet: u32,
    frames_per_packet: u32,
    bytes_per_frame: u32,
    channels: u32,
    bits_per_channel: u32,
    reserved: u32,
}

/// The first fields of an `AudioQueueBuffer`.
#[repr(C)]
struct Buffer {
    capacity: u32,
    samples: *mut [i16; BLOCK],
    bytes_used: u32,
}

struct Spare(*mut Buffer);

// SAFETY: a buffer that the queue has handed back belongs to no thread.
unsafe impl Send for Spare {}

static SPARES: Mutex<Vec<Spare>> = Mutex::new(Vec::new());

#[link(name = "AudioToolbox", kind = "framework")]
unsafe extern "C" {
    fn AudioQueueNewOutput(
        format: *const Format,
        played: extern "C" fn(*mut c_void, Queue, *mut Buffer),
        context: *mut c_void,
        run_loop: *const c_void,
        run_loop_mode: *const c_void,
        flags: u32,
        queue: *mut Queue,
    ) -> i32;
    fn AudioQueueAllocateBuffer(queue: Queue, bytes: u32, buffer: *mut *mut Buffer) -> i32;
    fn AudioQueueEnqueueBuffer(queue: Queue, buffer: *mut Buffer, packets: u32, descriptions: *const c_void) -> i32;
    fn AudioQueueStart(queue: Queue, when: *const c_void) -> i32;
    fn AudioQueueStop(queue: Queue, at_once: u8) -> i32;
    fn AudioQueueDispose(queue: Queue, at_once: u8) -> i32;
}

extern "C" fn hand_back(_: *mut c_void, _: Queue, buffer: *mut Buffer) {
    if let Ok(mut spares) = SPARES.lock() {
        spares.push(Spare(buffer));
    }
}

pub struct SoundDevice {
    queue: Queue,
    running: bool,
}

impl SoundDevice {
    pub fn open() -> Option<SoundDevice> {
        const SIGNED_AND_PACKED: u32 = 4 | 8;
        let format = Format {
            rate: RATE.into(),
            id: u32::from_be_bytes(*b"lpcm"),
            flags: SIGNED_AND_PACKED,
            bytes_per_packet: 2,
            frames_per_packet: 1,
            bytes_per_frame: 2,
            channels: 1,
            bits_per_channel: 16,
            reserved: 0,
        };
        let (mut queue, mut buffer) = (null_mut(), null_mut());
        // SAFETY: the pointers are to live values; with no run loop the queue uses a thread of its own.
        unsafe {
            if AudioQueueNewOutput(&format, hand_back, null_mut(), null(), null(), 0, &mut queue) != 0 {
                return None;
            }
            let device = SoundDevice { queue, running: false };
            for _ in 0..BLOCKS_AHEAD {
                if AudioQueueAllocateBuffer(queue, size_of::<[i16; BLOCK]>() as u32, &mut buffer) != 0 {
                    return None;
                }
                hand_back(null_mut(), queue, buffer);
            }
            Some(device)
        }
    }

    /// Blocks while the device is full. Says whether the device still works.
    pub fn write(&mut self, block: &[i16; BLOCK]) -> bool {
        let buffer = loop {
            if let Some(Spare(buffer)) = SPARES.lock().ok().and_then(|mut spares| spares.pop()) {
                break buffer;
            }
            // Started only once it is full, the queue does not run dry at once.
            // SAFETY: the queue is open.
            self.running = self.running || unsafe { AudioQueueStart(self.queue, null()) } == 0;
            if !self.running {
                return false;
            }
            std::thread::sleep(Duration::from_millis(3));
        };
        // SAFETY: the buffer is spare, and has room for one block.
        unsafe {
            *(*buffer).samples = *block;
            (*buffer).bytes_used = size_of_val(block) as u32;
            AudioQueueEnqueueBuffer(self.queue, buffer, 0, null()) == 0
        }
    }

    /// Lets the device sleep; the queue hands every buffer back.
    pub fn stop(&mut self) {
        // SAFETY: the queue is open.
        unsafe { AudioQueueStop(self.queue, 1) };
        self.running = false;
    }
}

impl Drop for SoundDevice {
    fn drop(&mut self) {
        // SAFETY: the queue is open. It frees its buffers, and calls `hand_back` no more.
        unsafe { AudioQueueDispose(self.queue, 1) };
        if let Ok(mut spares) = SPARES.lock() {
            spares.clear();
        }
    }
}
