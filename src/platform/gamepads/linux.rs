//! Linux's joystick devices, `/dev/input/js0` and so on, as `linux/joystick.h` describes them.
//! The loop sleeps on them and on their folder, so neither they nor their absence cost anything at rest.

use super::state::{Buttons, PadState, bit};
use crate::input::GAMEPADS;
use crate::input::GamepadButton::{self, *};
use crate::platform::events::Events;
use std::ffi::CString;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// The kernel sets aside this many numbers for joysticks.
const DEVICE_NUMBERS: u8 = 16;

/// The kinds of event. `OPENING` is added to those that tell how the device was found.
const BUTTON: u8 = 1;
const AXIS: u8 = 2;
const OPENING: u8 = 0x80;

/// Requests for the code of each axis and of each button, by its number.
const AXES: usize = 64;
const BUTTONS: usize = 512;
const GET_AXIS_CODES: libc::Ioctl = libc::_IOR::<[u8; AXES]>(b'j' as u32, 0x32);
const GET_BUTTON_CODES: libc::Ioctl = libc::_IOR::<[u16; BUTTONS]>(b'j' as u32, 0x34);

/// Codes from `linux/input-event-codes.h`.
const STICK_X: u8 = 0;
const STICK_Y: u8 = 1;
const LEFT_TRIGGER: u8 = 2;
const RIGHT_TRIGGER: u8 = 5;
const HAT_X: u8 = 0x10;
const HAT_Y: u8 = 0x11;
const MOUSE_BUTTON: u16 = 0x110;
/// An Xbox pad's codes, for a file that answers no request: a recording, or a pipe.
const XBOX_AXES: [u8; 8] = [0, 1, 2, 3, 4, 5, HAT_X, HAT_Y];
const XBOX_BUTTONS: [u16; 11] = [
    0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13A, 0x13B, 0x13C, 0x13D, 0x13E,
];

const HALF_WAY: i16 = i16::MAX / 2;

pub struct Gamepads {
    folder: PathBuf,
    /// Has something to read whenever a device appears, or is given its permissions.
    changes: Option<File>,
    pads: [Option<Box<Pad>>; GAMEPADS],
}

impl Gamepads {
    pub fn open() -> Gamepads {
        let folder = PathBuf::from(std::env::var_os("KOSTKY_GAMEPADS").unwrap_or("/dev/input".into()));
        let mut gamepads = Gamepads {
            changes: watch(&folder),
            folder,
            pads: Default::default(),
        };
        gamepads.find_pads();
        gamepads
    }

    /// The loop must wake when one of these has something to read.
    pub fn files(&self) -> Vec<RawFd> {
        let devices = self.pads.iter().flatten().map(|pad| &pad.file);
        devices.chain(&self.changes).map(File::as_raw_fd).collect()
    }

    /// And at this time.
    pub fn deadline(&self) -> Option<Instant> {
        self.pads
            .iter()
            .flatten()
            .filter_map(|pad| pad.state.next_repeat())
            .min()
    }

    pub fn poll(&mut self, events: &mut Events) {
        let has_changed = self
            .changes
            .as_ref()
            .is_some_and(|mut changes| changes.read(&mut [0; 1024]).is_ok());
        for (index, slot) in self.pads.iter_mut().enumerate() {
            if let Some(mut pad) = slot.take_if(|pad| !pad.read(index, events)) {
                pad.state.unplug(index, events);
            }
        }
        if has_changed {
            self.find_pads();
        }
    }

    /// A new pad takes the lowest free place, and the others keep theirs.
    fn find_pads(&mut self) {
        for number in 0..DEVICE_NUMBERS {
            let is_open = self.pads.iter().flatten().any(|pad| pad.number == number);
            if !is_open && let Some(free) = self.pads.iter_mut().find(|slot| slot.is_none()) {
                *free = Pad::open(&self.folder, number);
            }
        }
    }
}

fn watch(folder: &Path) -> Option<File> {
    let folder = CString::new(folder.as_os_str().as_bytes()).ok()?;
    // SAFETY: the name ends in a zero, and the new descriptor has no other owner.
    unsafe {
        let fd = libc::inotify_init1(libc::IN_NONBLOCK | libc::IN_CLOEXEC);
        let file = (fd >= 0).then(|| File::from_raw_fd(fd))?;
        let kinds = libc::IN_CREATE | libc::IN_MOVED_TO | libc::IN_ATTRIB;
        (libc::inotify_add_watch(fd, folder.as_ptr(), kinds) >= 0).then_some(file)
    }
}

struct Pad {
    number: u8,
    file: File,
    axis_codes: [u8; AXES],
    button_codes: [u16; BUTTONS],
    /// What is down by a button, and what by an axis. Some pads report the same thing both ways.
    by_buttons: Buttons,
    by_axes: Buttons,
    /// The triggers that it has. On other pads the same codes are a second stick, which rests in the middle.
    triggers: Buttons,
    stick: (i16, i16),
    state: PadState,
}

impl Pad {
    fn open(folder: &Path, number: u8) -> Option<Box<Pad>> {
        let path = folder.join(format!("js{number}"));
        let file = File::options()
            .read(true)
            .custom_flags(libc::O_NONBLOCK)
            .open(path)
            .ok()?;
        let (mut axis_codes, mut button_codes) = ([u8::MAX; AXES], [0; BUTTONS]);
        // SAFETY: each request states the size of its array, and writes no more.
        let has_answered = unsafe {
            libc::ioctl(file.as_raw_fd(), GET_AXIS_CODES, axis_codes.as_mut_ptr()) >= 0
                && libc::ioctl(file.as_raw_fd(), GET_BUTTON_CODES, button_codes.as_mut_ptr()) >= 0
        };
        if !has_answered {
            axis_codes[..XBOX_AXES.len()].copy_from_slice(&XBOX_AXES);
            button_codes[..XBOX_BUTTONS.len()].copy_from_slice(&XBOX_BUTTONS);
        }
        is_gamepad(&button_codes).then(|| {
            Box::new(Pad {
                number,
                file,
                axis_codes,
                button_codes,
                by_buttons: 0,
                by_axes: 0,
                triggers: 0,
                stick: (0, 0),
                state: PadState::default(),
            })
        })
    }

    /// Passes on what has happened, and says whether the pad is still plugged in.
    fn read(&mut self, index: usize, events: &mut Events) -> bool {
        // Each event is a time of four bytes, a value of two, its kind, and the number of its button or axis.
        let mut batch = [[0; 8]; 64];
        let count = match self.file.read(batch.as_flattened_mut()) {
            Ok(0) => return false,
            Ok(bytes) => bytes / size_of_val(&batch[0]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
            Err(_) => return false,
        };
        for &[.., first, second, kind, number] in &batch[..count] {
            let (value, number) = (i16::from_ne_bytes([first, second]), usize::from(number));
            let is_opening = kind & OPENING != 0;
            match kind & !OPENING {
                BUTTON => set(
                    &mut self.by_buttons,
                    button(self.button_codes[number]).map_or(0, bit),
                    value != 0,
                ),
                AXIS if number < AXES => self.move_axis(self.axis_codes[number], value, is_opening),
                _ => {}
            }
            if is_opening {
                // The kernel also tells the whole state again after events were lost, so releases still count.
                self.state.found_down(index, self.by_buttons | self.by_axes, events);
            } else {
                self.state.update(index, self.by_buttons | self.by_axes, events);
            }
        }
        self.state.repeat(events);
        true
    }

    fn move_axis(&mut self, code: u8, value: i16, is_opening: bool) {
        match code {
            STICK_X => self.stick.0 = value,
            STICK_Y => self.stick.1 = value,
            HAT_X | HAT_Y => {
                let (less, more) = if code == HAT_X { (Left, Right) } else { (Up, Down) };
                set(&mut self.by_axes, bit(less), value < -HALF_WAY);
                set(&mut self.by_axes, bit(more), value > HALF_WAY);
            }
            LEFT_TRIGGER | RIGHT_TRIGGER => {
                let trigger = bit(if code == LEFT_TRIGGER { L2 } else { R2 });
                if is_opening && value < -HALF_WAY {
                    self.triggers |= trigger;
                }
                set(&mut self.by_axes, trigger & self.triggers, value > 0);
            }
            _ => {}
        }
        self.state.move_stick(self.stick.0.into(), self.stick.1.into());
    }
}

fn set(buttons: &mut Buttons, which: Buttons, is_down: bool) {
    *buttons = if is_down { *buttons | which } else { *buttons & !which };
}

/// Some mice and motion sensors pose as joysticks.
fn is_gamepad(button_codes: &[u16]) -> bool {
    !button_codes.contains(&MOUSE_BUTTON) && button_codes.iter().any(|&code| button(code).is_some())
}

fn button(code: u16) -> Option<GamepadButton> {
    let (first, buttons): (u16, &[GamepadButton]) = match code {
        // A cheap pad only numbers its buttons, mostly in this order.
        0x120..0x130 => (
            0x120,
            &[A, B, X, Y, L, R, L2, R2, Select, Start, L3, R3, Home, C, Z, Extra],
        ),
        0x130..0x140 => (
            0x130,
            &[A, B, C, X, Y, Z, L, R, L2, R2, Select, Start, Home, L3, R3, Extra],
        ),
        0x220..0x224 => (0x220, &[Up, Down, Left, Right]),
        // The directions of a wireless Xbox 360 pad.
        0x2C0..0x2C4 => (0x2C0, &[Left, Right, Up, Down]),
        _ => return None,
    };
    Some(buttons[usize::from(code - first)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mouse_or_a_motion_sensor_is_no_gamepad() {
        assert!(is_gamepad(&XBOX_BUTTONS) && is_gamepad(&[0x120, 0x121, 0]));
        assert!(!is_gamepad(&[0x120, MOUSE_BUTTON]) && !is_gamepad(&[0; BUTTONS]));
    }
}
