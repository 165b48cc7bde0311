//! Windows' console.

use winapi::um::processenv::{GetStdHandle, SetStdHandle};
use winapi::um::winbase::{STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE};
use winapi::um::wincon::{ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole};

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

/// Runs a window apart from the console, whose closing or Ctrl+C would kill it. An error can be printed afterwards.
pub fn without_console<T>(window: impl FnOnce() -> T) -> T {
    // SAFETY: takes no pointers.
    unsafe { FreeConsole() };
    let result = window();
    attach_console();
    result
}
