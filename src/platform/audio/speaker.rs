//! Feeds the sound device from a thread of its own, which starts with the first
//! sound and is parked in silence. With no device the thread ends, and the game stays quiet.

use super::device::SoundDevice;
use super::{BLOCK, BLOCKS_AHEAD};
use crate::sound::{Mixer, Sound};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};

#[derive(Default)]
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    feeder: Option<Thread>,
}

impl Speaker {
    pub fn play(&mut self, sound: Sound, volume: u8) {
        if let Ok(mut mixer) = self.mixer.lock() {
            mixer.start(sound, volume);
        }
        let mixer = self.mixer.clone();
        self.feeder
            .get_or_insert_with(|| thread::spawn(move || feed(&mixer)).thread().clone())
            .unpark();
    }
}

fn feed(mixer: &Mutex<Mixer>) {
    let Some(mut device) = SoundDevice::open() else { return };
    let mut block = [0; BLOCK];
    loop {
        // Silence pushes a sound's end through the device before that is stopped.
        let mut silent_blocks = 0;
        while silent_blocks <= 2 * BLOCKS_AHEAD {
            let sounding = mixer.lock().is_ok_and(|mut mixer| mixer.fill(&mut block));
            silent_blocks = if sounding { 0 } else { silent_blocks + 1 };
            device.write(&block);
        }
        device.stop();
        thread::park();
    }
}
