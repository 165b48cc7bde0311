//! Feeds the sound device from a thread of its own, which starts with the first sound and is parked in silence.
//! The device is opened when there is something to play, so one that comes late or comes back is found.

use super::block::{BLOCK, BLOCKS_AHEAD};
use super::device::SoundDevice;
use crate::os::job::lock;
use crate::sound::{Mixer, Sound};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

/// After a silence this long the device is closed. In play it stays open, since opening delays a sound.
const REST: Duration = Duration::from_secs(10);
/// A missing device is looked for again after the first of these times, and then ever more seldom.
const FIRST_RETRY: Duration = Duration::from_millis(500);
const SLOWEST_RETRY: Duration = Duration::from_secs(16);

#[derive(Default)]
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    feeder: Option<Thread>,
}

impl Speaker {
    pub fn play(&mut self, sound: Sound, volume: u8) {
        lock(&self.mixer).start(sound, volume);
        let mixer = self.mixer.clone();
        self.feeder
            .get_or_insert_with(|| thread::spawn(move || feed(&mixer)).thread().clone())
            .unpark();
    }
}

fn feed(mixer: &Mutex<Mixer>) {
    let mut block = [0; BLOCK];
    let (mut next_try, mut retry) = (Instant::now(), FIRST_RETRY);
    loop {
        if !lock(mixer).fill(&mut block) {
            thread::park();
        } else if Instant::now() < next_try {
            // What nobody hears now must not be heard late.
            *lock(mixer) = Mixer::default();
        } else {
            let has_played = SoundDevice::open().is_some_and(|device| play_until_rest(device, mixer, &mut block));
            // A device that has worked and then failed, as when its server restarts, is opened again at once.
            (next_try, retry) = if has_played {
                (Instant::now(), FIRST_RETRY)
            } else {
                (Instant::now() + retry, SLOWEST_RETRY.min(2 * retry))
            };
        }
    }
}

/// Plays `block` and all that follows, until there is a rest or the device fails.
/// Says whether it ever played a sound to its end.
fn play_until_rest(mut device: SoundDevice, mixer: &Mutex<Mixer>, block: &mut [i16; BLOCK]) -> bool {
    let mut has_played = false;
    while play_until_silence(&mut device, mixer, block) {
        has_played = true;
        let silent_since = Instant::now();
        while !lock(mixer).fill(block) {
            match REST.checked_sub(silent_since.elapsed()) {
                Some(left) => thread::park_timeout(left),
                None => return true,
            }
        }
    }
    has_played
}

/// Says whether the device took it all.
fn play_until_silence(device: &mut SoundDevice, mixer: &Mutex<Mixer>, block: &mut [i16; BLOCK]) -> bool {
    // Silence pushes a sound's end through the device before that is stopped.
    let mut silent_blocks = 0;
    while silent_blocks <= 2 * BLOCKS_AHEAD {
        if !device.write(block) {
            return false;
        }
        silent_blocks = if lock(mixer).fill(block) { 0 } else { silent_blocks + 1 };
    }
    device.stop();
    true
}
