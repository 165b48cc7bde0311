//! Windows: the window's messages, the sound device, the console and the language.

mod wave_out;
mod window;

pub use wave_out::SoundDevice;
pub use window::Window;

use winapi::um::processenv::{GetStdHandle, SetStdHandle};
use winapi::um::winbase::{STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE};
use winapi::um::wincon::{ATTACH_PARENT_PROCESS, AttachConsole};
use winapi::um::winnls::{GetUserDefaultUILanguage, LCIDToLocaleName};

/// The executable gets no console of its own, so a command prints in the one that it was typed in.
pub fn attach_console() {
    // SAFETY: handles are only read and put back.
    unsafe {
        let given =
            [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|stream| (stream, GetStdHandle(stream)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching may replace a pipe or a file that the parent gave us.
        for (stream, handle) in given {
            if handle as isize > 0 {
                SetStdHandle(stream, handle);
            }
        }
    }
}

/// The language of Windows' own menus, such as `cs-CZ`.
pub fn locale() -> String {
    let mut name = [0; 85];
    // SAFETY: it writes no more than the length given, and counts the final zero.
    let length =
        unsafe { LCIDToLocaleName(GetUserDefaultUILanguage().into(), name.as_mut_ptr(), name.len() as i32, 0) };
    String::from_utf16_lossy(&name[..(length as usize).saturating_sub(1)])
}
