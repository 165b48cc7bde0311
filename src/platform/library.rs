//! A system library that is opened at run time, so that the game starts without it.

use std::ffi::{CStr, c_void};
use std::ptr::NonNull;

/// It is closed when dropped; its functions must not be called after that.
pub struct Library(NonNull<c_void>);

impl Library {
    pub fn open(name: &CStr) -> Option<Library> {
        // SAFETY: the name ends in a zero.
        NonNull::new(unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_LAZY) }).map(Library)
    }

    /// # Safety
    /// `F` is the type of a pointer to the function of that name.
    pub unsafe fn function<F>(&self, name: &CStr) -> Option<F> {
        // SAFETY: the library is open, and the caller vouches for the type.
        unsafe {
            let address = libc::dlsym(self.0.as_ptr(), name.as_ptr());
            (!address.is_null()).then(|| std::mem::transmute_copy(&address))
        }
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        // SAFETY: the library is open.
        unsafe { libc::dlclose(self.0.as_ptr()) };
    }
}
