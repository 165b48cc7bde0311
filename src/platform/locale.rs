//! The player's language, as each system tells it.

/// The language for messages, by the variables that other programs go by.
#[cfg(not(any(windows, target_os = "macos")))]
pub fn locale() -> String {
    let value = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(value)
        .unwrap_or_default()
}

/// The language of Windows' own menus, such as `cs-CZ`.
#[cfg(windows)]
pub fn locale() -> String {
    use winapi::um::winnls::{GetUserDefaultUILanguage, LCIDToLocaleName};

    let mut name = [0; 85];
    // SAFETY: it writes no more than the length given, and counts the final zero.
    let length = unsafe {
        LCIDToLocaleName(
            GetUserDefaultUILanguage().into(),
            name.as_mut_ptr(),
            name.len() as i32,
            0,
        )
    };
    String::from_utf16_lossy(&name[..(length as usize).saturating_sub(1)])
}

/// The player's first language, such as `cs-CZ`.
#[cfg(target_os = "macos")]
pub fn locale() -> String {
    use std::ffi::{CStr, c_char, c_void};

    #[link(name = "CoreFoundation", kind = "framework")]
    unsafe extern "C" {
        fn CFLocaleCopyPreferredLanguages() -> *const c_void;
        fn CFArrayGetCount(array: *const c_void) -> isize;
        fn CFArrayGetValueAtIndex(array: *const c_void, index: isize) -> *const c_void;
        fn CFStringGetCString(string: *const c_void, buffer: *mut c_char, size: isize, encoding: u32) -> u8;
        fn CFRelease(object: *const c_void);
    }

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
    CStr::from_bytes_until_nul(&name)
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
