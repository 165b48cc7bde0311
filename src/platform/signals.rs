//! A request to end, such as SIGTERM or Ctrl+C in the terminal, becomes a closing window, so that the program saves.

use std::io::{PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, RawFd};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

static CAUGHT: AtomicBool = AtomicBool::new(false);
/// A signal may reach any thread. A byte in this pipe is how it wakes the loop's.
static PIPE: OnceLock<(PipeReader, PipeWriter)> = OnceLock::new();

extern "C" fn note_signal(_: libc::c_int) {
    // Only the first signal writes, so the pipe never fills.
    if !CAUGHT.swap(true, Ordering::SeqCst)
        && let Some((_, writer)) = PIPE.get()
    {
        // SAFETY: one byte is read, and `write` is among the few calls that a signal handler may make.
        unsafe { libc::write(writer.as_raw_fd(), c"".as_ptr().cast(), 1) };
    }
}

pub fn catch() {
    let Ok(pipe) = std::io::pipe() else { return };
    let _ = PIPE.set(pipe);
    // A second Ctrl+C ends a program that is stuck. The other two often come twice by themselves.
    for (signal, flags) in [
        (libc::SIGINT, libc::SA_RESETHAND),
        (libc::SIGTERM, 0),
        (libc::SIGHUP, 0),
    ] {
        // SAFETY: the structure is plain C data, and the handler has the type that the system calls.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            // What `nohup` has turned off stays off.
            if action.sa_sigaction != libc::SIG_IGN {
                action.sa_sigaction = note_signal as *const () as usize;
                action.sa_flags = libc::SA_RESTART | flags;
                libc::sigaction(signal, &action, std::ptr::null_mut());
            }
        }
    }
}

pub fn is_caught() -> bool {
    CAUGHT.load(Ordering::SeqCst)
}

/// A file that becomes readable once a signal is caught.
pub fn file() -> Option<RawFd> {
    PIPE.get().map(|(reader, _)| reader.as_raw_fd())
}
