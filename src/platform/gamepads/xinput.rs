//! Windows' XInput, as `Xinput.h` describes it. It has no events, so a pad is asked again and
//! again while the window has the focus. With no pad, or without the focus, nothing is asked.

use super::state::{Buttons, PadState, bit};
use crate::input::GAMEPADS;
use crate::input::GamepadButton::{self, *};
use crate::platform::events::Events;
use std::time::{Duration, Instant};
use winapi::um::libloaderapi::{GetProcAddress, LOAD_LIBRARY_SEARCH_SYSTEM32, LoadLibraryExA};

const POLL: Duration = Duration::from_millis(8);
/// A new device is announced before XInput knows it, so it is looked for once more after this time.
const SECOND_LOOK: Duration = Duration::from_secs(1);
const HALF_TRIGGER: u8 = 127;
/// In the order of their bits.
const BUTTONS: [GamepadButton; 16] = [
    Up, Down, Left, Right, Start, Select, L3, R3, L, R, Home, Extra, A, B, X, Y,
];

/// `XINPUT_STATE`.
#[repr(C)]
#[derive(Default)]
struct Reading {
    packet: u32,
    buttons: u16,
    triggers: [u8; 2],
    left_stick: [i16; 2],
    right_stick: [i16; 2],
}

type GetState = unsafe extern "system" fn(u32, *mut Reading) -> u32;

pub struct Gamepads {
    get_state: Option<GetState>,
    pads: [Option<PadState>; GAMEPADS],
    had_focus: bool,
    polled: Instant,
    second_look: Option<Instant>,
}

impl Gamepads {
    pub fn open() -> Gamepads {
        // SAFETY: the names end in zeros, the function has this type, and its library is never closed.
        let get_state = [c"xinput1_4.dll", c"xinput9_1_0.dll"]
            .into_iter()
            .find_map(|name| unsafe {
                let library = LoadLibraryExA(name.as_ptr(), std::ptr::null_mut(), LOAD_LIBRARY_SEARCH_SYSTEM32);
                let function = (!library.is_null()).then(|| GetProcAddress(library, c"XInputGetState".as_ptr()))?;
                (!function.is_null()).then(|| std::mem::transmute::<*const (), GetState>(function.cast_const().cast()))
            });
        Gamepads {
            get_state,
            pads: Default::default(),
            had_focus: false,
            polled: Instant::now(),
            second_look: None,
        }
    }

    pub fn files(&self) -> Vec<i32> {
        Vec::new()
    }

    /// When the loop must wake.
    pub fn deadline(&self) -> Option<Instant> {
        let has_pad = self.pads.iter().any(Option::is_some);
        has_pad.then(|| self.polled + POLL).or(self.second_look)
    }

    pub fn poll(&mut self, events: &mut Events) {
        self.polled = Instant::now();
        // Asking an empty place is slow, so it is done only when a pad may have come.
        let mut may_have_come = self.second_look.take_if(|due| *due <= self.polled).is_some();
        if std::mem::take(&mut events.devices_changed) || events.has_focus && !self.had_focus {
            may_have_come = true;
            self.second_look = Some(self.polled + SECOND_LOOK);
        }
        self.had_focus = events.has_focus;
        for index in 0..GAMEPADS {
            let is_known = self.pads[index].is_some();
            let is_asked = events.has_focus && (is_known || may_have_come);
            let Some(reading) = is_asked.then(|| self.read(index)).flatten() else {
                if let Some(mut pad) = self.pads[index].take() {
                    pad.unplug(index, events);
                }
                continue;
            };
            let pad = self.pads[index].get_or_insert_default();
            let [right, up] = reading.left_stick.map(i32::from);
            pad.move_stick(right, -up);
            if is_known {
                pad.update(index, buttons(&reading), events);
                pad.repeat(events);
            } else {
                pad.found_down(index, buttons(&reading), events);
            }
        }
    }

    fn read(&self, index: usize) -> Option<Reading> {
        let mut reading = Reading::default();
        // SAFETY: the pointer is to a live value of the type that the function fills in.
        (unsafe { self.get_state?(index as u32, &mut reading) } == 0).then_some(reading)
    }
}

fn buttons(reading: &Reading) -> Buttons {
    let plain = (0..)
        .zip(BUTTONS)
        .map(|(place, button)| (reading.buttons >> place & 1 == 1, button));
    let triggers = reading
        .triggers
        .map(|pull| pull > HALF_TRIGGER)
        .into_iter()
        .zip([L2, R2]);
    plain
        .chain(triggers)
        .filter(|&(is_down, _)| is_down)
        .map(|(_, button)| bit(button))
        .sum()
}
