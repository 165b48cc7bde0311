//! Ctrl+C for a command that has no window, and something to print before it ends.

#[cfg(unix)]
pub use super::signals::{catch, is_caught};
#[cfg(windows)]
pub use console::{catch, is_caught};

#[cfg(windows)]
mod console {
    use std::sync::atomic::{AtomicBool, Ordering};

    static CAUGHT: AtomicBool = AtomicBool::new(false);

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }

    /// A second Ctrl+C is left to the system, which ends the program.
    extern "system" fn note_event(_: u32) -> i32 {
        i32::from(!CAUGHT.swap(true, Ordering::SeqCst))
    }

    pub fn catch() {
        // SAFETY: the handler has the type that the system calls, and lives as long as the program.
        unsafe { SetConsoleCtrlHandler(note_event, 1) };
    }

    pub fn is_caught() -> bool {
        CAUGHT.load(Ordering::SeqCst)
    }
}
