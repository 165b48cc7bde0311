//! Keeps the standard library's backtrace printer, a sixth of the executable, out of a release build.
//!
//! A stripped program has no names to print in a backtrace. With this in place of
//! libgcc's stack walker, the optimiser sees that the printer is never reached.
//! A panic still prints its message and its place.

use std::ffi::{c_int, c_void};

const END_OF_STACK: c_int = 5;

// SAFETY: the signature is libgcc's, and an empty stack is an answer that every caller must accept.
#[unsafe(no_mangle)]
extern "C" fn _Unwind_Backtrace(_visit: *const c_void, _data: *mut c_void) -> c_int {
    END_OF_STACK
}
