//! macOS: the window's events, the sound device and the language.

mod audio_queue;
mod keys;
mod window;

pub use audio_queue::SoundDevice;
pub use window::Window;

use std::ffi::{CStr, c_char, c_void};

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFLocaleCopyPreferredLanguages() -> *const c_void;
    fn CFArrayGetCount(array: *const c_void) -> isize;
    fn CFArrayGetValueAtIndex(array: *const c_void, index: isize) -> *const c_void;
    fn CFStringGetCString(string: *const c_void, buffer: *mut c_char, size: isize, encoding: u32) -> u8;
    fn CFRelease(object: *const c_void);
}

/// The player's first language, such as `cs-CZ`.
pub fn locale() -> String {
    const UTF_8: u32 = 0x0800_0100;
    let mut name = [0u8; 64];
    // SAFETY: the array is ours to release and holds strings; at most the stated size is written.
    unsafe {
        let languages = CFLocaleCopyPreferredLanguages();
        if CFArrayGetCount(languages) > 0 {
            CFStringGetCString(
                CFArrayGetValueAtIndex(languages, 0),
                name.as_mut_ptr().cast(),
                name.len() as isize,
                UTF_8,
            );
        }
        CFRelease(languages);
    }
    CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned()
}
